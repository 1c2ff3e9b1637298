//! What a game keeps compiled between requests. No result depends on it.
//!
//! Rhai's engine cannot move between threads, so each shelf stays with a [`Worker`], and a request
//! borrows a worker that is idle.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use super::Lineup;
use crate::host::files::Readings;
use crate::host::{Host, Worker, cores};
use crate::jobs::Matchup;
use crate::sim::Entrant;
use crate::solve::Solver;
use crate::text::Result;

const LINEUPS_ON_A_SHELF: usize = 8;

static MOST_IDLE_WORKERS: LazyLock<usize> = LazyLock::new(cores);

/// A lineup, compiled.
pub struct Loaded {
    lineup: Lineup,
    readings: Readings,
    pub host: Host,
    /// One for each strategy, and never none.
    pub matchups: Vec<Matchup>,
    /// For rounds that the strategy plays, and for rounds whose moves are listed.
    pub entrants: [Option<Entrant>; 2],
    pub solver: Option<Solver>,
}

/// The one used last comes last.
type Shelf = Vec<Loaded>;

#[derive(Clone, Default)]
pub struct Shelves(Arc<Mutex<Vec<Worker<Shelf>>>>);

impl Shelves {
    pub fn run<R: Send + 'static>(
        &self,
        lineup: Lineup,
        work: impl FnOnce(&mut Loaded) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        let worker = self.idle().pop();
        let mut worker = worker.map_or_else(Worker::start, Ok)?;
        let outcome = worker.run(|shelf| {
            let mut loaded = take(shelf, &lineup).map_or_else(|| load(lineup), Ok)?;
            let outcome = work(&mut loaded);
            if shelf.len() == LINEUPS_ON_A_SHELF {
                shelf.remove(0);
            }
            shelf.push(loaded);
            outcome
        });
        let mut idle = self.idle();
        if idle.len() < *MOST_IDLE_WORKERS {
            idle.push(worker);
        }
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker<Shelf>>> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl fmt::Debug for Shelves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shelves").finish_non_exhaustive()
    }
}

fn take(shelf: &mut Shelf, lineup: &Lineup) -> Option<Loaded> {
    let place = shelf.iter().position(|loaded| loaded.lineup == *lineup)?;
    Some(shelf.remove(place)).filter(|loaded| loaded.readings.still_hold())
}

fn load(lineup: Lineup) -> Result<Loaded> {
    let (selection, host) = lineup.selection()?;
    let (matchups, readings) = Readings::of(|| selection.matchups(&host));
    Ok(Loaded { matchups: matchups?, lineup, readings, host, entrants: [None, None], solver: None })
}
