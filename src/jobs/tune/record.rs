//! What `tune` is asked, and what it finds.

use serde::Serialize;
use serde_json::{Map, Value};

use super::ramp::RampStep;
use super::usual::UsualPlay;
use crate::cards::Seed;
use crate::jobs::solve::as_map;
use crate::sim::{BettingRow, Estimate};
use crate::solve::Summary;

#[derive(Clone, Copy, Debug)]
pub struct Wishes {
    /// The largest bet.
    pub spread: u32,
    /// Whether a bet may be 0.
    pub wong: bool,
    /// How many indices to keep, besides that of insurance.
    pub top: Option<usize>,
    /// In money.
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
}

/// What a winning strategy comes to.
#[derive(Serialize)]
pub struct Earnings {
    pub risk: f64,
    pub rounds_per_hour: u64,
    /// The bankroll that has this risk of ruin.
    pub units_needed: f64,
    pub units_per_hour: f64,
    /// In money, if a bankroll was given: that, one unit, and an hour's win.
    pub bankroll: Option<f64>,
    pub unit: Option<f64>,
    pub per_hour: Option<f64>,
}

#[derive(Serialize)]
pub struct Tuning {
    pub(super) format: u32,
    pub game: String,
    pub strategy: String,
    pub(super) settings: Map<String, Value>,
    pub seed: u64,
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
    #[serde(skip)]
    pub usual: UsualPlay,
    /// The solver's best play off the top, which has the stakes.
    #[serde(skip)]
    pub summary: Summary,
}

impl Earnings {
    /// The risk of ruin is exp(−2μB/σ²), so the bankroll `B` must be −ln(risk)·σ²/2μ units.
    pub(super) fn of(measured: &Estimate, wishes: &Wishes) -> Option<Earnings> {
        let [ev, se] = measured.leading()[0];
        let units_needed = -wishes.risk.ln() * measured.sd.powi(2) / (2.0 * ev);
        let (units_per_hour, unit) =
            (ev * wishes.rounds_per_hour as f64, wishes.bankroll.map(|money| money / units_needed));
        (ev > crate::sim::Z95 * se).then_some(Earnings {
            risk: wishes.risk,
            rounds_per_hour: wishes.rounds_per_hour,
            units_needed,
            units_per_hour,
            bankroll: wishes.bankroll,
            unit,
            per_hour: unit.map(|unit| unit * units_per_hour),
        })
    }
}
