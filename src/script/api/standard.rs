//! The harmless functions of Rhai's core package, which is left out for the sake of `sleep`.

use rhai::{Dynamic, FuncRegistration};

use super::Registry;
use crate::script::context::RhaiResult;
use crate::text::Error;

fn parse_json(text: &str) -> RhaiResult<Dynamic> {
    Ok(serde_json::from_str(text).map_err(|fault| {
        Error::new(format!("this text is not JSON: {fault}")).note("JSON looks like {\"decks\": [1, 2]}")
    })?)
}

pub fn register(api: &mut Registry) {
    api.add_unlisted("parse_json", parse_json);
    FuncRegistration::new("take").with_purity(false).set_into_module(&mut api.module, Dynamic::take);
}
