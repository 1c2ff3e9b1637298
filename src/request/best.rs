//! The strategy `best`, which is solved when it is first needed.

use std::sync::Arc;

use super::shared::Shared;
use crate::hooks::Player;
use crate::host::Host;
use crate::solve::{Best, BestInCompany, CompanyPlays, Policy, Solver};
use crate::text::{Error, ErrorKind, Result};

/// Makes a solver for the table. Its flag says whether to leave out the strategy that holds the bank.
pub type MakeSolver<'a> = &'a dyn Fn(bool, &Host) -> Result<Solver>;

#[derive(Default)]
pub struct BestPlay(Shared<SolvedPlay>);

struct SolvedPlay {
    policy: Arc<Policy>,
    /// The plays beside other hands, if the dealer draws by those hands and so changes the best play.
    in_company: Option<Arc<CompanyPlays>>,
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
        } else if solved.in_company.is_some() && !sees_all_hands {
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

    /// `follows_open_hands` is whether this player has its turn after other hands, which lie face up.
    pub fn player(
        &self,
        make_solver: MakeSolver,
        follows_open_hands: bool,
        host: &Host,
    ) -> Result<Box<dyn Player>> {
        let solved = self.0.get_or_solve(|| solve(make_solver, follows_open_hands, host))?;
        let Some(plays) = &solved.in_company else { return Ok(Box::new(Best(solved.policy.clone()))) };
        let solver = make_solver(solved.ignores_banker.is_some(), &host.muted())?;
        Ok(Box::new(BestInCompany::new(solver, plays.clone())))
    }
}

fn solve(make_solver: MakeSolver, follows_open_hands: bool, host: &Host) -> Result<SolvedPlay> {
    let mut solver = make_solver(false, host)?;
    let mut ignores_banker = None;
    let solved = match solver.solve_without_chart() {
        Err(error) if error.kind() == ErrorKind::Refused && solver.has_banker() => {
            ignores_banker = Some(error.message().to_owned());
            solver = make_solver(true, host)?;
            solver.solve_without_chart()?
        }
        solved => solved?,
    };
    let policy = Arc::new(solver.policy(solved.picks));
    let mut in_company = None;
    if solver.company_matters(&[], solved.best, None)? {
        if follows_open_hands {
            solver.check_size_in_company()?;
        }
        in_company = Some(Arc::new(solver.company_plays(policy.clone())));
    }
    Ok(SolvedPlay { policy, in_company, ignores_banker, banker_has_choice: solved.banker_has_choice })
}
