//! How a script refuses a bad value of one of its own settings.

use std::ops::RangeInclusive;

use rhai::{Array, Dynamic, NativeCallContext};

use super::{Registry, literal};
use crate::script::context::{Context, RhaiResult};
use crate::table::Odds;
use crate::text::{Error, did_you_mean, listed};

fn check(
    call: &NativeCallContext,
    name: &str,
    fault: impl FnOnce(&Dynamic) -> Option<Error>,
) -> RhaiResult<()> {
    let settings = Context::of(call).settings.clone();
    let value = settings.value(name, call.engine())?.ok_or_else(|| settings.no_such("the script", name))?;
    match fault(&value) {
        Some(error) => Err(settings.blame(name, error).into()),
        None => Ok(()),
    }
}

fn one_of(call: NativeCallContext, name: &str, choices: Array) -> RhaiResult<()> {
    Context::of(&call).settings.note_choices(name, &choices);
    let choices: Vec<String> = choices.iter().map(literal).collect();
    check(&call, name, |value| {
        let value = literal(value);
        let hint =
            did_you_mean(value.trim_matches('"'), choices.iter().map(|choice| choice.trim_matches('"')));
        (!choices.contains(&value)).then(|| {
            Error::new(format!("`{name}` must be {}, not {value}", listed(&choices, "or"))).notes(hint)
        })
    })
}

fn within(call: NativeCallContext, name: &str, range: RangeInclusive<i64>) -> RhaiResult<()> {
    check(&call, name, |value| {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        (!value.as_int().is_ok_and(|number| range.contains(&number)))
            .then(|| Error::new(format!("`{name}` must be {wanted}, not {}", literal(value))))
    })
}

pub fn register(api: &mut Registry) {
    api.add(
        "setting_is(name, choices_or_range)",
        "Refuses any other value of a setting when the script loads.",
        one_of,
    )
    .add(
        "setting_is(name, choices_or_range)",
        "Refuses any other value of a setting when the script loads.",
        within,
    )
    .add(
        "setting_is_odds(name)",
        "Refuses a value of a setting that is not odds.",
        |call: NativeCallContext, name: &str| {
            check(&call, name, |value| value.to_string().parse::<Odds>().err())
        },
    );
}
