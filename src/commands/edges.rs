//! What a change of rules is worth.

use std::time::Duration;

use super::Prompt;
use crate::host::Host;
use crate::jobs::{self, HandQuestion};
use crate::request::Matchup;
use crate::script::BEST;

/// A game that takes longer than this to solve goes without its edge.
const PATIENCE: Duration = Duration::from_secs(2);

/// The player's edge with the best play, and with the game's own play if it has one.
pub type Edges = (f64, Option<f64>);

impl Prompt {
    /// Says how the exact edge has moved, if the rules have changed and the solver can tell quickly.
    pub fn change_of_edge_since(&mut self, before: &Matchup) -> Option<String> {
        let after = &self.latest().clone();
        if after.game.is_same(&before.game) {
            return None;
        }
        let (best_before, house_before) = self.edges(before)?;
        let (best, house) = self.edges(after)?;
        let moved = |before: f64, after: f64| {
            let [before, after] = [before, after].map(|edge| format!("{:+.4}%", 100.0 * edge + 0.0));
            if before == after {
                format!("stays at {after}")
            } else {
                format!("goes from {before} to {after}")
            }
        };
        let by_house = house_before
            .zip(house)
            .map(|(before, after)| format!(" With the game's own play, it {}.", moved(before, after)));
        let player = &after.game.house.player;
        let figure = match &*after.game.house {
            house if house.pot.is_some() => "net in the first round of a full pot, in % of the smallest bet,",
            house if house.has_varying_stakes() => "net a round, in % of a bet of 1,",
            _ => "edge",
        };
        Some(format!(
            "With the best play, the {player}'s {figure} {}.{}",
            moved(best_before, best),
            by_house.unwrap_or_default()
        ))
    }

    fn edges(&mut self, matchup: &Matchup) -> Option<Edges> {
        if let Some((_, known)) = self.known_edges.as_ref().filter(|known| known.0.is_same(&matchup.game)) {
            return *known;
        }
        let host = &self.table.host().within(PATIENCE);
        let mut table = matchup.clone().without_people().played_by(BEST, None, host).ok()?;
        table.side_bets.clear();
        let edges = solve_edges(&table, host);
        self.known_edges = Some((table.game, edges));
        edges
    }
}

fn solve_edges(table: &Matchup, host: &Host) -> Option<Edges> {
    if !table.game.house.is_for_money() {
        return None;
    }
    let question = &HandQuestion::default();
    let (solution, _) = jobs::solve(std::slice::from_ref(table), question, host).ok()?;
    Some((solution.results[0].ev, jobs::house_value(table, question, host)))
}
