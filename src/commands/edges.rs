//! What a change of rules is worth.

use std::time::Duration;

use super::Prompt;
use crate::jobs::{self, HandQuestion};
use crate::request::Matchup;
use crate::script::BEST;

/// A game that takes longer than this to solve goes without its edge.
const PATIENCE: Duration = Duration::from_secs(2);

/// The player's edge with the best play, and with the game's own play if it has one.
pub type Edges = (f64, Option<f64>);

impl Prompt {
    /// Says how the exact edge has moved, if the solver can tell quickly.
    pub(super) fn change_of_edge(&mut self, before: &Matchup, after: &Matchup) -> Option<String> {
        let ((best_before, house_before), (best, house)) = (self.edges(before)?, self.edges(after)?);
        let moved = |before: f64, after: f64| match [before, after]
            .map(|edge| format!("{:+.4}%", 100.0 * edge + 0.0))
        {
            [before, after] if before == after => format!("stays at {after}"),
            [before, after] => format!("goes from {before} to {after}"),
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
        let (host, question) = (&self.table.host().within(PATIENCE), &HandQuestion::default());
        let mut table = matchup.clone().without_people().played_by(BEST, None, host).ok()?;
        table.side_bets.clear();
        let solved = table
            .game
            .house
            .is_for_money()
            .then(|| jobs::solve(std::slice::from_ref(&table), question, host).ok())
            .flatten();
        let edges = solved.map(|solved| (solved.0.results[0].ev, jobs::house_value(&table, question, host)));
        self.known_edges.insert((table.game, edges)).1
    }
}
