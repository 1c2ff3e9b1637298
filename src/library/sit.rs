//! A table over many rounds, played a line at a time.

use std::fmt;

use super::{Game, bankroll};
use crate::card_table::{CardSupply, CardTable};
use crate::cards::{CardList, Seed};
use crate::commands::{Manner, Prompt, Report, Response};
use crate::host::{Host, Room, Worker};
use crate::text::Result;

/// A sitting, not yet begun. See [`Game::sit`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SitRequest {
    game: Game,
    cards: Option<String>,
    seed: Option<Seed>,
    bankroll: f64,
}

/// A place at a table, which keeps its shoe and its bankroll from round to round. See [`Game::sit`].
pub struct ThreadedSitting(Worker<Option<Prompt>>);

impl Game {
    /// Sits down to play, with the commands and the reports of `vingtun play --json`.
    ///
    /// ```
    /// let game = vingt_un::Game::load("blackjack")?;
    /// let (mut sitting, first) = game.sit().cards("6S 10H 5C 7D KS").bankroll(50).run()?;
    /// assert_eq!(first.bankroll, 50.0);
    /// assert!(sitting.obey("deal").asks.unwrap().moves.contains(&"double".to_owned()));
    /// assert_eq!(sitting.obey("double").bankroll, 52.0);
    /// # Ok::<(), vingt_un::Error>(())
    /// ```
    pub fn sit(&self) -> SitRequest {
        SitRequest { game: self.clone(), cards: None, seed: None, bankroll: 1000.0 }
    }
}

impl SitRequest {
    /// Has this strategy play for `auto`, instead of the game's own.
    pub fn strategy(mut self, name: &str) -> Self {
        self.game.request = self.game.request.played_by(name, None);
        self
    }

    /// The same for the text of a script or, if `name` ends in `.csv`, of a chart.
    pub fn strategy_from_source(mut self, name: &str, text: &str) -> Self {
        self.game.request = self.game.request.played_by(name, Some(text));
        self
    }

    /// Deals these cards in this order, instead of shuffling.
    pub fn cards(mut self, cards: &str) -> Self {
        self.cards = Some(cards.to_owned());
        self
    }

    /// Fixes the shuffles.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(Seed(seed));
        self
    }

    /// Starts with these units, instead of 1,000.
    pub fn bankroll(mut self, units: impl Into<f64>) -> Self {
        self.bankroll = units.into();
        self
    }

    /// Begins the sitting, and reports on the table before any card is dealt.
    pub fn run(self) -> Result<(ThreadedSitting, Report)> {
        let deck = self.cards.map(|cards| CardList::parse("cards", &cards)).transpose()?;
        let seed = self.seed.unwrap_or_else(Seed::random);
        let bankroll = bankroll(self.bankroll)?;
        let request = self.game.request;
        let mut worker = Worker::<Option<Prompt>>::start(Room::Large)?;
        let first = worker.run(move |place| {
            let table = CardTable::open(request, CardSupply::new(deck, seed), bankroll, &Host::default())?;
            Prompt::at(table, Manner::default()).map(|open| place.insert(open).report(Ok(Response::Nothing)))
        })?;
        Ok((ThreadedSitting(worker), first))
    }
}

impl ThreadedSitting {
    /// Obeys a move such as `hit`, a command such as `deal`, `bet 5` or `hint`, or a line of Rhai.
    /// `help` lists the commands. A line that is refused gives a report with an
    /// [`error`](Report::error), and the sitting goes on.
    ///
    /// A line has all the powers of a person at the table: `game` and `strategy` read files, and `sim`
    /// runs for as long as it is asked to. Check a stranger's line before passing it on.
    pub fn obey(&mut self, line: &str) -> Report {
        let line = line.to_owned();
        self.0.run(move |place| place.as_mut().expect("only an open sitting is handed out").report_on(&line))
    }
}

impl fmt::Debug for ThreadedSitting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sitting").finish_non_exhaustive()
    }
}
