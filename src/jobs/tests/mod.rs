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
