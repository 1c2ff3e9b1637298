//! A web page: one thread, and JavaScript's clock.

use std::sync::LazyLock;
use std::time::Duration;

pub use web_time::{Instant, UNIX_EPOCH};

use super::Room;
use crate::text::Result;

const PAGE_BYTES: usize = 64 << 10;

/// A page is not told its processor time, so this is the time that has passed.
pub fn thread_time() -> Option<Duration> {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Some(START.elapsed())
}

/// The module's memory, in bytes. It never shrinks.
pub fn process_size() -> Option<isize> {
    Some(std::arch::wasm32::memory_size::<0>().wrapping_mul(PAGE_BYTES) as isize)
}

pub fn cores() -> usize {
    1
}

/// Runs `work` once, on the only thread.
pub fn on_threads(_count: usize, work: impl Fn() + Sync) {
    work();
}

/// Owns a `T`, on the only thread.
pub struct Worker<T>(T);

impl<T: Default + 'static> Worker<T> {
    pub fn start(_room: Room) -> Result<Worker<T>> {
        Ok(Worker(T::default()))
    }

    pub fn run<R: Send + 'static>(&mut self, work: impl FnOnce(&mut T) -> R + Send + 'static) -> R {
        work(&mut self.0)
    }
}
