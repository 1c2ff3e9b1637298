//! The record of how one strategy did.

use serde::Serialize;
use serde_json::{Map, Value};

use super::by_count::BettingRow;
use super::figure::Figure;
use super::formulas::ratio;
use super::nets::NetCount;
use super::ranking::{RankedBy, Ranking};
use super::reasons::Reason;
use super::side_bets::{SideEstimate, SideSheet};
use super::statistics::Statistics;
use super::totals::{Sheet, Totals};
use crate::sim::plan::Plan;
use crate::table::Money;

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
    /// What to know when reading the figures, such as that the strategy was written for another game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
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
    /// The smallest opening bet of a round, which is 0 if a round was watched.
    pub smallest_bet: u64,
    /// The largest opening bet of a round.
    pub largest_bet: u64,
    /// Rounds with a net above zero.
    pub wins: u64,
    /// Rounds with a net below zero.
    pub losses: u64,
    /// Rounds with a bet, and a net of zero.
    pub pushes: u64,
    /// Rounds with no bet.
    pub watched: u64,
    /// The mean net for each unit of the opening bets: the player's edge. Side bets are left out of it.
    pub ev_per_unit: f64,
    /// The standard error of `ev_per_unit`.
    pub se_per_unit: f64,
    /// The mean of all that a round puts at stake: bets, doubles, splits and insurance.
    pub mean_staked: f64,
    /// The mean net of the main game, divided by `mean_staked`.
    pub element_of_risk: f64,
    /// If every round had the same bet: each net that a round had, from the largest loss to the largest win.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nets: Vec<NetCount>,
    /// The same figures with the luck of the cards taken out, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Adjusted>,
    /// Where several were compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ranking: Option<Ranking>,
    /// Those that were on offer. Their nets are part of `ev`.
    pub side_bets: Vec<SideEstimate>,
    /// From the highest mean net of those compared.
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

/// Means that are the same as the plain ones in the long run, but get there far sooner.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Adjusted {
    /// The mean net of a round.
    pub ev: f64,
    /// The standard error of `ev`.
    pub se: f64,
    /// The mean net for each unit of the opening bets.
    pub ev_per_unit: f64,
    /// The standard error of `ev_per_unit`.
    pub se_per_unit: f64,
    /// Whether `se` is less than the plain one. If so, comparisons and a counter's figures go by these.
    pub is_narrower: bool,
}

/// The figures that card counters compare. Each `_se` is a standard error.
///
/// A strategy that goes by its bankroll has no N0, SCORE or risk of ruin, since their formulas take the bets as fixed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counting {
    /// The mean net of 100 rounds, watched ones included.
    pub win_per_100: f64,
    /// The rounds after which the expected win is one standard deviation. Only for a player who wins.
    pub n0: Option<f64>,
    /// Of `n0`.
    pub n0_se: Option<f64>,
    /// A million divided by `n0`.
    pub score: Option<f64>,
    /// Of `score`.
    pub score_se: Option<f64>,
    /// The chance of ever losing all of `bankroll`, from 0 to 1.
    pub risk_of_ruin: Option<f64>,
    /// Of `risk_of_ruin`.
    pub risk_of_ruin_se: Option<f64>,
    /// The run's, or else 1,000 units.
    pub bankroll: f64,
    /// The rounds begun at each betting count, the lowest first.
    pub by_count: Vec<BettingRow>,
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

impl Estimate {
    /// The mean net and the edge, each with its standard error: adjusted, if that is narrower.
    pub(crate) fn leading(&self) -> [[f64; 2]; 2] {
        match self.adjusted.filter(|adjusted| adjusted.is_narrower) {
            Some(adjusted) => [[adjusted.ev, adjusted.se], [adjusted.ev_per_unit, adjusted.se_per_unit]],
            None => [[self.ev, self.se], [self.ev_per_unit, self.se_per_unit]],
        }
    }
}

