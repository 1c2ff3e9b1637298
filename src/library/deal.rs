//! One round.

use super::Game;
use crate::cards::Seed;
use crate::host::Host;
use crate::jobs::Deal;
use crate::text::Result;

/// One round, not yet dealt. See [`Game::deal`].
#[derive(Clone, Debug)]
#[must_use]
pub struct DealRequest {
    game: Game,
    cards: Option<String>,
    moves: Option<Vec<String>>,
    seed: Option<Seed>,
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
        DealRequest { game: self.clone(), cards: None, moves: None, seed: None }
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
        self.seed = Some(Seed(seed));
        self
    }

    /// Deals the round.
    pub fn run(self) -> Result<Deal> {
        self.game.run(move |loaded| {
            loaded.deal(self.cards.as_deref(), self.moves.as_deref(), self.seed, &Host::default())
        })
    }
}
