//! What `tune` is asked, and what it finds.

use serde::Serialize;
use serde_json::{Map, Value};

use super::count_method::CountMethod;
use super::habits::Habits;
use super::ramp::RampStep;
use super::usual::UsualPlay;
use crate::cards::Seed;
use crate::jobs::solve::as_map;
use crate::sim::{BettingRow, Estimate};
use crate::solve::Summary;

#[derive(Clone, Debug)]
pub struct Wishes {
    /// The largest bet is at most this many times the smallest.
    pub spread: u32,
    /// Every bet is a multiple of this.
    pub chip: u32,
    /// The rows of the chart that get no index, such as `Pair 10`.
    pub without: Vec<String>,
    /// Whether a bet may be 0.
    pub wong: bool,
    /// How many indices to keep, besides that of insurance.
    pub top: Option<usize>,
    pub bankroll: Option<f64>,
    /// Of ruin, from 0 to 1.
    pub risk: f64,
    pub rounds_per_hour: u64,
    /// How many rounds the result is measured over. The bets are fitted over half as many.
    pub rounds: u64,
    pub seed: Seed,
    /// All cores, if not given.
    pub threads: Option<usize>,
}

/// A departure from the play off the top.
#[derive(Serialize)]
pub struct Index {
    pub hand: String,
    pub dealer: String,
    #[serde(rename = "move")]
    pub made: String,
    pub instead_of: String,
    /// A playing count. It has one of the two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub below: Option<i32>,
    /// In units a round, with the ramp's bets.
    pub gain: f64,
    /// Whether the same hand may be surrendered, which then comes before this play.
    pub follows_surrender: bool,
}

/// What a winning strategy comes to.
#[derive(Serialize)]
pub struct Earnings {
    /// The risk of ruin with the bankroll, and its standard error. Without a bankroll it is the risk that was asked for.
    pub risk: f64,
    pub risk_se: f64,
    /// Whether the table has a ramp within the risk that was asked for.
    pub is_within_risk: bool,
    pub rounds_per_hour: u64,
    /// The bankroll at which these bets have the risk that was asked for.
    pub units_needed: f64,
    pub units_per_hour: f64,
    /// If a bankroll was given: that bankroll, and an hour's win.
    pub bankroll: Option<f64>,
    pub per_hour: Option<f64>,
}

/// Several tables, in the order asked for.
#[derive(Serialize)]
pub struct Tunings {
    pub(super) format: u32,
    pub results: Vec<Tuning>,
}

#[derive(Serialize)]
pub struct Tuning {
    pub(super) format: u32,
    pub game: String,
    pub strategy: String,
    pub(super) settings: Map<String, Value>,
    pub seed: u64,
    /// Among the tables that were compared, from 1.
    pub place: usize,
    #[serde(serialize_with = "as_map")]
    pub tags: Vec<(String, f64)>,
    /// The strategy had none.
    pub tags_are_chosen: bool,
    /// The strategy's own hooks for betting and playing, which the tuned script does not keep.
    pub replaced_hooks: Vec<&'static str>,
    pub betting_correlation: f64,
    pub insurance_correlation: Option<f64>,
    /// The most valuable first.
    pub indices: Vec<Index>,
    pub insure_from: Option<i32>,
    pub ramp: Vec<RampStep>,
    #[serde(flatten)]
    pub habits: Habits,
    /// These are measured on shuffles that it was not tuned on.
    pub rounds: u64,
    pub ev: f64,
    pub se: f64,
    pub sd: f64,
    pub score: Option<f64>,
    pub score_se: Option<f64>,
    pub n0: Option<f64>,
    pub n0_se: Option<f64>,
    pub by_count: Vec<BettingRow>,
    /// Nothing, unless it wins by more than noise.
    pub earnings: Option<Earnings>,
    #[serde(skip)]
    pub script: String,
    /// How the playing count is found, and how the betting count is.
    #[serde(skip)]
    pub count_methods: [CountMethod; 2],
    /// The text of the script's own functions for those counts.
    #[serde(skip)]
    pub count_hooks: String,
    #[serde(skip)]
    pub usual: UsualPlay,
    /// The solver's best play off the top, which has the stakes.
    #[serde(skip)]
    pub summary: Summary,
}

impl Earnings {
    /// The risk of ruin is exp(−2μB/σ²), so the bankroll `B` for a given risk is −ln(risk)·σ²/2μ.
    pub(super) fn of(measured: &Estimate, was_fitted_within_risk: bool, wishes: &Wishes) -> Option<Earnings> {
        let [ev, se] = measured.leading()[0];
        let safety = 2.0 * ev / measured.sd.powi(2);
        let risk = wishes.bankroll.map_or(wishes.risk, |bankroll| (-safety * bankroll).exp());
        let units_per_hour = ev * wishes.rounds_per_hour as f64;
        (ev > crate::sim::Z95 * se).then_some(Earnings {
            risk,
            risk_se: wishes.bankroll.map_or(0.0, |bankroll| risk * safety * bankroll * se / ev),
            is_within_risk: was_fitted_within_risk || risk <= wishes.risk,
            rounds_per_hour: wishes.rounds_per_hour,
            units_needed: -wishes.risk.ln() / safety,
            units_per_hour,
            bankroll: wishes.bankroll,
            per_hour: wishes.bankroll.map(|_| units_per_hour),
        })
    }
}

impl Tuning {
    pub fn bet_at(&self, count: i32) -> u32 {
        super::ramp::bet_at(&self.ramp, count)
    }

    /// A higher merit is a better table. First come the tables that are within the risk, by what they win. Without a
    /// bankroll, that is for one unit of the bankroll that each needs. Then come those that are riskier, the safest first,
    /// and then those that do not win.
    pub(super) fn merit(&self) -> (u8, f64) {
        match &self.earnings {
            Some(earnings) if earnings.is_within_risk => {
                (2, earnings.per_hour.unwrap_or(earnings.units_per_hour / earnings.units_needed))
            }
            Some(earnings) => (1, -earnings.risk),
            None => (0, self.ev),
        }
    }
}
