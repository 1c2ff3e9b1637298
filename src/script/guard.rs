//! Stops a script that runs too long or takes too much memory.
//!
//! Rhai's own operation count starts again inside callbacks such as `map`'s, and its size limits
//! miss several ways to grow, so the counting is done here.

use std::cell::Cell;
use std::time::Duration;

use super::meter::Meter;
use crate::host::{Host, Room};
use crate::text::{Error, grouped};

const HOOK_OPERATIONS: u64 = 2_000_000;
/// The limit on processor time, for a runaway whose every operation is slow, such as copying a long list.
const HOOK_TIME: Duration = Duration::from_millis(750);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Operations,
    Time,
    /// The script has outgrown this room.
    Memory(Room),
    Interrupt,
    /// The script has called `exit`.
    Exit,
}

impl Stop {
    pub fn error(self) -> Error {
        let advice = "look for a loop or a recursion that never ends";
        match self {
            Stop::Operations => Error::new(format!(
                "the script ran past its limit of {} operations",
                grouped(HOOK_OPERATIONS)
            ))
            .note(advice),
            Stop::Time => Error::new("the script ran past its time limit").note(advice).slow(),
            Stop::Memory(room) => {
                Error::new(format!("the script used more than {} MiB of memory", room.memory_bytes() >> 20))
                    .note("look for a list, a map or a text that grows without end")
            }
            Stop::Interrupt | Stop::Exit => Error::interrupted(),
        }
    }
}

pub struct Guard {
    /// Whether the guard limits work as well as memory.
    budgeted: bool,
    room: Room,
    operations: Cell<u64>,
    meter: Meter,
    stopped: Cell<Option<Stop>>,
}

impl Guard {
    pub fn new(budgeted: bool) -> Guard {
        let room = if budgeted { Room::of_a_hook() } else { Room::of_this_thread() };
        Guard { budgeted, room, operations: Cell::new(0), meter: Meter::new(), stopped: Cell::new(None) }
    }

    /// Starts a call. A script without a budget keeps its variables, so it keeps its growth too.
    pub fn start(&self) {
        if self.budgeted || self.is_out_of_memory() {
            self.meter.reset();
        }
        self.operations.set(0);
        self.stopped.take();
        self.resume();
    }

    /// Goes on after work that is not the script's own.
    pub fn resume(&self) {
        self.meter.resume();
    }

    /// Counts one operation. Once it has said stop, it says so until the next call starts.
    pub fn tick(&self, host: &Host) -> Option<Stop> {
        let operations = self.operations.get() + 1;
        self.operations.set(operations);
        if operations.is_multiple_of(4) && self.stopped.get().is_none() {
            let spent = self.budgeted && operations > HOOK_OPERATIONS;
            self.stopped.set(if spent { Some(Stop::Operations) } else { self.look(operations, host) });
        }
        self.stopped.get()
    }

    /// The operations of the call that is under way, or of the last one.
    pub fn operations(&self) -> u64 {
        self.operations.get()
    }

    pub fn exit(&self) {
        self.stopped.set(self.stopped.get().or(Some(Stop::Exit)));
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.stopped.get()
    }

    /// Whether the last call was stopped for the memory that it took.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(self.stopped.get(), Some(Stop::Memory(_)))
    }

    fn look(&self, operations: u64, host: &Host) -> Option<Stop> {
        // Most calls of hooks are over before the clock is first read.
        if self.meter.read(operations.is_multiple_of(64)) && host.is_interrupted() {
            Some(Stop::Interrupt)
        } else if self.meter.grown() > self.room.memory_bytes() {
            Some(Stop::Memory(self.room))
        } else {
            (self.budgeted && self.meter.time() > HOOK_TIME).then_some(Stop::Time)
        }
    }
}
