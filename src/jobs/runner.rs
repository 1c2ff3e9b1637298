//! Free-form scripts, and the three jobs that they can start.

use serde_json::Value;

use super::{HandQuestion, RoundWanted, Selection, deal, simulate, solve};
use crate::cards::{CardList, Seed};
use crate::hooks::Caching;
use crate::host::Host;
use crate::script::{FreeForm, Job, Lineage, Override, Request, Role};
use crate::sim::{DEFAULT_TRIP, Plan};
use crate::table::Money;
use crate::text::{Error, Recipe, Result};

pub fn run_script(name: &str, overrides: &[Override], seed: Seed, host: &Host) -> Result<()> {
    let (lineage, role) = Lineage::load(name, None, None)?;
    if role != Role::FreeForm && lineage.has_hooks() {
        let usage = match role {
            Role::Game => Recipe::job("play").of(name),
            _ => Recipe::job("sim").of("GAME").with("strategy", name),
        };
        return Err(Error::new(format!("`{name}` is a {}, so there is nothing in it to run", role.name()))
            .suggest(format!("use it as a {}", role.name()), usage));
    }
    let lineage = match role {
        Role::FreeForm => lineage,
        _ => Lineage::load(name, None, Some(Role::FreeForm))?.0,
    };
    FreeForm::compile(&lineage, overrides, seed, runner, host)?.run()
}

pub fn runner(request: &Request, host: &Host) -> Result<Value> {
    let choice = Selection {
        strategies: request.strategies.clone(),
        overrides: request.overrides.clone(),
        seats: request.seats.clone(),
        bank: request.bank.clone(),
        side_bets: request.side_bets.clone(),
        ..Selection::of_game(&request.game)
    };
    let record = match request.job {
        Job::Deal => {
            let matchup = choice.matchup(host)?;
            let list = request.cards.as_deref().map(|cards| CardList::parse("cards", cards)).transpose()?;
            let order = RoundWanted {
                cards: matchup.deck(list)?,
                moves: request.moves.as_deref().map(|words| matchup.replies(words)).transpose()?,
                seed: Some(request.seed),
                ..RoundWanted::default()
            };
            serde_json::to_value(deal(&matchup, &order, host)?.0)
        }
        Job::Simulate => {
            let plan = Plan::asked(request.rounds, request.adjusted, request.within, request.seed);
            let plan = Plan {
                trip: request.trip.unwrap_or(DEFAULT_TRIP),
                bankroll: request.bankroll.map(Money::whole),
                flat: request.flat,
                ..plan
            };
            serde_json::to_value(simulate(&choice.matchups(host)?, &plan, Caching::On, None, host)?.0)
        }
        Job::Solve => {
            let question = HandQuestion {
                hand: request.hand.clone(),
                dealer: request.dealer.clone(),
                seen: request.seen.clone(),
                removal: request.removal,
            };
            serde_json::to_value(solve(&choice.or_best().matchups(host)?, &question, host)?.0)
        }
    };
    host.check_interrupt()?;
    record.map_err(|fault| Error::new(fault.to_string()))
}
