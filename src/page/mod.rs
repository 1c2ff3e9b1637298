//! The web page's way in: a [`Message`] in JSON, and an answer in JSON with every word and figure that the page
//! shows. A test writes `web/src/generated.ts` from the types in this module.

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

use listener::{Collector, Delivery, Fault};

use crate::commands::Prompt;
use crate::host::Host;
use crate::request::Request;
use crate::text::{Error, Result, Source};

/// One Worker's engine. It is public for the sake of `web/engine` alone.
pub struct Page {
    collector: Arc<Collector>,
    prompt: Option<Prompt>,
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
        Page { collector: Arc::new(Collector::new(progress)), prompt: None }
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
            Message::Sit { game, deck, seed } => {
                let prompt = self.prompt.insert(table::sit(game.request(), deck, seed, host)?);
                json!(table::screen(prompt, Ok(Vec::new())))
            }
            Message::Obey { line } => json!(table::obey(self.prompt()?, &line)),
            Message::Change { game } => json!(table::change(self.prompt()?, game.request())?),
            Message::CheckRules { game } => json!(rules::check(&game.request(), host)?),
            Message::Set { game, name, value } => json!(rules::set(game.request(), &name, &value, host)?),
            Message::Solve { game, start } => json!(rules::solve(game.request(), start.as_ref(), host)?),
            Message::CheckStrategy { game, strategy } => {
                trial::check(&game.played_by(&[strategy]), host).map(|()| json!({}))?
            }
            Message::Compare { game, strategies, rounds } => {
                json!(trial::compare(&game.played_by(&strategies), rounds, host)?)
            }
            Message::Read { game, name, bytes } => json!(dropped::read(&game.request(), name, bytes, host)?),
        })
    }

    fn prompt(&mut self) -> Result<&mut Prompt> {
        self.prompt.as_mut().ok_or_else(|| Error::usage("no game is on the table").note("choose a game"))
    }
}
