//! Keeps what scripts print, and any warnings, until the answer is given.

use std::sync::{Mutex, MutexGuard};

use serde::Serialize;

use crate::host::{Listener, Progress};
use crate::text::Error;

/// A hook that prints does so in every round of a simulation.
const MOST_LINES: usize = 100;
const LONGEST_LINE: usize = 2000;

/// An error or a warning.
#[derive(PartialEq, Serialize)]
pub struct Fault {
    /// With its advice, in one line.
    message: String,
    /// With the line that it points at.
    report: String,
    place: Option<Place>,
}

#[derive(PartialEq, Serialize)]
struct Place {
    name: String,
    /// In UTF-16 units, as JavaScript counts.
    from: usize,
    to: usize,
}

impl Fault {
    pub fn of(error: &Error) -> Fault {
        let place = error.place().map(|place| {
            let [from, to] = [place.range.start, place.range.end]
                .map(|end| place.source.text()[..end].encode_utf16().count());
            Place { name: place.source.name().to_owned(), from, to }
        });
        Fault { message: error.in_one_line(), report: error.to_string(), place }
    }
}

#[derive(Default)]
pub struct Heard {
    pub printed: Vec<String>,
    pub warnings: Vec<Fault>,
}

pub struct Ear {
    progress: fn(f64),
    heard: Mutex<Heard>,
}

impl Ear {
    pub fn new(progress: fn(f64)) -> Ear {
        Ear { progress, heard: Mutex::default() }
    }

    pub fn take(&self) -> Heard {
        std::mem::take(&mut self.heard())
    }

    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.heard.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl Listener for Ear {
    fn print(&self, text: &str) {
        let printed = &mut self.heard().printed;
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
        let (warnings, warning) =
            (&mut self.heard().warnings, Fault { report: warning.as_warning(), ..Fault::of(warning) });
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    fn progress(&self, progress: Progress) {
        if let Progress::Rounds(done, all) | Progress::Solved(done, all) = progress {
            (self.progress)(done as f64 / all.max(1) as f64);
        }
    }
}
