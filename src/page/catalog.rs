//! The built-in scripts that the page offers.

use serde::Serialize;

use super::Text;
use crate::script::{BEST, BuiltIn, DEFAULT_GAME, LEARNT, Role, built_ins, game_groups};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    game: Vec<Group>,
    strategy: Vec<Group>,
    first_game: &'static str,
    /// The strategies that have no script, since the engine works them out for each game.
    worked_out: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Group {
    heading: &'static str,
    #[cfg_attr(test, ts(type = "Required<Text>[]"))]
    scripts: Vec<Text>,
}

pub fn catalog() -> Catalog {
    let text = |script: BuiltIn| Text { name: script.name.to_owned(), text: Some(script.text.to_owned()) };
    let group =
        |(heading, scripts): (_, Vec<_>)| Group { heading, scripts: scripts.into_iter().map(text).collect() };
    let strategies = built_ins().filter(|script| script.role() == Some(Role::Strategy)).collect();
    Catalog {
        game: game_groups().into_iter().map(group).collect(),
        strategy: vec![group(("Built in", strategies))],
        first_game: DEFAULT_GAME,
        worked_out: vec![BEST, LEARNT],
    }
}
