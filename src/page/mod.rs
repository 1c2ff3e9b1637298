//! The web page's way in: a [`Message`] in JSON, and an answer in JSON with every word and figure that the page
//! shows. A test writes `web/src/generated.ts` from the types in this module.

mod catalog;
mod controls;
mod dropped;
mod kept;
mod listener;
mod release_2;
mod rules;
mod screen;
mod table;
#[cfg(test)]
mod tests;
mod trial;
mod typing;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use listener::{Collector, Delivery, Fault};

use crate::cards::Seed;
use crate::host::Host;
use crate::request::Request;
use crate::script::{Assistant, Role};
use crate::text::{Error, Result, Source};
use table::Table;

/// One Worker's engine. It is public for the sake of `web/engine` alone.
pub struct Page {
    collector: Arc<Collector>,
    table: Option<Table>,
    tell_results_so_far: fn(&str),
}

/// A script, a chart or a deck file. Without a text, it is the built-in script of that name.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Text {
    name: String,
    #[cfg_attr(test, ts(optional))]
    text: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Message {
    Catalog,
    /// Begins a sitting. The same seed and the same messages bring back the same table.
    Sit {
        game: Text,
        #[cfg_attr(test, ts(optional))]
        deck: Option<Text>,
        seed: u64,
        kept: kept::Kept,
    },
    Obey {
        line: String,
    },
    /// Obeys a command that one of the page's controls has given, and that needs no answer in words.
    Adjust {
        line: String,
    },
    /// What a control on the felt has sent.
    Press {
        #[cfg_attr(test, ts(type = "object"))]
        press: controls::Gesture,
    },
    Why,
    /// Asks which drills fit the game on the table.
    Drills,
    /// Has the sitting go on under other rules.
    Change {
        game: Text,
    },
    CheckRules {
        game: Text,
        /// The built-in game that the script began as a copy of.
        #[cfg_attr(test, ts(optional))]
        from: Option<String>,
    },
    Set {
        game: Text,
        name: String,
        value: String,
    },
    Solve {
        game: Text,
        #[cfg_attr(test, ts(optional))]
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
        width: u32,
    },
    /// Asks what the word at a place in a script means, or how the word could go on.
    Help {
        is_game: bool,
        text: String,
        at: usize,
        completes: bool,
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

    /// The request to play this game with these strategies.
    fn played_by(&self, strategies: &[Text]) -> Request {
        let mut request = Request { game_text: self.source(), ..Request::of_game(&self.name) };
        strategies.iter().for_each(|each| request.add_strategy(&each.name, each.text.as_deref()));
        request
    }

    fn request(&self) -> Request {
        self.played_by(&[])
    }
}

impl Page {
    /// `progress` is told what share of a long piece of work is done.
    pub fn new(progress: fn(f64)) -> Page {
        Page { collector: Arc::new(Collector::new(progress)), table: None, tell_results_so_far: |_| () }
    }

    /// During a comparison, `tell` is given the results so far, in JSON.
    pub fn telling_results_so_far(self, tell: fn(&str)) -> Page {
        Page { tell_results_so_far: tell, ..self }
    }

    /// The answer has a `result` or a `fault`, and also any `warnings` and what was `printed`.
    pub fn answer(&mut self, message: &str) -> String {
        let message = serde_json::from_str(message).map_err(|fault| {
            Error::usage(format!("the page asked for something unknown: {fault}")).note("load the page again")
        });
        let outcome = message.and_then(|message| self.fulfil(message));
        let mut answer: Delivery<Value> = self.collector.take();
        (answer.fault, answer.result) = (outcome.as_ref().err().map(Fault::of), outcome.ok());
        json!(answer).to_string()
    }

    fn fulfil(&mut self, message: Message) -> Result<Value> {
        let host = &Host::new(self.collector.clone());
        Ok(match message {
            Message::Catalog => json!(catalog::catalog()),
            Message::Sit { game, deck, seed, kept } => {
                let table = Table::sit(game.request(), deck, Seed(seed), &kept, host)?;
                json!(self.table.insert(table).screen(screen::Aftermath::default()))
            }
            Message::Obey { line } => json!(self.table()?.obey(&line)),
            Message::Adjust { line } => json!(self.table()?.adjust(&line)),
            Message::Press { press } => json!(self.table()?.press(press)),
            Message::Drills => json!(self.table()?.drills()),
            Message::Why => json!(self.table()?.why()?),
            Message::Change { game } => json!(self.table()?.change(game.request(), host)?),
            Message::CheckRules { game, from } => {
                self.collector.fail_with(rules::check(&game, host)?)?;
                json!(rules::checked(&game.request(), from, host)?)
            }
            Message::Set { game, name, value } => json!(rules::set(game.request(), &name, &value, host)?),
            Message::Solve { game, start } => json!(rules::appraise(game.request(), start.as_ref(), host)?),
            Message::CheckStrategy { game, strategy } => {
                self.collector.fail_with(trial::check(&game, strategy, host)?).map(|()| json!({}))?
            }
            Message::Compare { game, strategies, rounds, width } => {
                json!(trial::compare(
                    &game.played_by(&strategies),
                    rounds,
                    width,
                    self.tell_results_so_far,
                    host
                )?)
            }
            Message::Help { is_game, text, at, completes } => {
                let (source, role) =
                    (Source::new("script.rhai", &text), if is_game { Role::Game } else { Role::Strategy });
                json!(typing::help(&Assistant::new(&source, None, Some(role)), &source, at, completes))
            }
            Message::Read { game, name, bytes } => json!(dropped::read(&game.request(), name, bytes, host)?),
        })
    }

    fn table(&mut self) -> Result<&mut Table> {
        self.table.as_mut().ok_or_else(|| Error::usage("no game is on the table").note("choose a game"))
    }
}
