//! Solves a game with `best` as the banker, and finds the figures that stand beside an ordinary edge.

use super::solve::{HandQuestion, Valued, solve};
use crate::hooks::Caching;
use crate::host::Host;
use crate::request::Matchup;
use crate::script::{BEST, HOUSE};
use crate::solve::{Bounds, Effort};
use crate::text::{Error, Recipe, Result};

/// Gives nothing if the game leaves the banker no choice, since the ordinary solver then has the answer.
pub(super) fn value(matchup: &Matchup, question: &HandQuestion, host: &Host) -> Result<Option<Valued>> {
    if !matchup.has_one_punter() {
        return Err(Error::usage("there is no one best way to bank against several hands")
            .note("solve the game for one seat with one hand"));
    }
    let HandQuestion { hand, dealer, seen, removal } = question;
    if hand.is_some() || dealer.is_some() || seen.is_some() || *removal || !matchup.side_bets.is_empty() {
        return Err(Error::usage(
            "the best banker is solved only for a whole round from a full shoe, with no side bets",
        )
        .note("`hint` at the table values the replies of one hand"));
    }
    let Some((mut solver, equilibrium)) = matchup.find_equilibrium(Effort::FULL, host)? else {
        return Ok(None);
    };
    let of_strategy = if matchup.strategy.is_best() {
        None
    } else {
        let mut player = matchup.player(&matchup.strategy, Caching::On, &host.muted())?;
        Some(solver.value_against(&equilibrium, &mut *player)?)
    };
    Ok(Some(Valued::Equilibrium(Box::new(equilibrium), of_strategy)))
}

/// A game that plays by itself is most often asked about as it plays, so that value is shown too.
pub fn house_value(matchup: &Matchup, question: &HandQuestion, host: &Host) -> Option<f64> {
    if !matchup.game.house.is_for_money() {
        return None;
    }
    let house = matchup.played_by(HOUSE, None, host).ok().filter(|house| !house.best_banks())?;
    Some(solve(&[house], question, host).ok()?.0.results[0].ev)
}

/// The value under the best play of both sides, if the banker has a choice and the solver can tell quickly.
pub fn value_with_best_banker(matchup: &Matchup, valued: &Valued, host: &Host) -> Option<Bounds> {
    match valued {
        Valued::Round(solved) if solved.banker_has_choice => {
            Some(matchup.find_equilibrium(Effort::BRIEF, &host.muted()).ok()??.1.bounds)
        }
        _ => None,
    }
}

/// How to solve a table with the best banker, if the house holds its bank and the solver can do that. The game must
/// leave the banker a choice.
pub fn recipe_with_best_banker(matchup: &Matchup, host: &Host) -> Option<Recipe> {
    if matchup.bank.is_some() || matchup.game.house.has_several_hands() {
        return None;
    }
    let mut table = matchup.clone();
    table.side_bets.clear();
    let can_be_solved = table.solver(host).ok()?.can_find_equilibrium();
    can_be_solved.then(|| table.recipe("solve", false).with("bank", BEST))
}
