//! Trying a strategy.

use serde::Serialize;

use crate::cards::Seed;
use crate::host::Host;
use crate::jobs;
use crate::report::{self, Plot, Section};
use crate::request::Request;
use crate::sim::Plan;
use crate::text::Result;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Compared {
    sections: Vec<Section>,
    figures: Vec<Plot>,
}

pub fn check(request: &Request, host: &Host) -> Result<()> {
    jobs::faults_of_play(&request.matchup(host)?, jobs::TRIAL_ROUNDS, host)?
        .into_iter()
        .next()
        .map_or(Ok(()), Err)
}

pub fn compare(request: &Request, rounds: u64, host: &Host) -> Result<Compared> {
    let matchups = request.matchups(host)?;
    let plan = Plan { adjusted: true, sketches: true, ..Plan::new(rounds.max(1), Seed::random()) };
    let (simulation, totals) = jobs::simulate(&matchups, &plan, None, host)?;
    Ok(Compared {
        sections: report::simulation(&simulation, &matchups, &plan),
        figures: report::plots(&simulation, &totals, &matchups),
    })
}
