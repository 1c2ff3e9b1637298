//! What the table's scripts and its long work say to the host's terminal.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::cli::serve::bulletin::Poster;
use crate::host::{Host, Listener, Progress};
use crate::text::Error;

/// Any more than this in one round are dropped.
const MOST_REMARKS: usize = 200;

pub struct Relay {
    terminal: Host,
    pub poster: Poster,
    /// What a script prints may name a hidden card, so it waits for the round to end.
    remarks: Mutex<Vec<String>>,
    is_for_the_host: AtomicBool,
}

impl Relay {
    pub fn new(terminal: Host, poster: Poster) -> Relay {
        Relay { terminal, poster, remarks: Mutex::default(), is_for_the_host: AtomicBool::default() }
    }

    /// Only work that the host waits for shows its progress, and only such work is stopped by Ctrl-C.
    pub fn for_the_host<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_for_the_host.store(true, Ordering::Relaxed);
        let done = work();
        self.is_for_the_host.store(false, Ordering::Relaxed);
        done
    }

    pub fn pass_remarks_on(&self) {
        for remark in self.remarks.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            self.poster.post(&remark);
        }
    }
}

impl Listener for Relay {
    fn remark(&self, text: &str) {
        let mut remarks = self.remarks.lock().unwrap_or_else(PoisonError::into_inner);
        if remarks.len() < MOST_REMARKS {
            remarks.push(text.to_owned());
        }
    }

    fn warn(&self, warning: &Error) {
        self.terminal.warn(warning);
    }

    fn progress(&self, progress: Progress) {
        if self.is_for_the_host.load(Ordering::Relaxed) {
            self.terminal.progress(progress);
        }
    }

    fn is_interrupted(&self) -> bool {
        self.is_for_the_host.load(Ordering::Relaxed) && self.terminal.is_interrupted()
    }
}
