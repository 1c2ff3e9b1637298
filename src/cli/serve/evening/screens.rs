//! Sends each screen what has changed on it.
//!
//! A screen is sent a message only when what it shows differs from what it last showed. So not even the coming of a message
//! tells of something that the screen may not see.

use std::collections::BTreeMap;
use std::rc::Rc;

use maud::html;
use serde::Serialize;
use tokio::sync::mpsc::Sender;

use super::Evening;
use super::guests::{Guest, Intent};
use crate::cli::serve::keys::PhoneId;
use crate::felt::{self, Drawing, Seen};
use crate::report::markup;
use crate::round::Event;
use crate::sitting::{PlayerId, YOU};

pub struct Screen {
    phone: Option<PhoneId>,
    outbox: Sender<String>,
    seen: Seen,
    shown: Option<Rc<Picture>>,
}

impl Screen {
    pub fn new(phone: Option<PhoneId>, outbox: Sender<String>) -> Screen {
        Screen { phone, outbox, seen: Seen::default(), shown: None }
    }
}

/// All that a screen shows, once its cards have been dealt.
#[derive(PartialEq)]
struct Picture {
    round: u64,
    drawing: Drawing,
    has_seat: bool,
    is_asked: bool,
    standings: String,
    rules: String,
}

/// `phone.js` reads this.
#[derive(Serialize)]
struct Update<'a> {
    drawing: Drawing,
    has_seat: bool,
    is_asked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    standings: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'a str>,
}

impl Evening {
    /// A screen that has gone, or that takes its messages too slowly, is dropped.
    pub(super) fn update_screens(&mut self) {
        let has_changed = std::mem::take(&mut self.has_changed);
        let mut screens = std::mem::take(&mut self.screens);
        let mut pictures = BTreeMap::new();
        screens.retain_mut(|screen| {
            if !has_changed && screen.shown.is_some() {
                return !screen.outbox.is_closed();
            }
            let place = self.guests.place_of(screen.phone.as_ref());
            let guest = place.map(|place| &self.guests.0[place]);
            let picture = pictures.entry(place).or_insert_with(|| Rc::new(self.picture(guest)));
            if screen.shown.as_ref() == Some(picture) {
                return true;
            }
            let before = screen.shown.replace(picture.clone());
            let before = before.as_deref();
            let update = Update {
                drawing: self.drawing(guest, &mut screen.seen),
                has_seat: picture.has_seat,
                is_asked: picture.is_asked,
                standings: if_new(&picture.standings, before.map(|before| &before.standings)),
                rules: if_new(&picture.rules, before.map(|before| &before.rules)),
            };
            screen.outbox.try_send(serde_json::to_string(&update).expect("an update has no map")).is_ok()
        });
        self.screens = screens;
    }

    fn picture(&self, guest: Option<&Guest>) -> Picture {
        let asked = self.table().awaited_reply().map(|(person, _)| person);
        let is_seated = self.viewer(guest).is_some();
        Picture {
            round: self.table().rounds_begun(),
            drawing: self.drawing(guest, &mut Seen::default()),
            has_seat: guest.is_some_and(|guest| {
                guest.intent == Intent::Join || guest.intent == Intent::Play && is_seated
            }),
            is_asked: is_seated && asked == self.viewer(guest),
            standings: self.standings_in_html().into_string(),
            rules: self.rules_in_html().into_string(),
        }
    }

    fn viewer(&self, guest: Option<&Guest>) -> Option<PlayerId> {
        guest?.person(self.table())
    }

    fn drawing(&self, guest: Option<&Guest>, seen: &mut Seen) -> Drawing {
        let (table, viewer) = (self.table(), self.viewer(guest));
        let events: Vec<Event> =
            self.news.iter().filter_map(|each| each.as_told_to(viewer)).cloned().collect();
        let news = markup::sections(&felt::news(table, &events));
        let sitting = table.sitting();
        let drawing = if sitting.people().all(|seat| sitting.seats()[seat].name == YOU) {
            *seen = Seen::default();
            let description = table.matchup().game.lineage.description();
            Drawing::default()
                .with_notes(html! { p.lead { "No one has sat down yet." } p { (description) } (news) })
        } else {
            let asked =
                table.awaited_reply().filter(|&(person, _)| Some(person) == viewer).map(|(_, number)| number);
            let hint = guest.and_then(|guest| guest.hint.as_ref()).filter(|(to, _)| Some(*to) == asked);
            let notes = html! { (news) @if let Some((_, hint)) = hint { (hint) } };
            Drawing::of(table, viewer, seen, &|person| self.badge(person)).with_notes(notes)
        };
        drawing.with_controls(self.controls(guest))
    }
}

fn if_new<'a>(html: &'a String, before: Option<&String>) -> Option<&'a str> {
    (before != Some(html)).then_some(html)
}
