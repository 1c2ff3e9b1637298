//! A value that lives on a thread of its own.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Sender, channel, sync_channel};

use super::threads::{has_space_for, thread_with};
use crate::host::Room;
use crate::text::{Error, Result};

type WorkOrder<T> = Box<dyn FnOnce(&mut T) + Send>;

/// Owns a `T` on a thread with room to run scripts. It is `Send` even if `T` is not, as Rhai's engine
/// is not. The thread ends when the worker is dropped.
pub struct Worker<T>(Sender<WorkOrder<T>>);

impl<T: Default + 'static> Worker<T> {
    /// The thread gets the `wanted` room, or the small one if address space is short.
    pub fn start(wanted: Room) -> Result<Worker<T>> {
        let room = if has_space_for(wanted) { wanted } else { Room::Small };
        let (sender, tasks) = channel::<WorkOrder<T>>();
        let serve = move || {
            room.enter();
            let mut value = T::default();
            for task in tasks {
                task(&mut value);
            }
        };
        thread_with(room)
            .spawn(serve)
            .map_err(|fault| Error::new(format!("cannot start a thread: {fault}")))?;
        Ok(Worker(sender))
    }

    /// Waits for `work` to be done. If it panics, so does this.
    pub fn run<R: Send + 'static>(&mut self, work: impl FnOnce(&mut T) -> R + Send + 'static) -> R {
        let (sender, outcome) = sync_channel(1);
        let task = move |value: &mut T| {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(value)));
            drop(sender.send(outcome));
        };
        drop(self.0.send(Box::new(task)));
        let outcome = outcome.recv().expect("a worker's thread lasts as long as the worker");
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
