//! A simulation, and its record.

use serde::Serialize;

use super::{Blamed, FORMAT, Matchup};
use crate::hooks::Caching;
use crate::host::Host;
use crate::sim::{self, Estimate, Plan, Totals, Watcher};
use crate::text::Error;

/// Fewer rounds than this are over before any game could be learnt.
const FEW_ROUNDS: u64 = 100_000;

/// The result of many rounds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    format: u32,
    /// Gives the same results again.
    pub seed: u64,
    /// One for each strategy, in the order asked for.
    pub results: Vec<Estimate>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) interrupted: bool,
}

/// If it is interrupted, it returns the rounds played so far.
pub fn simulate(
    matchups: &[Matchup],
    plan: &Plan,
    caching: Caching,
    watcher: Option<Watcher>,
    host: &Host,
) -> Result<(Simulation, Totals), Blamed> {
    let recalls = caching == Caching::On && watcher.is_none() && plan.rounds >= FEW_ROUNDS;
    let entrant = |matchup: &Matchup| {
        let mut entrant = matchup.entrant(caching, host)?;
        if recalls || plan.adjusted {
            entrant.learn_from(matchup.entrant(Caching::On, &host.muted())?, &matchup.likes(), plan, recalls);
        }
        Ok(entrant)
    };
    let make_entrants = || matchups.iter().map(entrant).collect();
    let totals = sim::run(plan, &make_entrants, watcher, host).map_err(|failure| match &failure.round {
        Some(round) => {
            Blamed(matchups[round.entrant].with_round(failure.error, round, plan, host), Some(round.entrant))
        }
        None => failure.error.into(),
    })?;
    if totals.sheets.is_empty()
        || host.is_interrupted() && totals.sheets.iter().any(|sheet| sheet.rounds == 0)
    {
        return Err(Error::interrupted().into());
    }
    let named = |(estimate, matchup): (Estimate, &Matchup)| Estimate {
        game: matchup.game_name.clone(),
        strategy: matchup.strategy_of(matchup.you()).0.to_owned(),
        notes: matchup.notes(),
        settings: matchup.settings(),
        ..estimate
    };
    let results = totals.estimates(plan).into_iter().zip(matchups).map(named).collect();
    Ok((
        Simulation { format: FORMAT, seed: plan.seed.0, results, interrupted: host.is_interrupted() },
        totals,
    ))
}
