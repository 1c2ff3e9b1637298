//! The game that a strategy says it was written for: its `GAME` and its `GAME_SETTINGS`.

use rhai::Map;

use super::api::literal;
use super::catalog::{Role, built_in, is_path, path_from};
use super::context::Context;
use super::file::{Readable, check_script_path};
use super::house::{Refusal, must_be, read};
use super::program::Program;
use super::{Lineage, Override};
use crate::host::Host;
use crate::text::{Error, Place, Result, did_you_mean};

const RENAME: &str = "if the script uses this name for something else, rename that setting";

/// In the first line of an export of `tune`, these words come before the game and its settings.
pub const TUNED_FOR: &str = ", as `vingtun tune` fitted it to ";

#[derive(Clone, Debug)]
pub struct WrittenFor {
    /// A built-in name, or a path that starts from the current folder.
    pub game: String,
    pub settings: Vec<Override>,
    /// Where `GAME_SETTINGS` is defined.
    pub settings_place: Option<Place>,
}

impl WrittenFor {
    /// The first exports of `tune` have no `GAME`, and name their table only in their first line, as in
    /// `blackjack DECKS=2 H17=true.` A path there starts from an unknown folder, so it names no game.
    fn of_first_line(table: &str) -> Option<WrittenFor> {
        let mut words = table.strip_suffix('.')?.split(' ');
        let game = built_in(words.next()?)?.name.to_owned();
        let mut settings: Vec<Override> = Vec::new();
        for word in words {
            match word.parse() {
                Ok(change) => settings.push(change),
                Err(_) => settings.last_mut()?.value.extend([" ", word]),
            }
        }
        Some(WrittenFor { game, settings, settings_place: None })
    }

    /// Nothing for a strategy that names no game. No other setting of the strategy is evaluated.
    pub fn of(strategy: &Lineage, host: &Host) -> Result<Option<WrittenFor>> {
        if !strategy.settings().any(|name| name == "GAME" || name == "GAME_SETTINGS") {
            return Ok(None);
        }
        Program::compile(strategy, Context::of_hooks(&host.muted()), &[])?.written_for()
    }
}

impl Program {
    pub(super) fn written_for(&self) -> Result<Option<WrittenFor>> {
        let depth_of =
            |name: &str| self.layers.iter().position(|layer| layer.constants().any(|each| each.0 == name));
        if depth_of("GAME") != Some(0)
            && let Some((_, table)) = self.lineage.summary().split_once(TUNED_FOR)
        {
            return Ok(WrittenFor::of_first_line(table));
        }
        let settings_place = self.definition_of("GAME_SETTINGS");
        let Some(depth) = depth_of("GAME") else {
            if depth_of("GAME_SETTINGS").is_none() {
                return Ok(None);
            }
            let error = Error::new("`GAME_SETTINGS` needs a `GAME` to apply to").at(settings_place);
            return Err(error.note("add one, as in: const GAME = \"blackjack\";").note(RENAME));
        };
        let folder = self.lineage.files()[depth].folder();
        let game = read(self, "GAME", |value| {
            let name =
                value.into_string().map_err(|_| must_be("the name or the path of a game, in quotes"))?;
            if is_path(&name) {
                check_script_path(&name, folder, Readable::Script).map_err(Refusal::Because)?;
                return Ok(path_from(folder, &name).display().to_string());
            }
            let game = built_in(&name).filter(|script| script.role() == Some(Role::Game));
            game.map(|game| game.name.to_owned()).ok_or_else(|| {
                let games = super::built_ins().filter(|script| script.role() == Some(Role::Game));
                let error =
                    Error::new(format!("`GAME` names the strategy's game, but there is no game `{name}`"));
                Refusal::Because(error.notes(did_you_mean(&name, games.map(|game| game.name))))
            })
        });
        let game = game.map_err(|error| error.note(RENAME))?;

        // A parent's settings are for the parent's game, so a script that names its own game starts afresh.
        let mut settings = Map::new();
        if depth_of("GAME_SETTINGS").is_some_and(|own| own <= depth) {
            let wanted = |_| must_be("a map of the game's settings, as in #{ DECKS: 2 }");
            settings = read(self, "GAME_SETTINGS", |value| value.try_cast_result().map_err(wanted))
                .map_err(|error| error.note(RENAME))?;
        }
        let as_typed =
            |value: &rhai::Dynamic| if value.is_string() { value.to_string() } else { literal(value) };
        let settings = settings.iter().map(|(name, value)| Override::new(name, &as_typed(value))).collect();
        Ok(Some(WrittenFor { game, settings, settings_place }))
    }
}
