//! Exact values.

use super::{Game, Loaded};
use crate::host::Host;
use crate::jobs::{self, HandQuestion, Solution};
use crate::text::Result;

/// A question for the solver, not yet put. See [`Game::solve`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SolveRequest {
    game: Game,
    question: HandQuestion,
}

impl Game {
    /// Works out exact values: of the best play, unless a strategy is named. A whole round of a game with no dealer
    /// and no bets is valued under the game's own strategy.
    ///
    /// ```
    /// use vingt_un::{Game, Move};
    ///
    /// let solution = Game::load("blackjack")?.solve().hand("10S 6H", "KD").run()?;
    /// let moves = solution.results[0].moves.as_ref().unwrap();
    /// assert!(moves[&Move::Hit] > moves[&Move::Stand]);
    /// # Ok::<(), vingt_un::Error>(())
    /// ```
    pub fn solve(&self) -> SolveRequest {
        SolveRequest { game: self.clone(), question: HandQuestion::default() }
    }
}

impl SolveRequest {
    /// Adds a strategy to be valued.
    pub fn strategy(mut self, name: &str) -> Self {
        self.game.request.add_strategy(name, None);
        self
    }

    /// The same for the text of a script or, if `name` ends in `.csv`, of a chart.
    pub fn strategy_from_source(mut self, name: &str, text: &str) -> Self {
        self.game.request.add_strategy(name, Some(text));
        self
    }

    /// Values each move of one hand, against the dealer's face-up cards.
    pub fn hand(mut self, hand: &str, dealer: &str) -> Self {
        self.question.hand = Some(hand.to_owned());
        self.question.dealer = Some(dealer.to_owned());
        self
    }

    /// Takes these further cards out of the shoe first.
    pub fn seen(mut self, cards: &str) -> Self {
        self.question.seen = Some(cards.to_owned());
        self
    }

    /// Also gives the [effects of removal](crate::Valuation::removal).
    pub fn removal(mut self) -> Self {
        self.question.removal = true;
        self
    }

    /// Solves it, or says why it cannot be solved exactly.
    pub fn run(mut self) -> Result<Solution> {
        self.game.request = self.question.completed(self.game.request);
        self.game.run(move |loaded| solve(loaded, &self.question))
    }
}

/// A solver is kept from one hand to the next. What it has learnt must not show in an answer, so it is
/// dropped once it finds that suits matter, and only a fresh one may refuse.
fn solve(loaded: &mut Loaded, question: &HandQuestion) -> Result<Solution> {
    let ([matchup], Some(_)) = (&loaded.matchups[..], &question.hand) else {
        return Ok(jobs::solve(&loaded.matchups, question, &Host::default())?.0);
    };
    let mut solver = loaded.solver.take();
    let is_fresh = solver.is_none();
    match jobs::solve_with(&mut solver, matchup, question, &Host::default()) {
        Ok(solution) => {
            loaded.solver = solver.filter(|_| !solution.results[0].ignores_suits);
            Ok(solution)
        }
        Err(error) if is_fresh => Err(error),
        Err(_) => solve(loaded, question),
    }
}
