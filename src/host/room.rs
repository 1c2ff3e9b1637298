//! How much memory a script may take, and how deep a stack its thread therefore needs.
//!
//! A script can fill its memory with one chain of closures and lists, each link of which holds the next. Rust drops
//! such a chain by recursion, which takes up to three and a half bytes of stack for each byte of the chain. So
//! the two sizes go together. Only the part of a stack that is used takes memory, but all of it takes address
//! space.

use std::cell::Cell;

use super::thread_size;

/// A cap on a script's memory, with a stack that is deep enough for that cap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// Enough for the hooks of games and strategies.
    Small,
    /// Enough for a free-form script, and for Rhai at the prompt.
    Large,
}

thread_local! {
    static OF_THIS_THREAD: Cell<Room> = const { Cell::new(Room::Large) };
}

impl Room {
    /// The room for a thread that runs only hooks.
    ///
    /// Where memory can be measured only for the whole process, the growth of other threads counts against a
    /// hook. A small cap would then stop hooks that have done nothing wrong.
    pub fn for_hooks() -> Room {
        let is_only_thread = cfg!(all(target_family = "wasm", target_os = "unknown"));
        if is_only_thread || thread_size().is_some() { Room::Small } else { Room::Large }
    }

    /// The room that this thread was started with.
    pub fn of_this_thread() -> Room {
        OF_THIS_THREAD.get()
    }

    /// The room that a hook gets on this thread.
    pub fn of_a_hook() -> Room {
        match Room::of_this_thread() {
            Room::Small => Room::Small,
            Room::Large => Room::for_hooks(),
        }
    }

    /// The most that a script may grow by.
    pub fn memory_bytes(self) -> usize {
        match self {
            Room::Small => 16 << 20,
            Room::Large => 128 << 20,
        }
    }

    pub(super) fn stack_bytes(self) -> usize {
        match self {
            Room::Small => 96 << 20,
            Room::Large => 512 << 20,
        }
    }

    /// Records that this thread has the stack of this room.
    pub(super) fn enter(self) {
        OF_THIS_THREAD.set(self);
    }
}
