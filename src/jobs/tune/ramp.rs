//! What to bet at each count.
//!
//! Where a count comes up with the share `f`, and a bet of 1 has the mean net `μ` and the mean square `s`, the bets `b`
//! win `m = Σ f·b·μ` a round with the variance `v = Σ f·b²·s − m²`. A bankroll `B` then has the risk of ruin
//! `exp(−2·m·B / v)`, and the SCORE is `10⁶·m² / v`. Both the largest win at a given risk and the highest SCORE come
//! where each bet is in proportion to `μ/s`, within the least and the most. So only the proportion and the least bet
//! have to be looked for.
//!
//! A bet may not fall as the count rises. So where `μ/s` does fall, as by chance at a rare count, neighbours
//! are taken together until it rises again. The ratios 1, 4, 2 at counts of one weight become 1, 3, 3.

use serde::Serialize;

use super::Wishes;
use super::habits::Habits;
use crate::sim::{BettingRow, Estimate};
use crate::table::House;
use crate::text::{Error, Recipe, Result};

/// A ramp is held to its risk even if it wins this many standard errors less than it seemed to. That allows for the
/// noise of the fit, and for that of the run which then measures the ramp.
const MARGIN: f64 = 2.5;

/// The bet at one betting count. The first serves below it too, and the last above it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RampStep {
    pub count: i32,
    pub bet: u32,
}

pub fn bet_at(ramp: &[RampStep], count: i32) -> u32 {
    ramp.iter().rfind(|step| step.count <= count).or(ramp.first()).map_or(1, |step| step.bet)
}

/// The smallest and the largest bet that the table takes, in whole chips.
pub fn limits(house: &House, wishes: &Wishes, habits: &Habits) -> Result<[u32; 2]> {
    let in_chips = |chip: u32| [house.min_bet.next_multiple_of(chip), house.max_bet / chip * chip];
    let [least, most] =
        in_chips(wishes.chip.saturating_mul(if habits.two_hands_at.is_some() { 4 } else { 1 }));
    if least > most {
        let least = house.min_bet;
        let most = house.max_bet;
        let chip = wishes.chip;
        return Err(Error::usage(format!(
            "the table takes bets of {least} to {most}, which leaves no room for chips of {chip}"
        ))
        .advise("raise its limit, as in", Recipe::setting("MAX_BET", chip.saturating_mul(100))));
    }
    Ok(in_chips(wishes.chip))
}

/// The mean square of the net.
fn square(row: &BettingRow) -> f64 {
    row.sd.powi(2) + row.ev.powi(2)
}

/// What a ramp comes to in each round that is dealt.
#[derive(Clone, Copy)]
struct Outlook {
    win: f64,
    win_se: f64,
    variance: f64,
}

impl Outlook {
    /// `−ln(risk)` for each unit of bankroll, if the win is this much less than it seems.
    fn safety(self, doubt: f64) -> f64 {
        2.0 * (self.win - doubt) / self.variance
    }

    /// The square root of SCORE, or the loss if the ramp loses.
    fn merit(self) -> f64 {
        if self.win > 0.0 { self.win / self.variance.sqrt() } else { self.win }
    }
}

/// What the search for a ramp goes by.
struct RampSearch<'a> {
    rows: &'a [BettingRow],
    /// For each row: how many times the ramp's bet goes on the table, and what the ramp's bet must be a multiple of.
    times: Vec<f64>,
    multiples: Vec<u32>,
    /// The mean net and the mean square that side bets add.
    of_side_bets: [f64; 2],
    limits: [u32; 2],
    wishes: &'a Wishes,
}

