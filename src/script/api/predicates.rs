//! Stand-ins for the functions of lists and maps that take a test, such as `filter`. Rhai's own take any
//! answer but `true` for `false`, so a test that gives a number would never pass. Here it is an error.

use rhai::{Array, Dynamic, FnPtr, FuncRegistration, Map, NativeCallContext, Variant};

use super::{Registry, WHY_NOTHING, kind_of};
use crate::script::context::RhaiResult;
use crate::text::Error;

/// A script's test, and the call that it was given to.
struct Predicate<'a> {
    call: &'a NativeCallContext<'a>,
    function: FnPtr,
}

impl Predicate<'_> {
    /// The test may take the item as `this` or as a parameter, and may also take its index.
    fn passes_item(&self, item: &mut Dynamic, index: usize) -> RhaiResult<bool> {
        let name = self.call.fn_name();
        let index = [(index as i64).into()];
        let answer =
            self.function.call_raw_with_extra_args(name, self.call, Some(item), [], index, Some(0))?;
        self.as_bool(answer)
    }

    /// The test takes the key, and the value as `this` or as a second parameter.
    fn passes_entry(&self, key: &str, value: &mut Dynamic) -> RhaiResult<bool> {
        let name = self.call.fn_name();
        let key = [key.into()];
        let answer =
            self.function.call_raw_with_extra_args(name, self.call, Some(value), key, [], Some(1))?;
        self.as_bool(answer)
    }

    fn as_bool(&self, answer: Dynamic) -> RhaiResult<bool> {
        answer.as_bool().map_err(|_| {
            let name = self.call.fn_name();
            let kind = kind_of(&answer);
            let hint =
                if answer.is_unit() { WHY_NOTHING } else { "end the test with a comparison, such as `> 0`" };
            Error::new(format!("the test in `{name}` must give true or false, not {kind}")).note(hint).into()
        })
    }

    /// The index of the first item that gives this answer. A negative `start` counts from the end.
    fn first(&self, list: &mut Array, answer: bool, start: i64) -> RhaiResult<Option<usize>> {
        let start = if start < 0 { (start + list.len() as i64).max(0) } else { start };
        for (index, item) in list.iter_mut().enumerate().skip(start.try_into().unwrap_or(usize::MAX)) {
            if self.passes_item(item, index)? == answer {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn index_of(&self, list: &mut Array, start: i64) -> RhaiResult<i64> {
        Ok(self.first(list, true, start)?.map_or(-1, |index| index as i64))
    }

    fn find(&self, list: &mut Array, start: i64) -> RhaiResult<Dynamic> {
        Ok(self.first(list, true, start)?.map_or(Dynamic::UNIT, |index| list[index].clone()))
    }
}

/// A list or a map.
trait Collection: Variant + Clone + Default {
    /// Copies of the items that pass the test, and of those that fail it.
    fn split_by(&mut self, test: &Predicate) -> RhaiResult<(Self, Self)>;
}

impl Collection for Array {
    fn split_by(&mut self, test: &Predicate) -> RhaiResult<(Array, Array)> {
        let mut passed = Array::new();
        let mut failed = Array::new();
        for (index, item) in self.iter_mut().enumerate() {
            let part = if test.passes_item(item, index)? { &mut passed } else { &mut failed };
            part.push(item.clone());
        }
        Ok((passed, failed))
    }
}

impl Collection for Map {
    fn split_by(&mut self, test: &Predicate) -> RhaiResult<(Map, Map)> {
        let mut passed = Map::new();
        let mut failed = Map::new();
        for (key, value) in self.iter_mut() {
            let part = if test.passes_entry(key, value)? { &mut passed } else { &mut failed };
            part.insert(key.clone(), value.clone());
        }
        Ok((passed, failed))
    }
}

/// Registers a function for a test that is a closure, and for one that is a function's name in quotes.
fn add<C: Collection, R: Variant + Clone>(
    api: &mut Registry,
    name: &str,
    function: fn(&mut C, &Predicate) -> RhaiResult<R>,
) {
    let with_closure = move |call: NativeCallContext, items: &mut C, test: FnPtr| {
        function(items, &Predicate { call: &call, function: test })
    };
    let with_name = move |call: NativeCallContext, items: &mut C, test: &str| {
        with_closure(call, items, FnPtr::new(test)?)
    };
    let registration = || FuncRegistration::new(name).with_purity(!matches!(name, "drain" | "retain"));
    registration().set_into_module(&mut api.module, with_closure);
    registration().set_into_module(&mut api.module, with_name);
}

/// Registers a search that may be told where to start. It takes only a closure, since text may be the
/// item that `index_of` is to look for.
fn add_search<R: Variant + Clone>(
    api: &mut Registry,
    name: &str,
    search: fn(&Predicate, &mut Array, i64) -> RhaiResult<R>,
) {
    let from = move |call: NativeCallContext, list: &mut Array, test: FnPtr, start: i64| {
        search(&Predicate { call: &call, function: test }, list, start)
    };
    api.add_unlisted(name, from)
        .add_unlisted(name, move |call: NativeCallContext, list: &mut Array, test: FnPtr| {
            from(call, list, test, 0)
        });
}

fn add_filters<C: Collection>(api: &mut Registry) {
    add(api, "filter", |items: &mut C, test| Ok(items.split_by(test)?.0));
    add(api, "drain", |items: &mut C, test| {
        let (passed, failed) = items.split_by(test)?;
        *items = failed;
        Ok(passed)
    });
    add(api, "retain", |items: &mut C, test| {
        let (passed, failed) = items.split_by(test)?;
        *items = passed;
        Ok(failed)
    });
}

pub fn register(api: &mut Registry) {
    add_filters::<Array>(api);
    add_filters::<Map>(api);
    add(api, "some", |list: &mut Array, test| Ok(test.first(list, true, 0)?.is_some()));
    add(api, "all", |list: &mut Array, test| Ok(test.first(list, false, 0)?.is_none()));
    add_search(api, "index_of", |test, list, start| test.index_of(list, start));
    add_search(api, "find", |test, list, start| test.find(list, start));
}
