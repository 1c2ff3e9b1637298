//! Many rounds, on all cores, and their statistics.
//!
//! A run is cut into trips, each seeded by its index. Threads take batches of trips, and the
//! batches' totals are added up in order, so the result does not depend on the number of threads.

mod check;
mod fast;
mod plan;
mod simulator;
mod stats;
mod trip;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

#[cfg(test)]
pub use fast::may_play as may_use_fast_path;
pub use plan::{DEFAULT_ROUNDS, DEFAULT_TRIP, Plan};
pub use simulator::Simulator;
pub use stats::{
    Adjusted, BettingRow, Counting, Estimate, Histogram, NetCount, Percentiles, RankedBy, Ranking, Reason,
    Sheet, SideEstimate, SideLine, Totals, Trips, Z95,
};
pub use trip::{Failure, Log};

use stats::{Statistics, least_share_of_spread};

use crate::hooks::Hook;
use crate::host::{Host, Progress, cores, on_threads};
use crate::text::{Error, Result};

/// From this many blocks, an interval is trusted as it stands to end a run.
const BLOCKS_TO_STOP: u64 = 100;
/// Where a pot is seldom renewed, a block may be a whole trip. This many long blocks can end a run too.
const LONG_BLOCKS_TO_STOP: u64 = 5;

/// Makes one thread's copy of all the tables that are to play the same shuffles.
type MakeSimulators<'a> = &'a (dyn Fn() -> Result<Vec<Simulator>> + Sync);

/// Is offered the totals so far, every few thousand rounds. They are worked out only if it asks for them.
pub type Onlooker<'a> = &'a (dyn Fn(&dyn Fn() -> Totals) + Sync);

/// What the threads share.
struct Run<'a> {
    plan: &'a Plan,
    onlooker: Onlooker<'a>,
    host: &'a Host,
    next_batch: AtomicU64,
    rounds_done: AtomicU64,
    /// How many rounds each simulator seems to need. It is 0 once the intervals are narrow enough.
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
    /// The hooks that have been reported as slow, each with the index of its simulator.
    reported: Vec<(usize, Hook)>,
    has_reported_check: bool,
}

/// Plays the plan. If it is interrupted, the totals so far are returned. A `log` is shown each
/// round in order, which takes a single thread.
pub fn run(
    plan: &Plan,
    make_simulators: MakeSimulators,
    log: Option<Log>,
    onlooker: Onlooker,
    host: &Host,
) -> std::result::Result<Totals, Failure> {
    let run = Run {
        plan,
        onlooker,
        host,
        next_batch: AtomicU64::new(0),
        rounds_done: AtomicU64::new(0),
        rounds_needed: AtomicU64::new(plan.rounds),
        books: Mutex::default(),
    };
    let threads = plan.threads.unwrap_or_else(cores).min(plan.batches().try_into().unwrap_or(usize::MAX));
    if threads <= 1 || log.is_some() {
        run.work(make_simulators, log);
    } else {
        on_threads(threads, || run.work(make_simulators, None));
    }
    host.progress(Progress::Finished);
    let books = run.books.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
    books.failure.map_or(Ok(books.totals), |failure| Err(failure.1))
}

impl Run<'_> {
    fn books(&self) -> std::sync::MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn work(&self, make_simulators: MakeSimulators, mut log: Option<Log>) {
        let mut simulators = match make_simulators() {
            Ok(simulators) => simulators,
            Err(error) => return self.enter(0, Err(Failure { error, round: None })),
        };
        if simulators.iter().any(|simulator| simulator.has_failed_check) {
            self.report_failed_check();
        }
        while !self.host.is_interrupted() && self.books().failure.is_none() && self.rounds_needed() > 0 {
            let batch = self.next_batch.fetch_add(1, Ordering::Relaxed);
            if batch >= self.plan.batches() {
                return;
            }
            let first = batch * self.plan.trips_in_a_batch();
            let trips = first..self.plan.trips().min(first + self.plan.trips_in_a_batch());
            let played =
                trip::play(self.plan, trips, &mut simulators, &mut log, &mut |rounds, simulators, totals| {
                    (self.onlooker)(&|| self.totals_with(totals));
                    self.goes_on(rounds, simulators)
                });
            self.enter(batch, played);
        }
    }

    /// The totals that are in the books, with those of a batch that is under way.
    fn totals_with(&self, batch: &Totals) -> Totals {
        let mut totals = self.books().totals.clone();
        totals.add(batch.clone());
        totals
    }

    fn report_failed_check(&self) {
        if cfg!(test) {
            panic!("{}", check::warning());
        }
        if !std::mem::replace(&mut self.books().has_reported_check, true) {
            self.host.warn(&check::warning());
        }
    }

    /// Reports on a stretch of rounds, and says whether to play another.
    fn goes_on(&self, rounds: u64, simulators: &[Simulator]) -> bool {
        let done = self.rounds_done.fetch_add(rounds, Ordering::Relaxed) + rounds;
        self.host.progress(Progress::Rounds(
            done,
            self.rounds_needed().saturating_mul(simulators.len() as u64).max(done),
        ));
        // A call of a script takes as long as some hundreds of remembered rounds.
        let calls = (self.rounds_needed() / 40).max(30_000);
        for (index, simulator) in simulators.iter().enumerate() {
            for (slow, strategy) in simulator.slow_paths(calls) {
                let mut books = self.books();
                if !books.reported.contains(&(index, slow.hook)) {
                    books.reported.push((index, slow.hook));
                    self.host.warn(
                        &Error::new(slow.to_string())
                            .notes(strategy.map(|name| format!("this is in the strategy `{name}`")))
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
        while self.rounds_needed() > 0
            && let Some(totals) = books.early.remove(&books.due)
        {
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
    let stats = Statistics::narrower(sheet);
    let excess = Z95 * stats.se(stats.ev()) / width;
    let blocks = sheet.blocks.len() as u64;
    let is_narrow_enough = if blocks >= BLOCKS_TO_STOP {
        excess <= 1.0
    } else if blocks >= LONG_BLOCKS_TO_STOP && sheet.rounds >= LONG_BLOCKS_TO_STOP * DEFAULT_TRIP {
        // So few blocks may by chance show too little spread, and the interval must have room for that.
        excess <= least_share_of_spread(blocks)
    } else {
        false
    };
    let is_done = is_narrow_enough && !stats.is_skewed();
    if is_done { 0 } else { ((sheet.rounds as f64 * excess.max(1.0).powi(2)) as u64).max(1) }
}
