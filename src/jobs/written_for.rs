//! How a strategy's `GAME` and `GAME_SETTINGS` choose the table, and what a result says of who played.

use super::{Contender, Matchup, Selection};
use crate::host::Host;
use crate::script::{DEFAULT_GAME, Lineage, Override, Owner, Role, WrittenFor};
use crate::table::Step;
use crate::text::{Error, Result, did_you_mean};

/// Nothing for a chart, for `best`, and for a script that does not load, whose fault shows when it is seated.
fn written_for(strategy: &str, host: &Host) -> Option<(Lineage, WrittenFor)> {
    let lineage = Lineage::named(strategy, None, Role::Strategy, host).ok()?;
    let written_for = WrittenFor::of(&lineage, host).ok()??;
    Some((lineage, written_for))
}

/// The game to play when none is named.
pub fn game_of(first_strategy: Option<&String>, host: &Host) -> String {
    let named = first_strategy.and_then(|strategy| written_for(strategy, host));
    named.map_or(DEFAULT_GAME.to_owned(), |(_, written_for)| written_for.game)
}

impl Selection {
    /// Adds the `GAME_SETTINGS` of the first strategy that has any for this game, but for those that were
    /// given another value. Strategies that are compared play at one table, so they all get these.
    pub(super) fn with_settings_of_strategy(mut self, host: &Host) -> Result<Selection> {
        let with_settings = self.strategies.iter().filter_map(|strategy| written_for(strategy, host));
        for (strategy, written_for) in
            with_settings.filter(|each| !each.1.settings.is_empty()).collect::<Vec<_>>()
        {
            let game = Lineage::named(&self.game, None, Role::Game, host)?;
            if !game.is_named(&written_for.game) {
                continue;
            }
            let mut added = Vec::new();
            for change in &written_for.settings {
                if !game.takes(change, Owner::Game) {
                    return Err(Error::new(format!("the game has no setting `{}`", change.name))
                        .at(written_for.settings_place)
                        .notes(did_you_mean(&change.name, game.settings())));
                }
                let owner = strategy.takes(change, Owner::Strategy).then_some(Owner::Game);
                let change = Override { owner, ..change.clone() };
                let is_given = self.given_settings().any(|given| given.is_of_same_setting(&change))
                    || change.names("SEATS") && !self.seats.is_empty();
                if !is_given {
                    added.push(change);
                }
            }
            self.overrides.splice(..0, added);
            self.game_settings = written_for.settings;
            break;
        }
        Ok(self)
    }
}

impl Matchup {
    /// What a result must say about who played. Some of it is known only once the strategies have been seated.
    pub fn notes(&self) -> Vec<String> {
        let (house, mut notes) = (&self.game.house, Vec::from_iter(self.note_of_another_game()));
        let last_punter = (0..self.seats.len()).rfind(|&seat| Some(seat) != self.bank);
        for seat in 0..self.seats.len() {
            let sees_all_hands =
                Some(seat) == last_punter && house.hands == 1 && !house.deal.contains(&Step::Down);
            if let Contender::Best(best) = self.seated(seat).1
                && let Some(note) = best.note(sees_all_hands).filter(|note| !notes.contains(note))
            {
                notes.push(note);
            }
        }
        notes
    }

    /// A strategy that the game's own script names is the choice of the game's author, and gets no note.
    fn note_of_another_game(&self) -> Option<String> {
        let written_for = self.contender.script().filter(|_| self.is_named)?.written_for.as_ref()?;
        let WrittenFor { game, settings, .. } = written_for;
        let name = &self.strategy_name;
        if !self.game.has_the_rules_of(game) {
            return Some(format!("`{name}` was written for another game: {game}."));
        }
        let is_outvoted =
            !settings.is_empty() && !self.game_settings.is_empty() && *settings != self.game_settings;
        let settings: Vec<String> = settings.iter().map(Override::to_string).collect();
        is_outvoted.then(|| format!("`{name}` was written for other settings: {}.", settings.join(", ")))
    }
}
