//! Prints the table's news in the host's terminal, on a thread of its own. So the table never waits for the terminal, and
//! the news never lands in a line that is half typed, or in the host's editor.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use crate::cli::repl::Printer;
use crate::cli::terminal::harmless;

/// While the terminal takes nothing, any more news than this is dropped.
const MOST_WAITING: usize = 500;

pub struct Bulletin {
    poster: Poster,
    pause: Arc<Mutex<()>>,
    thread: JoinHandle<()>,
}

/// Hands news in. `None` ends the bulletin.
#[derive(Clone)]
pub struct Poster(SyncSender<Option<String>>);

impl Poster {
    pub fn post(&self, text: &str) {
        let _ = self.0.try_send(Some(harmless(text.trim_end())));
    }
}

impl Bulletin {
    pub fn start(mut print: Printer) -> Bulletin {
        let (sender, news) = sync_channel(MOST_WAITING);
        let pause = Arc::new(Mutex::new(()));
        let shared_pause = pause.clone();
        let thread = thread::spawn(move || {
            while let Ok(Some(text)) = news.recv() {
                drop(shared_pause.lock());
                print(text);
            }
        });
        Bulletin { poster: Poster(sender), pause, thread }
    }

    pub fn poster(&self) -> Poster {
        self.poster.clone()
    }

    /// The news waits for as long as the guard is held.
    pub fn pause(&self) -> MutexGuard<'_, ()> {
        self.pause.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until all the news has been printed.
    pub fn finish(self) {
        if self.poster.0.send(None).is_ok() {
            let _ = self.thread.join();
        }
    }
}
