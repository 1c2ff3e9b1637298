//! Threads with room to run scripts.
//!
//! Under a limit on address space, the last thread that starts may leave nothing for the heap, and a failed
//! allocation ends the process. So the space for each thread's heap is tried before the thread is started.

use std::hint::black_box;
use std::thread::{self, Builder};

use crate::host::Room;

/// The address space that is left free for each thread's heap. glibc maps this much to set a heap up.
const HEAP_BYTES: usize = 128 << 20;

/// Holds address space until it is dropped. It is never written, so it takes no memory.
fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut space = Vec::new();
    space.try_reserve_exact(bytes).ok()?;
    // The compiler may leave out an allocation that nothing uses.
    Some(black_box(space))
}

/// Whether there is address space for one more thread, and for a script that takes all of its room.
pub(super) fn has_space_for(room: Room) -> bool {
    reserve(room.stack_bytes() + HEAP_BYTES + room.memory_bytes()).is_some()
}

/// How many of the `wanted` new threads there is address space for, beside the heap of this thread.
fn threads_that_fit(wanted: usize, room: Room) -> usize {
    let Some(_own_heap) = reserve(HEAP_BYTES) else { return 0 };
    let spaces: Vec<_> = (0..wanted).map_while(|_| reserve(room.stack_bytes() + HEAP_BYTES)).collect();
    spaces.len()
}

pub(super) fn thread_with(room: Room) -> Builder {
    Builder::new().stack_size(room.stack_bytes())
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on `count` threads at once, of which this is one. If some cannot start, it runs on fewer.
pub fn on_threads(count: usize, work: impl Fn() + Sync) {
    let room = Room::for_hooks();
    let join_in = || {
        room.enter();
        work();
    };
    thread::scope(|scope| {
        for _ in 0..threads_that_fit(count.saturating_sub(1), room) {
            if thread_with(room).spawn_scoped(scope, join_in).is_err() {
                break;
            }
        }
        work();
    });
}
