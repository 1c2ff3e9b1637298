//! What the machine supplies, and whoever started the work: output, files, threads, clocks and seeds.
//! Nothing else below the command line asks the system for any of these.
//!
//! The machine is `native/`, or else `web.rs`, which has the same items and is for `wasm32-unknown-unknown`, with its one
//! thread and no files.

pub mod files;

mod entrant;
mod listener;
#[cfg_attr(all(target_family = "wasm", target_os = "unknown"), path = "web.rs")]
#[cfg_attr(not(all(target_family = "wasm", target_os = "unknown")), path = "native/mod.rs")]
mod machine;
mod room;
mod size;

pub use entrant::Entrant;
pub use listener::{Host, Listener, Progress};
pub use machine::{Instant, Worker, cores, on_threads, process_size, thread_time};
pub use room::Room;
pub use size::thread_size;

use rand::TryRng;

/// A word that differs from run to run.
pub fn random_word() -> u64 {
    let from_clock = |_| machine::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    rand::rngs::SysRng.try_next_u64().unwrap_or_else(from_clock)
}
