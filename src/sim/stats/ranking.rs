//! Who does best, of those who played the same shuffles.

use serde::Serialize;

use super::figure::Figure;
use super::statistics::{Statistics, standard_error};

/// What a comparison goes by. A larger bet alone never puts a strategy ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RankedBy {
    /// The mean net of a round, where all bet alike.
    Ev,
    /// SCORE, where bets or side stakes vary and someone wins. Those who lose have 0, and follow by their edges.
    Score,
    /// The edge for each unit bet, where bets vary and no one wins, or where some bets follow the bankroll.
    EvPerUnit,
}

/// Where one strategy stands among those that it was compared with.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// From 1. Equal strategies share a place, and a strategy that never bets comes last.
    pub place: usize,
    /// The same for all.
    pub by: RankedBy,
    /// Of that figure.
    pub value: f64,
    /// The standard error of `value`.
    pub se: f64,
    /// `value`, less the first's.
    pub difference: f64,
    /// The standard error of that, which is smaller for the shuffles being the same.
    pub difference_se: f64,
}

fn ever_bets(stats: Statistics) -> bool {
    stats.sheet.sums.wagered > 0 || stats.sheet.side_bets.iter().any(|side| side.staked() > 0.0)
}

impl RankedBy {
    pub(super) fn of(all: &[Statistics]) -> RankedBy {
        let all: Vec<Statistics> = all.iter().copied().filter(|&stats| ever_bets(stats)).collect();
        let mean_bet = |stats: &Statistics| stats.sheet.sums.wagered as f64 / stats.sheet.rounds as f64;
        let side_stakes = |stats: &Statistics| {
            Vec::from_iter(stats.sheet.side_bets.iter().map(|side| side.staked() / stats.sheet.rounds as f64))
        };
        let bet_alike = all.iter().all(|stats| mean_bet(stats) == mean_bet(&all[0]));
        let stake_alike = bet_alike && all.iter().all(|stats| side_stakes(stats) == side_stakes(&all[0]));
        let all_have_score = all.iter().all(|stats| !stats.sheet.follows_bankroll);
        if !stake_alike
            && all_have_score
            && all.iter().any(|stats| stats.score().value > 0.0 && !stats.is_skewed())
        {
            RankedBy::Score
        } else if bet_alike {
            RankedBy::Ev
        } else {
            RankedBy::EvPerUnit
        }
    }

    fn figure(self, stats: Statistics) -> Figure {
        match self {
            RankedBy::Ev => stats.ev(),
            RankedBy::Score => stats.score(),
            RankedBy::EvPerUnit => stats.ev_per_unit(),
        }
    }

    /// A ranking for each strategy.
    pub(super) fn rank(self, all: &[Statistics]) -> Vec<Ranking> {
        let figures: Vec<_> = all.iter().map(|&stats| (stats, self.figure(stats))).collect();
        let merit = |each: usize| {
            let stats = all[each];
            (ever_bets(stats), figures[each].1.value, stats.ev_per_unit().value, stats.ev().value)
        };
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by(|&a, &b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
        let ranking = |(each, &(stats, figure)): (usize, &(Statistics, Figure))| {
            let first = figures[order[0]];
            Ranking {
                place: 1 + order.iter().filter(|&&other| merit(other) > merit(each)).count(),
                by: self,
                value: figure.value,
                se: stats.se(figure),
                difference: figure.value - first.1.value,
                difference_se: if each == order[0] { 0.0 } else { standard_error(&[(stats, figure), first]) },
            }
        };
        figures.iter().enumerate().map(ranking).collect()
    }
}
