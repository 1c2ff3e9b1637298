//! One round.

use super::Game;
use crate::cards::{CardList, Seed};
use crate::jobs::{self, Deal, RoundWanted};
use crate::table::Move;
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
        self.game.lineup.set_strategy(name, None);
        self
    }

    /// The same for the text of a script or, if `name` ends in `.csv`, of a chart.
    pub fn strategy_from_source(mut self, name: &str, text: &str) -> Self {
        self.game.lineup.set_strategy(name, Some(text));
        self
    }

    /// Deals these cards in this order, instead of shuffling.
    pub fn cards(mut self, cards: &str) -> Self {
        self.cards = Some(cards.to_owned());
        self
    }

    /// Makes these moves instead of a strategy's. An offer is declined unless it is next.
    pub fn moves(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.moves = Some(moves.into_iter().map(|made| made.to_string()).collect());
        self
    }

    /// The same by their words, as [`Deal::moves`] lists them. These may also be `decline`, `switch`,
    /// `keep`, a stake, or one of the game's own actions.
    pub fn moves_named(mut self, words: impl IntoIterator<Item: ToString>) -> Self {
        self.moves = Some(words.into_iter().map(|word| word.to_string()).collect());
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
            let (matchup, host) = (&loaded.matchups[0], &loaded.host);
            let list = self.cards.map(|cards| CardList::parse("cards", &cards)).transpose()?;
            let wanted = RoundWanted {
                cards: matchup.deck(list)?,
                moves: self.moves.map(|words| matchup.replies(&words)).transpose()?,
                ..self.wanted
            };
            let kept = &mut loaded.entrants[usize::from(wanted.moves.is_some())];
            let mut entrant = kept.take().map_or_else(|| wanted.entrant(matchup, host), Ok)?;
            // One that stops in mid-round is not kept.
            let deal = jobs::deal_with(&mut entrant, matchup, &wanted, host)?;
            *kept = Some(entrant);
            Ok(deal)
        })
    }
}
