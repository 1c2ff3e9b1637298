//! Top-level constants. Each is evaluated once, when first needed, from `--set` or else from its
//! most derived definition.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Dynamic, Engine, Expr, Module, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api;
use super::context::RhaiResult;
use super::examples::EXAMPLES;
use super::layer::{Layer, constants};
use super::lineage::Lineage;
use super::overrides::Override;
use crate::text::{Error, ErrorKind, Place, Result, did_you_mean};

/// How many settings may be waiting on each other at once.
const MAX_WAITING: usize = 32;

/// A public setting as it stands, for people and for JSON.
#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    /// The value as it would be written in a script.
    pub literal: String,
    pub json: serde_json::Value,
    pub help: String,
    pub overridden: bool,
    /// For a setting that is overridden, the value that its script gives it.
    pub replaced: Option<String>,
    /// Whether the script itself defines it, and not just an ancestor.
    pub is_own: bool,
    /// Whether no script but the furthest ancestor defines it.
    pub is_only_in_root: bool,
    /// Whether the value is a number, a text, or true or false.
    pub is_simple: bool,
    /// The values that the script allows, if it lists them.
    pub choices: Vec<serde_json::Value>,
}

struct Definition {
    name: String,
    ast: AST,
    depth: usize,
    place: Option<Place>,
    help: String,
    change: Option<Override>,
    /// Whether the definition replaces a decimal number. A whole number, as in `PENETRATION = 0`, then stands for a
    /// decimal number too.
    replaces_float: bool,
    value: RefCell<Option<Dynamic>>,
    replaced: RefCell<Option<String>>,
    choices: RefCell<Vec<serde_json::Value>>,
}

#[derive(Default)]
pub struct Settings {
    definitions: RefCell<Vec<Rc<Definition>>>,
    by_name: RefCell<FxHashMap<String, Rc<Definition>>>,
    waiting: RefCell<Vec<String>>,
}

impl Settings {
    /// Takes the constants of the files, and the overrides that name one of those constants.
    pub fn define(
        &self,
        lineage: &Lineage,
        layers: &[Layer],
        functions: &Rc<Module>,
        overrides: &[Override],
    ) {
        let mut helps: FxHashMap<&str, String> = FxHashMap::default();
        let mut found = Vec::new();
        let mut floats = FxHashSet::default();
        for (depth, layer) in layers.iter().enumerate().rev() {
            let both = layer.constants().zip(constants(layer.runnable()));
            let is_taken = |name: &str| name != "EXTENDS" && (name != EXAMPLES || depth == 0);
            for ((name, _, at), (_, expression, _)) in both.filter(|(written, _)| is_taken(written.0)) {
                let place = lineage.place(at);
                let help = helps.entry(name).or_default();
                if let Some(comment) = place.as_ref().and_then(comment_above) {
                    *help = comment;
                }
                found.push(Rc::new(Definition {
                    name: name.to_owned(),
                    ast: AST::new([Stmt::Expr(Box::new(expression.clone()))], functions.clone()),
                    depth,
                    place,
                    help: help.clone(),
                    change: overrides.iter().rfind(|change| change.names(name)).cloned(),
                    replaces_float: floats.contains(name) || name == "TARGET",
                    value: RefCell::new(None),
                    replaced: RefCell::default(),
                    choices: RefCell::default(),
                }));
                if matches!(expression, Expr::FloatConstant(..)) {
                    floats.insert(name);
                }
            }
        }
        let by_name: FxHashMap<_, _> = found.iter().map(|each| (each.name.clone(), each.clone())).collect();
        found.retain(|each| Rc::ptr_eq(each, &by_name[&each.name]));
        found.sort_by_key(|each| each.depth);
        self.definitions.replace(found);
        self.by_name.replace(by_name);
    }

    /// Shows another script's settings, which are all evaluated, as this one's.
    pub fn mirror(&self, other: &Settings) {
        self.definitions.replace(other.definitions.borrow().clone());
        self.by_name.replace(other.by_name.borrow().clone());
    }

    fn find(&self, name: &str) -> Option<Rc<Definition>> {
        self.by_name.borrow().get(name).cloned()
    }

    /// The names of the script's own settings, and then the names of its ancestors' settings.
    pub fn names(&self) -> Vec<String> {
        self.definitions.borrow().iter().map(|each| each.name.clone()).collect()
    }

    /// The value, if it has been evaluated.
    pub fn get(&self, name: &str) -> Option<Dynamic> {
        self.find(name)?.value.borrow().clone()
    }

