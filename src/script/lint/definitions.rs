//! Functions and constants that are not what they were meant to be.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{ASTFlags, Expr, Position, ScriptFnMetadata, Stmt};

use super::inventory::Inventory;
use super::{MOST, Notebook, unused};
use crate::hooks::Hook;
use crate::script::api;
use crate::script::catalog::Role;
use crate::script::free_form::Job;
use crate::script::layer::Layer;
use crate::text::{Error, Recipe, close_to, plural};

pub fn check(inventory: &Inventory, notebook: &mut Notebook) {
    for (depth, layer) in inventory.layers.iter().enumerate() {
        let above = &inventory.layers[depth + 1..];
        if inventory.role != Role::FreeForm || depth > 0 {
            check_top_level(layer, notebook);
        }
        let mut defined = BTreeSet::new();
        for (name, value, at) in layer.constants() {
            if !defined.insert(name) && inventory.role != Role::FreeForm {
                notebook.error(
                    at,
                    Error::new(format!("the setting `{name}` is defined twice in this file"))
                        .note("keep one of them"),
                );
            }
            check_constant(inventory, above, name, at, notebook);
            check_kind(above, name, value, at, notebook);
        }
        check_functions(inventory, layer, above, notebook);
    }
    if inventory.role == Role::Strategy && inventory.program.depth_of("decide").is_none() {
        let mut functions = inventory.layers.iter().flat_map(|layer| &layer.functions);
        let slip = functions.find(|function| close_to(function.0, ["decide"]).is_some());
        let name = inventory.program.lineage.files()[0].source.name();
        let error = Error::new(format!("the strategy `{name}` has no `decide`"))
            .notes(slip.map(|_| "did you mean `decide`?".to_owned()))
            .note("write `fn decide(hand, table) { … }`, or inherit one with `const EXTENDS = \"…\";`");
        notebook.error(slip.map_or(Position::NONE, |function| *function.1), error);
    }
    if inventory.role == Role::SideBet && inventory.program.depth_of("settle").is_none() {
        let name = inventory.program.lineage.files()[0].source.name();
        let error = Error::new(format!("the side bet `{name}` has no `settle`"));
        notebook.error(Position::NONE, error.note("write `fn settle(hand, dealer) { … }`"));
    }
    check_count(inventory, notebook);
}

/// Nothing at the top level of a game or a strategy is ever run, but for its constants.
fn check_top_level(layer: &Layer, notebook: &mut Notebook) {
    for statement in layer.ast.statements() {
        let hint = match statement {
            Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT) => continue,
            Stmt::Noop(_) => continue,
            Stmt::Var(..) => {
                "write `const` for a setting; a strategy keeps what changes with `table.remember`"
            }
            _ => "move it into a function, since only a free-form script runs from top to bottom",
        };
        notebook.error(
            statement.position(),
            Error::new("only `const` and `fn` may stand at the top level here").note(hint),
        );
    }
}

fn check_constant(inventory: &Inventory, above: &[Layer], name: &str, at: Position, notebook: &mut Notebook) {
    if api::constant(name).is_some() {
        return notebook.error(
            at,
            Error::new(format!("the constant `{name}` hides vingtun's own `{name}`"))
                .note("give yours another name"),
        );
    }

    unused::check_setting(inventory, above, name, at, notebook);
}

/// A script may change a setting's kind along with the functions that use it, so this is no error.
fn check_kind(above: &[Layer], name: &str, value: &Expr, at: Position, notebook: &mut Notebook) {
    let kind = |value: &Expr| match value {
        Expr::BoolConstant(..) => Some("true or false"),
        Expr::IntegerConstant(..) | Expr::FloatConstant(..) => Some("a number"),
        Expr::StringConstant(..) => Some("text"),
        _ => None,
    };
    let inherited = above.iter().flat_map(Layer::constants).find(|constant| constant.0 == name);
    if let (Some(own), Some(parents)) = (kind(value), inherited.and_then(|constant| kind(constant.1)))
        && own != parents
        && name != "PENETRATION"
    {
        let warning =
            Error::new(format!("`{name}` is {own} here, but {parents} in the script that this one extends"));
        notebook.warning(at, warning.note("only text is written in quotes"));
    }
}

/// The parameters of each function of the scripts that one extends, by name. The nearest script's come first.
type Inherited<'a> = BTreeMap<&'a str, Vec<Vec<&'a str>>>;

