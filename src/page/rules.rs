//! A game's script: its faults, its settings, and what it is worth.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Text;
use crate::cards::Seed;
use crate::host::Host;
use crate::jobs::{self, HandQuestion, Valued};
use crate::report::{self, Section};
use crate::request::Request;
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
    let faults = jobs::check_game(&lineage, &game.request(), jobs::TRIAL_ROUNDS, false, host)?;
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

pub fn controls(game: &Request, host: &Host) -> Result<Vec<Control>> {
    let matchup = game.matchup(&host.muted())?;
    let of_every_game = Lineage::named(ROOT_GAME, None, Role::Game, None)?;
    let control = |setting: &Setting| Control {
        name: setting.name.clone(),
        value: setting.json.clone(),
        help: setting.help.clone(),
        choices: setting.choices.clone(),
        is_of_every_game: of_every_game.settings().into_iter().any(|name| name == setting.name),
    };
    Ok(matchup.game.settings.iter().filter(|setting| setting.is_simple).map(control).collect())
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
pub fn appraise(game: Request, start: Option<&Start>, host: &Host) -> Result<Appraisal> {
    const ROUNDS: u64 = 1_000_000;
    let refusal = match solve(game.clone(), start, host) {
        Err(error) if error.kind() == ErrorKind::Refused || !error.has_place() => error,
        solved => return solved,
    };
    let (matchups, plan) =
        (game.matchups(host)?, Plan { adjusted: true, flat: true, ..Plan::new(ROUNDS, Seed(0)) });
    let Ok((simulation, _)) = jobs::simulate(&matchups, &plan, None, host) else { return Err(refusal) };
    let house = &matchups[0].game.house;
    let mut chart = vec![Section::Note(format!("There is no exact chart, since {}.", refusal.message()))];
    chart.extend(report::learnt_chart(&matchups[0].learnt_play(host)?.summary(house), house));
    Ok(Appraisal {
        edge: vec![report::simulated_edge(&simulation.results[0], &matchups[0])],
        difference: None,
        chart,
        start: None,
    })
}

fn solve(game: Request, start: Option<&Start>, host: &Host) -> Result<Appraisal> {
    let (matchups, question) = (game.for_solving().matchups(host)?, HandQuestion::default());
    let (solution, details) = jobs::solve(&matchups, &question, host)?;
    let House { scoring, labels, .. } = &*matchups[0].game.house;
    let mut solved =
        Start { name: matchups[0].game_name.clone(), ev: solution.results[0].ev, plays: BTreeMap::new() };
    let mut changed = Vec::new();
    if let [Valued::Round(round)] = &details[..]
        && matchups[0].strategy.is_best()
    {
        for (&(row, column), cell) in &round.summary.chart.cells {
            let (key, play) =
                (format!("{} against {}", row.label(scoring), column.label(scoring)), cell.code(labels));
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
    let difference = start.map(|start| {
        let (gain, name, player) =
            (100.0 * (solved.ev - start.ev), &start.name, &matchups[0].game.house.player);
        let house = &matchups[0].game.house;
        let figure = if house.is_for_money() && !house.has_varying_stakes() { "edge" } else { "result" };
        let edge = match gain {
            _ if gain.abs() < 5e-5 => format!("To four places, that is the {figure} of {name}."),
            ..0.0 => format!("That is {:.4} points worse for the {player} than {name}.", -gain),
            _ => format!("That is {gain:.4} points better for the {player} than {name}."),
        };
        match changed.len() {
            0 => edge,
            changed => format!("{edge} The chart outlines {}.", plural(changed, "changed play")),
        }
    });
    Ok(Appraisal { edge, difference, chart, start: Some(solved) })
}
