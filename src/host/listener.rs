//! How long-running work talks to whoever started it. Only the command line prints, so everything
//! below it reports through a [`Host`].

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::{Entrant, Instant};
use crate::text::{Error, Result};

/// Receives output and progress, and says when to stop. Any thread may call it.
pub trait Listener: Send + Sync {
    /// What a free-form script or a line at the REPL prints: a result.
    fn print(&self, _text: &str) {}

    /// What a game or a strategy prints: an aside, to be kept out of the results.
    fn remark(&self, _text: &str) {}

    fn warn(&self, _warning: &Error) {}

    fn progress(&self, _progress: Progress) {}

    fn is_interrupted(&self) -> bool {
        false
    }

    /// Whether remarks are dropped.
    fn is_muted(&self) -> bool {
        false
    }

    /// The entrant whose script reports here, if the script is an entrant's.
    fn entrant(&self) -> Option<&Entrant> {
        None
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// Rounds played, of how many.
    Rounds(u64, u64),
    /// Parts of the work that are solved, of how many.
    Solved(u64, u64),
    /// The work that learning has taken, of the most that it may take.
    Learnt(u64, u64),
    Finished,
}

/// A shared [`Listener`]. The default one hears nothing and never interrupts.
#[derive(Clone)]
pub struct Host(Arc<dyn Listener>);

struct Deaf;

impl Listener for Deaf {}

/// Passes on nothing but the request to stop. It also asks to stop once a deadline has passed.
struct Muted {
    host: Host,
    deadline: Option<Instant>,
}

impl Listener for Muted {
    fn is_muted(&self) -> bool {
        true
    }

    fn is_interrupted(&self) -> bool {
        self.host.is_interrupted() || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }
}

/// Passes everything on, with the progress of one stage of some work as a part of the whole.
struct StageListener {
    host: Host,
    percent: Range<u64>,
}

impl Listener for StageListener {
    fn remark(&self, text: &str) {
        self.host.remark(text);
    }

    fn warn(&self, warning: &Error) {
        self.host.warn(warning);
    }

    fn progress(&self, progress: Progress) {
        let (Progress::Rounds(done, all) | Progress::Solved(done, all)) = progress else { return };
        let Range { start, end } = self.percent;
        let thousandths = 10 * start + 10 * (end - start) * done / all.max(1);
        self.host.progress(Progress::Solved(thousandths, 1000));
    }

    fn is_interrupted(&self) -> bool {
        self.host.is_interrupted()
    }
}

impl Host {
    /// The host for a stage that takes some work from one percentage to another.
    /// The caller says when the work has finished.
    pub fn stage(&self, percent: Range<u64>) -> Host {
        Host(Arc::new(StageListener { host: self.clone(), percent }))
    }

    pub fn new(listener: Arc<dyn Listener>) -> Host {
        Host(listener)
    }

    /// The host for work done behind the scenes, whose scripts' output would only confuse.
    pub fn muted(&self) -> Host {
        Host(Arc::new(Muted { host: self.clone(), deadline: None }))
    }

    /// The host for work behind the scenes that is worth only so much time.
    pub fn within(&self, time: Duration) -> Host {
        Host(Arc::new(Muted { host: self.clone(), deadline: Some(Instant::now() + time) }))
    }

    pub fn check_interrupt(&self) -> Result<()> {
        if self.is_interrupted() { Err(Error::interrupted()) } else { Ok(()) }
    }
}

impl Default for Host {
    fn default() -> Host {
        Host::new(Arc::new(Deaf))
    }
}

impl std::ops::Deref for Host {
    type Target = dyn Listener;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}
