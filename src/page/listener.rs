//! Keeps what scripts print, and any warnings, until the answer is given.

use std::sync::{Mutex, MutexGuard};

use serde::Serialize;
use serde_json::Value;

use crate::host::{Listener, Progress};
use crate::text::{Error, Result};

/// A hook that prints does so in every round of a simulation.
const MOST_LINES: usize = 100;
const LONGEST_LINE: usize = 2000;

/// An error or a warning.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fault {
    /// The message and its advice, on one line.
    message: String,
    /// The message with the line of script that it points at.
    report: String,
    place: Option<Span>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Span {
    name: String,
    /// In UTF-16 units, as JavaScript counts.
    from: usize,
    to: usize,
}

impl Fault {
    pub fn of(error: &Error) -> Fault {
        let error = &error.clone().without_commands();
        let place = error.place().map(|place| {
            let [from, to] = [place.range.start, place.range.end]
                .map(|end| place.source.text()[..end].encode_utf16().count());
            Span { name: place.source.name().to_owned(), from, to }
        });
        Fault { message: error.in_one_line(), report: error.to_string(), place }
    }
}

/// The answer to one message. It has a result or a fault, unless the work was called off.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Delivery<T> {
    pub result: Option<T>,
    pub fault: Option<Fault>,
    /// A check goes on after the first fault, and lists the others here.
    more_faults: Vec<Fault>,
    warnings: Vec<Fault>,
    printed: Vec<String>,
}

pub struct Collector {
    progress: fn(f64),
    answer: Mutex<Delivery<Value>>,
}

impl Collector {
    pub fn new(progress: fn(f64)) -> Collector {
        Collector { progress, answer: Mutex::default() }
    }

    /// Fails with the first of some faults, and keeps the others for the answer.
    pub fn fail_with(&self, faults: Vec<Error>) -> Result<()> {
        self.answer().more_faults.extend(faults.iter().skip(1).map(Fault::of));
        faults.into_iter().next().map_or(Ok(()), Err)
    }

    pub fn take(&self) -> Delivery<Value> {
        std::mem::take(&mut self.answer())
    }

    fn answer(&self) -> MutexGuard<'_, Delivery<Value>> {
        self.answer.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl Listener for Collector {
    fn print(&self, text: &str) {
        let printed = &mut self.answer().printed;
        match printed.len() {
            ..MOST_LINES if text.len() <= LONGEST_LINE => printed.push(text.to_owned()),
            ..MOST_LINES => printed.push(format!("{}…", &text[..text.floor_char_boundary(LONGEST_LINE)])),
            MOST_LINES => printed.push("(The rest of what was printed is left out.)".to_owned()),
            _ => {}
        }
    }

    fn remark(&self, text: &str) {
        self.print(text);
    }

    fn warn(&self, warning: &Error) {
        let report = warning.clone().without_commands().as_warning();
        let warning = Fault { report, ..Fault::of(warning) };
        let warnings = &mut self.answer().warnings;
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    fn progress(&self, progress: Progress) {
        if let Progress::Rounds(done, all) | Progress::Solved(done, all) | Progress::Learnt(done, all) =
            progress
        {
            (self.progress)(done as f64 / all.max(1) as f64);
        }
    }
}
