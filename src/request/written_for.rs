//! How a strategy's `GAME` and `GAME_SETTINGS` choose the table, and what a result says of who played.

use super::{Matchup, Request};
use crate::host::Host;
use crate::script::{DEFAULT_GAME, Lineage, Override, Owner, Role, WrittenFor};
use crate::text::{Error, Result, did_you_mean};

/// What a strategy's `GAME_SETTINGS` do to the table. The lists are empty if no strategy has a say.
#[derive(Clone, Default)]
pub struct GameSettings {
    /// Whose they are.
    pub strategy: String,
    pub written: Vec<Override>,
    /// Those that have not been given another value.
    pub applied: Vec<Override>,
}

impl Request {
    /// Nothing for a chart, for `best`, and for a script that does not load, whose fault shows when it is seated.
    fn written_for(&self, strategy: &str, host: &Host) -> Option<(Lineage, WrittenFor)> {
        let lineage = Lineage::named(strategy, None, Role::Strategy, self.strategy_text(strategy)).ok()?;
        let written_for = WrittenFor::of(&lineage, host).ok()??;
        Some((lineage, written_for))
    }

    /// The games that are named, or else the first strategy's game, or else the default game.
    pub fn games_to_play(&self, host: &Host) -> Vec<String> {
        if !self.games.is_empty() {
            return self.games.clone();
        }
        let written_for = self.strategies.first().and_then(|strategy| self.written_for(strategy, host));
        vec![written_for.map_or(DEFAULT_GAME.to_owned(), |(_, written_for)| written_for.game)]
    }

    /// The `GAME_SETTINGS` of the first strategy, if they are for this game. Strategies that are compared play at one
    /// table, so they all get these.
    pub(super) fn settings_of_strategy(&self, game: &Lineage, host: &Host) -> Result<GameSettings> {
        let Some(name) = self.strategies.first() else { return Ok(GameSettings::default()) };
        let Some((strategy, written_for)) = self.written_for(name, host) else {
            return Ok(GameSettings::default());
        };
        if !game.is_named(&written_for.game) {
            return Ok(GameSettings::default());
        }
        let mut applied = Vec::new();
        for change in &written_for.settings {
            if !game.takes(change, &Owner::Game) {
                return Err(Error::new(format!("the game has no setting `{}`", change.name))
                    .at(written_for.settings_place)
                    .notes(did_you_mean(&change.name, game.settings())));
            }
            let change = Override {
                owner: strategy.takes(change, &Owner::Strategy).then_some(Owner::Game),
                ..change.clone()
            };
            let is_given = self.given_settings().any(|given| given.is_of_same_setting(&change))
                || change.names("SEATS") && !self.seats.is_empty();
            if !is_given {
                applied.push(change);
            }
        }
        Ok(GameSettings { strategy: name.clone(), written: written_for.settings, applied })
    }
}

impl Matchup {
    /// What a result must say about who played. Some of it is known only once the strategies have been loaded.
    pub fn notes(&self) -> Vec<String> {
        let (house, mut notes) = (&self.game.house, Vec::from_iter(self.note_of_another_game()));
        let last_punter = if self.person_banks() && self.seats.len() > 2 {
            None
        } else {
            (0..self.seats.len()).rfind(|&seat| Some(seat) != self.bank)
        };
        for seat in 0..self.seats.len() {
            let sees_all_hands = Some(seat) == last_punter && house.hands == 1 && !house.hides_cards();
            notes.extend(self.strategy_of(seat).note(sees_all_hands).filter(|note| !notes.contains(note)));
        }
        notes.extend(self.note_on_learning());
        notes.extend(self.note_on_banking());
        notes.extend(self.note_on_bets.clone());
        notes
    }

    /// The game that the strategy was written for, unless this game has the rules of that one.
    pub fn other_game_of_strategy(&self) -> Option<&str> {
        let game = &self.strategy.script()?.written_for.as_ref()?.game;
        (!self.game.has_the_rules_of(game)).then_some(game)
    }

    /// A strategy that the game's own script names is the choice of the game's author, and gets no note.
    fn note_of_another_game(&self) -> Option<String> {
        let WrittenFor { game, settings, .. } =
            self.strategy.script().filter(|_| self.is_named)?.written_for.as_ref()?;
        let name = &self.strategy.name;
        if !self.game.has_the_rules_of(game) {
            return Some(format!("`{name}` was written for another game: {game}."));
        }
        let holds = |change: &Override| {
            let has_value = |literal: &str| literal.trim_matches('"') == change.value;
            self.game.settings.iter().any(|each| change.names(&each.name) && has_value(&each.literal))
        };
        if *settings == self.game_settings.written || settings.iter().all(holds) {
            return None;
        }
        let settings: Vec<String> = settings.iter().map(Override::to_string).collect();
        Some(format!("`{name}` was written for other settings: {}.", settings.join(", ")))
    }
}
