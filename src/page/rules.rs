//! A game's script: its faults, its settings, and what it is worth.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Lineup;
use crate::jobs::{self, HandQuestion};
use crate::report::{self, Field, Section};
use crate::script::{Override, Owner, ROOT_GAME, Setting, built_in};
use crate::text::{Error, Result, plural};

/// A solved game, as far as it takes to tell another's difference from it.
#[derive(Deserialize, Serialize)]
pub struct Start {
    name: String,
    ev: f64,
    /// By the row and the column of the chart.
    plays: BTreeMap<String, String>,
}

/// Gives the settings that a simple control can change.
pub fn check(lineup: &Lineup) -> Result<Value> {
    let matchup = lineup.matchup()?;
    matchup.try_rules(&lineup.host)?;
    let control = |setting: &Setting| {
        json!({
            "name": setting.name,
            "value": setting.json,
            "help": setting.help,
            "choices": setting.choices,
            "is_of_every_game": built_in(ROOT_GAME).is_some_and(|root| root.defines(&setting.name)),
        })
    };
    let is_simple = |setting: &&Setting| setting.is_simple;
    Ok(matchup.game.settings.iter().filter(is_simple).map(control).collect())
}

/// Gives the script with this value written into it.
pub fn set(mut lineup: Lineup, name: &str, value: &str) -> Result<Value> {
    lineup.selection.overrides.push(Override { owner: Some(Owner::Game), ..Override::new(name, value) });
    let game = lineup.matchup()?.game;
    let setting = game.settings.iter().find(|setting| setting.overridden);
    let setting = setting.ok_or_else(|| Error::usage(format!("the game has no setting `{name}`")))?;
    Ok(game.lineage.with_constant(&setting.name, &setting.literal)?.into())
}

pub fn solve(Lineup { selection, host }: Lineup, start: Option<&Start>) -> Result<Value> {
    let (matchups, question) = (selection.or_best().matchups(&host)?, HandQuestion::default());
    let (solution, details) = jobs::solve(&matchups, &question, &host)?;
    let mut edge =
        report::solution(&solution, &details, &matchups, &[matchups[0].house_value(&question, &host)]);
    let gap = edge.iter().position(|section| matches!(section, Section::Gap));
    let mut chart = edge.split_off(gap.unwrap_or(edge.len()));

    let mut solved =
        Start { name: matchups[0].game_name.clone(), ev: solution.results[0].ev, plays: BTreeMap::new() };
    let mut changed = 0;
    for (key, field) in cells(&mut chart) {
        let play = field.text.trim_end_matches('*').to_owned();
        field.is_marked = start.and_then(|start| start.plays.get(&key)).is_some_and(|before| *before != play);
        changed += usize::from(field.is_marked);
        solved.plays.insert(key, play);
    }
    let difference = start.map(|start| {
        let (gain, name, player) =
            (100.0 * (solved.ev - start.ev), &start.name, &matchups[0].game.house.player);
        let figure = if matchups[0].game.house.is_for_money() { "edge" } else { "result" };
        let edge = match gain {
            _ if gain.abs() < 5e-5 => format!("To four places, that is the {figure} of {name}."),
            ..0.0 => format!("That is {:.4} points worse for the {player} than {name}.", -gain),
            _ => format!("That is {gain:.4} points better for the {player} than {name}."),
        };
        match changed {
            0 => edge,
            _ => format!("{edge} The chart outlines {}.", plural(changed, "changed play")),
        }
    });
    Ok(json!({ "edge": edge, "difference": difference, "chart": chart, "start": solved }))
}

/// Each with its row's and its column's label.
fn cells(sections: &mut [Section]) -> Vec<(String, &mut Field)> {
    let mut cells = Vec::new();
    for section in sections {
        let Section::Chart(rows) = section else { continue };
        let [heading, rows @ ..] = &mut rows[..] else { continue };
        for row in rows {
            let label = row[0].text.clone();
            let keys = heading.iter().map(|column| format!("{label} against {}", column.text));
            cells.extend(keys.zip(row).skip(1));
        }
    }
    cells
}
