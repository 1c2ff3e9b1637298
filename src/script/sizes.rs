//! The limits on text, lists and maps.
//!
//! Rhai measures a whole list after every call on it, so filling one takes quadratic time. A hook's
//! lists are too short for that to matter. Other scripts' lists are not, so Rhai's limits are off for them,
//! and their variables are measured here at intervals that grow with the work of measuring.

use std::cell::Cell;

use rhai::{Array, Dynamic, Engine, FuncRegistration, ImmutableString, Map, NativeCallContext, Scope};

use super::context::{Context, RhaiResult};
use crate::host::Room;
use crate::text::{Error, Result, grouped};

const HOOK_ITEMS: usize = 10_000;
const HOOK_TEXT: usize = 100_000;
const FREE_FORM_TEXT: usize = 1_000_000;

/// How deep lists and maps may be nested. Copying or printing a value takes stack for each level.
fn deepest_nesting() -> usize {
    match Room::of_this_thread() {
        Room::Small => HOOK_ITEMS,
        Room::Large => 100_000,
    }
}

/// The most bytes in one text.
pub fn longest_text(context: &Context) -> usize {
    if context.is_free_form() { FREE_FORM_TEXT } else { HOOK_TEXT }
}

pub fn too_large(what: &str) -> Error {
    let what = if what.contains("string") {
        "text"
    } else if what.contains("map") {
        "map"
    } else {
        "list"
    };
    Error::new(format!("a {what} has grown past its size limit"))
        .note("look for a loop that adds to it without end")
}

pub fn limit(engine: &mut Engine, context: &Context) {
    if context.is_free_form() {
        FuncRegistration::new("pad").with_purity(false).register_into_engine(engine, pad);
    } else {
        engine.set_max_array_size(HOOK_ITEMS).set_max_map_size(HOOK_ITEMS).set_max_string_size(HOOK_TEXT);
    }
}

/// Rhai's own `pad` makes all the copies in one step, which the guard could not stop.
fn pad(call: NativeCallContext, list: &mut Array, len: i64, item: Dynamic) -> RhaiResult<()> {
    let missing = usize::try_from(len.max(0)).unwrap_or(usize::MAX).saturating_sub(list.len());
    if missing.saturating_mul(bytes(&item, 0, &mut 0)?) > Room::of_this_thread().memory_bytes() {
        return Err(too_large("list").into());
    }
    let context = Context::of(&call);
    list.reserve_exact(missing);
    for _ in 0..missing {
        list.push(item.clone());
        if let Some(stop) = context.guard.tick(&context.host) {
            return Err(stop.error().into());
        }
    }
    Ok(())
}

/// Measures the variables of a script that has no hooks.
#[derive(Default)]
pub struct Scales {
    /// How many uses of a variable may pass before the next measuring.
    credit: Cell<usize>,
}

impl Scales {
    /// Is called at each use of a variable.
    pub fn check(&self, used: &Dynamic, scope: &Scope) -> Result<()> {
        if let Some(credit) = self.credit.get().checked_sub(1) {
            self.credit.set(credit);
            // Text may double at each step, and costs nothing to measure.
            return used.read_lock::<ImmutableString>().map_or(Ok(()), |text| text_bytes(&text).map(drop));
        }
        let mut items = 0;
        let measured = scope.iter_raw().try_for_each(|(.., value)| bytes(value, 0, &mut items).map(drop));
        self.credit.set(items / 4);
        measured
    }
}

fn text_bytes(text: &str) -> Result<usize> {
    if text.len() > FREE_FORM_TEXT { Err(too_large("string")) } else { Ok(text.len()) }
}

/// The size of a value if none of its text were shared, as when it is printed.
fn bytes(value: &Dynamic, depth: usize, items: &mut usize) -> Result<usize> {
    *items += 1;
    if depth > deepest_nesting() {
        return Err(Error::new(format!(
            "lists or maps are nested more than {} deep",
            grouped(deepest_nesting() as u64)
        ))
        .note("look for a loop that puts one inside another without end"));
    }
    let mut total = |kind, inner: &mut dyn Iterator<Item = &Dynamic>| {
        let mut sum = 0;
        for item in inner {
            sum += bytes(item, depth + 1, items)?;
            if sum > Room::of_this_thread().memory_bytes() {
                return Err(too_large(kind));
            }
        }
        Ok(sum)
    };
    let held = if let Some(list) = value.read_lock::<Array>() {
        total("list", &mut list.iter())?
    } else if let Some(map) = value.read_lock::<Map>() {
        total("map", &mut map.values())?
    } else {
        value.read_lock::<ImmutableString>().map_or(Ok(0), |text| text_bytes(&text))?
    };
    Ok(size_of::<Dynamic>() + held)
}
