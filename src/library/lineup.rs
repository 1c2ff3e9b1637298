//! Who plays what, as a program has asked for it.

use crate::host::{Given, Host};
use crate::jobs::Selection;
use crate::script::Override;
use crate::text::{Error, Result, Source};

/// Equal lineups load alike, as long as no file changes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineup {
    game: String,
    pub strategies: Vec<String>,
    pub overrides: Vec<Override>,
    pub seats: Vec<String>,
    pub side_bets: Vec<String>,
    pub bank: Option<String>,
    pub given: Given,
}

impl Lineup {
    pub fn of_game(name: &str) -> Lineup {
        Lineup { game: name.to_owned(), ..Lineup::default() }
    }

    pub fn add_strategy(&mut self, name: &str, text: Option<&str>) {
        self.strategies.push(name.to_owned());
        self.given.strategies.extend(text.map(|text| Source::new(name, text)));
    }

    pub fn set_strategy(&mut self, name: &str, text: Option<&str>) {
        self.strategies.clear();
        self.given.strategies.clear();
        self.add_strategy(name, text);
    }

    /// The names, and a host that knows the texts behind them.
    pub fn selection(&self) -> Result<(Selection, Host)> {
        let is_shared = |name: &&str| self.strategies.iter().filter(|each| each == name).count() > 1;
        if let Some(name) = self.given.strategies.iter().map(Source::name).find(is_shared) {
            return Err(Error::usage(format!("two strategies are named `{name}`"))
                .note("give each text a name of its own"));
        }
        let selection = Selection {
            strategies: self.strategies.clone(),
            overrides: self.overrides.clone(),
            seats: self.seats.clone(),
            bank: self.bank.clone(),
            side_bets: self.side_bets.clone(),
            ..Selection::of_game(&self.game)
        };
        Ok((selection, Host::giving(self.given.clone())))
    }
}
