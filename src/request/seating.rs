//! Who sits where, and who holds the bank.

use super::Request;
use super::strategy::{Loader, Strategy};
use crate::script::{BEST, Owner};
use crate::sitting::{YOU, is_same_name};
use crate::table::SeatId;
use crate::text::{Error, Recipe, Result};

/// Each seat's name, with its strategy unless a person sits there.
type Seats = Vec<(String, Option<Strategy>)>;

/// Whether an entry in a list of seats is `you` or a name with `@` before it.
pub fn is_person(entry: &str) -> bool {
    entry.starts_with('@') || entry.eq_ignore_ascii_case(YOU)
}

/// How a list of seats names a person.
pub fn entry_of_person(name: &str) -> String {
    if name.eq_ignore_ascii_case(YOU) { YOU.to_owned() } else { format!("@{name}") }
}

pub fn name_of_person(entry: &str) -> Result<String> {
    let Some(name) = entry.strip_prefix('@') else { return Ok(YOU.to_owned()) };
    let is_one_word = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "-_'".contains(c));
    if !is_one_word || name.chars().count() > 16 {
        return Err(Error::usage(format!("`@{name}` is not a name"))
            .note("write one word of up to 16 letters, as in @Ann"));
    }
    Ok(name.to_owned())
}

impl Request {
    /// The seats in the order of play, and the one that holds the bank.
    pub(super) fn seating(&self, loader: Loader) -> Result<(Seats, Option<SeatId>)> {
        let house = &loader.game.house;
        let bank = self.bank.as_deref().map(str::trim);
        let banking_person = bank.filter(|name| is_person(name));
        let mut seats =
            self.punters(banking_person, Loader { overrides: &[], owner: &Owner::Strategy, ..loader })?;
        let Some(bank) = bank else { return Ok((seats, None)) };
        if !house.has_dealer() {
            return Err(Error::usage("this game has no dealer, so there is no bank to hold")
                .note("leave the bank out"));
        }
        if banking_person.is_some() {
            if seats.len() == 1 {
                return Err(
                    Error::usage("the banker has no one to play against").note("list another seat, or none")
                );
            }
            let name = name_of_person(bank)?;
            let seat = seats.iter().position(|seat| seat.1.is_none() && is_same_name(&seat.0, &name));
            return Ok((seats, seat));
        }
        let bankers_loader = Loader { owner: &Owner::Bank, ..loader };
        let banker = bankers_loader.load(bank, None, self.strategy_text(bank))?;
        if banker.is_learnt() {
            return Err(Error::usage("`learnt` does not learn how to hold the bank")
                .note("leave the bank to the house, or give it to `best` or to a script"));
        }
        seats.push((house.labels.dealer().to_owned(), Some(banker)));
        let last = seats.len() - 1;
        Ok((seats, Some(last)))
    }

    /// The seats that are listed, or else the game's default strategy in each seat before yours. A person who is
    /// to hold the bank gets a seat after the others, unless they have one.
    fn punters(&self, banking_person: Option<&str>, loader: Loader) -> Result<Seats> {
        let wanted = loader.game.house.seats;
        let default = loader.game.default_strategy();
        let mut entries: Vec<&str> = self.seats.iter().map(|entry| entry.trim()).collect();
        if entries.is_empty() {
            entries = vec![default; wanted - 1];
            entries.push(if banking_person.is_some() { default } else { YOU });
        } else if entries.len() != wanted {
            return Err(Error::usage(format!("{} seats are listed, but `SEATS` is {wanted}", entries.len()))
                .note("leave `SEATS` out, since the list says how many there are"));
        }
        let times_in =
            |entries: &[&str], entry: &str| entries.iter().filter(|each| is_same_name(each, entry)).count();
        if let Some(person) = banking_person
            && times_in(&entries, person) == 0
        {
            entries.push(person);
        }
        if !entries.iter().any(|entry| is_person(entry)) {
            let with_you = Recipe::default().with("seats", format!("{},you", entries.join(",")));
            return Err(Error::usage("none of the seats is yours").advise("put `you` among them", with_you));
        }

        let mut seats = Seats::new();
        for (index, &entry) in entries.iter().enumerate() {
            let (name, strategy) = if is_person(entry) {
                (name_of_person(entry)?, None)
            } else {
                let mut earlier = seats.iter().flat_map(|seat| &seat.1);
                let strategy = match earlier.find(|loaded| loaded.name == entry) {
                    Some(loaded) => loaded.clone(),
                    None if self.seats.is_empty() || entry == BEST && default == BEST => {
                        loader.default_strategy()?
                    }
                    None => loader.load(entry, None, self.strategy_text(entry))?,
                };
                let number = times_in(&entries[..=index], entry);
                let is_repeated = times_in(&entries, entry) > 1;
                let name = if is_repeated { format!("{entry} {number}") } else { entry.to_owned() };
                (name, Some(strategy))
            };
            if seats.iter().any(|seat| is_same_name(&seat.0, &name)) {
                return Err(Error::usage(format!("`{name}` has two seats")).advise(
                    "give each person one seat; to play two hands at it",
                    Recipe::setting("HANDS", 2),
                ));
            }
            seats.push((name, strategy));
        }
        Ok(seats)
    }
}
