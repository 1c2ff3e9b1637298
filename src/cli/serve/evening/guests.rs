//! The people who have sat down from a phone: which phone is whose, and who is there.

use std::time::{Duration, Instant};

use maud::Markup;

use crate::card_table::{CardTable, QuestionNumber, SavedPhone};
use crate::cli::serve::keys::PhoneId;
use crate::sitting::{PlayerId, is_same_name};

/// A phone that is awake is heard from every few seconds.
const QUIET_AFTER: Duration = Duration::from_secs(8);
const GONE_AFTER: Duration = Duration::from_secs(30);

pub struct Guest {
    pub name: String,
    /// There is none while the host is handing the seat over.
    pub phone: Option<PhoneId>,
    pub intent: Intent,
    pub presence: Presence,
    pub last_heard: Instant,
    pub is_ready: bool,
    pub hint: Option<(QuestionNumber, Markup)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// The guest waits for the seats to change.
    Join,
    Play,
    /// The guest plays no more, and waits for the seats to change.
    Leave,
    Watch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// The guest is shown as away, but the table still waits for them.
    Quiet,
    Gone,
}

impl Presence {
    pub fn after(silence: Duration) -> Presence {
        if silence >= GONE_AFTER {
            Presence::Gone
        } else if silence >= QUIET_AFTER {
            Presence::Quiet
        } else {
            Presence::Here
        }
    }
}

impl Guest {
    pub fn new(name: &str, phone: Option<PhoneId>, now: Instant) -> Guest {
        Guest {
            name: name.to_owned(),
            phone,
            intent: Intent::Play,
            presence: Presence::Here,
            last_heard: now,
            is_ready: false,
            hint: None,
        }
    }

    /// Who the guest is at the table, while they have a seat there.
    pub fn person(&self, table: &CardTable) -> Option<PlayerId> {
        table.person_named(&self.name)
    }

    /// Whether the table waits for the guest's moves.
    pub fn is_waited_for(&self) -> bool {
        self.intent == Intent::Play && self.presence != Presence::Gone
    }
}

pub struct Guests(pub Vec<Guest>);

impl Guests {
    /// The phones of a saved table get the usual time to come back.
    pub fn of_phones(phones: &[SavedPhone]) -> Guests {
        let guest =
            |phone: &SavedPhone| Guest::new(&phone.name, Some(PhoneId(phone.digest.clone())), Instant::now());
        Guests(phones.iter().map(guest).collect())
    }

    pub fn phones(&self) -> Vec<SavedPhone> {
        let saved =
            |guest: &Guest| Some(SavedPhone { name: guest.name.clone(), digest: guest.phone.clone()?.0 });
        self.0.iter().filter_map(saved).collect()
    }

    /// The place in the list of the guest whose phone this is.
    pub fn place_of(&self, phone: Option<&PhoneId>) -> Option<usize> {
        self.0.iter().position(|guest| phone.is_some() && guest.phone.as_ref() == phone)
    }

    pub fn named(&self, name: &str) -> Option<&Guest> {
        self.0.iter().find(|guest| is_same_name(&guest.name, name))
    }

    pub fn named_mut(&mut self, name: &str) -> Option<&mut Guest> {
        self.0.iter_mut().find(|guest| is_same_name(&guest.name, name))
    }

    pub fn hear_from(&mut self, phone: Option<&PhoneId>, now: Instant) {
        if let Some(place) = self.place_of(phone) {
            self.0[place].last_heard = now;
        }
    }

    pub fn with_intent(&self, intent: Intent) -> impl Iterator<Item = &Guest> {
        self.0.iter().filter(move |guest| guest.intent == intent)
    }

    pub fn unready_all(&mut self) {
        self.0.iter_mut().for_each(|guest| guest.is_ready = false);
    }
}
