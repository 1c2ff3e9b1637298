//! Results for people. A report is a list of sections, which is then set as text or as HTML.

mod cards;
mod chart;
mod comparison;
mod counting;
mod html;
mod interval;
mod plots;
mod round;
mod simulation;
mod solution;
mod text;
mod tuning;

pub use chart::chart_sections;
pub use html::page;
pub use plots::plots;
pub use round::RoundView;
pub use simulation::simulation;
pub use solution::{charts_for_print, exported, move_table, solution};
pub use text::{text, wrapped};
pub use tuning::tuning;

use crate::jobs::Matchup;
use crate::sitting::Standing;
use crate::table::Move;

/// Every string in one is plain text, whoever wrote it.
#[derive(Clone)]
pub enum Section {
    /// The answer, in words.
    Lead(String),
    Note(String),
    /// Its first row is its heading.
    Table(Vec<Vec<Field>>),
    /// A table of moves, set more tightly.
    Chart(Vec<Vec<Field>>),
    Gap,
}

/// What stands in one column of one row.
#[derive(Clone)]
pub struct Field {
    text: String,
    is_number: bool,
    /// Keeps the columns of tables that stand under each other in line.
    min_width: usize,
    /// The move whose colour it takes.
    tint: Option<Move>,
}

fn word(text: impl ToString) -> Field {
    Field { text: text.to_string(), is_number: false, min_width: 0, tint: None }
}

fn number(text: impl ToString) -> Field {
    Field { is_number: true, ..word(text) }
}

/// A share of a bet as a signed percentage.
pub fn percent(share: f64, decimals: usize) -> String {
    format!("{:+.decimals$}%", 100.0 * share + 0.0)
}

pub fn standings(standings: &[Standing], has_bets: bool) -> Section {
    let or_blank = |text: Option<String>| number(text.unwrap_or_default());
    let heading = vec![
        word("standings"),
        number("net"),
        or_blank(has_bets.then(|| "bankroll".to_owned())),
        number("mistakes"),
    ];
    let row = |each: &Standing| {
        let [bankroll, mistakes] =
            [each.bankroll.map(|units| units.to_string()), each.mistakes.map(|count| count.to_string())];
        vec![word(&each.name), number(format!("{:+}", each.net)), or_blank(bankroll), or_blank(mistakes)]
    };
    Section::Table(std::iter::once(heading).chain(standings.iter().map(row)).collect())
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
