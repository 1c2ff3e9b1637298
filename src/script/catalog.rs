//! The built-in scripts: the files under `scripts/`, embedded in the binary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};

use super::layer::constants;
use super::lineage::parser;
use crate::text::Source;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");

/// The game of a command that names none.
pub const DEFAULT_GAME: &str = "vingt-un";

/// The script that holds the default of every engine setting and game hook.
pub const ROOT_GAME: &str = "twenty-one";

/// The strategies that have names but no scripts: the solver's play, the learnt play, and a game's own `decide`.
pub const BEST: &str = "best";
pub const LEARNT: &str = "learnt";
pub const HOUSE: &str = "house";
/// The strategies without scripts, each with its summary.
pub const NATIVE: [(&str, &str); 3] = [
    (BEST, "The solver's play for the game and settings in force."),
    (LEARNT, "A good play for any game, learnt by trial."),
    (HOUSE, "A game's own `decide`, where it has one."),
];

/// The strategy that the counts extend.
pub const COUNTER: &str = "counter";

pub const FOLDERS: [&str; 4] = ["games", "strategies", "side-bets", "examples"];

/// What a script is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Game,
    Strategy,
    SideBet,
    FreeForm,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Role::Game => "game",
            Role::Strategy => "strategy",
            Role::SideBet => "side bet",
            Role::FreeForm => "script",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    /// One of [`FOLDERS`].
    pub folder: &'static str,
    pub text: &'static str,
}

impl BuiltIn {
    /// An example may have any role.
    pub fn role(&self) -> Option<Role> {
        match self.folder {
            "games" => Some(Role::Game),
            "strategies" => Some(Role::Strategy),
            "side-bets" => Some(Role::SideBet),
            _ => None,
        }
    }

    /// Whether the script is a game to play, and not just the game that the others extend.
    pub fn is_playable_game(&self) -> bool {
        self.role() == Some(Role::Game) && self.name != ROOT_GAME
    }

    /// Whether the script has a constant of this name.
    pub fn defines(&self, setting: &str) -> bool {
        // Each script is parsed only when it is first asked about, since parsing them all would double the start-up.
        static CONSTANTS: LazyLock<BTreeMap<&str, OnceLock<Vec<String>>>> =
            LazyLock::new(|| built_ins().map(|script| (script.name, OnceLock::new())).collect());
        let names = CONSTANTS[self.name].get_or_init(|| {
            let names = |ast| constants(&ast).map(|constant| constant.0.to_owned()).collect();
            parser().compile(self.text).map_or(Vec::new(), names)
        });
        names.iter().any(|name| name == setting)
    }

    /// A checkout may have given the script other line ends than a `Source` has.
    fn is_text_of(&self, source: &Source) -> bool {
        self.text.lines().eq(source.text().lines())
    }

    pub fn summary(&self) -> &'static str {
        summary(self.text)
    }
}

/// The first line of a script's opening `//!` comment.
pub fn summary(text: &str) -> &str {
    text.lines().next().and_then(|line| line.strip_prefix("//!")).unwrap_or_default().trim()
}

/// All of a script's opening `//!` comment, as one paragraph.
pub fn description(text: &str) -> String {
    let lines = text.lines().map_while(|line| line.strip_prefix("//!"));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The built-in games under their headings, in the order that a newcomer should meet them.
pub fn game_groups() -> Vec<(&'static str, Vec<BuiltIn>)> {
    let text = SCRIPTS.get_file("groups.txt").and_then(|file| file.contents_utf8()).unwrap_or_default();
    let groups = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    groups
        .map(|(heading, names)| (heading, names.split_whitespace().filter_map(built_in).collect()))
        .collect()
}

/// Every built-in script, by folder and then by name.
pub fn built_ins() -> impl Iterator<Item = BuiltIn> + Clone {
    FOLDERS.into_iter().flat_map(|folder| {
        let files =
            SCRIPTS.get_dir(folder).map_or(&[][..], Dir::entries).iter().filter_map(|entry| entry.as_file());
        files.filter_map(move |file| {
            Some(BuiltIn { name: file.path().file_stem()?.to_str()?, folder, text: file.contents_utf8()? })
        })
    })
}

pub fn built_in(name: &str) -> Option<BuiltIn> {
    built_ins().find(|script| script.name.eq_ignore_ascii_case(name))
}

/// The built-in script that this is the text of, if any.
pub fn built_in_of(source: &Source) -> Option<BuiltIn> {
    built_in(source.name().strip_suffix(".rhai")?).filter(|script| script.is_text_of(source))
}

/// The name that a script is asked for by.
pub fn script_name(source: &Source) -> &str {
    built_in_of(source).map_or(source.name(), |script| script.name)
}

/// Whether a script argument is a path, and not a built-in name.
pub fn is_path(name: &str) -> bool {
    name.contains(['/', '.', std::path::MAIN_SEPARATOR])
}

/// Whether an argument is the path of something other than a script: a chart, say, or a deck.
pub fn is_data_path(name: &str) -> bool {
    is_path(name) && !Path::new(name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rhai"))
}

/// Where a path leads that is written in a script in `folder`, or else on the command line.
pub fn path_from(folder: Option<&Path>, name: &str) -> PathBuf {
    folder.map_or_else(|| name.into(), |folder| folder.join(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_that_was_embedded_with_crlf_is_recognised() {
        let script = BuiltIn { name: "game", folder: "games", text: "//! A game.\r\nconst DECKS = 2;\r\n" };
        assert!(script.is_text_of(&Source::new("game.rhai", script.text)));
        assert!(!script.is_text_of(&Source::new("game.rhai", "//! A game.\n")));
    }
}