fn check_functions(inventory: &Inventory, layer: &Layer, above: &[Layer], notebook: &mut Notebook) {
    let mut inherited = Inherited::new();
    for function in above.iter().flat_map(|layer| layer.ast.iter_functions()) {
        inherited.entry(function.name).or_default().push(function.params);
    }
    let replaces = |own: &ScriptFnMetadata| {
        inherited.get(own.name).into_iter().flatten().any(|parents| parents.len() == own.params.len())
    };
    let replaced: BTreeSet<&str> = layer.ast.iter_functions().filter(replaces).map(|own| own.name).collect();
    let mut functions: Vec<ScriptFnMetadata> = layer.ast.iter_functions().collect();
    functions.sort_by_cached_key(|function| layer.function(function.name));
    // Beside a true override, one with other parameters is just another function.
    for function in functions.iter().filter(|own| replaces(own) || !replaced.contains(own.name)) {
        if let Some(at) = layer.function(function.name) {
            check_function(inventory, above, &inherited, function, at, notebook);
        }
    }
}

fn check_function(
    inventory: &Inventory,
    above: &[Layer],
    inherited: &Inherited,
    function: &ScriptFnMetadata,
    at: Position,
    notebook: &mut Notebook,
) {
    let ScriptFnMetadata { name, params: ref parameters, .. } = *function;
    let count = parameters.len();
    if let Some(hook) = inventory.role.hooks().into_iter().find(|hook| hook.name() == name) {
        let needed = hook.parameters();
        let is_misplaced = |(own, wanted)| own != wanted && needed.contains(own);
        let advice = format!("write it as `fn {name}({})`", needed.join(", "));
        if needed.len() != count {
            let error = Error::new(format!(
                "`{name}` has {}, but needs {}",
                plural(count, "parameter"),
                needed.len()
            ));
            notebook.error(
                at,
                error.note(advice).note(format!(
                    "`{name}` is a hook: if this function is not meant to be that hook, rename it"
                )),
            );
        } else if parameters.iter().zip(needed).any(is_misplaced) {
            notebook.error(
                at,
                Error::new(format!("`{name}` has its parameters in the wrong order")).note(advice),
            );
        } else if inventory.role == Role::Game
            && Hook::OF_STRATEGIES.contains(&hook)
            && inventory.program.depth_of("decide").is_none()
        {
            let warning =
                Error::new(format!("`{name}` is never asked, since this game has no `decide` of its own"));
            notebook.warning(
                at,
                warning.suggest(
                    "move it to a strategy, and name that in `STRATEGY` or when you play",
                    Recipe::default().with("strategy", "FILE"),
                ),
            );
        }
        return;
    }
    if let Some(error) = hidden_by(inventory, name, count) {
        return notebook.error(at, error);
    }
    if let Some(versions) = inherited.get(name) {
        if versions.iter().all(|parameters| parameters.len() != count) {
            let error = Error::new(format!(
                "`{name}` has {}, but the one that it replaces has {}",
                plural(count, "parameter"),
                versions[0].len()
            ));
            notebook.error(
                at,
                error.note(format!(
                    "write it as `fn {name}({})`, or give it another name",
                    versions[0].join(", ")
                )),
            );
        }
    } else if notebook.warnings.len() < MOST {
        unused::check_function(inventory, above, name, at, notebook);
    }
}

/// A script's function takes over both `f(a, b)` and `x.f(a, b)`.
fn hidden_by(inventory: &Inventory, name: &str, count: usize) -> Option<Error> {
    let api = api::shared();
    let ours = api
        .names
        .iter()
        .find(|known| known.name == name && known.arguments == Some(count))
        .map(|known| known.usage);
    let is_job = inventory.role == Role::FreeForm
        && matches!(count, 1 | 2)
        && Job::ALL.iter().any(|job| job.name() == name);
    let usage = ours.or(is_job.then_some(name))?;
    Some(
        Error::new(format!("the function `{name}` hides vingtun's own `{usage}`"))
            .note("give yours another name"),
    )
}

fn check_count(inventory: &Inventory, notebook: &mut Notebook) {
    if inventory.role == Role::FreeForm || inventory.constants.contains("TAGS") {
        return;
    }
    let has_count_hook = Hook::OF_COUNTS.into_iter().any(|hook| inventory.program.defines(hook));
    inventory.walk(|_, path| {
        if let rhai::ASTNode::Expr(Expr::Property(property, at)) = path[path.len() - 1]
            && (["running_count", "true_count"].contains(&property.2.as_str())
                || ["playing_count", "betting_count"].contains(&property.2.as_str()) && !has_count_hook)
        {
            let warning =
                Error::new(format!("`{}` is always 0, since the strategy has no `TAGS`", property.2));
            notebook.warning(
                *at,
                warning.note("say what each rank counts, as in: const TAGS = #{ \"5\": 1, A: -1 };"),
            );
        }
    });
}
