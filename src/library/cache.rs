//! What a game keeps compiled between requests. No result depends on it.
//!
//! Rhai's engine cannot move between threads, so each cache stays with a [`Worker`], and a request
//! borrows a worker that is idle.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use crate::host::files::Readings;
use crate::host::{Host, Room, Worker, cores};
use crate::request::{Matchup, Request};
use crate::sitting::Sitting;
use crate::solve::Solver;
use crate::text::Result;

const REQUESTS_IN_A_CACHE: usize = 8;

static MOST_IDLE_WORKERS: LazyLock<usize> = LazyLock::new(cores);

/// A request, compiled.
pub struct Loaded {
    request: Request,
    readings: Readings,

    /// One for each strategy, and never none.
    pub matchups: Vec<Matchup>,
    /// For rounds that the strategy plays, and for rounds whose moves are listed.
    pub sittings: [Option<Sitting>; 2],
    pub solver: Option<Solver>,
}

/// The one used last comes last.
type Cache = Vec<Loaded>;

#[derive(Clone, Default)]
pub struct Workers(Arc<Mutex<Vec<Worker<Cache>>>>);

impl Workers {
    pub fn run<R: Send + 'static>(
        &self,
        request: Request,
        work: impl FnOnce(&mut Loaded) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        let worker = self.idle().pop();
        let mut worker = worker.map_or_else(|| Worker::start(Room::for_hooks()), Ok)?;
        let outcome = worker.run(|cache| {
            let mut loaded = take(cache, &request).map_or_else(|| load(request), Ok)?;
            let outcome = work(&mut loaded);
            if cache.len() == REQUESTS_IN_A_CACHE {
                cache.remove(0);
            }
            cache.push(loaded);
            outcome
        });
        let mut idle = self.idle();
        if idle.len() < *MOST_IDLE_WORKERS {
            idle.push(worker);
        }
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker<Cache>>> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers").finish_non_exhaustive()
    }
}

fn take(cache: &mut Cache, request: &Request) -> Option<Loaded> {
    let place = cache.iter().position(|loaded| loaded.request == *request)?;
    Some(cache.remove(place)).filter(|loaded| loaded.readings.still_hold())
}

fn load(request: Request) -> Result<Loaded> {
    let (matchups, readings) = Readings::of(|| request.matchups(&Host::default()));
    Ok(Loaded { matchups: matchups?, request, readings, sittings: [None, None], solver: None })
}
