//! Reads what release 2.0 kept in a browser: a [`OldTable`] for all games, and [`Extras`] for each game.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::card_table::{CardTable, SavedTable};
use crate::request::entry_of_person;
use crate::script::{BEST, HOUSE, Role, built_in};
use crate::sitting::{Belongings, Occupant, PlayerId, is_same_name, strategy_and_number};
use crate::table::Money;
use crate::text::{Error, Result};
use crate::trainer::Coaching;

/// What the built-in games call a bot that holds the bank for the house. Its purse has the house's money.
const NAMES_OF_THE_HOUSE: [&str; 3] = ["dealer", "banker", "bank"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldTable {
    /// As the command `seats` takes them.
    seats: Vec<String>,
    coaching: Coaching,
    /// By the name of a seat, in lower case.
    purses: BTreeMap<String, Purse>,
}

#[derive(Deserialize)]
struct Purse {
    /// This includes a banker's pot.
    bankroll: Money,
    bet: u32,
    side_stakes: BTreeMap<String, u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Extras {
    /// As the command `bank` takes it.
    bank: Option<String>,
    side_bets: Vec<String>,
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|fault| Error::new(format!("it is damaged: {fault}")))
}

/// Brings a party to a new table. Each purse counts as having bought what a newcomer buys.
pub fn with_party(mut table: SavedTable, text: &str) -> Result<SavedTable> {
    let OldTable { seats, coaching, mut purses } = parse(text)?;
    drop_former_names_of_bots(&mut purses, &seats);
    let accounts = &mut table.accounts;
    accounts.is_for_money = true;
    // Everyone is absent until the table opens and gives each seat its belongings.
    for (name, Purse { bankroll, bet, side_stakes }) in purses {
        let Some(occupant) = occupant_named(&name, &seats) else { continue };
        accounts.house += table.bankroll - bankroll;
        accounts.absent.push(Belongings {
            id: accounts.next_id,
            occupant,
            name,
            bought: table.bankroll,
            bankroll,
            points: Money::ZERO,
            bet,
            side_stakes,
            riding: Vec::new(),
            last_bet: 0,
            last_net: Money::ZERO,
        });
        accounts.next_id = PlayerId(accounts.next_id.0 + 1);
    }
    (table.seats, table.coaching) = (seats, coaching);
    Ok(table)
}

/// The bot `best` was called `best 1` while a second one sat beside it, and had a purse under each name. Those are
/// now one bot, which keeps the purse that it has at these seats.
fn drop_former_names_of_bots(purses: &mut BTreeMap<String, Purse>, seats: &[String]) {
    let names: Vec<String> = purses.keys().cloned().collect();
    for strategy in names {
        let numbered = format!("{strategy} 1");
        if purses.contains_key(&numbered) {
            let bots = seats.iter().filter(|entry| is_same_name(entry, &strategy)).count();
            purses.remove(if bots > 1 { &strategy } else { &numbered });
        }
    }
}

/// A purse does not say whether it is a person's or a bot's, so its name must tell. The house's purse has no occupant.
fn occupant_named(name: &str, seats: &[String]) -> Option<Occupant> {
    let (strategy, _) = strategy_and_number(name);
    let is_strategy = [BEST, HOUSE].contains(&strategy)
        || built_in(strategy).is_some_and(|script| script.role() == Some(Role::Strategy));
    if seats.iter().any(|entry| is_same_name(entry, &entry_of_person(name))) {
        Some(Occupant::Person)
    } else if NAMES_OF_THE_HOUSE.contains(&name) {
        None
    } else if is_strategy {
        Some(Occupant::Bot)
    } else {
        Some(Occupant::Person)
    }
}

impl Extras {
    pub fn from_json(text: &str) -> Result<Extras> {
        parse(text)
    }

    pub fn add_side_bets(&self, table: &mut SavedTable, game: &str) {
        let choices = if table.game == game {
            &mut table.choices
        } else {
            table.other_games.entry(game.to_owned()).or_default()
        };
        choices.side_bets.clone_from(&self.side_bets);
    }

    /// Gives the bank to whoever held it at this game. If that was the house, the table's banker stays.
    pub fn give_bank(&self, table: &mut CardTable) -> Result<()> {
        let Some(banker) = &self.bank else { return Ok(()) };
        table.change_bank(Some(banker))?;
        let who = banker.trim_start_matches('@');
        table.notice(format!("The bank is with {who}, as when you last played this game."));
        Ok(())
    }
}
