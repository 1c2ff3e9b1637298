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
use super::sidebar::Sidebar;
use crate::cli::serve::keys::PhoneId;
use crate::felt::{self, Drawing, Seen};
use crate::report::markup;
use crate::round::Event;
use crate::sitting::{PlayerId, YOU};

pub struct RemoteScreen {
    phone: Option<PhoneId>,
    outbox: Sender<String>,
    seen: Seen,
    shown: Option<Rc<Picture>>,
}

impl RemoteScreen {
    pub fn new(phone: Option<PhoneId>, outbox: Sender<String>) -> RemoteScreen {
        RemoteScreen { phone, outbox, seen: Seen::default(), shown: None }
    }
}

/// All that a screen shows, once its cards have been dealt.
#[derive(PartialEq)]
struct Picture {
    round: u64,
    drawing: Drawing,
    has_seat: bool,
    is_asked: bool,
    sidebar: Rc<Sidebar>,
}

/// `phone.js` reads this.
#[derive(Serialize)]
struct Update<'a> {
    drawing: Drawing,
    has_seat: bool,
    is_asked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    sidebar: Option<&'a Sidebar>,
}

/// A message, with what a screen showed before it, and what that screen has seen after it.
struct Dispatch {
    before: Option<Rc<Picture>>,
    message: String,
    seen: Seen,
}

/// What has been worked out for one guest, or for all the watchers. Their other screens mostly need the same.
struct Preparation {
    picture: Rc<Picture>,
    dispatch: Option<Dispatch>,
}

impl Evening {
    /// A screen that has gone, or that takes its messages too slowly, is dropped.
    pub(super) fn update_screens(&mut self) {
        self.screens.retain(|screen| !screen.outbox.is_closed());
        let has_changed = std::mem::take(&mut self.has_changed);
        if !has_changed && self.screens.iter().all(|screen| screen.shown.is_some()) {
            return;
        }
        let sidebar = Rc::new(self.sidebar());
        let mut screens = std::mem::take(&mut self.screens);
        let mut by_guest = BTreeMap::new();
        screens.retain_mut(|screen| {
            let place = self.guests.place_of(screen.phone.as_ref());
            let guest = place.map(|place| &self.guests.0[place]);
            let prepare =
                || Preparation { picture: Rc::new(self.picture(guest, sidebar.clone())), dispatch: None };
            let Preparation { picture, dispatch } = by_guest.entry(place).or_insert_with(prepare);
            let before = screen.shown.replace(picture.clone());
            if before.as_ref() == Some(picture) {
                return true;
            }
            dispatch.take_if(|dispatch| dispatch.before != before);
            let dispatch =
                dispatch.get_or_insert_with(|| self.dispatch(guest, before, picture, screen.seen.clone()));
            screen.seen = dispatch.seen.clone();
            screen.outbox.try_send(dispatch.message.clone()).is_ok()
        });
        self.screens = screens;
    }

    fn dispatch(
        &self,
        guest: Option<&Guest>,
        before: Option<Rc<Picture>>,
        after: &Picture,
        mut seen: Seen,
    ) -> Dispatch {
        let has_new_sidebar = before.as_ref().is_none_or(|before| before.sidebar != after.sidebar);
        let update = Update {
            drawing: self.drawing(guest, &mut seen),
            has_seat: after.has_seat,
            is_asked: after.is_asked,
            sidebar: has_new_sidebar.then_some(&after.sidebar),
        };
        let message = serde_json::to_string(&update).expect("an update has no map");
        Dispatch { before, message, seen }
    }

    fn picture(&self, guest: Option<&Guest>, sidebar: Rc<Sidebar>) -> Picture {
        let asked = self.table().awaited_reply().map(|(person, _)| person);
        let is_seated = self.viewer(guest).is_some();
        let intent = guest.map(|guest| guest.intent);
        Picture {
            round: self.table().rounds_begun(),
            drawing: self.drawing(guest, &mut Seen::default()),
            has_seat: intent == Some(Intent::Join) || intent == Some(Intent::Play) && is_seated,
            is_asked: is_seated && asked == self.viewer(guest),
            sidebar,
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
