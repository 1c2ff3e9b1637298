//! One description of every name that vingtun gives to a script. The checks, the completion at the prompt, the
//! language server and the page's editor all read it, and a test holds `docs/reference.md` to it.
//!
//! The help for a function or a property stands where it is registered in `api/`, and the help for a hook in
//! [`Hook::help`]. The settings of every game are described by their comments in `twenty-one.rhai`.

use serde::Serialize;

use super::api;
use super::catalog::Role;
use super::free_form::Job;
use crate::hooks::Hook;
use crate::text::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SymbolKind {
    Property,
    Function,
    Hook,
    Setting,
    Constant,
    /// A parameter, or a name that `let` or `for` gives.
    Variable,
    Script,
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub kind: SymbolKind,
    pub name: String,
    /// The type that it is a property or a method of.
    pub owner: Option<&'static str>,
    /// How it is written, as in `table.can(move)`.
    pub usage: String,
    pub help: String,
    /// Where it is defined, if a script defines it.
    pub place: Option<Place>,
}

/// The settings that the engine reads and no built-in script defines, with the roles of script that may have each.
const SETTINGS: [(&str, &[Role], &str); 7] = [
    (
        "EXTENDS",
        &[Role::Game, Role::Strategy, Role::SideBet],
        "The script that this one builds on: a built-in name, or a path.",
    ),
    (
        "TAGS",
        &[Role::Game, Role::Strategy],
        "What each rank, or one card, adds to the running count: a whole number or a half. A rank that is left out adds 0.",
    ),
    (
        "EXAMPLES",
        &[Role::Game, Role::Strategy],
        "Rounds with a fixed deck, and what must come of each. They are played when the script is checked, and are not inherited.",
    ),
    ("GAME", &[Role::Game, Role::Strategy], "The game that a strategy was written for, as a name or a path."),
    (
        "GAME_SETTINGS",
        &[Role::Game, Role::Strategy],
        "The settings that apply when the strategy's `GAME` is played, if it is the first strategy that is named.",
    ),
    (
        "SETTLES",
        &[Role::SideBet],
        "When a side bet is judged: `\"deal\"`, which is the default, or `\"end\"`.",
    ),
    ("NEEDS", &[Role::SideBet], "The steps that a game's `DEAL` must have for this side bet."),
];

impl Symbol {
    pub(super) fn new(kind: SymbolKind, usage: &str, help: &str) -> Symbol {
        let name = usage.split(['(', ' ']).next().unwrap_or_default().to_owned();
        Symbol { kind, name, owner: None, usage: usage.to_owned(), help: help.to_owned(), place: None }
    }
}

impl Role {
    /// The hooks that the engine asks of this kind of script.
    pub fn hooks(self) -> Vec<Hook> {
        match self {
            Role::Game => Hook::OF_GAMES.into_iter().chain(Hook::OF_STRATEGIES).collect(),
            Role::SideBet => vec![Hook::Settle],
            Role::Strategy => Hook::OF_STRATEGIES.to_vec(),
            Role::FreeForm => Vec::new(),
        }
    }

    /// The names and the help of the settings that the engine reads, beside those of the script's parents.
    pub(super) fn settings(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        SETTINGS
            .into_iter()
            .filter(move |setting| setting.1.contains(&self))
            .map(|setting| (setting.0, setting.2))
    }

    /// Every name that vingtun gives to this kind of script.
    pub(super) fn symbols(self) -> Vec<Symbol> {
        let api = api::shared();
        let of_api = api.names.iter().map(|known| {
            let kind = if known.arguments.is_some() { SymbolKind::Function } else { SymbolKind::Property };
            Symbol {
                name: known.name.to_owned(),
                owner: known.owner,
                ..Symbol::new(kind, known.usage, known.help)
            }
        });
        let hook = |hook: Hook| {
            Symbol::new(SymbolKind::Hook, &format!("{hook}({})", hook.parameters().join(", ")), hook.help())
        };
        let job = |job: Job| {
            Symbol::new(SymbolKind::Function, &format!("{}(game, options)", job.name()), job.help())
        };
        let mut symbols: Vec<Symbol> = of_api.collect();
        symbols.extend(api::CONSTANTS.map(|(name, help)| Symbol::new(SymbolKind::Constant, name, help)));
        symbols.extend(self.hooks().into_iter().map(hook));
        symbols.extend(self.settings().map(|(name, help)| Symbol::new(SymbolKind::Setting, name, help)));
        if self == Role::FreeForm {
            symbols.extend(Job::ALL.map(job));
        }
        symbols
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of a page, with each link replaced by its words.
    fn without_links(page: &str) -> String {
        let mut parts = page.split("](");
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |mut text, part| {
            text.remove(text.rfind('[').unwrap());
            text + part.split_once(')').unwrap().1
        })
    }

    #[test]
    fn the_reference_has_a_row_with_the_help_of_every_name() {
        let reference = without_links(include_str!("../../docs/reference.md"));
        for symbol in [Role::Game, Role::SideBet, Role::FreeForm].into_iter().flat_map(Role::symbols) {
            let is_hook = symbol.kind == SymbolKind::Hook;
            let row =
                format!("\n| `{}` | {}", if is_hook { &symbol.name } else { &symbol.usage }, symbol.help);
            assert!(reference.contains(&row), "docs/reference.md lacks this row: {row}");
            assert!(!is_hook || reference.contains(&format!("\nfn {}", symbol.usage)), "{}", symbol.usage);
        }
    }
}
