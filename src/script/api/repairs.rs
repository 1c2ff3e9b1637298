//! Stand-ins for those of Rhai's own functions that can loop for ever, allocate without limit in
//! one step, swallow an error, or panic; and for those that only read, yet refuse a setting.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map, NativeCallContext};

use super::{Registry, kind_of, to_json};
use crate::script::context::{Context, RhaiResult};
use crate::script::sizes::{longest_text, too_large};
use crate::text::Error;

fn check_length(call: &NativeCallContext, bytes: usize) -> RhaiResult<()> {
    if bytes > longest_text(&Context::of(call)) { Err(too_large("string").into()) } else { Ok(()) }
}

fn pad(call: NativeCallContext, text: &mut ImmutableString, len: i64, padding: &str) -> RhaiResult<()> {
    let missing = usize::try_from(len).unwrap_or(0).saturating_sub(text.chars().count());
    if padding.is_empty() && missing > 0 {
        return Err(Error::new("text cannot be padded with nothing")
            .note("pad it with a character, such as \" \"")
            .into());
    }
    check_length(&call, missing)?;
    text.make_mut().extend(padding.chars().cycle().take(missing));
    Ok(())
}

fn replace(call: NativeCallContext, text: &mut ImmutableString, old: &str, new: &str) -> RhaiResult<()> {
    let found = text.matches(old).count();
    check_length(&call, (text.len() - found * old.len()).saturating_add(found.saturating_mul(new.len())))?;
    *text = text.replace(old, new).into();
    Ok(())
}

/// A stable binary insertion sort, which stops at the comparer's first error.
fn sorted(call: &NativeCallContext, list: &Array, comparer: &FnPtr) -> RhaiResult<Array> {
    let mut sorted = Array::with_capacity(list.len());
    for item in list {
        let mut low = 0;
        let mut high = sorted.len();
        while low < high {
            let middle = low.midpoint(high);
            let order: Dynamic =
                comparer.call_within_context(call, (item.clone(), sorted[middle].clone()))?;
            let wrong = || {
                Error::new(format!(
                    "a comparer must return a whole number or true or false, not {}",
                    kind_of(&order)
                ))
            };
            let comes_first = order.as_int().map(|sign| sign < 0).or(order.as_bool()).map_err(|_| wrong())?;
            if comes_first {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        sorted.insert(low, item.clone());
    }
    Ok(sorted)
}

fn dedup(call: NativeCallContext, list: &mut Array, same: FnPtr) -> RhaiResult<()> {
    let mut kept = Array::new();
    for item in list.iter() {
        let is_repeat = match kept.last() {
            Some(last) => same.call_within_context(&call, (last.clone(), item.clone()))?,
            None => false,
        };
        if !is_repeat {
            kept.push(item.clone());
        }
    }
    *list = kept;
    Ok(())
}

/// A negative `start` counts from the end.
fn extract(list: &mut Array, start: i64, len: i64) -> Array {
    let start = if start < 0 { (start + list.len() as i64).max(0) } else { start };
    list.iter().skip(start as usize).take(len.max(0) as usize).cloned().collect()
}

fn get(list: &mut Array, index: i64) -> Dynamic {
    let index = if index < 0 { index + list.len() as i64 } else { index };
    usize::try_from(index).ok().and_then(|index| list.get(index)).cloned().unwrap_or_default()
}

fn register_readers(api: &mut Registry) {
    let between = |list: &mut Array, start: i64, end: i64| {
        extract(list, start.max(0), end.saturating_sub(start.max(0)))
    };
    let ordered = |name: &'static str| {
        move |call: NativeCallContext, list: Array| -> RhaiResult<Dynamic> {
            let mut list = Dynamic::from(list);
            call.call_native_fn_raw(name, true, &mut [&mut list]).map(drop)?;
            Ok(list)
        }
    };
    api.add_unlisted("contains", |range: Range<i64>, number: i64| range.contains(&number))
        .add_unlisted("contains", |range: RangeInclusive<i64>, number: i64| range.contains(&number))
        .add_unlisted("get", get)
        .add_unlisted("extract", extract)
        .add_unlisted("extract", |list: &mut Array, start: i64| extract(list, start, i64::MAX))
        .add_unlisted("extract", move |list: &mut Array, range: Range<i64>| {
            between(list, range.start, range.end)
        })
        .add_unlisted("extract", move |list: &mut Array, range: RangeInclusive<i64>| {
            between(list, *range.start(), range.end().saturating_add(1))
        })
        .add_unlisted("order", ordered("sort"))
        .add_unlisted("order_desc", ordered("sort_desc"));
}

pub fn register(api: &mut Registry) {
    register_readers(api);
    let sort = |call: NativeCallContext, list: &mut Array, comparer: FnPtr| -> RhaiResult<()> {
        *list = sorted(&call, list, &comparer)?;
        Ok(())
    };
    let order = |call: NativeCallContext, list: &mut Array, comparer: FnPtr| sorted(&call, list, &comparer);
    api.add_unlisted("pad", pad)
        .add_unlisted("replace", replace)
        .add_unlisted(
            "replace",
            |call: NativeCallContext, text: &mut ImmutableString, old: char, new: &str| {
                replace(call, text, &old.to_string(), new)
            },
        )
        .add_unlisted("sort", sort)
        .add_unlisted("sort_by", sort)
        .add_unlisted("order", order)
        .add_unlisted("order_by", order)
        .add_unlisted("dedup", dedup)
        .add_unlisted("to_json", |map: Map| to_json(&map.into()).to_string());
}
