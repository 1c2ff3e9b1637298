//! A simulation, and its record.

use serde::Serialize;

use super::record::FORMAT;
use super::replay::with_round;
use crate::hooks::Caching;
use crate::host::Host;
use crate::request::Matchup;
use crate::sim::{self, Estimate, Failure, Log, Onlooker, Plan, Simulator, Totals};
use crate::text::{Error, Result};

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
    log: Option<Log>,
    host: &Host,
) -> Result<(Simulation, Totals)> {
    simulate_watched(matchups, plan, log, &|_| (), host)
}

/// The same, with an onlooker who may ask for the totals so far.
pub fn simulate_watched(
    matchups: &[Matchup],
    plan: &Plan,
    log: Option<Log>,
    onlooker: Onlooker,
    host: &Host,
) -> Result<(Simulation, Totals)> {
    let is_logged = log.is_some();
    let simulator = |matchup: &Matchup| {
        let mut sitting = matchup.sitting(plan.caching, host)?;
        sitting.load_players()?;
        let scratch = || matchup.sitting(Caching::On, &host.muted());
        Simulator::new(sitting, scratch, &matchup.first_seats_that_play_alike(), plan, is_logged)
    };
    let explained = |Failure { error, round }| match round {
        Some((index, number, cards)) => {
            with_round(error, &matchups[index], plan, number, &cards, host).in_matchup(index)
        }
        None => error,
    };
    let totals = sim::run(plan, &|| matchups.iter().map(simulator).collect(), log, onlooker, host)
        .map_err(explained)?;
    if totals.sheets.is_empty()
        || host.is_interrupted() && totals.sheets.iter().any(|sheet| sheet.rounds == 0)
    {
        return Err(Error::interrupted());
    }
    for (index, matchup) in matchups.iter().enumerate() {
        matchup.check_learning().map_err(|fault| fault.in_matchup(index))?;
    }
    Ok((Simulation::of(&totals, matchups, plan, host.is_interrupted()), totals))
}

impl Simulation {
    pub(crate) fn of(totals: &Totals, matchups: &[Matchup], plan: &Plan, interrupted: bool) -> Simulation {
        let named = |(estimate, matchup): (Estimate, &Matchup)| Estimate {
            game: matchup.game_name.clone(),
            strategy: matchup.strategy.acting().name.clone(),
            notes: matchup.notes(),
            settings: matchup.settings(),
            ..estimate
        };
        let results = totals.estimates(plan).into_iter().zip(matchups).map(named).collect();
        Simulation { format: FORMAT, seed: plan.seed.0, results, interrupted }
    }
}