    pub fn value(&self, name: &str, engine: &Engine) -> RhaiResult<Option<Dynamic>> {
        let Some(definition) = self.find(name) else { return Ok(None) };
        if let Some(value) = &*definition.value.borrow() {
            return Ok(Some(value.clone()));
        }
        self.check_waiting(name)?;
        self.waiting.borrow_mut().push(name.to_owned());
        let default = engine.eval_ast::<Dynamic>(&definition.ast);
        self.waiting.borrow_mut().pop();
        Ok(Some(self.settle(name, default?, engine)?))
    }

    fn check_waiting(&self, name: &str) -> Result<()> {
        let waiting = self.waiting.borrow();
        if let Some(first) = waiting.iter().position(|each| each == name) {
            let circle = format!("{} needs {name}", waiting[first..].join(" needs "));
            let hint = (first + 1 == waiting.len()).then(|| {
                "a setting replaces its parent's, and cannot build on it: write the whole value".to_owned()
            });
            return Err(Error::new(format!("the setting `{name}` depends on itself"))
                .note(circle)
                .notes(hint));
        }
        if waiting.len() == MAX_WAITING {
            return Err(Error::new(format!("more than {MAX_WAITING} settings are waiting on each other"))
                .note("define each setting before those that use it"));
        }
        Ok(())
    }

    /// Gives a setting its value, now that its default is known.
    pub fn settle(&self, name: &str, default: Dynamic, engine: &Engine) -> Result<Dynamic> {
        let Some(definition) = self.find(name) else { return Ok(default) };
        definition.replaced.replace(definition.change.as_ref().map(|_| api::literal(&default)));
        let value = match &definition.change {
            Some(change) => match (change.read(&default, engine), default.as_int()) {
                (Err(_), Ok(whole)) if definition.replaces_float => {
                    change.read(&(whole as f64).into(), engine)?
                }
                (read, _) => read?,
            },
            None => default,
        };
        let value = api::plain(value).map_err(|kind| {
            let error = Error::new(format!("the setting `{name}` holds {kind}"));
            self.blame(
                name,
                error.note("settings are plain data: numbers, text, true or false, moves, lists and maps"),
            )
        })?;
        definition.value.replace(Some(value.clone()));
        Ok(value)
    }

    pub fn note_choices(&self, name: &str, choices: &[Dynamic]) {
        if let Some(definition) = self.find(name) {
            definition.choices.replace(choices.iter().map(api::to_json).collect());
        }
    }

    /// Points an error at whatever gave the setting its value.
    pub fn blame(&self, name: &str, error: Error) -> Error {
        match self.find(name).as_deref() {
            Some(Definition { change: Some(change), .. }) => error
                .of_kind(ErrorKind::Usage)
                .note_for_terminal(format!("the value comes from `{change}`"))
                .pinned(),
            Some(definition) => error.at(definition.place.clone()),
            None => error,
        }
    }

    /// How far up the lineage a setting's value comes from; `None` if the setting is overridden.
    pub fn depth(&self, name: &str) -> Option<usize> {
        self.find(name).filter(|definition| definition.change.is_none()).map(|definition| definition.depth)
    }

    pub fn no_such(&self, whose: &str, name: &str) -> Error {
        let names = self.names();
        let public = names.iter().map(String::as_str).filter(|name| is_public(name));
        Error::new(format!("{whose} has no setting `{name}`")).notes(did_you_mean(name, public))
    }

    pub fn public(&self) -> Vec<Setting> {
        let definitions = self.definitions.borrow();
        let describe = |definition: &Rc<Definition>| {
            let value = definition.value.borrow().clone().unwrap_or_default();
            Setting {
                name: definition.name.clone(),
                literal: api::literal(&value),
                json: api::to_json(&value),
                help: definition.help.clone(),
                is_own: definition.depth == 0,
                is_only_in_root: definitions.last().is_some_and(|deepest| deepest.depth == definition.depth),
                is_simple: value.is_bool() || value.is_int() || value.is_float() || value.is_string(),
                choices: definition.choices.borrow().clone(),
                overridden: definition.change.is_some(),
                replaced: definition.replaced.borrow().clone(),
            }
        };
        definitions.iter().filter(|definition| is_public(&definition.name)).map(describe).collect()
    }
}

/// Whether a constant is one that users see and may set.
pub(super) fn is_public(name: &str) -> bool {
    !name.starts_with('_') && name != "EXTENDS" && name != EXAMPLES
}

pub(super) fn comment_above(place: &Place) -> Option<String> {
    let above = place.source.text()[..place.range.start].rsplit('\n').skip(1);
    let mut lines: Vec<&str> = above
        .map_while(|line| line.trim().strip_prefix("//").filter(|rest| !rest.starts_with('!')))
        .collect();
    lines.reverse();
    let words: Vec<&str> =
        lines.iter().flat_map(|line| line.trim_start_matches('/').split_whitespace()).collect();
    (!words.is_empty()).then(|| words.join(" "))
}
