//! Tests that need a loaded game, and also the inside of a round.

mod both_ways;
mod conservation;
mod walk;

use super::{Matchup, Selection};
use crate::host::Host;
use crate::script::{Role, built_ins};

fn games() -> Vec<&'static str> {
    built_ins().filter(|script| script.role() == Some(Role::Game)).map(|script| script.name).collect()
}

/// `settings` are parted by `;`.
fn matchup(game: &str, strategy: &str, settings: &str) -> Matchup {
    let overrides =
        settings.split(';').filter(|each| !each.is_empty()).map(|each| each.parse().unwrap()).collect();
    let choice = Selection { strategies: vec![strategy.to_owned()], overrides, ..Selection::of_game(game) };
    choice.matchup(&Host::default()).unwrap()
}

/// Gives `load` the name of a file that holds this script.
fn saved<T>(script: &str, load: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("script.rhai");
    std::fs::write(&path, script).unwrap();
    load(path.to_str().unwrap())
}

/// Blackjack with one more function.
fn house_rule(hook: &str, strategy: &str, settings: &str) -> Matchup {
    saved(&format!("const EXTENDS = \"blackjack\"; {hook}"), |game| matchup(game, strategy, settings))
}
