//! One of many strategies that share a run, and its share of the time and of the output.
//!
//! Only the processor time of the entrant's own hooks counts, so neither a slow game, nor a busy machine, nor another
//! entrant can put an entrant out. Each call earns [`FAIR_TIME`]. What the calls take beyond that adds up to their
//! *overtime*, which quicker calls work off. Each copy of a script has its own overtime, since each copy has its own
//! cache to fill. So the number of threads does not add to it.

use std::cell::Cell;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use super::{Host, Listener, Progress, thread_time};
use crate::text::{Error, Result};

/// A usual hook takes a few microseconds.
const FAIR_TIME: Duration = Duration::from_micros(100);
/// An entrant is named as slow once it has used one part in this many of its time limit.
const PARTS_OF_THE_LIMIT: u32 = 5;
const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 200;

/// All the copies of an entrant's script, on all threads, share one `Entrant`.
pub struct Entrant {
    pub name: String,
    /// The most overtime that a copy of the script may have.
    time_limit: Duration,
    /// Is told that the entrant is slow, even where that shows in work behind the scenes.
    /// A panic cannot leave it half changed, since it is only ever told things.
    organiser: AssertUnwindSafe<Host>,
    is_named_as_slow: AtomicBool,
    is_out_of_time: AtomicBool,
    lines_printed: AtomicUsize,
}

impl Entrant {
    pub fn new(name: &str, time_limit: Duration, organiser: &Host) -> Arc<Entrant> {
        Arc::new(Entrant {
            name: name.to_owned(),
            time_limit,
            organiser: AssertUnwindSafe(organiser.clone()),
            is_named_as_slow: AtomicBool::new(false),
            is_out_of_time: AtomicBool::new(false),
            lines_printed: AtomicUsize::new(0),
        })
    }

    /// The host for the entrant's script.
    pub fn host(self: &Arc<Entrant>, host: &Host) -> Host {
        Host::new(Arc::new(EntrantListener { entrant: self.clone(), host: host.clone() }))
    }

    /// Makes one call of a hook, and enters its time in the `overtime` of that copy of the script.
    pub fn time<T>(&self, overtime: &Cell<Duration>, call: impl FnOnce() -> Result<T>) -> Result<T> {
        self.check_time()?;
        let started = thread_time().unwrap_or_default();
        let answer = call();
        let taken = thread_time().unwrap_or_default().saturating_sub(started);
        overtime.set((overtime.get() + taken).saturating_sub(FAIR_TIME));
        if overtime.get() > self.time_limit / PARTS_OF_THE_LIMIT {
            self.name_as_slow();
        }
        if overtime.get() > self.time_limit {
            self.is_out_of_time.store(true, Ordering::Relaxed);
        }
        answer
    }

    /// Fails once any copy of the script has run past the time limit.
    pub fn check_time(&self) -> Result<()> {
        if !self.is_out_of_time.load(Ordering::Relaxed) {
            return Ok(());
        }
        let seconds = self.time_limit.as_secs_f64();
        Err(Error::new(format!("`{}` is too slow: it ran past its time limit of {seconds} s", self.name))
            .note("look for a long loop in a function that is called in every round")
            .slow())
    }

    fn name_as_slow(&self) {
        if self.is_named_as_slow.swap(true, Ordering::Relaxed) {
            return;
        }
        let warning = Error::new(format!("`{}` is far slower than a strategy should be", self.name));
        let seconds = self.time_limit.as_secs_f64();
        self.organiser
            .warn(&warning.note(format!("it will be left out if it loses {seconds} s of processor time")));
    }

    fn print_line(&self, line: &str, host: &Host) {
        let name = &self.name;
        match self.lines_printed.fetch_add(1, Ordering::Relaxed) {
            ..MOST_LINES if line.len() <= LONGEST_LINE => host.remark(&format!("{name}: {line}")),
            ..MOST_LINES => {
                let start = &line[..line.floor_char_boundary(LONGEST_LINE)];
                host.remark(&format!("{name}: {start}…"));
            }
            MOST_LINES => host.remark(&format!("{name}: (The rest of what it prints is left out.)")),
            _ => {}
        }
    }
}

impl PartialEq for Entrant {
    fn eq(&self, other: &Entrant) -> bool {
        self.name == other.name && self.time_limit == other.time_limit
    }
}

impl Eq for Entrant {}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}

/// Passes everything on, but labels and caps what the entrant prints.
struct EntrantListener {
    entrant: Arc<Entrant>,
    host: Host,
}

impl Listener for EntrantListener {
    fn remark(&self, text: &str) {
        if self.is_muted() {
            return;
        }
        for line in text.split('\n') {
            self.entrant.print_line(line, &self.host);
        }
    }

    fn warn(&self, warning: &Error) {
        self.host.warn(warning);
    }

    fn progress(&self, progress: Progress) {
        self.host.progress(progress);
    }

    fn is_interrupted(&self) -> bool {
        self.host.is_interrupted()
    }

    fn is_muted(&self) -> bool {
        self.host.is_muted()
    }

    fn entrant(&self) -> Option<&Entrant> {
        Some(&self.entrant)
    }
}
