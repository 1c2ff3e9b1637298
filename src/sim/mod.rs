//! Many rounds, on all cores, and their statistics.
//!
//! A run is cut into trips, each seeded by its index. Threads take batches of trips, and the
//! batches' totals are added up in order, so the result does not depend on the number of threads.

mod automaton;
mod bets;
mod by_count;
mod entrant;
mod estimate;
mod figure;
mod histogram;
mod luck;
mod ranking;
mod reading;
mod reasons;
mod side_bets;
mod side_memory;
mod totals;
mod trip;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

pub use by_count::{BettingRow, CountRow};
pub use entrant::Entrant;
pub use estimate::{Adjusted, Counting, Estimate, Percentiles, Trips};
pub use histogram::Histogram;
pub use ranking::{RankedBy, Ranking};
pub use reading::Z95;
pub use reasons::Reason;
pub use side_bets::SideEstimate;
pub use totals::{Sheet, Totals};
pub use trip::Watcher;

use reading::Reading;

use crate::cards::{Card, Seed, Stream};
use crate::hooks::Hook;
use crate::host::{Host, Progress, cores, on_threads};
use crate::table::{House, Money, Shoe};
use crate::text::{Error, Result};

pub const DEFAULT_ROUNDS: u64 = 1_000_000;

/// Stands for no cap on the rounds of a run that has a [`Plan::within`].
pub const ENDLESS: u64 = 1_000_000_000_000_000;
/// An interval is not trusted to end a run with fewer blocks than this.
const BLOCKS_TO_STOP: u64 = 100;

/// The length of a trip unless another is asked for. It is part of what a seed deals.
pub const DEFAULT_TRIP: u64 = 100_000;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub rounds: u64,
    pub trip: u64,
    pub seed: Seed,
    /// With one, a bet is cut to what is left, and a trip ends when not one unit is.
    pub bankroll: Option<Money>,
    /// All cores, if not given.
    pub threads: Option<usize>,
    /// Whether to keep what plots need.
    pub sketches: bool,
    /// Whether every bet of yours is 1, whatever the strategy would bet.
    pub flat: bool,
    /// Whether to tell each round's luck.
    pub adjusted: bool,
    /// Ends the run once the 95% interval of each mean net reaches no further than this, in units.
    pub within: Option<f64>,
}

/// An error, and the round that brought it.
#[derive(Debug)]
pub struct Failure {
    pub error: Error,
    pub round: Option<FailedRound>,
}

#[derive(Debug)]
pub struct FailedRound {
    pub entrant: usize,
    /// Counted from 1 over the whole run.
    pub number: u64,
    pub cards: Vec<Card>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure { error, round: None }
    }
}

/// Makes one thread's copy of everyone who is to play the same shuffles.
pub type Entrants<'a> = &'a (dyn Fn() -> Result<Vec<Entrant>> + Sync);

impl Plan {
    pub fn new(rounds: u64, seed: Seed) -> Plan {
        Plan {
            rounds,
            trip: DEFAULT_TRIP,
            seed,
            bankroll: None,
            threads: None,
            sketches: false,
            flat: false,
            adjusted: false,
            within: None,
        }
    }

    /// For options that may be left out. A width makes the run adjusted, and the rounds a cap.
    pub fn asked(rounds: Option<u64>, adjusted: bool, within: Option<f64>, seed: Seed) -> Plan {
        let rounds = rounds.unwrap_or(if within.is_some() { ENDLESS } else { DEFAULT_ROUNDS });
        Plan { adjusted: adjusted || within.is_some(), within, ..Plan::new(rounds, seed) }
    }

    /// The shoe that a trip starts with.
    pub fn shoe(&self, house: &House, trip: u64) -> Shoe {
        Shoe::shuffled(house, self.seed.generator(Stream::Cards, trip))
    }

    fn trips(&self) -> u64 {
        self.rounds.div_ceil(self.trip)
    }

    fn trips_in_a_batch(&self) -> u64 {
        DEFAULT_TRIP.div_ceil(self.trip)
    }

    fn batches(&self) -> u64 {
        self.trips().div_ceil(self.trips_in_a_batch())
    }
}

/// What the threads share.
struct Run<'a> {
    plan: &'a Plan,
    host: &'a Host,
    next_batch: AtomicU64,
    rounds_done: AtomicU64,
    /// How many rounds each entrant seems to need. It is 0 once the intervals are narrow enough.
    rounds_needed: AtomicU64,
    books: Mutex<Books>,
}

#[derive(Default)]
struct Books {
    totals: Totals,
    /// The first batch that is not in `totals`, and those after it that are done.
    due: u64,
    early: BTreeMap<u64, Totals>,
    /// The one from the earliest batch.
    failure: Option<(u64, Failure)>,
    reported: Vec<(usize, Hook)>,
}

