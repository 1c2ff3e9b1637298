//! Tells what a file is, so that a file which is named in the wrong place is refused with the right command.

use std::path::Path;

use super::Lineage;
use super::catalog::{Role, is_data_path};
use super::lineage::parser;
use crate::cards::CardList;
use crate::chart::{self, ChartFile};
use crate::host::files;
use crate::text::{Error, Recipe, Result, Source};

/// What a file is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileRole {
    Script(Role),
    Chart,
    Deck,
}

impl FileRole {
    /// The role of a file, a folder or a built-in script, if it can be told. A pipe has none, since it can be
    /// read only once.
    pub fn of(name: &str) -> Option<FileRole> {
        if is_data_path(name) {
            return FileRole::of_data(Path::new(name));
        }
        let (_, role) = Lineage::load(name, None, None).ok()?;
        Some(FileRole::Script(role))
    }

    /// Nothing unless the path leads to a chart or a deck. A script may have any ending, so a text that parses as
    /// a script is neither.
    pub fn of_data(path: &Path) -> Option<FileRole> {
        if files::is_folder(path) {
            return chart::files_at(path).is_ok().then_some(FileRole::Chart);
        }
        if !files::is_file(path) {
            return None;
        }
        let file = ChartFile { name: path.display().to_string(), bytes: files::read(path, "file").ok()? };
        if let Ok(source) = Source::of_bytes(&file.name, &file.bytes, "file") {
            if parser().compile(source.text()).is_ok() {
                return None;
            }
            if CardList::is_meant_as_deck(&source) {
                return Some(FileRole::Deck);
            }
        }
        file.is_chart().then_some(FileRole::Chart)
    }

    fn noun(self) -> &'static str {
        match self {
            FileRole::Script(Role::FreeForm) => "free-form script",
            FileRole::Script(role) => role.name(),
            FileRole::Chart => "chart",
            FileRole::Deck => "deck",
        }
    }

    /// The error for a file of this role that was named where a script of another role belongs.
    pub fn misplaced(self, name: &str, wanted: Role) -> Error {
        let wanted = FileRole::Script(wanted).noun();
        self.with_its_use(Error::new(format!("`{name}` is a {}, not a {wanted}", self.noun())), name)
    }

    /// Adds how to use a file of this role.
    pub fn with_its_use(self, error: Error, name: &str) -> Error {
        let (advice, recipe) = match self {
            FileRole::Script(Role::Game) => ("use it as a game", Recipe::same_job().of(name)),
            FileRole::Script(Role::Strategy) => {
                ("use it as a strategy", Recipe::same_job().with("strategy", name))
            }
            FileRole::Script(Role::SideBet) => {
                ("offer it beside a game", Recipe::same_job().of("GAME").with("side", name))
            }
            FileRole::Script(Role::FreeForm) => ("run it", Recipe::job("run").of(name)),
            FileRole::Chart => {
                ("use it as the strategy for a game", Recipe::same_job().of("GAME").with("strategy", name))
            }
            FileRole::Deck => ("deal a round from it", Recipe::job("deal").with("deck", name)),
        };
        error.suggest(advice, recipe)
    }
}

/// Refuses the name that a script gets from an editor which saves it as plain text.
pub fn check_ending(name: &str) -> Result<()> {
    if !name.to_ascii_lowercase().ends_with(".rhai.txt") {
        return Ok(());
    }
    let script = &name[..name.len() - ".txt".len()];
    Err(Error::new(format!("`{name}` ends in .rhai.txt, but a script's name must end in .rhai"))
        .note(format!("rename it to `{script}`"))
        .note(files::ADDED_ENDING))
}
