//! When a counter leaves, plays two hands and makes side bets. `tune` keeps what the strategy says of these.

use serde::Serialize;
use serde_json::{Map, Value};

use super::side_bets::{SideBetRule, count_that_pays};
use crate::host::Host;
use crate::request::Matchup;
use crate::script::COUNTER;
use crate::sim::SideEstimate;
use crate::text::Result;

const KEPT: [&str; 4] = ["LEAVE_AT", "TWO_HANDS_AT", "SIDE_BET_AT", "COUNTER_SIDE_STAKE"];
/// No count is as high as this.
const NEVER: i32 = 100_000;

/// Each count is a betting count.
#[derive(Clone, Default, Serialize)]
pub struct Habits {
    pub leave_at: Option<i32>,
    pub two_hands_at: Option<i32>,
    /// The strategy's own counts, by the name of the side bet.
    pub side_bet_at: Map<String, Value>,
    /// One for each side bet that the table offers, once its count is known.
    pub side_bets: Vec<SideBetRule>,
    /// The lines of script that set all but `SIDE_BET_AT`.
    #[serde(skip)]
    kept_lines: String,
}

impl Habits {
    pub(super) fn of(matchup: &Matchup, host: &Host) -> Result<Habits> {
        let usual = matchup.played_by(COUNTER, None, host)?;
        let mut habits = Habits::default();
        for own in matchup.strategy.settings().iter().filter(|setting| KEPT.contains(&setting.name.as_str()))
        {
            if usual.strategy.settings().iter().any(|usual| usual.name == own.name && usual.json == own.json)
            {
                continue;
            }
            if own.name != "SIDE_BET_AT" {
                habits.kept_lines += &format!("const {} = {};\n", own.name, own.literal);
            }
            // A betting count is whole, so a setting between two counts acts as one of them does.
            match (own.name.as_str(), own.json.as_f64()) {
                ("LEAVE_AT", count) => habits.leave_at = count.map(|count| count.floor() as i32),
                ("TWO_HANDS_AT", count) => habits.two_hands_at = count.map(|count| count.ceil() as i32),
                ("SIDE_BET_AT", _) => habits.side_bet_at = own.json.as_object().cloned().unwrap_or_default(),
                _ => {}
            }
        }
        for side_bet in &matchup.side_bets {
            if let Some(count) = habits.side_bet_at.get(&side_bet.name).and_then(Value::as_f64) {
                let from = Some(count.ceil() as i32).filter(|&count| count < NEVER);
                habits.side_bets.push(SideBetRule { name: side_bet.name.clone(), from, is_chosen: false });
            }
        }
        Ok(habits)
    }

    /// With a count for each side bet that has none. `measured` is from a run that has staked those in every round.
    pub(super) fn with_counts_for(&self, measured: &[SideEstimate]) -> Habits {
        let mut habits = self.clone();
        for side in measured.iter().filter(|side| self.side_bets.iter().all(|rule| rule.name != side.name)) {
            let from = count_that_pays(&side.by_count);
            habits.side_bets.push(SideBetRule { name: side.name.clone(), from, is_chosen: true });
        }
        habits
    }

    /// The lines of script that set these habits.
    pub(super) fn script(&self) -> String {
        let mut counts = self.side_bet_at.clone();
        for rule in self.side_bets.iter().filter(|rule| rule.is_chosen) {
            counts.insert(rule.name.clone(), rule.from.unwrap_or(NEVER).into());
        }
        let mut script = self.kept_lines.clone();
        if self.side_bets.iter().any(|rule| rule.from.is_none()) {
            script += &format!("// A count of {NEVER} means never.\n");
        }
        if !counts.is_empty() {
            let entries = Vec::from_iter(counts.iter().map(|(name, count)| format!("{name:?}: {count}")));
            script += &format!("const SIDE_BET_AT = #{{ {} }};\n", entries.join(", "));
        }
        script
    }

    pub fn leaves(&self, count: i32) -> bool {
        self.leave_at.is_some_and(|at| count <= at)
    }

    pub fn plays_two_hands(&self, count: i32) -> bool {
        self.two_hands_at.is_some_and(|at| count >= at)
    }

    /// What each hand gets at a count where the ramp has this bet. The script `counter` does the same.
    pub fn bet_of_each_hand(&self, bet: u32, count: i32) -> u32 {
        if self.plays_two_hands(count) { (0.75 * f64::from(bet)).round() as u32 } else { bet }
    }
}
