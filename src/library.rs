//! The Rust library's way in.

use crate::cards::{CardList, Seed};
use crate::hooks::Caching;
use crate::host::{Host, with_deep_stack};
use crate::jobs::{self, Deal, HandQuestion, RoundWanted, Selection, Simulation, Solution};
use crate::script::Override;
use crate::sim::Plan;
use crate::table::Move;
use crate::text::{Error, Result};

/// A game, with any settings that differ from its script's.
#[derive(Clone, Debug)]
pub struct Game(Selection);

/// One round, not yet dealt. See [`Game::deal`].
#[derive(Clone, Debug)]
#[must_use]
pub struct DealRequest {
    choice: Selection,
    cards: Option<String>,
    order: RoundWanted,
}

/// A simulation, not yet run. See [`Game::simulate`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SimulateRequest {
    choice: Selection,
    plan: Plan,
}

/// A question for the solver, not yet put. See [`Game::solve`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SolveRequest {
    choice: Selection,
    question: HandQuestion,
}

impl Game {
    /// Checks a built-in game, or the script at a path: a name with `/` or `.` in it. Each `run`
    /// reads the file again.
    ///
    /// ```
    /// let error = vingt_un::Game::load("blackjak").unwrap_err();
    /// assert!(error.to_string().contains("did you mean `blackjack`?"));
    /// ```
    pub fn load(name: &str) -> Result<Game> {
        let choice = Selection::of_game(name);
        with_deep_stack(|| choice.matchup(&Host::default()).map(drop))?;
        Ok(Game(choice))
    }

    /// Overrides a setting, as `--set` does. It may be a strategy's, so it is checked by `run`.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl ToString) -> Game {
        self.0.overrides.push(Override::new(name, &value.to_string()));
        self
    }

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
        DealRequest { choice: self.0.clone(), cards: None, order: RoundWanted::default() }
    }

    /// Plays many rounds, on all cores.
    ///
    /// ```
    /// let game = vingt_un::Game::load("blackjack")?;
    /// let run = game.simulate(100_000).strategy("basic").strategy("stand-at").seed(7).run()?;
    /// assert!(run.results[0].ev > run.results[1].ev);
    /// # Ok::<(), vingt_un::Error>(())
    /// ```
    pub fn simulate(&self, rounds: u64) -> SimulateRequest {
        SimulateRequest { choice: self.0.clone(), plan: Plan::new(rounds, Seed::random()) }
    }

    /// Works out exact values: of the best play, unless a strategy is named.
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
        SolveRequest { choice: self.0.clone(), question: HandQuestion::default() }
    }
}

impl DealRequest {
    /// Plays with this strategy instead of the game's own.
    pub fn strategy(mut self, name: &str) -> Self {
        self.choice.strategies = vec![name.to_owned()];
        self
    }

    /// Deals these cards in this order, instead of shuffling.
    pub fn cards(mut self, cards: &str) -> Self {
        self.cards = Some(cards.to_owned());
        self
    }

    /// Makes these moves instead of a strategy's. An offer is declined unless it is next.
    pub fn moves(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.order.moves = Some(moves.into_iter().map(crate::table::Reply::Move).collect());
        self
    }

    /// Fixes the shuffle.
    pub fn seed(mut self, seed: u64) -> Self {
        self.order.seed = Some(Seed(seed));
        self
    }

    /// Deals the round.
    pub fn run(self) -> Result<Deal> {
        with_deep_stack(|| {
            let host = Host::default();
            let matchup = self.choice.matchup(&host)?;
            let list = self.cards.map(|cards| CardList::parse("cards", &cards)).transpose()?;
            Ok(jobs::deal(&matchup, &RoundWanted { cards: matchup.deck(list)?, ..self.order }, &host)?.0)
        })
    }
}

impl SimulateRequest {
    /// Adds a strategy. Several play the same shuffles; with none, the game's own plays.
    pub fn strategy(mut self, name: &str) -> Self {
        self.choice.strategies.push(name.to_owned());
        self
    }

    /// Fixes the shuffles.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = Seed(seed);
        self
    }

    /// Uses at most this many threads. The results do not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = Some(threads);
        self
    }

    /// Plays the rounds.
    pub fn run(self) -> Result<Simulation> {
        if self.plan.rounds == 0 {
            return Err(Error::usage("a simulation needs at least one round"));
        }
        let host = Host::default();
        with_deep_stack(|| {
            Ok(jobs::simulate(&self.choice.matchups(&host)?, &self.plan, Caching::On, None, &host)?.0)
        })
    }
}

impl SolveRequest {
    /// Adds a strategy to be valued.
    pub fn strategy(mut self, name: &str) -> Self {
        self.choice.strategies.push(name.to_owned());
        self
    }

    /// Values each move of one hand, against the dealer's face-up cards.
    pub fn hand(mut self, hand: &str, dealer: &str) -> Self {
        (self.question.hand, self.question.dealer) = (Some(hand.to_owned()), Some(dealer.to_owned()));
        self
    }

    /// Takes these further cards out of the shoe first.
    pub fn seen(mut self, cards: &str) -> Self {
        self.question.seen = Some(cards.to_owned());
        self
    }

    /// Solves it, or says why it cannot be solved exactly.
    pub fn run(self) -> Result<Solution> {
        let host = Host::default();
        with_deep_stack(|| Ok(jobs::solve(&self.choice.or_best().matchups(&host)?, &self.question, &host)?.0))
    }
}
