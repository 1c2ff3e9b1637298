//! Trying a strategy.

use serde_json::{Value, json};

use super::Lineup;
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::sim::Plan;
use crate::text::Result;
use crate::{jobs, report};

pub fn check(lineup: &Lineup) -> Result<Value> {
    lineup.matchup()?.try_strategy(&lineup.host).map(|()| json!({}))
}

pub fn compare(Lineup { selection, host }: &Lineup, rounds: u64) -> Result<Value> {
    let matchups = selection.matchups(host)?;
    let plan = Plan { adjusted: true, sketches: true, ..Plan::new(rounds.max(1), Seed::random()) };
    let (simulation, totals) = jobs::simulate(&matchups, &plan, Caching::On, None, host)?;
    Ok(json!({
        "sections": report::simulation(&simulation, &matchups, &plan),
        "figures": report::plots(&simulation, &totals, &matchups),
    }))
}
