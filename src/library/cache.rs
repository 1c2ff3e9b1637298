//! What a game keeps compiled between requests. No result depends on it.
//!
//! Rhai's engine cannot move between threads, so each cache stays with a [`Worker`], and a request
//! borrows a worker that is idle.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use crate::host::{Host, Room, Worker, cores};
use crate::jobs::{KeptRequests, Loaded};
use crate::request::Request;
use crate::text::Result;

static MOST_IDLE_WORKERS: LazyLock<usize> = LazyLock::new(cores);

#[derive(Clone, Default)]
pub struct Workers(Arc<Mutex<Vec<Worker<KeptRequests>>>>);

impl Workers {
    pub fn run<R: Send + 'static>(
        &self,
        request: Request,
        work: impl FnOnce(&mut Loaded) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        let worker = self.idle().pop();
        let mut worker = worker.map_or_else(|| Worker::start(Room::for_hooks()), Ok)?;
        let outcome = worker.run(|kept| kept.with(request, &Host::default(), work));
        let mut idle = self.idle();
        if idle.len() < *MOST_IDLE_WORKERS {
            idle.push(worker);
        }
        outcome
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker<KeptRequests>>> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl fmt::Debug for Workers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Workers").finish_non_exhaustive()
    }
}
