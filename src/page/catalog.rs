//! The built-in scripts that the page offers.

use serde_json::{Value, json};

use crate::script::{BEST, BuiltIn, DEFAULT_GAME, Role, built_ins, game_groups};

pub fn catalog() -> Value {
    let group = |heading: &str, scripts: Vec<BuiltIn>| {
        let script = |script: &BuiltIn| json!({ "name": script.name, "text": script.text });
        json!({ "heading": heading, "scripts": scripts.iter().map(script).collect::<Value>() })
    };
    let strategies = built_ins().filter(|script| script.role() == Some(Role::Strategy)).collect();
    json!({
        "game": game_groups().into_iter().map(|(heading, games)| group(heading, games)).collect::<Value>(),
        "strategy": [group("Built in", strategies)],
        "first_game": DEFAULT_GAME,
        "best": BEST,
    })
}
