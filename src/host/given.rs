//! Scripts that are handed over as text, and are in no file.

use crate::text::Source;

/// Each is found by its name, before any file or built-in script, where a game or a strategy is asked
/// for. `EXTENDS` never finds one, so a text may extend the script whose name it takes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Given {
    pub game: Option<Source>,
    pub strategies: Vec<Source>,
}

impl Given {
    pub fn game(&self, name: &str) -> Option<&Source> {
        self.game.as_ref().filter(|source| source.name() == name)
    }

    pub fn strategy(&self, name: &str) -> Option<&Source> {
        self.strategies.iter().find(|source| source.name() == name)
    }
}
