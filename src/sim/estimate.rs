//! From sums to figures, each with its standard error.
//!
//! A mean over blocks of unequal size is a ratio, `R = Σy / Σx`. Its variance is estimated as
//! `B/(B−1) · Σ(y − R·x)² / (Σx)²` over the `B` blocks, which is the usual ratio estimator for
//! cluster samples. A difference is treated alike, with each block's two residuals subtracted.

use serde::Serialize;
use serde_json::{Map, Value};

use super::reasons::Reason;
use super::side_bets::{SideEstimate, SideSheet};
use super::totals::{COUNT_LIMIT, Measure, Sheet, Totals};
use crate::table::Money;

/// How many standard errors make a 95% interval.
pub const Z95: f64 = 1.959_964;

/// With fewer blocks than this their spread says little, so it is not allowed to narrow an interval.
pub(super) const FEW_BLOCKS: u64 = 30;
/// The bankroll that the risk of ruin is given for, if the run had none.
const NOMINAL_BANKROLL: f64 = 1000.0;

/// How one strategy did at one game. Amounts are in betting units, from the player's side.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The game, as it was named.
    pub game: String,
    /// The strategy, as it was named.
    pub strategy: String,
    pub(crate) settings: Map<String, Value>,
    /// Rounds dealt, watched ones included.
    pub rounds: u64,
    /// The mean net of a round.
    pub ev: f64,
    /// The standard error of `ev`, allowing for correlation within a shoe.
    pub se: f64,
    /// A few very large rounds make most of the spread, so `se` cannot be trusted after so short a run.
    pub skewed: bool,
    /// The standard deviation of one round's net.
    pub sd: f64,
    /// The mean opening bet of a round.
    pub mean_bet: f64,
    /// Rounds with a net above zero.
    pub wins: u64,
    /// Rounds with a net below zero.
    pub losses: u64,
    /// Rounds with a bet, and a net of zero.
    pub pushes: u64,
    /// Rounds with no bet.
    pub watched: u64,
    /// The mean net for each unit of the opening bets: the player's edge.
    pub ev_per_unit: f64,
    /// The standard error of `ev_per_unit`.
    pub se_per_unit: f64,
    /// Those that were on offer. Their nets are part of `ev`.
    pub side_bets: Vec<SideEstimate>,
    /// From the best of those compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) difference: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) difference_se: Option<f64>,
    /// How the hands ended, the commonest first.
    pub reasons: Vec<Reason>,
    /// For a strategy that counts cards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counting: Option<Counting>,
    /// For a run with a bankroll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trips: Option<Trips>,
}

/// The figures that card counters compare.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counting {
    /// The mean net of 100 rounds, watched ones included.
    pub win_per_100: f64,
    /// The rounds after which the expected win is one standard deviation. Only for a player who wins.
    pub n0: Option<f64>,
    /// A million divided by `n0`.
    pub score: Option<f64>,
    /// The chance of ever losing all of `bankroll`, from 0 to 1.
    pub risk_of_ruin: f64,
    /// The run's, or else 1,000 units.
    pub bankroll: f64,
    /// Each count that came up, the lowest first.
    pub by_true_count: Vec<CountRow>,
}

/// The rounds begun at one true count.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CountRow {
    /// A count far from zero is taken in by the lowest or the highest row that there can be.
    pub true_count: i32,
    /// How many.
    pub rounds: u64,
    /// Their share of all rounds, from 0 to 1.
    pub share: f64,
    /// The mean net for one unit, whatever was bet.
    pub ev: f64,
    /// The standard error of `ev`.
    pub se: f64,
    /// The mean opening bet.
    pub mean_bet: f64,
}

/// How the trips ended, each of which began with a fresh bankroll.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trips {
    /// How many.
    pub count: u64,
    /// What each began with.
    pub bankroll: f64,
    /// The share that lost it, from 0 to 1.
    pub broke: f64,
    /// Of the final bankroll.
    pub percentiles: Percentiles,
}

/// The amounts that a share of the trips ended at or below.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Percentiles {
    /// One in twenty.
    pub p5: f64,
    /// A quarter.
    pub p25: f64,
    /// Half.
    pub p50: f64,
    /// Three quarters.
    pub p75: f64,
    /// Nineteen in twenty.
    pub p95: f64,
}

impl CountRow {
    /// The first and the last row take in all beyond them.
    pub(crate) fn label(&self) -> String {
        match self.true_count {
            0 => "0".to_owned(),
            count if count == -COUNT_LIMIT => format!("{count} or less"),
            count if count == COUNT_LIMIT => format!("{count:+} or more"),
            count => format!("{count:+}"),
        }
    }
}

pub(super) fn ratio(numerator: f64, denominator: f64) -> f64 {
    if denominator == 0.0 { 0.0 } else { numerator / denominator }
}

fn standard_deviation(sum: f64, squares: f64, count: u64) -> f64 {
    ratio(squares - ratio(sum * sum, count as f64), count.saturating_sub(1) as f64).max(0.0).sqrt()
}

impl Sheet {
    fn total(&self, of: Measure) -> f64 {
        match of {
            Measure::Net => self.net.units(),
            Measure::Rounds => self.rounds as f64,
            Measure::Wagered => self.wagered as f64,
        }
    }

    fn mean(&self, per: Measure) -> f64 {
        ratio(self.net.units(), self.total(per))
    }

