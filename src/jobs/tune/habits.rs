//! The settings of a counter that `tune` keeps as they are: when to leave, to play two hands and to make side bets.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::host::Host;
use crate::request::Matchup;
use crate::script::COUNTER;
use crate::text::Result;

const KEPT: [&str; 4] = ["LEAVE_AT", "TWO_HANDS_AT", "SIDE_BET_AT", "COUNTER_SIDE_STAKE"];

/// Each count is a betting count.
#[derive(Clone, Default, Serialize)]
pub struct Habits {
    pub leave_at: Option<i32>,
    pub two_hands_at: Option<i32>,
    /// By the name of the side bet.
    pub side_bet_at: Map<String, Value>,
    /// The lines of script that set them.
    #[serde(skip)]
    pub(super) script: String,
}

impl Habits {
    pub(super) fn of(matchup: &Matchup, host: &Host) -> Result<Habits> {
        let (usual, mut habits) = (matchup.played_by(COUNTER, None, host)?, Habits::default());
        for own in matchup.strategy.settings().iter().filter(|setting| KEPT.contains(&setting.name.as_str()))
        {
            if usual.strategy.settings().iter().any(|usual| usual.name == own.name && usual.json == own.json)
            {
                continue;
            }
            habits.script += &format!("const {} = {};\n", own.name, own.literal);
            // A betting count is whole, so a setting between two counts acts as one of them does.
            match (own.name.as_str(), own.json.as_f64()) {
                ("LEAVE_AT", count) => habits.leave_at = count.map(|count| count.floor() as i32),
                ("TWO_HANDS_AT", count) => habits.two_hands_at = count.map(|count| count.ceil() as i32),
                ("SIDE_BET_AT", _) => habits.side_bet_at = own.json.as_object().cloned().unwrap_or_default(),
                _ => {}
            }
        }
        Ok(habits)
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
