//! Variables, functions, properties and settings that do not exist.

use rhai::{ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::Notebook;
use super::inventory::{Inventory, KEYWORDS, Site, head};
use crate::script::catalog::Role;
use crate::script::free_form::{Job, RECORD_FIELDS};
use crate::script::layer::base_namespace;
use crate::script::{api, diagnose};
use crate::table::Odds;
use crate::text::{Error, close_to, did_you_mean, listed, plural};

pub fn check(inventory: &Inventory, site: Site, path: &[ASTNode], notebook: &mut Notebook) {
    let fault = match path[path.len() - 1] {
        ASTNode::Expr(Expr::Variable(variable, short_index, at)) => {
            let is_local = variable.0.is_some() || short_index.is_some();
            variable_fault(inventory, site, path, &variable.1, &variable.2, is_local)
                .map(|error| (*at, error))
        }
        ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at)) => {
            call_fault(inventory, site, call).map(|error| (*at, error)).or_else(|| odds_fault(call))
        }
        ASTNode::Expr(Expr::MethodCall(call, at)) => {
            method_fault(inventory, call).map(|error| (*at, error)).or_else(|| setting_fault(inventory, call))
        }
        ASTNode::Expr(Expr::Property(property, at)) => {
            property_fault(inventory, site, path, &property.2, *at).map(|error| (*at, error))
        }
        _ => None,
    };
    if let Some((at, error)) = fault {
        notebook.error(at, error);
    }
}

fn variable_fault(
    inventory: &Inventory,
    site: Site,
    path: &[ASTNode],
    name: &str,
    namespace: &rhai::Namespace,
    is_local: bool,
) -> Option<Error> {
    if !namespace.is_empty() && namespace.root() != "global" {
        return Some(
            Error::new(format!("`{name}` cannot be reached with `::`"))
                .note("`base::` is for functions; a setting is used by its plain name"),
        );
    }
    let is_function = inventory.has_function(name);
    // What a closure captures becomes its parameter, and is checked where the closure is made.
    let is_captured = site.function.is_some_and(|function| function.params.iter().any(|each| each == name));
    if is_local || is_captured || is_function || inventory.constants.contains(name) {
        return None;
    }
    let error = Error::new(format!("`{name}` is not defined"));
    if site.function.is_some() && inventory.declares("", name) {
        return Some(error.note("a function cannot see a top-level `let`: make it a `const`, or pass it in"));
    }
    let game = inventory.program.context.game.borrow();
    if game.as_ref().is_some_and(|game| game.get(name).is_some()) {
        return Some(error.note(format!(
            "a strategy reads the game's settings through the table: table.setting(\"{name}\")"
        )));
    }
    let known = inventory
        .constants
        .iter()
        .map(String::as_str)
        .chain(inventory.variables(site))
        .chain(["true", "false"]);
    let known = known.filter(|&each| each != name);
    if !is_value_of_constant(path) || !name.contains(char::is_lowercase) {
        return Some(error.notes(did_you_mean(name, known)));
    }
    // A word in small letters is more likely to be text than a slip for a name in capitals.
    let known = known.filter(|each| each.contains(char::is_lowercase) || each.eq_ignore_ascii_case(name));
    Some(error.note(format!("if it is text, put it in quotes: \"{name}\"")).notes(did_you_mean(name, known)))
}

/// Whether the path leads to the whole value of a `const`, or to an item of its list or map.
fn is_value_of_constant(path: &[ASTNode]) -> bool {
    let is_container = |node: &&ASTNode| matches!(node, ASTNode::Expr(Expr::Array(..) | Expr::Map(..)));
    let statement = path.iter().rev().skip(1).find(|node| !is_container(node));
    matches!(statement, Some(ASTNode::Stmt(Stmt::Var(_, flags, _))) if flags.contains(ASTFlags::CONSTANT))
}