impl Totals {
    /// One for each simulator, not yet named.
    pub fn estimates(&self, plan: &Plan) -> Vec<Estimate> {
        let all: Vec<Statistics> = self.sheets.iter().map(Statistics::narrower).collect();
        let mut estimates: Vec<Estimate> = all.iter().map(|&stats| estimate(stats, plan)).collect();
        if all.len() > 1 {
            let rankings = RankedBy::of(&all).rank(&all).into_iter().zip(RankedBy::Ev.rank(&all));
            for (estimate, (ranking, by_net)) in estimates.iter_mut().zip(rankings) {
                estimate.difference = Some(by_net.difference);
                estimate.difference_se = Some(by_net.difference_se);
                estimate.ranking = Some(ranking);
            }
        }
        estimates
    }
}

fn estimate(narrower: Statistics, plan: &Plan) -> Estimate {
    let sheet = narrower.sheet;
    let is_narrower = narrower.is_adjusted;
    let means = |stats: Statistics| {
        let [ev, per_unit] = [stats.ev(), stats.ev_per_unit()];
        Adjusted {
            ev: ev.value,
            se: stats.se(ev),
            ev_per_unit: per_unit.value,
            se_per_unit: stats.se(per_unit),
            is_narrower,
        }
    };
    let Adjusted { ev, se, ev_per_unit, se_per_unit, .. } = means(Statistics::plain(sheet));
    Estimate {
        rounds: sheet.rounds,
        ev,
        se,
        skewed: narrower.is_skewed(),
        sd: narrower.variance().value.sqrt(),
        mean_bet: ratio(sheet.sums.wagered as f64, sheet.rounds as f64),
        smallest_bet: sheet.sums.least_bet.min(sheet.sums.largest_bet),
        largest_bet: sheet.sums.largest_bet,
        wins: sheet.sums.wins,
        losses: sheet.sums.losses,
        pushes: sheet.rounds - sheet.sums.wins - sheet.sums.losses - sheet.sums.watched,
        watched: sheet.sums.watched,
        ev_per_unit,
        se_per_unit,
        mean_staked: ratio(sheet.staked(), sheet.rounds as f64),
        element_of_risk: ev_per_unit * ratio(sheet.sums.wagered as f64, sheet.staked()),
        nets: if sheet.sums.least_bet == sheet.sums.largest_bet { sheet.nets.listed() } else { Vec::new() },
        adjusted: plan.adjusted.then(|| means(Statistics::adjusted(sheet))),
        reasons: sheet.reasons.ranked(),
        side_bets: sheet.side_bets.iter().map(SideSheet::estimate).collect(),
        counting: counting(narrower, plan.bankroll.map_or(NOMINAL_BANKROLL, Money::units)),
        trips: plan.bankroll.and_then(|bankroll| trips(sheet, bankroll)),
        ..Estimate::default()
    }
}

/// N0 is σ²/μ², SCORE is 10⁶/N0, and the risk of ruin is Brownian motion's: exp(−2μB/σ²).
fn counting(stats: Statistics, bankroll: f64) -> Option<Counting> {
    let sheet = stats.sheet;
    let ev = stats.ev();
    let by_count = sheet.by_count.as_ref()?;
    let formulas_hold = !sheet.follows_bankroll;
    let score = Some(stats.score()).filter(|score| formulas_hold && score.value > 0.0);
    let n0 = score.map(|score| Figure::constant(1e6) / score);
    let safety = Figure::constant(2.0 * bankroll) * ev / stats.variance();
    let risk_of_ruin = match stats.variance().value {
        0.0 => f64::from(ev.value < 0.0),
        _ => (-safety.value).exp().min(1.0),
    };
    let risk_of_ruin_se = if score.is_some() { risk_of_ruin * stats.se(safety) } else { 0.0 };
    Some(Counting {
        win_per_100: 100.0 * ev.value,
        n0: n0.map(|n0| n0.value),
        n0_se: n0.map(|n0| stats.se(n0)),
        score: score.map(|score| score.value),
        score_se: score.map(|score| stats.se(score)),
        risk_of_ruin: formulas_hold.then_some(risk_of_ruin),
        risk_of_ruin_se: formulas_hold.then_some(risk_of_ruin_se),
        bankroll,
        by_count: by_count.of_betting_counts(stats.is_adjusted, sheet.largest_prize_for_one()),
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
