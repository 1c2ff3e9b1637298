//! People sit down and leave.
//!
//! A change of seats clears the cards away. So it waits until the round is over, and until everyone has had their look at
//! the result and is ready for the next round.

use std::time::Instant;

use super::Evening;
use super::guests::{Guest, Intent};
use crate::cli::serve::keys::{PhoneId, new_secret};
use crate::request::{entry_of_person, name_of_person};
use crate::sitting::{Occupant, YOU, is_same_name};
use crate::table::House;
use crate::text::{Error, Result};

/// How many people an evening remembers, with or without a seat.
const MOST_GUESTS: usize = 100;

impl Evening {
    /// Takes in a phone that is new to the table. Returns the secret that it is to keep.
    pub(super) fn admit(&mut self, typed: &str, now: Instant) -> Result<String> {
        let name = name_of_person(&entry_of_person(typed.trim())).ok().filter(|name| name != YOU);
        let name = name.ok_or_else(|| Error::usage("a name is one word of up to 16 letters, such as Ann"))?;
        let is_bots_name =
            self.table().latest().seats.iter().any(|seat| seat.1.is_some() && is_same_name(&seat.0, &name));
        if is_bots_name || self.guests.named(&name).is_some_and(|guest| guest.phone.is_some()) {
            return Err(Error::usage(format!("someone here is already called {name}"))
                .note("choose another name, or if that seat is yours, ask the host to hand it over"));
        }
        if self.guests.0.len() >= MOST_GUESTS {
            return Err(Error::usage("this table can take no more names").note("you can still watch"));
        }
        self.check_has_room_for(&name)?;

        let secret = new_secret()?;
        self.guests.0.retain(|guest| !is_same_name(&guest.name, &name));
        self.guests.0.push(Guest::new(&name, Some(PhoneId::of_secret(&secret)), now));
        self.ask_for_seat(self.guests.0.len() - 1)?;
        Ok(secret)
    }

    pub(super) fn ask_for_seat(&mut self, place: usize) -> Result<()> {
        let guest = &self.guests.0[place];
        self.check_has_room_for(&guest.name)?;
        let intent = if guest.person(self.table()).is_some() { Intent::Play } else { Intent::Join };
        self.guests.0[place].intent = intent;
        Ok(())
    }

    fn check_has_room_for(&self, name: &str) -> Result<()> {
        let is_leaving =
            |name: &str| self.guests.named(name).is_some_and(|guest| guest.intent == Intent::Leave);
        let seats = self.table().sitting().seats().iter().filter(|seat| seat.occupant != Occupant::House);
        let staying = seats.map(|seat| &seat.name).filter(|name| *name != YOU && !is_leaving(name));
        let joining = self.guests.with_intent(Intent::Join).map(|guest| &guest.name);
        if staying.chain(joining).filter(|other| !is_same_name(other, name)).count() >= House::MAX_SEATS {
            return Err(Error::usage(format!("all {} seats are taken", House::MAX_SEATS))
                .note("you can watch, or ask the host to free a seat"));
        }
        Ok(())
    }

    pub(super) fn seats_are_to_change(&self) -> bool {
        self.guests.0.iter().any(|guest| matches!(guest.intent, Intent::Join | Intent::Leave))
    }

    /// Between rounds, lets people leave and then seats the newcomers.
    pub(super) fn change_seats(&mut self) {
        // The host is told of the last round while its seats are still as they were.
        self.take_record();
        self.take_up_changes();
        for intent in [Intent::Leave, Intent::Join] {
            let names: Vec<String> =
                self.guests.with_intent(intent).map(|guest| guest.name.clone()).collect();
            names.iter().for_each(|name| self.move_guest(name, intent));
        }
        // Someone who has left just as they came has no money here, and so their name is free again.
        let accounts = self.table().sitting().accounts();
        self.guests
            .0
            .retain(|guest| accounts.everyone().any(|each| each.are_of(&guest.name, Occupant::Person)));
    }

    /// A guest who cannot be moved, as while the game's script has a fault, only watches.
    fn move_guest(&mut self, name: &str, intent: Intent) {
        let joins = intent == Intent::Join;
        let table = &mut self.prompt.table;
        let moved = if joins { table.seat_person(name) } else { table.unseat_person(name) };
        if let Some(guest) = self.guests.named_mut(name) {
            guest.intent = if joins && moved.is_ok() { Intent::Play } else { Intent::Watch };
        }
        self.tell_everyone(match (joins, &moved) {
            (true, Ok(())) => format!("{name} sits down."),
            (true, Err(_)) => format!("{name} cannot be seated yet, and the host has been told why."),
            (false, _) => format!("{name} leaves the table."),
        });
        if let Err(error) = moved {
            self.complain_to_host(&error);
        }
    }

    /// The name as the table writes it.
    fn known_name(&self, typed: &str) -> Result<String> {
        let typed = typed.trim_start_matches('@');
        if let Some(guest) = self.guests.named(typed) {
            return Ok(guest.name.clone());
        }
        let seat = &self.table().sitting().seats()[self.table().seat_named(typed)?];
        if !seat.is_person() || seat.name == YOU {
            return Err(Error::usage(format!("{} is not a person with a phone", seat.name))
                .note("`seats` changes the bots"));
        }
        Ok(seat.name.clone())
    }

    pub(super) fn free_seat(&mut self, typed: &str, now: Instant) -> Result<String> {
        let name = self.known_name(typed)?;
        if self.guests.named(&name).is_none() {
            self.guests.0.push(Guest::new(&name, None, now));
        }
        if let Some(guest) = self.guests.named_mut(&name) {
            guest.intent = Intent::Leave;
        }
        Ok(format!("{name} plays no more, and the seat is free from the next round."))
    }

    /// The old phone loses the seat at once. The table waits for the new one as for a phone that has just gone quiet.
    pub(super) fn hand_over(&mut self, typed: &str, now: Instant) -> Result<String> {
        let name = self.known_name(typed)?;
        if let Some(guest) = self.guests.named_mut(&name) {
            guest.phone = None;
            guest.last_heard = now;
        }
        Ok(format!("The next phone that sits down as {name} gets that seat and its money."))
    }
}