/// Plays the plan. If it is interrupted, the totals so far are returned. A `watcher` is shown each
/// round in order, which takes a single thread.
pub fn run(
    plan: &Plan,
    make_entrants: Entrants,
    watcher: Option<Watcher>,
    host: &Host,
) -> std::result::Result<Totals, Failure> {
    let run = Run {
        plan,
        host,
        next_batch: AtomicU64::new(0),
        rounds_done: AtomicU64::new(0),
        rounds_needed: AtomicU64::new(plan.rounds),
        books: Mutex::default(),
    };
    let threads = plan.threads.unwrap_or_else(cores).min(plan.batches().try_into().unwrap_or(usize::MAX));
    if threads <= 1 || watcher.is_some() {
        run.work(make_entrants, watcher);
    } else {
        on_threads(threads, || run.work(make_entrants, None))?;
    }
    host.progress(Progress::Finished);
    let books = run.books.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
    books.failure.map_or(Ok(books.totals), |failure| Err(failure.1))
}

impl Run<'_> {
    fn books(&self) -> std::sync::MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn work(&self, make_entrants: Entrants, mut watcher: Option<Watcher>) {
        let mut entrants = match make_entrants() {
            Ok(entrants) => entrants,
            Err(error) => return self.enter(0, Err(error.into())),
        };
        while !self.host.is_interrupted() && self.books().failure.is_none() && self.rounds_needed() > 0 {
            let batch = self.next_batch.fetch_add(1, Ordering::Relaxed);
            if batch >= self.plan.batches() {
                return;
            }
            let first = batch * self.plan.trips_in_a_batch();
            let trips = first..self.plan.trips().min(first + self.plan.trips_in_a_batch());
            let played =
                trip::play(self.plan, trips, &mut entrants, &mut watcher, &mut |rounds, entrants| {
                    self.goes_on(rounds, entrants)
                });
            self.enter(batch, played);
        }
    }

    /// Reports on a stretch of rounds, and says whether to play another.
    fn goes_on(&self, rounds: u64, entrants: &[Entrant]) -> bool {
        let done = self.rounds_done.fetch_add(rounds, Ordering::Relaxed) + rounds;
        self.host.progress(Progress::Rounds(
            done,
            self.rounds_needed().saturating_mul(entrants.len() as u64).max(done),
        ));
        // A call of a script takes as long as some hundreds of remembered rounds.
        let calls = (self.rounds_needed() / 40).max(30_000);
        for (index, entrant) in entrants.iter().enumerate() {
            for slow in entrant.slow_paths(calls) {
                let mut books = self.books();
                if !books.reported.contains(&(index, slow.hook)) {
                    books.reported.push((index, slow.hook));
                    self.host.warn(
                        &Error::new(slow.to_string())
                            .note("the results are the same, but they come far more slowly"),
                    );
                }
            }
        }
        !self.host.is_interrupted() && self.rounds_needed() > 0
    }

    fn rounds_needed(&self) -> u64 {
        self.rounds_needed.load(Ordering::Relaxed)
    }

    /// Batches beyond the one that makes the intervals narrow enough are dropped, and so are their faults.
    fn enter(&self, batch: u64, played: std::result::Result<Totals, Failure>) {
        let books = &mut *self.books();
        match played {
            Ok(totals) => drop(books.early.insert(batch, totals)),
            Err(failure) if books.failure.as_ref().is_none_or(|known| batch < known.0) => {
                books.failure = Some((batch, failure))
            }
            Err(_) => {}
        }
        while let Some(totals) = books.early.remove(&books.due).filter(|_| self.rounds_needed() > 0) {
            books.totals.add(totals);
            books.due += 1;
            if let Some(width) = self.plan.within {
                let needed = books.totals.sheets.iter().map(|sheet| rounds_needed(sheet, width)).max();
                self.rounds_needed.store(needed.unwrap_or(0).min(self.plan.rounds), Ordering::Relaxed);
            }
        }
        if self.rounds_needed() == 0 {
            books.failure = None;
        }
    }
}

/// In all, for an interval that narrow; or 0 if it has one that can be trusted.
fn rounds_needed(sheet: &Sheet, width: f64) -> u64 {
    let reading = Reading::narrower(sheet);
    let excess = Z95 * reading.se(reading.ev()) / width;
    let is_done = excess <= 1.0 && sheet.blocks.len() as u64 >= BLOCKS_TO_STOP && !reading.is_skewed();
    if is_done { 0 } else { ((sheet.rounds as f64 * excess.max(1.0).powi(2)) as u64).max(1) }
}
