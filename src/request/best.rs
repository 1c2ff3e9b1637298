//! The strategy `best`, which is solved when it is first needed.

use std::sync::Arc;

use super::shared::Shared;
use crate::hooks::Player;
use crate::host::Host;
use crate::solve::{Best, BestInCompany, Policy, Solver};
use crate::text::{Error, ErrorKind, Result};

/// Makes a solver for the table. Its flag says whether to leave out the strategy that holds the bank.
pub type MakeSolver<'a> = &'a dyn Fn(bool, &Host) -> Result<Solver>;

#[derive(Default)]
pub struct BestPlay(Shared<SolvedPlay>);

struct SolvedPlay {
    policy: Arc<Policy>,
    /// Whether the play depends on the other hands at the table, because the dealer draws by them.
    company_matters: bool,
    /// Why the play is the best against the house's way, although a strategy holds the bank.
    ignores_banker: Option<String>,
    banker_has_choice: bool,
}

impl BestPlay {
    /// Why the solver has failed, if it has. A fault in a script counts, since real play shows such a fault better.
    pub fn refusal(&self) -> Option<&Error> {
        self.0.known()?.as_ref().err()
    }

    /// Says where the play is not quite the best. `sees_all_hands` is whether all the other hands are played and
    /// shown before this player's.
    pub fn note(&self, sees_all_hands: bool) -> Option<String> {
        let solved = self.0.known()?.as_ref().ok()?;
        if let Some(why) = &solved.ignores_banker {
            Some(format!("`best` plays as it would against the house's way, since {why}."))
        } else if solved.company_matters && !sees_all_hands {
            let note = "The dealer draws by all the hands, \
                and `best` can allow only for those that have stood face up.";
            Some(note.to_owned())
        } else {
            None
        }
    }

    /// Whether the game is known to leave a choice to the banker.
    pub fn banker_has_choice(&self) -> bool {
        matches!(self.0.known(), Some(Ok(solved)) if solved.banker_has_choice)
    }

    pub fn player(&self, make_solver: MakeSolver, host: &Host) -> Result<Box<dyn Player>> {
        let solved = self.0.get_or_solve(|| solve(make_solver, None, host))?;
        if solved.company_matters {
            let solver = make_solver(solved.ignores_banker.is_some(), &host.muted())?;
            return Ok(Box::new(BestInCompany::new(solver)?));
        }
        Ok(Box::new(Best(solved.policy.clone())))
    }
}

fn solve(make_solver: MakeSolver, ignores_banker: Option<String>, host: &Host) -> Result<SolvedPlay> {
    let mut solver = make_solver(ignores_banker.is_some(), host)?;
    match solver.solve(&[], None) {
        Err(error) if error.kind() == ErrorKind::Refused && solver.has_banker() => {
            solve(make_solver, Some(error.message().to_owned()), host)
        }
        Err(error) => Err(error),
        Ok(solved) => {
            let policy = Arc::new(solver.take_policy(solved.picks));
            Ok(SolvedPlay {
                policy,
                company_matters: solver.company_matters(&[], solved.best, None)?,
                banker_has_choice: solved.banker_has_choice,
                ignores_banker,
            })
        }
    }
}
