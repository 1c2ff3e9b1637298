//! One keyboard that several people may share: who has it, and what each of them has yet to be told.

use super::Prompt;
use crate::round::{Event, Occurrence};
use crate::sitting::{PlayerId, View};
use crate::table::Hidden;
use crate::text::{Error, Result};

#[derive(Default)]
pub(super) struct Keyboard {
    /// The person who was last given the keyboard, and the round in which they were.
    holder: Option<(PlayerId, u64)>,
    unread: Vec<Occurrence<PlayerId>>,
    /// How many rounds had ended when the news was last taken.
    rounds_told: u64,
}

/// What has happened since the news was last taken.
pub struct News {
    pub events: Vec<Event>,
    /// Whether the round on the table has just ended.
    pub round_ended: bool,
}

/// What a person is still to see before the keyboard passes from them.
pub struct Parting {
    /// The table as they see it, with the card that has ended their turn.
    pub view: View,
    /// What only they are told, such as what the coach says of their move.
    pub events: Vec<Event>,
}

impl Prompt {
    /// The news for the person who is asked, or else for you. What only another person may hear is kept for that
    /// person's next turn, or for the end of the round. While the table waits for a hand-over, there is no news.
    pub fn take_news(&mut self) -> News {
        self.collect_record();
        if self.awaited_person().is_some() {
            return News { events: Vec::new(), round_ended: false };
        }
        self.hand_over();
        let reader = self.author();
        let is_in_a_round = self.table.is_in_a_round();
        let is_due = |each: &mut Occurrence<PlayerId>| {
            !is_in_a_round || each.only_hearer().is_none_or(|hearer| hearer == reader)
        };
        let mut events = Vec::with_capacity(self.keyboard.unread.len());
        for each in self.keyboard.unread.extract_if(.., is_due) {
            let hearer = each.only_hearer().unwrap_or(reader);
            events.extend(each.into_told_to(Some(hearer)));
        }
        let rounds_told = std::mem::replace(&mut self.keyboard.rounds_told, self.table.rounds_ended());
        News { events, round_ended: rounds_told < self.table.rounds_ended() }
    }

    fn collect_record(&mut self) {
        self.keyboard.unread.extend(self.table.take_record());
    }

    /// Drops the cards and the moves that have not been told yet, and keeps what has been said in words.
    pub fn skip_untold_play(&mut self) {
        self.collect_record();
        self.keyboard.unread.retain(|each| matches!(each, Occurrence::Open(Event::Notice { .. })));
    }

    /// The name of the person who is asked, if the keyboard has yet to be passed to them while someone at the keyboard
    /// holds a card that the others may not see. Until that person is ready, nothing is said of any hand.
    pub fn awaited_person(&self) -> Option<&str> {
        let (sitting, layout) = (self.sitting(), self.sitting().layout());
        let asked = &sitting.seats()[sitting.ask()?.seat];
        let must_be_passed =
            self.manner.guards_secrets && sitting.people().count() > 1 && self.holder() != Some(asked.id);
        let looks_at_hole_cards = layout.banker.filter(|_| sitting.house().has_raise());
        let is_secret = |hidden: &Hidden| {
            hidden.holder.or(looks_at_hole_cards).is_some_and(|seat| sitting.seats()[seat].is_person())
        };
        (must_be_passed && layout.hidden.iter().any(is_secret)).then_some(&asked.name)
    }

    /// Who has been given the keyboard in this round.
    fn holder(&self) -> Option<PlayerId> {
        let (holder, round) = self.keyboard.holder?;
        (round == self.table.rounds_begun()).then_some(holder)
    }

    /// Takes the keyboard from a person whose turn is over. Gives nothing if they have seen all there is to see.
    pub fn take_parting(&mut self) -> Option<Parting> {
        let holder = self.awaited_person().and(self.holder())?;
        let seat = self.sitting().seat_of(holder)?;
        self.keyboard.holder = None;
        self.collect_record();
        let unread = &mut self.keyboard.unread;
        let is_for_holder = |event: &&Event| match event {
            Event::Card { seat: dealt_to, .. } => *dealt_to == Some(seat),
            Event::Forced { seat: forced, .. } => *forced == seat,
            Event::Coach { .. } => true,
            _ => false,
        };
        let events: Vec<Event> = unread
            .iter()
            .filter_map(|each| each.as_told_to(Some(holder)))
            .filter(is_for_holder)
            .cloned()
            .collect();
        unread.retain(|each| !matches!(each.as_told_to(Some(holder)), Some(Event::Coach { .. })));
        (!events.is_empty()).then(|| Parting { view: self.sitting().view(seat), events })
    }

    /// Notes that the person who is asked now has the keyboard.
    pub fn hand_over(&mut self) {
        self.keyboard.holder =
            self.table.awaited_reply().map(|(person, _)| (person, self.table.rounds_begun()));
    }

    /// Refuses a command that would tell something of a hand whose holder is not at the keyboard.
    pub fn check_is_handed_over(&self) -> Result<()> {
        match self.awaited_person() {
            Some(name) => {
                Err(Error::usage(format!("the table waits for {name}"))
                    .note("press Enter to pass the keyboard"))
            }
            None => Ok(()),
        }
    }
}
