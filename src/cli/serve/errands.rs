//! All that the phones and the host can ask of the thread that owns the table.

use std::sync::mpsc::{Receiver, Sender, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use super::keys::PhoneId;
use crate::card_table::{QuestionNumber, SavedTable};
use crate::commands::Command;
use crate::felt::Press;
use crate::report::Section;
use crate::text::Result;

const MOST_WAITING: usize = 1024;
/// The phones are told that the table is busy once one errand has taken this long.
const NOTICEABLE: Duration = Duration::from_millis(700);

pub enum TableErrand {
    /// A screen is to be sent the table, now and at each change.
    Watch {
        phone: Option<PhoneId>,
        outbox: mpsc::Sender<String>,
    },
    /// A phone is awake.
    Here(PhoneId),
    Guest {
        phone: Option<PhoneId>,
        press: GuestPress,
        answer: oneshot::Sender<PressOutcome>,
    },
    Host {
        order: Order,
        answer: Sender<Result<OrderOutcome>>,
    },
}

/// All that a guest can send.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum GuestPress {
    Seat(SeatPress),
    Play(Press),
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SeatPress {
    /// A phone that has sat here before keeps its name.
    Sit {
        #[serde(default)]
        name: String,
    },
    Leave,
    /// It names the last round that was dealt, so that a second tap does not count for the round after the next.
    Ready {
        after: u64,
    },
    Hint {
        to: QuestionNumber,
    },
}

pub enum PressOutcome {
    Done,
    /// The table was waiting for this press.
    Awaited,
    /// The phone is to keep this secret.
    Admitted(String),
    /// The phone has no right to do that.
    Forbidden(String),
    /// That cannot be done as the table now stands.
    Refused(String),
}

/// What the host asks of the real table.
pub enum Order {
    /// The table is now served at this port.
    Open(u16),
    /// Asks only for the table as it stands.
    Describe,
    Command(Command),
    Hints(bool),
    Free(String),
    HandOver(String),
    Who,
    Close,
}

pub struct OrderOutcome {
    pub said: Vec<Section>,
    pub table: SavedTable,
}

/// Where errands are handed in.
#[derive(Clone)]
pub struct Inbox {
    pub errands: SyncSender<TableErrand>,
    pub activity: Activity,
}

/// Where the table's thread takes them out.
pub struct Errands {
    pub waiting: Receiver<TableErrand>,
    pub activity: Activity,
}

impl Inbox {
    pub fn new() -> (Inbox, Errands) {
        let (errands, waiting) = sync_channel(MOST_WAITING);
        let activity = Activity::default();
        (Inbox { errands, activity: activity.clone() }, Errands { waiting, activity })
    }
}

/// Since when the table's thread has been at work, if it is.
#[derive(Clone, Default)]
pub struct Activity(Arc<Mutex<Option<Instant>>>);

impl Activity {
    pub fn set(&self, since: Option<Instant>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = since;
    }

    pub fn is_noticeable(&self) -> bool {
        let since = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        since.is_some_and(|since| since.elapsed() > NOTICEABLE)
    }
}
