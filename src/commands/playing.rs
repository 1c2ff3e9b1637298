//! The commands that play: dealing, replying, and letting the strategy do both.

use super::Prompt;
use super::typed::Typed;
use crate::card_table::TableAction;
use crate::sitting::PlayerId;
use crate::text::{Error, ErrorKind, Result};

/// What `auto` has left to do.
#[derive(Default)]
pub(super) struct Autoplay {
    /// How many more rounds the strategy is to finish.
    rounds: u64,
    /// `auto` plays for one person, and `auto N` for everyone.
    is_for_one_person: bool,
    /// That one person, once someone has been asked.
    person: Option<PlayerId>,
}

impl Prompt {
    /// With `on_auto`, a strategy that sizes its own bets does so.
    pub(super) fn deal(&mut self, on_auto: bool) -> Result<()> {
        if !self.table.is_in_a_round() {
            self.table.take_up_waiting_change();
            let advice = "mend the file, or deal again to play on under the old rules";
            self.take_up_edits().map_err(|error| error.note(advice))?;
            self.stop_drill();
        }
        self.table.act(self.author(), TableAction::Deal { on_auto })
    }

    pub(super) fn reply(&mut self, typed: Typed) -> Result<()> {
        let (Some(question), Some((author, to))) = (self.question(), self.table.awaited_reply()) else {
            return Err(Error::usage("no round is under way").note("type `deal`, or press Enter"));
        };
        let reply = typed.reply_to(question, self)?;
        let choices = (!question.replies().contains(&reply)).then(|| self.choices_in_words(question));
        let replied = self.table.act(author, TableAction::Reply { to, reply });
        replied.map_err(|error| if error.kind() == ErrorKind::Usage { error.notes(choices) } else { error })
    }

    pub(super) fn start_autoplay(&mut self, rounds: u64) -> Result<()> {
        self.autoplay = Autoplay { rounds, is_for_one_person: rounds == 1, person: None };
        self.play_on()
    }

    pub fn is_on_auto(&self) -> bool {
        self.autoplay.rounds > 0
    }

    /// Lets the strategy deal, or give one reply. An error ends `auto`.
    pub fn play_on(&mut self) -> Result<()> {
        let played = self.table.host().check_interrupt().and_then(|()| self.take_strategys_step());
        let asked = self.table.awaited_reply().map(|(person, _)| person);
        let is_anothers_turn = self.autoplay.person.zip(asked).is_some_and(|(person, asked)| person != asked);
        if played.is_err() || is_anothers_turn {
            self.autoplay.rounds = 0;
        } else if asked.is_none() {
            self.autoplay.rounds -= 1;
        }
        played
    }

    fn take_strategys_step(&mut self) -> Result<()> {
        let Some((person, to)) = self.table.awaited_reply() else { return self.deal(true) };
        self.autoplay.person = self.autoplay.is_for_one_person.then_some(person);
        self.table.act(person, TableAction::LeaveToStrategy { to })
    }
}
