//! How many rounds a simulation plays, and on what terms.

use crate::cards::Seed;
use crate::hooks::Caching;
use crate::sitting::{Funding, Sitting};
use crate::table::Money;

pub const DEFAULT_ROUNDS: u64 = 1_000_000;
/// The length of a trip unless another is asked for. It is part of what a seed deals.
pub const DEFAULT_TRIP: u64 = 100_000;
/// Stands for no cap on the rounds of a run that has a [`Plan::within`].
const ENDLESS: u64 = 1_000_000_000_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub rounds: u64,
    pub trip: u64,
    pub seed: Seed,
    /// With a bankroll the table stakes apply, and a trip ends when the sitting [is over](Sitting::is_over).
    pub bankroll: Option<Money>,
    /// All cores, if not given.
    pub threads: Option<usize>,
    pub caching: Caching,
    /// Whether to keep what plots need.
    pub sketches: bool,
    /// Whether every bet of yours is 1, whatever the strategy would bet.
    pub flat: bool,
    /// Whether to measure each round's luck.
    pub adjusted: bool,
    /// Ends the run once the 95% interval of each mean net reaches no further than this, in units.
    pub within: Option<f64>,
}

impl Default for Plan {
    fn default() -> Plan {
        Plan::new(DEFAULT_ROUNDS, Seed(0))
    }
}

impl Plan {
    pub fn new(rounds: u64, seed: Seed) -> Plan {
        Plan {
            rounds,
            trip: DEFAULT_TRIP,
            seed,
            bankroll: None,
            threads: None,
            caching: Caching::On,
            sketches: false,
            flat: false,
            adjusted: false,
            within: None,
        }
    }

    /// For options that may be left out. A width makes the run adjusted, and makes the rounds a cap.
    pub fn asked(rounds: Option<u64>, adjusted: bool, within: Option<f64>, seed: Seed) -> Plan {
        let rounds = rounds.unwrap_or(if within.is_some() { ENDLESS } else { DEFAULT_ROUNDS });
        Plan { adjusted: adjusted || within.is_some(), within, ..Plan::new(rounds, seed) }
    }

    /// Gives a sitting the shoe, the bankrolls and the bets that one of the trips starts with.
    pub fn begin_trip(&self, sitting: &mut Sitting, trip: u64) {
        sitting.start_afresh(self.seed, trip, Funding::of(self.bankroll));
        sitting.bet_flat(self.flat);
        if self.adjusted {
            sitting.look_further();
        } else {
            sitting.expect_rounds(self.trip);
        }
    }

    pub(super) fn trips(&self) -> u64 {
        self.rounds.div_ceil(self.trip)
    }

    pub(super) fn trips_in_a_batch(&self) -> u64 {
        DEFAULT_TRIP.div_ceil(self.trip)
    }

    pub(super) fn batches(&self) -> u64 {
        self.trips().div_ceil(self.trips_in_a_batch())
    }
}
