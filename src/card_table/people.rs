//! Who sits at a table, what they are called, what they buy in for, and who holds the bank.

use super::CardTable;
use crate::request::{Matchup, Request, entry_of_person, is_person, name_of_person};
use crate::script::Owner;
use crate::sitting::{Change, Occupant, YOU, is_same_name};
use crate::table::{Money, SeatId};
use crate::text::{Error, Result, listed};

impl CardTable {
    /// The seat of the person or the bot of this name, which may have `@` before it.
    pub fn seat_named(&self, who: &str) -> Result<SeatId> {
        let who = who.trim_start_matches('@');
        let players = || self.sitting.seats().iter().filter(|seat| seat.occupant != Occupant::House);
        if let Some(seat) = players().position(|seat| is_same_name(&seat.name, who)) {
            return Ok(seat);
        }
        if self.latest().seats.iter().any(|seat| is_same_name(&seat.0, who)) && self.has_waiting_change() {
            return Err(Error::usage(format!("{who} has not sat down yet")).note("finish the round first"));
        }
        Err(Error::usage(format!("no one here is called `{who}`"))
            .note(format!("the seats are {}", listed(players().map(|seat| &seat.name), "and"))))
    }

    /// A person who holds the bank and is not in the list has left, unless that would leave only bots at the table.
    pub fn change_seats(&mut self, seats: Vec<String>) -> Result<()> {
        let mut request = self.request.clone();
        // A change that waits for the end of the round may have taken the banker away, and this one may undo that.
        let first_banker = self.matchup.bank.map(|seat| self.matchup.entry_of(seat));
        if let Some(banker) = request.bank.clone().or(first_banker).filter(|banker| is_person(banker)) {
            let has_left = !lists(&seats, &banker) && seats.iter().any(|entry| is_person(entry));
            request.bank = Some(banker.clone());
            if has_left || lists(&seats, &banker) && seats.len() == 1 {
                // The sitting passes the bank on. The request need only say that one of the players holds it.
                request.bank = seats.iter().find(|entry| is_person(entry) && seats.len() > 1).cloned();
            }
        }
        list_seats(&mut request, seats, self.latest());
        self.change(request)
    }

    /// Gives the bank to a person, to a strategy or to the house. Everyone who is seated stays.
    pub fn change_bank(&mut self, who: Option<&str>) -> Result<()> {
        if self.is_in_a_round() {
            return Err(
                Error::usage("the bank cannot change hands during a round").note("finish the round first")
            );
        }
        self.take_up_waiting_change();
        let seated = who.and_then(|who| self.seat_named(who).ok());
        let seated = seated.filter(|&seat| self.sitting.seats()[seat].is_person());
        let bank = seated.map(|seat| self.matchup.entry_of(seat)).or(who.map(String::from));
        let mut request = Request { bank, ..self.request.clone() };
        request.overrides.retain(|change| change.owner != Some(Owner::Bank));

        // Without a list of seats, the only person at the table is the banker, or else you.
        let only_person = request.bank.as_deref().filter(|bank| is_person(bank)).unwrap_or(YOU);
        let stays_seated = |seat: SeatId| {
            let entry = self.matchup.entry_of(seat);
            lists(&request.seats, &entry) || request.seats.is_empty() && is_same_name(&entry, only_person)
        };
        if !self.sitting.people().all(stays_seated) {
            list_seats(&mut request, entries_of_players(&self.matchup), &self.matchup);
        }
        let loaded = self.load(request)?;
        self.adopt(loaded, Change::OfBanker);
        Ok(())
    }

    /// Adds to a bankroll. The standings count that as bought, and not as won.
    pub fn buy_in(&mut self, seat: SeatId, amount: Money) -> Result<()> {
        self.check_is_for_money()?;
        if self.sitting.ledger().bought(seat) + amount > Money::MOST_BOUGHT {
            let most = Money::MOST_BOUGHT;
            return Err(
                Error::usage(format!("no one may buy more than {most} in all")).note("buy in for less")
            );
        }
        self.sitting.buy_in(seat, amount);
        self.save();
        Ok(())
    }

    /// Changes a person's name, and nothing else. Returns the old name and the new one, as the table writes them.
    pub fn rename(&mut self, who: &str, new: &str) -> Result<(String, String)> {
        let seat = self.seat_named(who)?;
        let old = self.sitting.seats()[seat].name.clone();
        if !self.sitting.seats()[seat].is_person() {
            return Err(Error::usage(format!("{old} is a bot, and goes by the name of its strategy")));
        }
        let new = name_of_person(&entry_of_person(new.trim_start_matches('@')))?;
        self.check_name_is_free(&new, &old)?;

        let (old_entry, new_entry) = (entry_of_person(&old), entry_of_person(&new));
        let latest = self.latest().clone();
        let is_banker = self.request.bank.as_ref().is_some_and(|bank| is_same_name(bank, &old_entry));
        if self.request.seats.is_empty() && !is_banker {
            list_seats(&mut self.request, entries_of_players(&latest), &latest);
        }
        let entries = self.request.seats.iter_mut().chain(&mut self.request.bank);
        entries
            .filter(|entry| is_same_name(entry, &old_entry))
            .for_each(|entry| entry.clone_from(&new_entry));

        self.sitting.rename(seat, &new);
        self.matchup.seats[seat].0.clone_from(&new);
        if let Some((matchup, arrangement)) = &mut self.waiting {
            let names = matchup.seats.iter_mut().map(|seat| &mut seat.0);
            let names = names.chain(arrangement.seats.iter_mut().map(|seat| &mut seat.name));
            names.filter(|name| is_same_name(name, &old)).for_each(|name| name.clone_from(&new));
        }
        let latest = self.waiting.as_mut().map_or(&mut self.matchup, |(matchup, _)| matchup);
        latest.listed_seats.clone_from(&self.request.seats);
        self.save();
        Ok((old, new))
    }

    /// Someone who has left keeps their name, since their money is kept under it.
    fn check_name_is_free(&self, new: &str, old: &str) -> Result<()> {
        let accounts = self.sitting.accounts();
        let names = accounts.everyone().map(|each| &each.name);
        let mut names = names.chain(self.latest().seats.iter().map(|seat| &seat.0));
        match names.find(|name| is_same_name(name, new) && !is_same_name(name, old)) {
            Some(name) => {
                Err(Error::usage(format!("the name {name} belongs to someone else who has played here"))
                    .note("choose another name"))
            }
            None => Ok(()),
        }
    }
}

fn lists(seats: &[String], entry: &str) -> bool {
    seats.iter().any(|each| is_same_name(each.trim(), entry.trim()))
}

/// The list of seats that seats everyone who is at a table, but for a strategy that only holds the bank.
pub(super) fn entries_of_players(matchup: &Matchup) -> Vec<String> {
    let players = matchup.seats.len() - usize::from(matchup.banker().is_some());
    (0..players).map(|seat| matchup.entry_of(seat)).collect()
}

/// A list of seats takes the place of any value that the game's `SEATS` was set to.
fn list_seats(request: &mut Request, seats: Vec<String>, table: &Matchup) {
    request.seats = seats;
    request.overrides.retain(|change| !change.names("SEATS") || table.is_strategys(change));
}

/// The same request with the house as the banker. A person who held the bank keeps a seat.
pub(super) fn without_banker(mut request: Request) -> Request {
    if let Some(banker) = request.bank.take().filter(|banker| is_person(banker)) {
        let has_seat =
            lists(&request.seats, &banker) || request.seats.is_empty() && is_same_name(&banker, YOU);
        request.seats.extend((!has_seat).then_some(banker));
    }
    request
}
