//! The parts of a run that are kept for plots.

use super::Histogram;
use crate::table::Money;

/// What plots need: the bankroll through the first trips, and the nets of stretches of rounds.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// For each trip, rounds played and the net so far.
    pub paths: Vec<Vec<(u64, f64)>>,
    pub spread: Histogram,
    /// How many rounds each amount in `spread` is the net of.
    pub stretch: u64,
    path_step: Option<u64>,
    played: u64,
    net: Money,
    net_before_stretch: Money,
}

impl Sketch {
    const PATHS: u64 = 12;
    const POINTS: u64 = 250;
    const STRETCH: u64 = 100;

    const ROUNDS: u64 = 1_000_000;

    /// Whether a trip is among the first, which are enough for a plot. Their rounds are played one at a time.
    pub fn takes(trip: u64, rounds_in_each: u64) -> bool {
        trip < Sketch::PATHS || trip * rounds_in_each < Sketch::ROUNDS
    }

    pub fn begin_trip(&mut self, trip: u64, len: u64) {
        self.path_step = (trip < Sketch::PATHS).then_some(len.div_ceil(Sketch::POINTS));
        self.paths.extend(self.path_step.map(|_| vec![(0, 0.0)]));
        self.stretch = self.stretch.max(len.min(Sketch::STRETCH));
        (self.played, self.net, self.net_before_stretch) = Default::default();
    }

    pub fn enter(&mut self, net: Money) {
        self.played += 1;
        self.net += net;
        if let (Some(step), Some(path)) = (self.path_step, self.paths.last_mut()) {
            // The last point moves along until it has gone a whole step.
            if !(self.played - 1).is_multiple_of(step) {
                path.pop();
            }
            path.push((self.played, self.net.units()));
        }
        if self.played.is_multiple_of(self.stretch) {
            self.spread.enter((self.net - std::mem::replace(&mut self.net_before_stretch, self.net)).units());
        }
    }
}
