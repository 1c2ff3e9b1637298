//! A table whose people come and go by themselves, as they do on their own phones.
//!
//! A table always has a person. Until someone with a name sits down, and after the last one leaves, that is `you`.

use super::CardTable;
use super::people::entries_of_players;
use crate::request::entry_of_person;
use crate::sitting::{Moment, Occupant, PlayerId, YOU, is_same_name};
use crate::text::Result;

impl CardTable {
    /// The person of this name, while they have a seat.
    pub fn person_named(&self, name: &str) -> Option<PlayerId> {
        let seat =
            self.sitting.seats().iter().find(|seat| seat.is_person() && is_same_name(&seat.name, name))?;
        Some(seat.id)
    }

    /// Between rounds, gives a person the seat of `you`, or else a seat after the others.
    pub fn seat_person(&mut self, name: &str) -> Result<()> {
        if self.person_named(name).is_some() {
            return Ok(());
        }
        let has_money_here =
            self.sitting.accounts().everyone().any(|each| each.are_of(name, Occupant::Person));
        if self.person_named(YOU).is_some() && !has_money_here {
            return self.rename(YOU, name).map(drop);
        }
        let mut entries = entries_of_players(&self.matchup);
        entries.retain(|entry| entry != YOU);
        entries.push(entry_of_person(name));
        self.change_seats(entries)
    }

    /// Between rounds, takes a person out of their seat. Their money is kept for them.
    pub fn unseat_person(&mut self, name: &str) -> Result<()> {
        if self.person_named(name).is_none() {
            return Ok(());
        }
        let mut entries = entries_of_players(&self.matchup);
        entries.retain(|entry| !is_same_name(entry, &entry_of_person(name)));
        if self.sitting.people().count() == 1 {
            entries.push(YOU.to_owned());
        }
        self.change_seats(entries)
    }

    /// Between rounds, says who keeps their seat and is dealt no cards.
    pub fn let_sit_out(&mut self, people: &[PlayerId]) {
        self.sitting.let_sit_out(people);
    }

    /// Loads each bot's strategy now. A pause within a round would tell that the bot had its first real choice.
    pub fn load_bots(&mut self) -> Result<()> {
        for seat in 0..self.sitting.seats().len() {
            if !self.sitting.seats()[seat].is_person() {
                self.sitting.with_player(seat, |_, _| Ok(()))?;
            }
        }
        Ok(())
    }

    /// Gives the safest reply for a person, until someone else is asked. The coach holds none of those against them.
    pub fn finish_turn_safely(&mut self, person: PlayerId) -> Result<()> {
        let mut finished = Ok(());
        while let Some(ask) = self.sitting.ask().filter(|ask| self.sitting.seats()[ask.seat].id == person) {
            self.note_reply(ask, true);
            finished = self.with_coach(|sitting, coach| {
                sitting.reply(ask, ask.question.safest_reply(), None, &mut |moment, sitting| match moment {
                    Moment::Reply { .. } => Ok(()),
                    _ => coach(moment, sitting),
                })
            });
            if finished.is_err() {
                break;
            }
        }
        self.save();
        finished
    }
}
