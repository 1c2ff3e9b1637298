//! What a guest can do. The author of a press is always the guest whose secret came with it.

use std::time::Instant;

use super::Evening;
use super::guests::Intent;
use crate::card_table::TableAction;
use crate::cli::serve::errands::{GuestPress, PressOutcome, SeatPress};
use crate::cli::serve::keys::PhoneId;
use crate::felt::{self, Press};
use crate::report::Section;
use crate::sitting::PlayerId;
use crate::text::{Error, ErrorKind, Result};

fn forbidden(sentence: &str) -> Result<PressOutcome> {
    Ok(PressOutcome::Forbidden(sentence.to_owned()))
}

impl Evening {
    pub(super) fn take_press(
        &mut self,
        phone: Option<&PhoneId>,
        press: GuestPress,
        now: Instant,
    ) -> PressOutcome {
        self.guests.hear_from(phone, now);
        let outcome = match (self.guests.place_of(phone), press) {
            (Some(place), press) => self.take_guests_press(place, press),
            (None, GuestPress::Seat(SeatPress::Sit { name })) => {
                self.admit(&name, now).map(PressOutcome::Admitted)
            }
            (None, _) => forbidden("You have no seat at this table. Sit down first."),
        };
        self.has_changed |= !matches!(outcome, Err(_) | Ok(PressOutcome::Forbidden(_)));
        outcome.unwrap_or_else(|error| {
            PressOutcome::Refused(match felt::refusal(&error) {
                Section::Toned(_, sentences) if error.kind() == ErrorKind::Usage => sentences,
                _ => "That cannot be done at this table.".to_owned(),
            })
        })
    }

    fn take_guests_press(&mut self, place: usize, press: GuestPress) -> Result<PressOutcome> {
        let guest = &self.guests.0[place];
        let person = guest.person(self.table()).filter(|_| guest.intent == Intent::Play);
        match (press, person) {
            (GuestPress::Seat(SeatPress::Sit { .. }), _) => self.ask_for_seat(place)?,
            (GuestPress::Seat(SeatPress::Leave), _) if guest.intent != Intent::Watch => {
                self.guests.0[place].intent = Intent::Leave;
            }
            (GuestPress::Seat(SeatPress::Ready { after }), Some(_)) => return self.take_ready(place, after),
            (GuestPress::Seat(SeatPress::Hint { .. }), Some(_)) if !self.gives_hints => {
                return forbidden("The host has not turned hints on.");
            }
            (GuestPress::Seat(SeatPress::Hint { to }), Some(person)) => {
                self.guests.0[place].hint = Some((to, felt::hint(&mut self.prompt.table, person, to)?));
            }
            (GuestPress::Play(press), Some(person)) => return self.take_play(person, press),
            _ => return forbidden("You are not playing at this table yet."),
        }
        Ok(PressOutcome::Done)
    }

    fn take_ready(&mut self, place: usize, after: u64) -> Result<PressOutcome> {
        if self.table().is_in_a_round() || after != self.table().rounds_begun() {
            return Err(Error::usage("that round has been dealt already"));
        }
        let was_ready = std::mem::replace(&mut self.guests.0[place].is_ready, true);
        Ok(if was_ready { PressOutcome::Done } else { PressOutcome::Awaited })
    }

    fn take_play(&mut self, author: PlayerId, press: Press) -> Result<PressOutcome> {
        if press.person() != author {
            return forbidden("That is another person's seat.");
        }
        let action = press.action(self.table(), author)?;
        let is_reply = matches!(action, TableAction::Reply { .. });
        match self.prompt.table.act(author, action) {
            Err(error) if error.kind() == ErrorKind::Usage && !is_reply => return Err(error),
            // The reply was one of the question's, so the fault is a script's.
            Err(error) => self.tell_of_fault(&error),
            Ok(()) => {}
        }
        Ok(if is_reply { PressOutcome::Awaited } else { PressOutcome::Done })
    }
}
