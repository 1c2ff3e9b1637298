//! One round.

use super::Game;
use crate::cards::{CardList, Seed};
use crate::hooks::Caching;
use crate::host::Host;
use crate::jobs::{self, Deal, RoundWanted};
use crate::text::Result;

/// One round, not yet dealt. See [`Game::deal`].
#[derive(Clone, Debug)]
#[must_use]
pub struct DealRequest {
    game: Game,
    cards: Option<String>,
    moves: Option<Vec<String>>,
    wanted: RoundWanted,
}

impl Game {
    /// Plays one round.
    ///
    /// ```
    /// use vingt_un::{Game, Move, Outcome};
    ///
    /// let game = Game::load("blackjack")?;
    /// let round = game.deal().cards("6S 10H 5C 7D KS").moves([Move::Double]).run()?;
    /// assert_eq!((round.hands[0].outcome, round.net), (Outcome::Win, 2.0));
    /// # Ok::<(), vingt_un::Error>(())
    /// ```
    pub fn deal(&self) -> DealRequest {
        DealRequest { game: self.clone(), cards: None, moves: None, wanted: RoundWanted::default() }
    }
}

impl DealRequest {
    /// Plays with this strategy instead of the game's own.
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

    /// Makes these moves instead of a strategy's. Each is a [`Move`](crate::Move), or a word as [`Deal::moves`] lists
    /// them: a move, `decline`, `switch`, `keep`, a stake, or one of the game's own actions. An offer is declined unless
    /// it is next.
    pub fn moves(mut self, moves: impl IntoIterator<Item: ToString>) -> Self {
        self.moves = Some(moves.into_iter().map(|made| made.to_string()).collect());
        self
    }

    /// Fixes the shuffle.
    pub fn seed(mut self, seed: u64) -> Self {
        self.wanted.seed = Some(Seed(seed));
        self
    }

    /// Deals the round.
    pub fn run(self) -> Result<Deal> {
        self.game.run(move |loaded| {
            let (matchup, host) = (&loaded.matchups[0], &Host::default());
            let list = self.cards.map(|cards| CardList::parse("cards", &cards)).transpose()?;
            let wanted = RoundWanted {
                cards: matchup.deck(list)?,
                moves: self.moves.map(|words| matchup.replies(&words)).transpose()?,
                ..self.wanted
            };
            let kept = &mut loaded.sittings[usize::from(wanted.moves.is_some())];
            let mut sitting = kept.take().map_or_else(|| matchup.sitting(Caching::On, host), Ok)?;
            // One that stops in mid-round is not kept.
            let deal = jobs::deal_with(&mut sitting, matchup, &wanted, host)?;
            *kept = Some(sitting);
            Ok(deal)
        })
    }
}
