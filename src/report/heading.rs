//! What stands at the top of a result: the table, and any notes on who played.

use super::section::Section;
use crate::request::Matchup;
use crate::script::Override;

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

/// The games, with the settings that were changed for all alike. A strategy's own settings have its name.
pub fn title(matchups: &[Matchup]) -> String {
    let first = &matchups[0];
    let is_shared = |change: &&Override| matchups.len() == 1 || !first.swept.contains(change);
    let is_given = |change: &&Override| !first.game_settings.applied.contains(change);
    let given: Vec<&Override> = first.overrides.iter().filter(is_shared).filter(is_given).collect();
    let mut parts = Vec::from_iter(settings_of_strategy(matchups));
    if !given.is_empty() {
        parts.push(joined(given));
    }
    if parts.is_empty() { games(matchups) } else { format!("{} ({})", games(matchups), parts.join("; ")) }
}

/// A strategy's settings are for one game, which is named if there are others.
fn settings_of_strategy(matchups: &[Matchup]) -> Option<String> {
    let matchup = matchups.iter().find(|matchup| !matchup.game_settings.applied.is_empty())?;
    let settings = &matchup.game_settings;
    let said = format!("{} from `{}`", joined(&settings.applied), settings.strategy);
    let is_only_game = matchups.iter().all(|other| other.game_name == matchup.game_name);
    Some(if is_only_game { said } else { format!("{} with {said}", matchup.game_name) })
}

fn joined<'a>(changes: impl IntoIterator<Item = &'a Override>) -> String {
    changes.into_iter().map(Override::to_string).collect::<Vec<_>>().join(", ")
}
