//! A play that is solved or learnt, and is worked out when it is first needed.

use std::sync::{Mutex, OnceLock};

use crate::text::{Error, ErrorKind, Result};

/// All the threads of a run, and all the seats of a table, share one answer.
pub struct Shared<T> {
    /// Held by the thread that solves, so that the others wait for its answer.
    solving: Mutex<()>,
    /// The answer, or why the solver could not find it.
    outcome: OnceLock<Result<T>>,
}

impl<T> Default for Shared<T> {
    fn default() -> Shared<T> {
        Shared { solving: Mutex::default(), outcome: OnceLock::new() }
    }
}

impl<T> Shared<T> {
    pub fn known(&self) -> Option<&Result<T>> {
        self.outcome.get()
    }

    /// Work that is interrupted leaves no outcome, so the next call starts it again.
    pub fn get_or_solve(&self, solve: impl FnOnce() -> Result<T>) -> Result<&T> {
        let _solving = self.solving.lock();
        let outcome = match self.outcome.get() {
            Some(known) => known,
            None => match solve() {
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                outcome => self.outcome.get_or_init(|| outcome),
            },
        };
        outcome.as_ref().map_err(Error::clone)
    }
}