    /// Whether the nets `x` have so long a tail that the run has not seen enough of it. The spread is
    /// made by about `(Σx²)² / Σx⁴` rounds: 1,000 nets of ±1 give 1,000, but with one of 100 among them
    /// they give 1.2. Flat bets give about a third of all rounds, however short the run.
    fn is_skewed(&self) -> bool {
        const ENOUGH: f64 = 100.0;
        const ONE_ROUND_IN: f64 = 20.0;
        let telling = ratio(self.squares.powi(2), self.fourth_powers);
        let staked = (self.by_sign[0] + self.by_sign[2]) as f64;
        telling < ENOUGH.min(staked / ONE_ROUND_IN)
    }

    fn sd(&self) -> f64 {
        standard_deviation(self.net.units(), self.squares, self.rounds)
    }
}

impl Totals {
    /// One for each entrant, not yet named.
    pub fn estimates(&self, bankroll: Option<Money>) -> Vec<Estimate> {
        let ev = |&entrant: &usize| self.sheets[entrant].mean(Measure::Rounds);
        let best = (0..self.sheets.len())
            .rev()
            .max_by(|a, b| ev(a).total_cmp(&ev(b)))
            .filter(|_| self.sheets.len() > 1);
        let estimate = |(entrant, sheet): (usize, &Sheet)| Estimate {
            rounds: sheet.rounds,
            ev: ev(&entrant),
            se: self.standard_error(&[(entrant, 1.0)], Measure::Rounds),
            skewed: sheet.is_skewed(),
            sd: sheet.sd(),
            mean_bet: ratio(sheet.wagered as f64, sheet.rounds as f64),
            wins: sheet.by_sign[2],
            losses: sheet.by_sign[0],
            pushes: sheet.by_sign[1],
            watched: sheet.watched,
            ev_per_unit: sheet.mean(Measure::Wagered),
            se_per_unit: self.standard_error(&[(entrant, 1.0)], Measure::Wagered),
            difference: best.map(|best| ev(&entrant) - ev(&best)),
            difference_se: best.map(|best| {
                if best == entrant {
                    0.0
                } else {
                    self.standard_error(&[(entrant, 1.0), (best, -1.0)], Measure::Rounds)
                }
            }),
            reasons: sheet.reasons.ranked(),
            side_bets: sheet.side_bets.iter().map(SideSheet::estimate).collect(),
            counting: counting(sheet, bankroll.map_or(NOMINAL_BANKROLL, Money::units)),
            trips: bankroll.and_then(|bankroll| trips(sheet, bankroll)),
            ..Estimate::default()
        };
        self.sheets.iter().enumerate().map(estimate).collect()
    }

    /// Of a signed sum of entrants' means.
    fn standard_error(&self, signed: &[(usize, f64)], per: Measure) -> f64 {
        let residual = |&(entrant, sign): &(usize, f64)| {
            let (sheet, scale) = (&self.sheets[entrant], ratio(sign, self.sheets[entrant].total(per)));
            [(entrant, Measure::Net, scale), (entrant, per, -scale * sheet.mean(per))]
        };
        let sheets = || signed.iter().map(|each| &self.sheets[each.0]);
        let blocks = sheets().map(|sheet| sheet.blocks).min().unwrap_or(0);
        let squares = self.sum_of_squares(&signed.iter().flat_map(residual).collect::<Vec<_>>());
        let by_blocks = ratio(squares * blocks as f64, blocks.saturating_sub(1) as f64);
        let if_independent: f64 = sheets()
            .map(|sheet| ratio(sheet.sd().powi(2) * sheet.rounds as f64, sheet.total(per).powi(2)))
            .sum();
        if blocks < FEW_BLOCKS { by_blocks.max(if_independent).sqrt() } else { by_blocks.sqrt() }
    }
}

/// N0 is σ²/μ², SCORE is 10⁶/N0, and the risk of ruin is Brownian motion's: exp(−2μB/σ²).
fn counting(sheet: &Sheet, bankroll: f64) -> Option<Counting> {
    let (mean, variance) = (sheet.mean(Measure::Rounds), sheet.sd().powi(2));
    let n0 = (mean > 0.0 && variance > 0.0).then(|| variance / (mean * mean));
    let rows = (-COUNT_LIMIT..).zip(sheet.by_count.as_ref()?.iter()).filter(|row| row.1.rounds > 0).map(
        |(true_count, at)| CountRow {
            true_count,
            rounds: at.rounds,
            share: at.rounds as f64 / sheet.rounds as f64,
            ev: at.sum / at.rounds as f64,
            se: standard_deviation(at.sum, at.squares, at.rounds) / (at.rounds as f64).sqrt(),
            mean_bet: at.wagered / at.rounds as f64,
        },
    );
    Some(Counting {
        win_per_100: 100.0 * mean,
        n0,
        score: n0.map(|n0| 1e6 / n0),
        risk_of_ruin: if variance > 0.0 {
            (-2.0 * mean * bankroll / variance).exp().min(1.0)
        } else {
            f64::from(mean < 0.0)
        },
        bankroll,
        by_true_count: rows.collect(),
    })
}

fn trips(sheet: &Sheet, bankroll: Money) -> Option<Trips> {
    let count = Some(sheet.final_bankrolls.len()).filter(|&count| count > 0)?;
    let [p5, p25, p50, p75, p95] =
        [0.05, 0.25, 0.5, 0.75, 0.95].map(|share| sheet.final_bankrolls.quantile(share));
    Some(Trips {
        count,
        bankroll: bankroll.units(),
        broke: sheet.broke as f64 / count as f64,
        percentiles: Percentiles { p5, p25, p50, p75, p95 },
    })
}
