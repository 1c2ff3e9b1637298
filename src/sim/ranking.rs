//! Who does best, of those who played the same shuffles.

use serde::Serialize;

use super::figure::Figure;
use super::reading::{Reading, standard_error};

/// What a comparison goes by. A larger bet alone never puts a strategy ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RankedBy {
    /// The mean net of a round, where all bet alike.
    Ev,
    /// SCORE, where bets vary and someone wins. Those who lose have 0, and follow by their edges.
    Score,
    /// The edge for each unit bet, where bets vary and no one wins.
    EvPerUnit,
}

/// Where one strategy stands among those that it was compared with.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ranking {
    /// From 1.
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

impl RankedBy {
    pub(super) fn of(readings: &[Reading]) -> RankedBy {
        let mean_bet = |reading: &Reading| reading.sheet.sums.wagered as f64 / reading.sheet.rounds as f64;
        if readings.iter().all(|reading| mean_bet(reading) == mean_bet(&readings[0])) {
            RankedBy::Ev
        } else if readings.iter().any(|reading| reading.score().value > 0.0 && !reading.is_skewed()) {
            RankedBy::Score
        } else {
            RankedBy::EvPerUnit
        }
    }

    fn figure(self, reading: Reading) -> Figure {
        match self {
            RankedBy::Ev => reading.ev(),
            RankedBy::Score => reading.score(),
            RankedBy::EvPerUnit => reading.ev_per_unit(),
        }
    }

    /// One for each reading. Of equals, the earlier comes first.
    pub(super) fn rank(self, readings: &[Reading]) -> Vec<Ranking> {
        let figures: Vec<_> = readings.iter().map(|&reading| (reading, self.figure(reading))).collect();
        let merit = |each: usize| [figures[each].1.value, readings[each].ev_per_unit().value];
        let mut order: Vec<usize> = (0..readings.len()).collect();
        order.sort_by(|&a, &b| merit(b).partial_cmp(&merit(a)).unwrap_or(std::cmp::Ordering::Equal));
        let ranking = |(each, &(reading, figure)): (usize, &(Reading, Figure))| {
            let first = figures[order[0]];
            Ranking {
                place: 1 + order.iter().take_while(|&&other| other != each).count(),
                by: self,
                value: figure.value,
                se: reading.se(figure),
                difference: figure.value - first.1.value,
                difference_se: if each == order[0] {
                    0.0
                } else {
                    standard_error(&[(reading, figure), first])
                },
            }
        };
        figures.iter().enumerate().map(ranking).collect()
    }
}
