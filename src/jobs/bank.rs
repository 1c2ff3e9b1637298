//! Who holds the bank.

use super::contender::{Contender, Found};
use super::seats::{Occupant, Seat};
use super::{Matchup, Selection, YOU};
use crate::host::Host;
use crate::script::{GameScript, Override, Owner};
use crate::table::SeatId;
use crate::text::{Error, Result};

/// What the names of the banker's settings start with.
const PREFIX: &str = "bank.";

impl Selection {
    /// The person who is to hold it, as written among seats.
    pub(super) fn banking_person(&self) -> Option<&str> {
        self.bank
            .as_deref()
            .map(str::trim)
            .filter(|name| name.starts_with('@') || name.eq_ignore_ascii_case(YOU))
    }

    /// Finds the banker's seat. A strategy gets one after all others, and its overrides are `taken`.
    pub(super) fn give_bank(
        &self,
        seats: &mut Vec<Seat>,
        overrides: &[Override],
        taken: &mut Vec<Override>,
        game: &GameScript,
        host: &Host,
    ) -> Result<Option<SeatId>> {
        let Some(name) = self.bank.as_deref() else { return Ok(None) };
        if !game.house.has_dealer() {
            return Err(Error::usage("this game has no dealer, so there is no bank to hold")
                .note("leave the bank out"));
        }
        if let Some(person) = self.banking_person() {
            if seats.len() == 1 {
                return Err(
                    Error::usage("the banker has no one to play against").note("list another seat, or none")
                );
            }
            return Ok(seats.iter().position(|seat| {
                seat.is_person() && seat.name.eq_ignore_ascii_case(person.trim_start_matches('@'))
            }));
        }
        let (found, mut own) = (Found::named(name, None, game, host)?, Vec::new());
        for change in overrides.iter().filter(|change| change.owner.is_none()) {
            let bare = (change.name.split_at_checked(PREFIX.len()))
                .filter(|(prefix, _)| prefix.eq_ignore_ascii_case(PREFIX))
                .map(|(_, name)| Override { name: name.to_owned(), ..change.clone() });
            if let (Some(bare), Found::Script(lineage)) = (bare, &found)
                && lineage.takes(&bare, Owner::Strategy)
            {
                own.push(bare);
                taken.push(change.clone());
            }
        }
        let contender = found.load(&own, game, host)?;
        if contender.is_best() {
            return Err(Error::usage("`best` knows only how to play against the bank")
                .note("give the bank to a script, such as `stand-at`, or to no one"));
        }
        seats.push(Seat {
            name: game.house.labels.dealer().to_owned(),
            occupant: Occupant::Strategy(name.to_owned(), contender),
        });
        Ok(Some(seats.len() - 1))
    }
}

impl Matchup {
    /// With its name, if a strategy holds the bank.
    pub fn bankers_strategy(&self) -> Option<(&str, &Contender)> {
        self.bank.filter(|&seat| !self.seats[seat].is_person()).map(|seat| self.strategy_of(seat))
    }

    /// It does so only from a person.
    pub fn bank_passes(&self) -> bool {
        self.bank.is_some_and(|seat| self.seats[seat].is_person())
    }

    pub(super) fn check_that_no_person_banks(&self) -> Result<()> {
        if self.bank_passes() {
            return Err(Error::usage("a person can hold the bank only at a table that is played")
                .note("give the bank to a strategy, or to no one"));
        }
        Ok(())
    }

    /// The banker's settings, by their full names.
    pub(super) fn bankers_settings(&self) -> impl Iterator<Item = (String, serde_json::Value)> {
        let settings = self.bankers_strategy().into_iter().flat_map(|banker| banker.1.settings());
        settings.map(|each| (format!("{PREFIX}{}", each.name), each.json.clone()))
    }
}