fn call_fault(inventory: &Inventory, site: Site, call: &FnCallExpr) -> Option<Error> {
    let name = call.name.as_str();
    let count = call.args.len();
    if !call.namespace.is_empty() {
        return base_fault(inventory, site, call);
    }
    let signature = (name.to_owned(), count);
    if !rhai::is_valid_identifier(name)
        || KEYWORDS.contains(&name)
        || inventory.native.contains(&signature)
        || inventory.scripted.contains(&signature)
    {
        return None;
    }
    if ["blob", "sleep", "timestamp", "open_file", "read_file"].contains(&name) {
        return Some(diagnose::not_available(name));
    }
    if inventory.variables(site).any(|variable| variable == name)
        && inventory.native.iter().chain(&inventory.scripted).all(|each| each.0 != name)
    {
        return Some(
            Error::new(format!("`{name}` is a variable, not a function"))
                .note(format!("if it holds a closure, write `{name}.call(…)`")),
        );
    }
    if inventory.role != Role::FreeForm && (name == "exit" || Job::ALL.iter().any(|job| job.name() == name)) {
        return Some(
            Error::new(format!("a {} cannot call `{name}`", inventory.role.name()))
                .note_for_terminal("only a script for `vingtun run` can"),
        );
    }
    let known = inventory.native.iter().chain(&inventory.scripted);
    Some(unknown_function(name, count, known.map(|(name, count)| (name.as_str(), *count))))
}

fn base_fault(inventory: &Inventory, site: Site, call: &FnCallExpr) -> Option<Error> {
    if call.namespace.root() != base_namespace(site.depth) || call.namespace.path.len() > 1 {
        return Some(
            Error::new(format!("`{}` cannot be reached this way", call.name))
                .note("only `base::` may stand before a function, in a script that extends another"),
        );
    }
    let above = &inventory.layers[site.depth + 1..];
    if above.iter().any(|layer| layer.ast.shared_lib().get_script_fn(&call.name, call.args.len()).is_some()) {
        return None;
    }
    let functions = above.iter().flat_map(|layer| layer.ast.iter_functions());
    let known: Vec<(&str, usize)> =
        functions.map(|function| (function.name, function.params.len())).collect();
    let error = unknown_function(&call.name, call.args.len(), known.into_iter());
    Some(error.note("`base::` looks in the scripts that this one extends"))
}

fn method_fault(inventory: &Inventory, call: &FnCallExpr) -> Option<Error> {
    let name = call.name.as_str();
    let count = call.args.len();
    let has = |functions: &std::collections::BTreeSet<(String, usize)>, count| {
        functions.contains(&(name.to_owned(), count))
    };
    if KEYWORDS.contains(&name)
        || has(&inventory.native, count + 1)
        || has(&inventory.scripted, count)
        || inventory.keys.contains(name)
    {
        return None;
    }
    if has(&inventory.scripted, count + 1) {
        return Some(
            Error::new(format!("`{name}` is not a method")).note(format!(
                "call your own function as `{name}(…)`, with all its arguments in the brackets"
            )),
        );
    }
    if api::shared().properties(None).any(|property| property == name) {
        return Some(
            Error::new(format!("`{name}` is a property, not a function"))
                .note(format!("write `.{name}` without brackets")),
        );
    }
    let methods =
        inventory.native.iter().filter_map(|(name, count)| Some((name.as_str(), count.checked_sub(1)?)));
    Some(unknown_function(name, count, methods))
}

fn unknown_function<'a>(
    name: &str,
    count: usize,
    known: impl Iterator<Item = (&'a str, usize)> + Clone,
) -> Error {
    let counts: std::collections::BTreeSet<usize> =
        known.clone().filter(|each| each.0 == name).map(|each| each.1).collect();
    if counts.is_empty() {
        let names = known
            .map(|each| each.0)
            .filter(|name| rhai::is_valid_identifier(name) && !name.starts_with("__"))
            .chain(["print"]);
        return Error::new(format!("there is no function `{name}`")).notes(did_you_mean(name, names));
    }
    Error::new(format!("`{name}` is given {}, but takes {}", plural(count, "argument"), listed(counts, "or")))
        .notes(api::shared().usage(name))
}

