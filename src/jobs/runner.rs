//! Free-form scripts, and the three jobs that they can start.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value;

use super::kept::{KeptRequests, Loaded};
use super::simulate::simulate;
use super::solve::{HandQuestion, solve};
use crate::cards::Seed;
use crate::host::Host;
use crate::request::Request;
use crate::script::{FileRole, FreeForm, Job, JobCall, Lineage, Override, Role, Runner};
use crate::sim::{DEFAULT_TRIP, Plan};
use crate::table::Money;
use crate::text::{Error, Recipe, Result};

pub fn run_script(name: &str, overrides: &[Override], seed: Seed, host: &Host) -> Result<()> {
    let (lineage, role) = Lineage::load(name, None, None)?;
    if role != Role::FreeForm && lineage.has_hooks() {
        let error = Error::new(format!("`{name}` is a {}, so there is nothing in it to run", role.name()));
        return Err(match role {
            Role::Game => error.suggest("use it as a game", Recipe::job("play").of(name)),
            _ => FileRole::Script(role).with_its_use(error, name),
        });
    }
    let lineage = match role {
        Role::FreeForm => lineage,
        _ => Lineage::load(name, None, Some(Role::FreeForm))?.0,
    };
    FreeForm::compile(&lineage, overrides, seed, runner(), host)?.run()
}

/// Carries out the calls of one script. A script may deal many rounds at one table, so those tables are kept.
pub fn runner() -> Runner {
    let kept = RefCell::default();
    Rc::new(move |call, host| run(call, &mut kept.borrow_mut(), host))
}

fn run(call: &JobCall, kept: &mut KeptRequests, host: &Host) -> Result<Value> {
    let seed = call.seed()?;
    let request = Request {
        strategies: call.scripts("strategy")?,
        overrides: call.overrides()?,
        seats: call.scripts("seats")?,
        side_bets: call.scripts("side")?,
        bank: call.scripts("bank")?.pop(),
        ..Request::of_game(&call.game()?)
    };
    let record = match call.job {
        Job::Deal => {
            let cards = call.cards("cards")?;
            let moves = call.moves()?;
            let deal =
                |loaded: &mut Loaded| loaded.deal(cards.as_deref(), moves.as_deref(), Some(seed), host);
            serde_json::to_value(kept.with(request, host, deal)?)
        }
        Job::Simulate => {
            let plan = Plan {
                trip: call.count("trip")?.unwrap_or(DEFAULT_TRIP),
                bankroll: call.count("bankroll")?.map(Money::whole),
                flat: call.flag("flat")?,
                ..Plan::asked(call.count("rounds")?, call.flag("adjusted")?, call.within()?, seed)
            };
            serde_json::to_value(simulate(&request.matchups(host)?, &plan, None, host)?.0)
        }
        Job::Solve => {
            let question = HandQuestion {
                hand: call.cards("hand")?,
                dealer: call.cards("dealer")?,
                seen: call.cards("seen")?,
                removal: call.flag("removal")?,
            };
            serde_json::to_value(solve(&question.completed(request).matchups(host)?, &question, host)?.0)
        }
    };
    host.check_interrupt()?;
    record.map_err(|fault| Error::new(fault.to_string()))
}
