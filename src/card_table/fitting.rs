//! Brings what was chosen at a table to a game that may not take all of it: another game, or one that has been edited
//! since the table was saved. Whatever has to be left out is told.

use super::people::without_banker;
use super::{CardSupply, LoadedRequest};
use crate::host::Host;
use crate::jobs;
use crate::request::{Matchup, Request, is_person};
use crate::text::{Error, Result};

/// How many rounds a bot must play without a fault, to keep its seat at another game.
const TRIAL_ROUNDS: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bots {
    /// The bots have played this game before.
    Tried,
    Untried,
}

/// Loads as much of a request as its game takes. Also returns a sentence for each thing that is left out. It is an
/// error if the game itself does not load, or cannot seat the people.
pub(super) fn fit(
    mut wanted: Request,
    bots: Bots,
    cards: &CardSupply,
    host: &Host,
) -> Result<(LoadedRequest, Vec<String>)> {
    let muted = &host.muted();
    let fault_of = |request: &Request| LoadedRequest::of(request.clone(), cards, muted).err();
    let mut losses = Vec::new();
    let has_bots = !wanted.seats.iter().all(|entry| is_person(entry));
    if has_bots && (bots == Bots::Untried || fault_of(&wanted).is_some()) {
        replace_unfit_bots(&mut wanted, &mut losses, muted)?;
    }
    if fault_of(&wanted).is_some() {
        wanted = what_loads(wanted, fault_of, &mut losses);
    }
    host.check_interrupt()?;
    Ok((LoadedRequest::of(wanted, cards, host)?, losses))
}

fn game_alone(request: &Request) -> Request {
    Request { games: request.games.clone(), game_text: request.game_text.clone(), ..Request::default() }
}

/// A bot that cannot play the game gives its seat to the game's own strategy.
fn replace_unfit_bots(request: &mut Request, losses: &mut Vec<String>, host: &Host) -> Result<()> {
    let game = game_alone(request).matchup(host)?;
    for entry in request.seats.iter_mut().filter(|entry| !is_person(entry)) {
        if let Err(fault) = try_bot(entry, &game, host) {
            let own = &game.strategy.name;
            losses.push(format!(
                "{own} takes the seat of {entry}, which cannot play here: {}.",
                fault.message()
            ));
            entry.clone_from(own);
        }
    }
    Ok(())
}

fn try_bot(strategy: &str, game: &Matchup, host: &Host) -> Result<()> {
    let bot = game.played_by(strategy, None, host)?;
    if bot.strategy.is_worked_out() || strategy == game.strategy.name {
        return Ok(());
    }
    jobs::faults_of_play(&bot, TRIAL_ROUNDS, host)?.into_iter().next().map_or(Ok(()), Err)
}

/// Starts from the game and its seats, and adds each other choice that still lets the request load.
fn what_loads(
    wanted: Request,
    fault_of: impl Fn(&Request) -> Option<Error>,
    losses: &mut Vec<String>,
) -> Request {
    let seated = Request { seats: wanted.seats.clone(), bank: wanted.bank.clone(), ..game_alone(&wanted) };
    let mut request = without_banker(seated.clone());
    let mut add = |what: String, addition: &dyn Fn(&mut Request)| {
        let mut fuller = request.clone();
        addition(&mut fuller);
        match fault_of(&fuller) {
            None => request = fuller,
            Some(fault) => losses.push(format!("{what} is left out, since {}.", fault.message())),
        }
    };
    if wanted.bank.is_some() {
        add("The banker".to_owned(), &|request| *request = seated.clone());
    }
    for strategy in &wanted.strategies {
        add(format!("The strategy {strategy}"), &|request| request.strategies.push(strategy.clone()));
    }
    for side_bet in &wanted.side_bets {
        add(format!("The side bet {side_bet}"), &|request| request.side_bets.push(side_bet.clone()));
    }
    for change in &wanted.overrides {
        add(format!("The setting {change}"), &|request| request.overrides.push(change.clone()));
    }
    request
}
