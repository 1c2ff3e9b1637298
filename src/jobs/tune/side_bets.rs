//! The betting count from which each side bet is worth staking.

use serde::Serialize;

use crate::sim::{BettingRow, Z95};

/// When a tuned count stakes one of the table's side bets.
#[derive(Clone, Serialize)]
pub struct SideBetRule {
    pub name: String,
    /// A betting count. There is none if the side bet is never staked.
    pub from: Option<i32>,
    /// Whether `tune` has chosen the count, and not the strategy.
    pub is_chosen: bool,
}

/// The count from which staking wins the most, among those from which it wins by more than noise. The rows are those
/// of a run that has staked the side bet at every count.
pub(super) fn count_that_pays(rows: &[BettingRow]) -> Option<i32> {
    let mut best = None;
    let mut largest_win = 0.0;
    let mut win = 0.0;
    let mut variance = 0.0;
    for row in rows.iter().rev() {
        win += row.share * row.ev;
        variance += (row.share * row.se).powi(2);
        if win > largest_win && win > Z95 * variance.sqrt() {
            best = Some(row.count);
            largest_win = win;
        }
    }
    best
}
