//! Tests that need a loaded game, and also the inside of a round.

mod conservation;
mod walk;

use super::{Choice, Matchup};
use crate::host::Host;

/// `settings` are parted by `;`.
fn matchup(game: &str, strategy: &str, settings: &str) -> Matchup {
    let overrides =
        settings.split(';').filter(|each| !each.is_empty()).map(|each| each.parse().unwrap()).collect();
    let choice = Choice { strategies: vec![strategy.to_owned()], overrides, ..Choice::of_game(game) };
    choice.matchup(&Host::default()).unwrap()
}
