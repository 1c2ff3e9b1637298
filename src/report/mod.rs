//! Results and tables in words, for people. A report is a list of sections, which a front end sets.

mod chart;
mod comparison;
mod counting;
mod hands;
mod interval;
mod plots;
mod round;
mod simulation;
pub mod sitting;
mod solution;
mod stats;
mod tuning;

pub use hands::{Hands, Line};
pub use plots::{Figure, plots};
pub use round::RoundView;
pub use simulation::simulation;
pub use solution::{charts_for_print, exported, solution};
pub use tuning::tuning;

use chart::chart_sections;
use serde::Serialize;

use crate::jobs::Matchup;
use crate::table::Move;

/// Every string in one is plain text, whoever wrote it.
#[derive(Clone, Serialize)]
#[serde(tag = "type", content = "content", rename_all = "snake_case")]
pub enum Section {
    /// The answer, in words.
    Lead(String),
    Note(String),
    Toned(Tone, String),
    /// Its lines and spaces are kept.
    Verbatim(String),
    /// Its first row is its heading.
    Table(Vec<Vec<Field>>),
    /// A table of moves, set more tightly.
    Chart(Vec<Vec<Field>>),
    Gap,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Aside,
    Coach,
    Win,
    Level,
    Loss,
}

/// What stands in one column of one row.
#[derive(Clone, Default, Serialize)]
pub struct Field {
    pub text: String,
    pub is_number: bool,
    /// Keeps the columns of tables that stand under each other in line.
    #[serde(skip)]
    pub min_width: usize,
    /// The move whose colour it takes.
    pub tint: Option<Move>,
    /// It is to stand out.
    pub is_marked: bool,
}

pub fn word(text: impl ToString) -> Field {
    Field { text: text.to_string(), ..Field::default() }
}

fn number(text: impl ToString) -> Field {
    Field { is_number: true, ..word(text) }
}

/// A share of a bet as a signed percentage.
pub fn percent(share: f64, decimals: usize) -> String {
    format!("{:+.decimals$}%", 100.0 * share + 0.0)
}

/// The notes of some results, each once.
fn notes<'a>(of_results: impl Iterator<Item = &'a Vec<String>>) -> Vec<Section> {
    let mut met = std::collections::HashSet::new();
    of_results.flatten().filter(|&note| met.insert(note)).map(|note| Section::Note(note.clone())).collect()
}

/// The names of the games.
pub fn games(matchups: &[Matchup]) -> String {
    let mut names: Vec<&str> = matchups.iter().map(|matchup| matchup.game_name.as_str()).collect();
    names.dedup();
    names.join(", ")
}

/// The games, with the settings that were changed for all alike.
fn title(matchups: &[Matchup]) -> String {
    let is_swept = |change: &String| matchups.len() > 1 && matchups[0].label.contains(change);
    let changes = matchups[0].overrides.iter().map(ToString::to_string).filter(|change| !is_swept(change));
    match changes.collect::<Vec<_>>().join(", ") {
        changes if changes.is_empty() => games(matchups),
        changes => format!("{} ({changes})", games(matchups)),
    }
}
