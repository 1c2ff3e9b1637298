//! What to bet at each count.
//!
//! Where a count comes up with the share `f`, and a bet of 1 has the mean net `μ` and the mean square `s`,
//! the bets `b` have the SCORE `10⁶ · (Σ f·b·μ)² / Σ f·b²·s`, near enough. That is highest where each bet is
//! in proportion to `μ/s`, within the least and the most. So only the proportion has to be looked for.
//!
//! A bet may not fall as the count rises. So where `μ/s` does fall, as by chance at a rare count, neighbours
//! are taken together until it rises again. The ratios 1, 4, 2 at counts of one weight become 1, 3, 3.

use serde::Serialize;

use crate::sim::BettingRow;

/// The bet at one betting count. The first serves below it too, and the last above it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct RampStep {
    pub count: i32,
    pub bet: u32,
}

pub struct Limits {
    /// Other than 0.
    pub least: u32,
    pub most: u32,
    pub may_watch: bool,
}

pub fn bet_at(ramp: &[RampStep], count: i32) -> u32 {
    ramp.iter().rfind(|step| step.count <= count).or(ramp.first()).map_or(1, |step| step.bet)
}

/// The mean square of the net.
fn square(row: &BettingRow) -> f64 {
    row.sd.powi(2) + row.ev.powi(2)
}

/// `μ/s` for each row, never falling.
fn ratios(rows: &[BettingRow]) -> Vec<f64> {
    // Each has Σ f·μ, Σ f·s, and how many rows it takes in.
    let mut groups: Vec<(f64, f64, usize)> = Vec::new();
    for row in rows {
        let mut last = (row.share * row.ev, row.share * square(row), 1);
        while let Some(before) = groups.pop_if(|before| before.0 * last.1 >= last.0 * before.1) {
            last = (before.0 + last.0, before.1 + last.1, before.2 + last.2);
        }
        groups.push(last);
    }
    groups.into_iter().flat_map(|(ev, square, rows)| std::iter::repeat_n(ev / square, rows)).collect()
}

/// With a step for each count, and no bet smaller than the one before. If none wins, it is the one that
/// loses least.
pub fn best(rows: &[BettingRow], limits: &Limits) -> Vec<RampStep> {
    let ratios = ratios(rows);
    let in_proportion = |proportion: f64| -> Vec<RampStep> {
        let step = |(row, ratio): (&BettingRow, &f64)| {
            let wanted = (proportion * ratio).round() as u32;
            let bet =
                if wanted == 0 && limits.may_watch { 0 } else { wanted.clamp(limits.least, limits.most) };
            RampStep { count: row.count, bet }
        };
        rows.iter().zip(&ratios).map(step).collect()
    };
    let merit = |steps: &Vec<RampStep>| {
        let sum = |of: &dyn Fn(&BettingRow, f64) -> f64| -> f64 {
            rows.iter().zip(steps).map(|(row, step)| row.share * of(row, step.bet.into())).sum()
        };
        let ev = sum(&|row, bet| bet * row.ev);
        if ev > 0.0 { ev / (sum(&|row, bet| bet * bet * square(row)) - ev * ev).sqrt() } else { ev }
    };
    let tried = (0..2500).map(|step| in_proportion(1.01_f64.powi(step)));
    let steps =
        tried.reduce(|best, larger| if merit(&larger) > merit(&best) + 1e-12 { larger } else { best });
    let steps = steps.unwrap_or_default();
    let changes = || steps.windows(2).filter(|two| two[0].bet != two[1].bet);
    let first = changes().next().map_or(0, |two| two[1].count - 1);
    let last = changes().next_back().map_or(0, |two| two[1].count);
    (first..=last).map(|count| RampStep { count, bet: bet_at(&steps, count) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bets(edges: &[f64], may_watch: bool) -> Vec<(i32, u32)> {
        let row = |(count, &ev): (i32, &f64)| BettingRow {
            count,
            rounds: 1,
            share: 0.25,
            ev,
            se: 0.0,
            sd: 1.0,
            mean_bet: 1.0,
        };
        let rows: Vec<_> = (-1..).zip(edges).map(row).collect();
        best(&rows, &Limits { least: 1, most: 6, may_watch })
            .iter()
            .map(|step| (step.count, step.bet))
            .collect()
    }

    #[test]
    fn bets_are_in_proportion_to_the_edge_and_least_where_there_is_none() {
        assert_eq!(bets(&[-0.02, -0.01, 0.01, 0.03], true), [(0, 0), (1, 1), (2, 3)]);
        assert_eq!(bets(&[-0.04, -0.03, -0.02, -0.01], false), [(0, 1)]);
        assert_eq!(bets(&[-0.09, -0.08, -0.07, 0.01], false), [(1, 1), (2, 6)]);
    }

    #[test]
    fn an_edge_at_one_low_count_does_not_raise_the_bets_above_it() {
        assert_eq!(bets(&[0.05, -0.06, -0.02, 0.03], false), [(1, 1), (2, 6)]);
    }
}
