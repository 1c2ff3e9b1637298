//! Many rounds.

use super::{Game, bankroll};
use crate::cards::Seed;
use crate::host::Host;
use crate::jobs::{self, Simulation};
use crate::sim::Plan;
use crate::text::{Error, Result};

/// A simulation, not yet run. See [`Game::simulate`].
#[derive(Clone, Debug)]
#[must_use]
pub struct SimulateRequest {
    game: Game,
    plan: Plan,
    bankroll: Option<f64>,
}

impl Game {
    /// Plays many rounds, on all cores.
    ///
    /// ```
    /// let game = vingt_un::Game::load("blackjack")?;
    /// let run = game.simulate(100_000).strategy("basic").strategy("stand-at").seed(7).run()?;
    /// assert!(run.results[0].ev > run.results[1].ev);
    /// # Ok::<(), vingt_un::Error>(())
    /// ```
    pub fn simulate(&self, rounds: u64) -> SimulateRequest {
        SimulateRequest { game: self.clone(), plan: Plan::new(rounds, Seed::random()), bankroll: None }
    }
}

impl SimulateRequest {
    /// Adds a strategy. Several play the same shuffles; with none, the game's own plays.
    pub fn strategy(mut self, name: &str) -> Self {
        self.game.request.add_strategy(name, None);
        self
    }

    /// The same for the text of a script or, if `name` ends in `.csv`, of a chart.
    pub fn strategy_from_source(mut self, name: &str, text: &str) -> Self {
        self.game.request.add_strategy(name, Some(text));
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

    /// Starts each trip with these units, and ends it if they are gone. The results then have
    /// [`trips`](crate::Estimate::trips).
    pub fn bankroll(mut self, units: impl Into<f64>) -> Self {
        self.bankroll = Some(units.into());
        self
    }

    /// Starts a fresh shoe, bankroll and memory after this many rounds, instead of 100,000.
    pub fn trip(mut self, rounds: u64) -> Self {
        self.plan.trip = rounds;
        self
    }

    /// Also gives each result with the luck of the cards [taken out](crate::Estimate::adjusted).
    pub fn adjusted(mut self) -> Self {
        self.plan.adjusted = true;
        self
    }

    /// Does that, and stops once the 95% interval of each mean net reaches no further than these units.
    /// The rounds that were asked for are then the most that are played.
    pub fn within(mut self, units: f64) -> Self {
        self.plan.within = Some(units);
        self.adjusted()
    }

    /// Makes every bet 1, whatever the strategies would bet.
    pub fn flat(mut self) -> Self {
        self.plan.flat = true;
        self
    }

    /// Plays the rounds.
    pub fn run(self) -> Result<Simulation> {
        if self.plan.rounds == 0 {
            return Err(Error::usage("a simulation needs at least one round"));
        }
        if self.plan.trip == 0 {
            return Err(Error::usage("a trip needs at least one round"));
        }
        if self.plan.within.is_some_and(|units| units.is_nan() || units <= 0.0) {
            return Err(Error::usage("an interval must be wider than 0").note("for ± 0.005%, give 0.00005"));
        }
        let plan = Plan { bankroll: self.bankroll.map(bankroll).transpose()?, ..self.plan };
        self.game.run(move |loaded| Ok(jobs::simulate(&loaded.matchups, &plan, None, &Host::default())?.0))
    }
}
