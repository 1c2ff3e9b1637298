//! The web page's way in: a request in JSON, and an answer in JSON with every word and figure that the
//! page shows. `web/src/protocol.ts` has the same types.

mod catalog;
mod dropped;
mod listener;
mod rules;
mod table;
#[cfg(test)]
mod tests;
mod trial;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use listener::{Ear, Fault};

use crate::host::{Given, Host};
use crate::jobs::Selection;
use crate::sitting::Sitting;
use crate::text::{Error, Result, Source};

/// One Worker's engine. It is public for the sake of `web/engine` alone.
pub struct Page {
    ear: Arc<Ear>,
    sitting: Option<Sitting>,
}

/// A script, a chart or a deck file. Without a text, it is the built-in script of that name.
#[derive(Deserialize, Serialize)]
struct Text {
    name: String,
    text: Option<String>,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Catalog,
    /// Begins a sitting. The same seed and the same requests bring back the same table.
    Sit {
        game: Text,
        deck: Option<Text>,
        seed: u64,
    },
    Obey {
        line: String,
    },
    /// Has the sitting go on under other rules.
    Change {
        game: Text,
    },
    CheckRules {
        game: Text,
    },
    Set {
        game: Text,
        name: String,
        value: String,
    },
    Solve {
        game: Text,
        start: Option<rules::Start>,
    },
    CheckStrategy {
        game: Text,
        strategy: Text,
    },
    Compare {
        game: Text,
        strategies: Vec<Text>,
        rounds: u64,
    },
    Read {
        game: Text,
        name: String,
        bytes: Vec<u8>,
    },
}

impl Text {
    fn source(&self) -> Option<Source> {
        self.text.as_ref().map(|text| Source::new(&self.name, text))
    }
}

impl Page {
    /// `progress` is told what share of a long piece of work is done.
    pub fn new(progress: fn(f64)) -> Page {
        Page { ear: Arc::new(Ear::new(progress)), sitting: None }
    }

    /// The answer has a `result` or a `fault`, and also any `warnings` and what was `printed`.
    pub fn answer(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(|fault| {
            Error::usage(format!("the page asked for something unknown: {fault}")).note("load the page again")
        });
        let outcome = request.and_then(|request| self.fulfil(request));
        let (heard, fault) = (self.ear.take(), outcome.as_ref().err().map(Fault::of));
        json!({ "result": outcome.ok(), "fault": fault, "warnings": heard.warnings, "printed": heard.printed })
            .to_string()
    }

    fn fulfil(&mut self, request: Request) -> Result<Value> {
        let ear = self.ear.clone();
        let lineup = |game: &Text, strategies: &[Text]| {
            let mut host = Host::new(ear.clone());
            host.given = Arc::new(Given {
                game: game.source(),
                strategies: strategies.iter().filter_map(Text::source).collect(),
            });
            let strategies = strategies.iter().map(|strategy| strategy.name.clone()).collect();
            Lineup { selection: Selection { strategies, ..Selection::of_game(&game.name) }, host }
        };
        match request {
            Request::Catalog => Ok(catalog::catalog()),
            Request::Sit { game, deck, seed } => {
                let sitting = self.sitting.insert(table::sit(lineup(&game, &[]), deck, seed)?);
                Ok(table::view(sitting, Ok(Vec::new())))
            }
            Request::Obey { line } => Ok(table::obey(self.sitting()?, &line)),
            Request::Change { game } => table::change(self.sitting()?, lineup(&game, &[])),
            Request::CheckRules { game } => rules::check(&lineup(&game, &[])),
            Request::Set { game, name, value } => rules::set(lineup(&game, &[]), &name, &value),
            Request::Solve { game, start } => rules::solve(lineup(&game, &[]), start.as_ref()),
            Request::CheckStrategy { game, strategy } => trial::check(&lineup(&game, &[strategy])),
            Request::Compare { game, strategies, rounds } => {
                trial::compare(&lineup(&game, &strategies), rounds)
            }
            Request::Read { game, name, bytes } => dropped::read(&lineup(&game, &[]), name, bytes),
        }
    }

    fn sitting(&mut self) -> Result<&mut Sitting> {
        self.sitting.as_mut().ok_or_else(|| Error::usage("no game is on the table").note("choose a game"))
    }
}

/// Who plays what, and a host that knows the texts behind the names.
struct Lineup {
    selection: Selection,
    host: Host,
}

impl Lineup {
    fn matchup(&self) -> Result<crate::jobs::Matchup> {
        self.selection.matchup(&self.host)
    }
}