impl RampSearch<'_> {
    /// `μ/s` for each row, never falling.
    fn ratios(&self) -> Vec<f64> {
        // Each has Σ f·μ, Σ f·s, and how many rows it takes in.
        let mut groups: Vec<(f64, f64, usize)> = Vec::new();
        for (row, &times) in self.rows.iter().zip(&self.times) {
            let mut last = (row.share * row.ev, row.share * times.max(1.0) * square(row), 1);
            while let Some(before) = groups.pop_if(|before| before.0 * last.1 >= last.0 * before.1) {
                last = (before.0 + last.0, before.1 + last.1, before.2 + last.2);
            }
            groups.push(last);
        }
        groups.into_iter().flat_map(|(ev, square, rows)| std::iter::repeat_n(ev / square, rows)).collect()
    }

    /// The bet nearest to the one wanted that can be placed at a row, in a ramp that starts from `least`.
    fn placed(&self, wanted: f64, row: usize, least: u32) -> u32 {
        if self.wishes.wong && wanted < f64::from(least) / 2.0 {
            return 0;
        }
        let multiple = self.multiples[row];
        let most = least.saturating_mul(self.wishes.spread).min(self.limits[1]);
        // Each of two hands has three quarters of the bet, and must reach the least bet too.
        let least = if multiple > self.wishes.chip { (4 * least).div_ceil(3) } else { least };
        let chips = ((wanted / f64::from(multiple)).round() as u32)
            .min(most / multiple)
            .max(least.div_ceil(multiple));
        multiple * chips.min(self.limits[1] / multiple)
    }

    fn outlook(&self, bets: &[u32]) -> Outlook {
        let [mut win, mut squares] = self.of_side_bets;
        let mut errors = 0.0;
        for ((row, times), &bet) in self.rows.iter().zip(&self.times).zip(bets) {
            let bet = times * f64::from(bet);
            win += row.share * bet * row.ev;
            squares += row.share * bet * bet * square(row);
            errors += (row.share * bet * row.se).powi(2);
        }
        Outlook { win, win_se: errors.sqrt(), variance: squares - win * win }
    }

    /// Of the ramps that start from these bets, the first that has the highest merit.
    fn best(&self, least_bets: &[u32], merit: impl Fn(Outlook) -> Option<f64>) -> Option<Vec<u32>> {
        let ratios = self.ratios();
        let mut best = None::<(f64, Vec<u32>)>;
        for &least in least_bets {
            for proportion in (0..1500).map(|step| f64::from(least) * 1.01_f64.powi(step)) {
                let bet = |(row, ratio): (usize, &f64)| self.placed(proportion * ratio, row, least);
                let bets: Vec<u32> = ratios.iter().enumerate().map(bet).collect();
                if let Some(merit) = merit(self.outlook(&bets))
                    && best.as_ref().is_none_or(|best| merit > best.0 + 1e-12 * best.0.abs())
                {
                    best = Some((merit, bets));
                }
            }
        }
        best.map(|best| best.1)
    }

    /// With a bankroll: the ramp that wins most within the risk, or else the safest. Otherwise, and if no ramp wins:
    /// the ramp with the highest SCORE or the least loss, from the table's smallest bet.
    fn bets(&self) -> (Vec<u32>, bool) {
        let ([least, most], chip) = (self.limits, self.wishes.chip);
        if let Some(bankroll) = self.wishes.bankroll {
            let larger =
                |&bet: &u32| Some((bet + 1 + bet / 50).next_multiple_of(chip)).filter(|&bet| bet <= most);
            let least_bets: Vec<u32> = std::iter::successors(Some(least), larger).collect();
            let is_safe = |it: Outlook| it.safety(MARGIN * it.win_se) * bankroll >= -self.wishes.risk.ln();
            if let Some(bets) = self.best(&least_bets, |it| is_safe(it).then_some(it.win)) {
                return (bets, true);
            }
            if let Some(bets) = self.best(&[least], |it| (it.win > 0.0).then(|| it.safety(0.0))) {
                return (bets, false);
            }
        }
        (self.best(&[least], |it| Some(it.merit())).unwrap_or_default(), self.wishes.bankroll.is_none())
    }
}

/// A ramp with a step for each count, and whether it keeps within the risk. `flat` is a run with the same bet at every count.
pub fn fit(
    flat: &Estimate,
    limits: [u32; 2],
    hands: usize,
    wishes: &Wishes,
    habits: &Habits,
) -> (Vec<RampStep>, bool) {
    let rows = flat.counting.as_ref().map_or(&[][..], |counting| &counting.by_count);
    let times = rows.iter().map(|row| match row.count {
        count if habits.leaves(count) => 0.0,
        count if habits.plays_two_hands(count) => 1.5,
        _ => hands as f64,
    });
    // The last row's bet also serves at every higher count.
    let highest = |row: usize| if row + 1 == rows.len() { i32::MAX } else { rows[row].count };
    let multiples =
        (0..rows.len()).map(|row| wishes.chip * if habits.plays_two_hands(highest(row)) { 4 } else { 1 });
    let dealt = rows.iter().map(|row| row.rounds).sum::<u64>().max(1) as f64;
    let of_side_bets = flat.side_bets.iter().fold([0.0; 2], |[win, squares], side| {
        let stake = side.by_count.iter().map(|row| row.share * row.mean_bet).sum::<f64>();
        let staked = side.wagered / dealt;
        [win + staked * side.ev_per_unit, squares + staked * stake * side.sd.powi(2)]
    });
    let search = RampSearch {
        rows,
        times: times.collect(),
        multiples: multiples.collect(),
        of_side_bets,
        limits,
        wishes,
    };
    let (bets, is_within_risk) = search.bets();

    let steps: Vec<RampStep> =
        rows.iter().zip(bets).map(|(row, bet)| RampStep { count: row.count, bet }).collect();
    let changes = || steps.windows(2).filter(|two| two[0].bet != two[1].bet);
    let first = changes().next().map_or(0, |two| two[1].count - 1);
    let last = changes().next_back().map_or(0, |two| two[1].count);
    ((first..=last).map(|count| RampStep { count, bet: bet_at(&steps, count) }).collect(), is_within_risk)
}