fn odds_fault(call: &FnCallExpr) -> Option<(Position, Error)> {
    match (call.name.as_str(), &call.args[..]) {
        ("win" | "lose", [_, Expr::StringConstant(odds, at)]) => Some((*at, odds.parse::<Odds>().err()?)),
        _ => None,
    }
}

/// `table.setting("NAME")`, with no fallback.
fn setting_fault(inventory: &Inventory, call: &FnCallExpr) -> Option<(Position, Error)> {
    let ("setting", [Expr::StringConstant(name, at)]) = (call.name.as_str(), &call.args[..]) else {
        return None;
    };
    let context = &inventory.program.context;
    let game = context.game.borrow().clone().unwrap_or_else(|| context.settings.clone());
    let exists = !name.starts_with('_') && game.names().iter().any(|each| each == name.as_str());
    (!exists).then(|| (*at, api::no_such_setting(game.no_such("the game", name), name)))
}

/// Whether the script allows for a map that lacks the key: `map?.key`, `map.key ?? 1`, `map.key == ()`.
fn may_be_missing(path: &[ASTNode], at: Position) -> bool {
    let is_link = |node: &&ASTNode| matches!(node, ASTNode::Expr(Expr::Dot(..) | Expr::Index(..)));
    let is_optional = |node: &ASTNode| match node {
        ASTNode::Expr(Expr::Dot(link, flags, _) | Expr::Index(link, flags, _)) => {
            let is_here = head(&link.rhs).position() == at || link.lhs.position() == at;
            flags.contains(ASTFlags::NEGATED) && is_here
        }
        _ => false,
    };
    if path.iter().any(is_optional) {
        return true;
    }
    match path.iter().rev().skip(1).find(|node| !is_link(node)) {
        Some(ASTNode::Expr(Expr::Coalesce(sides, _))) => {
            sides.last().is_some_and(|last| last.start_position() > at)
        }
        Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) => {
            matches!(call.name.as_str(), "==" | "!=")
                && call.args.iter().any(|side| matches!(side, Expr::Unit(_)))
        }
        _ => false,
    }
}

fn property_fault(
    inventory: &Inventory,
    site: Site,
    path: &[ASTNode],
    name: &str,
    at: Position,
) -> Option<Error> {
    let api = api::shared();
    let before_the_dot = path.iter().find_map(|node| match node {
        ASTNode::Expr(Expr::Dot(link, ..)) if head(&link.rhs).position() == at => Some(&link.lhs),
        _ => None,
    });
    let owner = before_the_dot.and_then(|value| inventory.parameter_type(site, value));
    if owner.is_some() {
        return api
            .properties(owner)
            .all(|known| known != name)
            .then(|| diagnose::no_such_property(owner, name, &[]));
    }
    // A line at the REPL may use a map that an earlier line made.
    let is_typed_line = inventory.program.layers.is_empty();
    let records = if inventory.role == Role::FreeForm { RECORD_FIELDS } else { "" };
    // A record's settings, and a game's `VALUES`, have keys in capitals that are written elsewhere.
    let is_setting = (inventory.role == Role::FreeForm || inventory.used.contains("setting"))
        && !name.contains(char::is_lowercase);
    // A record's `moves` has a key for each action that the game defines.
    let is_move = inventory.role == Role::FreeForm
        && match before_the_dot {
            Some(Expr::Property(property, _)) => property.2 == "moves",
            Some(Expr::Variable(variable, ..)) => {
                variable.1 == "moves" || inventory.holders_of_moves.contains(variable.1.as_str())
            }
            _ => false,
        };
    let known = is_typed_line
        || may_be_missing(path, at)
        || inventory.makes_keys && close_to(name, api.properties(None)).is_none()
        || is_setting
        || is_move
        || records.split_whitespace().any(|field| field == name)
        || inventory.keys.contains(name)
        || inventory.native.contains(&(format!("get${name}"), 1));
    if known {
        return None;
    }
    let others: Vec<&str> =
        records.split_whitespace().chain(inventory.keys.iter().map(String::as_str)).collect();
    Some(diagnose::no_such_property(None, name, &others))
}
