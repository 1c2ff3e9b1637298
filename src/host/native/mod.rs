//! A machine with an operating system.

mod threads;
mod worker;

use std::time::Duration;
pub use std::time::{Instant, UNIX_EPOCH};

pub use threads::{cores, on_threads};
pub use worker::Worker;

/// The time for which this thread has had a processor, whatever else the machine is doing.
pub fn thread_time() -> Option<Duration> {
    cpu_time::ThreadTime::try_now().ok().map(|time| time.as_duration())
}

/// The memory of the whole process in bytes, for a program whose allocator does not count for each thread.
pub fn process_size() -> Option<isize> {
    memory_stats::memory_stats().map(|stats| stats.physical_mem as isize)
}
