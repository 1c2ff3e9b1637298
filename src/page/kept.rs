//! Opens the table that a browser has kept, at the game that the visitor has chosen.
//!
//! The page saves a game under its name in the list of games. That name stays when the rules are edited, whereas the
//! name of the script changes, so an edit is no change of game.

use serde::Deserialize;

use super::release_2;
use crate::card_table::{CardSupply, CardTable, SavedTable};
use crate::host::Host;
use crate::request::Request;
use crate::table::Money;
use crate::text::Result;

/// What a newcomer starts with.
const BANKROLL: u64 = 1000;

/// What the browser holds, and which game the table is to be opened at.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Kept {
    /// The game's name in the list of games.
    name: String,
    /// The name of the game that has just been copied or renamed to make this one.
    formerly: Option<String>,
    /// The table as it was last saved.
    saved: Option<String>,
    /// What release 2.0 kept for all games. It is read only if no table has been saved since.
    party: Option<String>,
    /// What release 2.0 kept for this game.
    extras: Option<String>,
}

/// Writes the table for the browser, with what the page knows and the table itself does not.
pub struct Saver {
    name: String,
    /// The seats and the bank that this game does not take. They are kept for the next game.
    unseated: Option<(Vec<String>, Option<String>)>,
    /// Why the kept table could not be opened, if a new table has taken its place.
    pub unreadable: Option<String>,
}

impl Kept {
    /// It is an error only if the game cannot be played with these cards at any table.
    pub fn open(&self, game: &Request, cards: &CardSupply, host: &Host) -> Result<(CardTable, Saver)> {
        self.reopen(game, cards, host).or_else(|fault| {
            let table = CardTable::open(game.clone(), cards.clone(), Money::whole(BANKROLL), host)?;
            let unreadable = Some(fault.message().to_owned());
            Ok((table, Saver { name: self.name.clone(), unseated: None, unreadable }))
        })
    }

    fn reopen(&self, game: &Request, cards: &CardSupply, host: &Host) -> Result<(CardTable, Saver)> {
        let mut saved = self.read()?;
        let extras = self.extras.as_deref().map(release_2::Extras::from_json);
        if let Some(Ok(extras)) = &extras {
            extras.add_side_bets(&mut saved, &self.name);
        }
        self.name_game_after_script(&mut saved, &game.games[0]);

        let mut saver = Saver { name: self.name.clone(), unseated: None, unreadable: None };
        let mut table = match CardTable::reopen(saved.clone(), game.clone(), cards.clone(), host) {
            Ok(table) => table,
            Err(fault) => {
                saver.unseated = Some((std::mem::take(&mut saved.seats), saved.bank.take()));
                let mut table = CardTable::reopen(saved, game.clone(), cards.clone(), host)?;
                table.notice(format!(
                    "This game does not take your seats, since {}. It has its own seats, and everyone keeps their \
                     money.",
                    fault.message()
                ));
                table
            }
        };
        if let Some(Err(fault)) = extras.map(|extras| extras?.give_bank(&mut table)) {
            table.notice(format!(
                "The bank that was kept for this game is left out, since {}.",
                fault.message()
            ));
        }
        Ok((table, saver))
    }

    fn read(&self) -> Result<SavedTable> {
        let new = SavedTable::new(&self.name, Money::whole(BANKROLL));
        match (&self.saved, &self.party) {
            (Some(saved), _) => SavedTable::from_json(saved),
            (None, Some(party)) => release_2::with_party(new, party),
            (None, None) => Ok(new),
        }
    }

    /// Has the saved table call this game by the name of its script, as the engine does.
    fn name_game_after_script(&self, saved: &mut SavedTable, script: &str) {
        if saved.game == self.name {
            saved.game = script.to_owned();
        } else if self.formerly.as_ref() == Some(&saved.game) {
            // The table goes on at the copy, and the original keeps what was chosen at it.
            let original = std::mem::replace(&mut saved.game, script.to_owned());
            saved.other_games.insert(original, saved.choices.clone().with_stakes_of(&saved.accounts));
            saved.other_games.remove(&self.name);
        } else if let Some(choices) = saved.other_games.remove(&self.name) {
            saved.other_games.insert(script.to_owned(), choices);
        }
    }
}

impl Saver {
    /// The table as the browser is to keep it.
    pub fn text_of(&self, table: &CardTable) -> String {
        let mut saved = table.saved();
        saved.game.clone_from(&self.name);
        let has_chosen_seats = !saved.seats.is_empty() || saved.bank.is_some();
        if !has_chosen_seats && let Some(unseated) = &self.unseated {
            (saved.seats, saved.bank) = unseated.clone();
        }
        saved.to_json()
    }
}
