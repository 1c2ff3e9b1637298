//! All that touches Rhai: finding and loading scripts, their settings, the API that they see,
//! the limits that they run under, and their errors.

mod amend;
mod answers;
mod api;
mod assistant;
mod base;
mod captures;
mod catalog;
mod codes;
mod console;
mod context;
mod counting;
mod diagnose;
mod examples;
mod file;
mod free_form;
mod game;
mod guard;
mod house;
mod layer;
mod lineage;
mod lint;
mod locals;
mod meter;
mod misplaced;
mod odds;
mod overrides;
mod program;
mod rewrite;
mod sandbox;
mod scoring;
mod settings;
mod side_bet;
mod sizes;
mod store;
mod strategy;
mod symbols;
mod table_use;
mod written_for;

pub use assistant::Assistant;
pub use catalog::{
    BEST, BuiltIn, COUNTER, DEFAULT_GAME, FOLDERS, HOUSE, LEARNT, NATIVE, ROOT_GAME, Role, built_in,
    built_in_of, built_ins, game_groups, is_data_path, is_path, path_from, script_name,
};
pub use console::Console;
pub use examples::Example;
pub use file::script_text;
pub use free_form::{FreeForm, Job, JobCall, Runner};
pub use game::{DefaultPlayer, GameScript};
pub use lineage::Lineage;
pub use misplaced::{FileRole, check_ending};
pub use overrides::{Override, Owner};
pub use settings::Setting;
pub use side_bet::SideBetScript;
pub use strategy::StrategyScript;
pub use symbols::{Symbol, SymbolKind};
pub use written_for::{TUNED_FOR, WrittenFor};
