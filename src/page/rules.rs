//! A game's script: its faults, its settings, and what it is worth.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Text;
use crate::cards::Seed;
use crate::host::Host;
use crate::jobs::{self, HandQuestion, Valued};
use crate::report::{self, Section};
use crate::request::{Matchup, Request};
use crate::script::{Lineage, Override, Owner, ROOT_GAME, Role, Setting};
use crate::sim::Plan;
use crate::table::House;
use crate::text::{Error, ErrorKind, Result, plural};

/// A solved game, as far as it takes to tell another's difference from it.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Start {
    name: String,
    ev: f64,
    /// By the row and the column of the chart.
    plays: BTreeMap<String, String>,
}

/// What the page needs to know of a game that has no fault.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckedRules {
    controls: Vec<Control>,
    /// The built-in game that its edge is to be compared with.
    parent: Option<String>,
}

/// A setting that a simple control can change.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Control {
    name: String,
    #[cfg_attr(test, ts(type = "string | number | boolean"))]
    value: Value,
    help: String,
    #[cfg_attr(test, ts(type = "(string | number | boolean)[]"))]
    choices: Vec<Value>,
    is_of_every_game: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Appraisal {
    edge: Vec<Section>,
    difference: Option<String>,
    chart: Vec<Section>,
    /// The page hands this back with another game, which is then compared with this one. Only a solved game has one.
    start: Option<Start>,
}

pub fn check(game: &Text, host: &Host) -> Result<Vec<Error>> {
    let lineage = Lineage::named(&game.name, None, Role::Game, game.source().as_ref())?;
    let faults = jobs::check_game(&lineage, &game.request(), jobs::TRIAL_ROUNDS, host)?;
    if faults.is_empty() {
        warn_of_failed_examples(&game.request(), Role::Game, host)?;
    }
    Ok(faults)
}

/// An example that fails is only a warning here, since a fault would keep the script from the table.
pub fn warn_of_failed_examples(request: &Request, role: Role, host: &Host) -> Result<()> {
    let matchup = request.matchup(&host.muted())?;
    let faults =
        jobs::faults_of_own_examples(&matchup, request, role, host).unwrap_or_else(|fault| vec![fault]);
    faults.iter().for_each(|fault| host.warn(fault));
    host.check_interrupt()
}

/// A copy of a built-in game is compared with that game, unless the copy has come to extend another.
fn parent(game: &Lineage, from: Option<String>) -> Option<String> {
    let Some(extended) = game.built_in_parent() else { return from };
    let original = from.as_ref().and_then(|name| Lineage::named(name, None, Role::Game, None).ok());
    if original.is_some_and(|original| original.built_in_parent() == Some(extended)) {
        return from;
    }
    Some(extended.to_owned())
}

/// `from` is the built-in game that the script began as a copy of.
pub fn checked(game: &Request, from: Option<String>, host: &Host) -> Result<CheckedRules> {
    let matchup = game.matchup(&host.muted())?;
    let of_every_game = Lineage::named(ROOT_GAME, None, Role::Game, None)?;
    let control = |setting: &Setting| Control {
        name: setting.name.clone(),
        value: setting.json.clone(),
        help: setting.help.clone(),
        choices: setting.choices.clone(),
        is_of_every_game: of_every_game.settings().into_iter().any(|name| name == setting.name),
    };
    // The seats that are chosen at the table win over `SEATS`, so a control for it would often do nothing.
    let has_control = |setting: &&Setting| setting.is_simple && setting.name != "SEATS";
    let controls = matchup.game.settings.iter().filter(has_control).map(control).collect();
    Ok(CheckedRules { controls, parent: parent(&matchup.game.lineage, from) })
}

/// Gives the script with this value written into it.
pub fn set(mut game: Request, name: &str, value: &str, host: &Host) -> Result<String> {
    game.overrides.push(Override { owner: Some(Owner::Game), ..Override::new(name, value) });
    let game = game.matchup(host)?.game;
    let setting = game.settings.iter().find(|setting| setting.overridden);
    let setting = setting.ok_or_else(|| Error::usage(format!("the game has no setting `{name}`")))?;
    game.lineage.with_constant(&setting.name, &setting.literal)
}

