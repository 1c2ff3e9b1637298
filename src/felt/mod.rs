//! Draws a table as HTML, for the static page and for the phones of `serve` alike.
//!
//! A [`Drawing`] is made from one person's [`View`](crate::sitting::View), and from the events as that person is told
//! them, so it holds no card that is hidden from the person. `felt.js` shows a drawing and sends back each [`Press`].

mod controls;
mod drill;
mod hands;
mod hint;
mod nicknames;
mod press;
mod replay;
mod seats;
#[cfg(test)]
mod tests;
mod timeline;
mod words;

pub use controls::{bet, button, buy_in, choices, held_button, quiet_button, replies, side_stakes};
pub use drill::DrillQuestion;
pub use hint::hint;
pub use nicknames::Nicknames;
pub use press::Press;
pub use words::{news, refusal, standings};

use maud::Markup;
use serde::Serialize;

use crate::card_table::CardTable;
use crate::sitting::PlayerId;
use replay::Still;
use seats::Scenery;

pub const STYLE: &str = include_str!("felt.css");
pub const SCRIPT: &str = include_str!("felt.js");

/// What one screen shows. The script replaces each part only when that part has changed.
#[derive(Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drawing {
    /// The seats, the cards and the result.
    felt: String,
    /// The same in words, for a screen reader.
    spoken: String,
    /// What is said under the cards.
    notes: String,
    controls: String,
}

/// How much of the table one screen has been shown. A screen that has been shown nothing gets the table at once.
#[derive(Clone, Default)]
pub struct Seen {
    round: u64,
    /// How many of that round's events have been shown.
    events: usize,
    /// The table as everyone saw it then.
    by_everyone: Option<Still>,
    /// The table as the viewer saw it, if the screen had one.
    by_viewer: Option<(PlayerId, Still)>,
}

/// Gives the word that stands beside a person's name, such as "away".
pub type Badge<'a> = &'a dyn Fn(PlayerId) -> Option<String>;

impl Drawing {
    /// The table as a person may see it, or else as a watcher may. What has happened since the screen's last drawing is
    /// shown step by step. The table's record must have been taken first.
    pub fn of(table: &CardTable, viewer: Option<PlayerId>, seen: &mut Seen, badge: Badge) -> Drawing {
        let viewer = viewer.filter(|&person| table.sitting().seat_of(person).is_some());
        let scenery = Scenery::of(table, viewer);
        let stills = seen.catch_up(&scenery);
        Drawing {
            felt: scenery.draw(&stills, badge).into_string(),
            spoken: scenery.spoken(&stills),
            ..Drawing::default()
        }
    }

    pub fn with_notes(self, notes: Markup) -> Drawing {
        Drawing { notes: notes.into_string(), ..self }
    }

    pub fn with_controls(self, controls: Markup) -> Drawing {
        Drawing { controls: controls.into_string(), ..self }
    }
}

impl Seen {
    /// Gives the stills from the last drawing until now, and notes that they have been shown.
    fn catch_up(&mut self, scenery: &Scenery) -> Vec<Still> {
        let table = scenery.table;
        let mut by_everyone = self.by_everyone.take();
        let mut by_viewer = self.by_viewer.take().filter(|(person, _)| Some(*person) == scenery.viewer);
        if self.round != table.rounds_begun() {
            by_everyone = by_everyone.map(Still::cleared);
            by_viewer = None;
            self.events = 0;
        }
        let fresh = table.play_of_round().get(self.events..).unwrap_or_default();
        self.round = table.rounds_begun();
        self.events = table.play_of_round().len();

        let start = by_viewer.map(|(_, still)| still).or_else(|| by_everyone.clone());
        let stills = replay::stills(start, fresh, scenery);
        let last = stills.last().cloned();
        if let Some(viewer) = scenery.viewer {
            // A shared screen passes to someone else, who must find nothing on it that only this viewer was told.
            self.by_everyone = replay::stills(by_everyone, fresh, &Scenery::of(table, None)).pop();
            self.by_viewer = last.map(|still| (viewer, still));
        } else {
            self.by_everyone = last;
        }
        stills
    }
}
