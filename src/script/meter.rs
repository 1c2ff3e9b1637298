//! What one thread's script has used of time and memory.

use std::cell::Cell;
use std::time::Duration;

use crate::host::{Instant, process_size, thread_size, thread_time};

/// The system's gauges are slow to read. Memory can only grow as fast as it is written, so a look this
/// often catches it in time.
const LOOK_EVERY: Duration = Duration::from_millis(1);

pub struct Meter {
    last_look: Cell<Instant>,
    /// The last readings.
    clock: Cell<Option<Duration>>,
    size: Cell<Option<isize>>,
    time: Cell<Duration>,
    grown: Cell<usize>,
}

impl Meter {
    pub fn new() -> Meter {
        Meter {
            last_look: Cell::new(Instant::now()),
            clock: Cell::default(),
            size: Cell::default(),
            time: Cell::default(),
            grown: Cell::default(),
        }
    }

    pub fn time(&self) -> Duration {
        self.time.get()
    }

    pub fn grown(&self) -> usize {
        self.grown.get()
    }

    pub fn reset(&self) {
        self.time.take();
        self.grown.take();
    }

    /// Passes over what was used since the last reading, but not over what was given back.
    pub fn resume(&self) {
        let grown = self.grown();
        self.weigh(thread_size());
        self.grown.set(grown.min(self.grown()));
        self.clock.take();
    }

    /// Takes the readings that are due, and says whether the slow ones were. Unless `checks_clock`, the slow
    /// readings are left out wherever the thread's own memory can be read.
    pub fn read(&self, checks_clock: bool) -> bool {
        let size = thread_size();
        let is_due = (checks_clock || size.is_none()) && self.last_look.get().elapsed() >= LOOK_EVERY;
        if is_due {
            self.last_look.set(Instant::now());
            let now = thread_time();
            if let (Some(before), Some(now)) = (self.clock.replace(now), now) {
                self.time.set(self.time() + now.saturating_sub(before));
            }
        }
        if size.is_some() {
            self.weigh(size);
        } else if is_due && let Some(size) = process_size() {
            self.weigh(Some(size));
        }
        is_due
    }

    fn weigh(&self, now: Option<isize>) {
        if let (Some(before), Some(now)) = (self.size.replace(now), now) {
            self.grown.set(self.grown().saturating_add_signed(now.wrapping_sub(before)));
        }
    }
}