/// The exact edge, or else a simulated one with the reason that the solver gives.
///
/// These try far more hands than a check does, so they may find a fault in the script that the check has missed.
pub fn appraise(game: Request, start: Option<&Start>, host: &Host) -> Result<Appraisal> {
    match solve(game.clone(), start, host) {
        Err(refusal) if !is_in_script(&refusal) => estimate(game, &refusal, host)
            .map_err(|error| if is_in_script(&error) { error } else { refusal.unplaced() }),
        solved => solved,
    }
}

fn is_in_script(error: &Error) -> bool {
    error.has_place() && error.kind() != ErrorKind::Refused
}

fn estimate(game: Request, refusal: &Error, host: &Host) -> Result<Appraisal> {
    const ROUNDS: u64 = 1_000_000;
    let matchups = game.matchups(host)?;
    let plan = Plan { adjusted: true, flat: true, ..Plan::new(ROUNDS, Seed(0)) };
    let (simulation, _) = jobs::simulate(&matchups, &plan, None, host)?;
    let learnt = matchups[0].fully_learnt_play(host)?;
    if let Some(fault) = learnt.fault.clone().filter(is_in_script) {
        return Err(fault);
    }
    let house = &matchups[0].game.house;
    let mut chart = vec![Section::Note(format!("There is no exact chart, since {}.", refusal.message()))];
    chart.extend(report::learnt_chart(&learnt.summary(house), house));
    let edge = vec![report::simulated_edge(&simulation.results[0], &matchups[0])];
    Ok(Appraisal { edge, difference: None, chart, start: None })
}

fn solve(game: Request, start: Option<&Start>, host: &Host) -> Result<Appraisal> {
    let matchups = game.for_solving().matchups(host)?;
    let question = HandQuestion::default();
    let (solution, details) = jobs::solve(&matchups, &question, host)?;
    let House { scoring, labels, .. } = &*matchups[0].game.house;
    let mut solved =
        Start { name: matchups[0].game_name.clone(), ev: solution.results[0].ev, plays: BTreeMap::new() };
    let mut changed = Vec::new();
    if let [Valued::Round(round)] = &details[..]
        && matchups[0].strategy.is_best()
    {
        for (&(row, column), cell) in &round.summary.chart.cells {
            let key = format!("{} against {}", row.label(scoring), column.label(scoring));
            let play = cell.code(labels);
            if start.and_then(|start| start.plays.get(&key)).is_some_and(|before| *before != play) {
                changed.push((row, column));
            }
            solved.plays.insert(key, play);
        }
    }
    let beside = report::Beside {
        house_values: vec![jobs::house_value(&matchups[0], &question, host)],
        best_banker: jobs::value_with_best_banker(&matchups[0], &details[0], host),
        good_banker: Vec::new(),
    };
    let [edge, chart] = report::solution(&solution, &details, &matchups, &beside, &changed);
    let difference = start.map(|start| difference(start, solved.ev, changed.len(), &matchups[0]));
    Ok(Appraisal { edge, difference, chart, start: Some(solved) })
}

/// Says how a game that is worth `ev` differs from the one that it is compared with.
fn difference(start: &Start, ev: f64, changed_plays: usize, matchup: &Matchup) -> String {
    let house = &matchup.game.house;
    let name = &start.name;
    let gain = 100.0 * (ev - start.ev);
    let figure = if house.is_for_money() && !house.has_varying_stakes() { "edge" } else { "result" };
    let edge = if gain.abs() < 5e-5 {
        format!("To four places, that is the {figure} of {name}.")
    } else {
        let direction = if gain < 0.0 { "worse" } else { "better" };
        format!("That is {:.4} points {direction} for the {} than {name}.", gain.abs(), house.player)
    };
    if changed_plays == 0 {
        return edge;
    }
    format!("{edge} The chart outlines {}.", plural(changed_plays, "changed play"))
}
