//! Trying a strategy.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::Text;
use crate::cards::Seed;
use crate::host::{Host, Instant};
use crate::jobs::{self, Simulation};
use crate::report::{self, Plot, Section};
use crate::request::Request;
use crate::script::{Lineage, Role, StrategyScript, is_data_path};
use crate::sim::{Plan, Totals};
use crate::table::House;
use crate::text::{Error, Result};

const TIME_BETWEEN_RESULTS: Duration = Duration::from_millis(500);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Compared {
    sections: Vec<Section>,
    figures: Vec<Plot>,
}

/// All the faults of the request's strategy.
pub fn check(game: &Text, strategy: Text, host: &Host) -> Result<Vec<Error>> {
    if !is_data_path(&strategy.name) {
        let lineage = Lineage::named(&strategy.name, None, Role::Strategy, strategy.source().as_ref())?;
        let faults = StrategyScript::faults(&lineage, &game.request().matchup(&host.muted())?.game, host)?;
        if !faults.is_empty() {
            return Ok(faults);
        }
    }
    let request = game.played_by(&[strategy]);
    let faults = jobs::faults_of_play(&request.matchup(host)?, jobs::TRIAL_ROUNDS, host)?;
    super::rules::warn_of_failed_examples(&request, Role::Strategy, host)?;
    Ok(faults)
}

/// Says why a simulation of this game need not give the exact edge, if there is a reason.
fn why_not_the_exact_edge(house: &House) -> Option<Section> {
    let why = if house.pot.is_some() {
        "a full pot. Here the pot grows and shrinks from round to round".to_owned()
    } else if house.penetration > 0.0 && !house.is_infinite() {
        format!(
            "a fresh shoe. Here {:.0}% of the shoe is dealt before a shuffle, and a cut card makes rounds from a shoe that is poor in high cards a little commoner",
            100.0 * house.penetration
        )
    } else {
        return None;
    };
    Some(Section::Note(format!(
        "The exact edge under Rules is for the first round of {why}. So even the best play gives another figure here."
    )))
}

/// `width` is the room for a plot, in pixels.
///
/// A Worker that is busy hears no request to stop, and can only be ended. So `tell` is given the results so far
/// every so often, and the page keeps the last of them.
pub fn compare(request: &Request, rounds: u64, width: u32, tell: fn(&str), host: &Host) -> Result<Compared> {
    let matchups = request.matchups(host)?;
    let plan = Plan { adjusted: true, sketches: true, ..Plan::new(rounds.max(1), Seed::random()) };
    let compared = |simulation: &Simulation, totals: &Totals| {
        let mut sections = report::simulation(simulation, &matchups, &plan);
        sections.extend(why_not_the_exact_edge(&matchups[0].game.house));
        let figures = report::plots(simulation, totals, &matchups, width.clamp(280, report::PLOT_WIDTH));
        Compared { sections, figures }
    };
    let due = Mutex::new(Instant::now());
    let onlooker = |totals_so_far: &dyn Fn() -> Totals| {
        let mut due = due.lock().unwrap_or_else(PoisonError::into_inner);
        if Instant::now() < *due {
            return;
        }
        let totals = totals_so_far();
        if totals.sheets.iter().all(|sheet| sheet.rounds > 0) {
            let simulation = Simulation::of(&totals, &matchups, &plan, false);
            tell(&json!(compared(&simulation, &totals)).to_string());
        }
        *due = Instant::now() + TIME_BETWEEN_RESULTS;
    };
    let (simulation, totals) = jobs::simulate_watched(&matchups, &plan, None, &onlooker, host)?;
    Ok(compared(&simulation, &totals))
}
