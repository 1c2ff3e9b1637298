//! Threads with room to run scripts.

use std::sync::OnceLock;
use std::thread::{self, Builder};

use crate::text::{Error, Recipe, Result};

/// Room for the deepest calls that the sandbox allows, and for dropping the longest chain of closures
/// that fits under its memory cap. Dropping such a chain takes about twice the cap, and more if the compiler
/// makes the frames larger. Only the part that is used takes memory.
const STACK_BYTES: usize = 512 << 20;

pub(super) fn deep_thread() -> Builder {
    Builder::new().stack_size(STACK_BYTES)
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on `count` threads at once, of which this is one. None begins unless all can.
pub fn on_threads(count: usize, work: impl Fn() + Sync) -> Result<()> {
    let have_started = OnceLock::new();
    let join_in = || {
        if *have_started.wait() {
            work();
        }
    };
    thread::scope(|scope| {
        let started = (1..count).try_for_each(|_| deep_thread().spawn_scoped(scope, join_in).map(drop));
        have_started.get_or_init(|| started.is_ok());
        join_in();
        started.map_err(|fault| {
            Error::new(format!("cannot start {count} threads: {fault}"))
                .advise("ask for fewer", Recipe::default().with("threads", count / 2))
        })
    })
}
