//! The strategy `best`, which is solved when it is first needed.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use super::Matchup;
use super::contender::{Contender, Found};
use crate::hooks::{Caching, Player};
use crate::host::Host;
use crate::solve::{Best, BestInCompany, Policy};
use crate::text::{Error, ErrorKind, Recipe, Result};

/// All the threads of a run share one.
#[derive(Default)]
pub struct BestPlay {
    /// The strategy that plays if the solver refuses the game, and the folder that its path starts from.
    fallback: Option<(String, Option<PathBuf>)>,
    /// Held by the thread that solves, so that the others wait for its answer.
    solving: Mutex<()>,
    outcome: OnceLock<Outcome>,
}

enum Outcome {
    Solved {
        policy: Arc<Policy>,
        /// Whether the play depends on the other hands at the table, because the dealer draws by them.
        company_matters: bool,
        /// Why the play is that against the house's way, although a strategy holds the bank.
        ignores_banker: Option<String>,
    },
    Refused {
        why: String,
        name: String,
        stand_in: Contender,
    },
}

/// Whether the solver has declined, as against being stopped or meeting a fault in a script.
fn is_refusal(error: &Error) -> bool {
    error.kind() != ErrorKind::Interrupted && !error.has_place()
}

impl BestPlay {
    pub fn or(name: &str, folder: Option<PathBuf>) -> BestPlay {
        BestPlay { fallback: Some((name.to_owned(), folder)), ..BestPlay::default() }
    }

    /// The strategy that plays instead, once the solver has refused the game.
    pub fn stand_in(&self) -> Option<(&str, &Contender)> {
        match self.outcome.get()? {
            Outcome::Refused { name, stand_in, .. } => Some((name, stand_in)),
            Outcome::Solved { .. } => None,
        }
    }

    /// Where the play is not quite the best. `sees_all_hands` is whether all the other hands are played and
    /// shown before this player's.
    pub fn note(&self, sees_all_hands: bool) -> Option<String> {
        match self.outcome.get()? {
            Outcome::Refused { why, name, .. } => Some(format!("`{name}` plays in place of `best`, since {why}.")),
            Outcome::Solved { ignores_banker: Some(why), .. } => {
                Some(format!("`best` plays as it would against the house's way, since {why}."))
            }
            Outcome::Solved { company_matters: true, .. } if !sees_all_hands => Some(
                "The dealer draws by all the hands, and `best` can allow only for those that have stood face up."
                    .to_owned(),
            ),
            Outcome::Solved { .. } => None,
        }
    }

    pub fn player(&self, matchup: &Matchup, caching: Caching, host: &Host) -> Result<Box<dyn Player>> {
        let outcome = {
            let _solving = self.solving.lock();
            match self.outcome.get() {
                Some(known) => known,
                None => self.solve(matchup, host).map(|outcome| self.outcome.get_or_init(|| outcome))?,
            }
        };
        Ok(match outcome {
            Outcome::Refused { stand_in, .. } => stand_in.player(matchup, caching, host)?,
            Outcome::Solved { policy, company_matters: false, .. } => Box::new(Best(policy.clone())),
            Outcome::Solved { ignores_banker, .. } => {
                let bank = matchup.bank.filter(|_| ignores_banker.is_none());
                Box::new(BestInCompany::new(Matchup { bank, ..matchup.clone() }.solver(&host.muted())?)?)
            }
        })
    }

    fn solve(&self, matchup: &Matchup, host: &Host) -> Result<Outcome> {
        let solve = |matchup: &Matchup, ignores_banker| {
            let mut solver = matchup.solver(host)?;
            let solved = solver.solve(&[], None)?;
            let policy = Arc::new(solver.take_policy(solved.picks));
            Ok(Outcome::Solved {
                policy,
                company_matters: solver.company_matters(&[], solved.best)?,
                ignores_banker,
            })
        };
        let solved = match solve(matchup, None) {
            Err(error) if is_refusal(&error) && matchup.bankers_strategy().is_some() => {
                solve(&Matchup { bank: None, ..matchup.clone() }, Some(error.message().to_owned()))
            }
            solved => solved,
        };
        match (solved, &self.fallback) {
            // After a fault in a script too, since a real deal shows the fault better than the solver's hands do.
            (Err(error), Some((name, folder))) if error.kind() != ErrorKind::Interrupted => {
                let game = &matchup.game;
                let stand_in = Found::named(name, folder.as_deref(), game, host)?.load(&[], game, host)?;
                Ok(Outcome::Refused { why: error.message().to_owned(), name: name.clone(), stand_in })
            }
            (solved, _) => solved.map_err(|error| {
                let another = Recipe::default().with("strategy", "STRATEGY");
                error.suggest("the strategy `best` needs the game solved, so name another", another)
            }),
        }
    }
}
