//! What stands at the top of a result: the table, and any notes on who played.

use super::section::Section;
use crate::request::Matchup;

/// The notes of some results, each once.
pub fn notes<'a>(of_results: impl Iterator<Item = &'a Vec<String>>) -> Vec<Section> {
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
pub fn title(matchups: &[Matchup]) -> String {
    let first = &matchups[0];
    let shared = first.overrides.iter().filter(|change| matchups.len() == 1 || !first.swept.contains(change));
    let changes: Vec<String> = shared.map(ToString::to_string).collect();
    if changes.is_empty() { games(matchups) } else { format!("{} ({})", games(matchups), changes.join(", ")) }
}
