//! Settings and functions that nothing reads, so that they change nothing.

use rhai::Position;

use super::Notebook;
use super::inventory::Inventory;
use crate::hooks::Hook;
use crate::script::catalog::{Role, built_ins};
use crate::script::file::Origin;
use crate::script::layer::Layer;
use crate::text::{Error, Recipe, close_to};

/// Whether a setting or a function may be reached by its name in quotes, or its name says that it is meant to be unused.
fn is_excused(inventory: &Inventory, name: &str) -> bool {
    name.starts_with('_') || inventory.texts.contains(name)
}

pub fn check_setting(
    inventory: &Inventory,
    above: &[Layer],
    name: &str,
    at: Position,
    notebook: &mut Notebook,
) {
    let inherited: Vec<&str> = above
        .iter()
        .flat_map(Layer::constants)
        .map(|constant| constant.0)
        .chain(inventory.role.settings().map(|setting| setting.0))
        .collect();
    let depth = inventory.layers.len() - above.len() - 1;
    let is_built_in = matches!(inventory.program.lineage.files()[depth].origin, Origin::BuiltIn(_));
    if is_built_in
        || inventory.used.contains(name)
        || inherited.contains(&name)
        || inventory.role == Role::FreeForm
    {
        return;
    }
    let unused = Error::new(format!("the setting `{name}` is never used"));
    let owners = built_ins().filter(|script| script.role() == Some(inventory.role) && script.defines(name));
    let owner = owners.min_by_key(|script| script.name != crate::script::DEFAULT_GAME);
    // `const _X = setting_is("X", …)` is no slip for `X`.
    let checks = |meant: &str| name.starts_with('_') && inventory.texts.contains(meant);
    if let Some(meant) = close_to(name, inherited).filter(|meant| !checks(meant)) {
        notebook.warning(at, unused.note(format!("did you mean `{meant}`?")));
    } else if let Some(owner) = owner
        && depth == 0
        && !name.starts_with('_')
    {
        let hint = format!("to change the `{name}` of {0}, write: const EXTENDS = \"{0}\";", owner.name);
        notebook.warning(at, unused.note(hint));
    } else if inventory.program.context.game.borrow().as_ref().is_some_and(|game| game.get(name).is_some()) {
        notebook.warning(
            at,
            unused.advise(
                format!("a strategy cannot change the game's `{name}`, but you can"),
                Recipe::setting(name, "VALUE"),
            ),
        );
    } else if !is_excused(inventory, name) {
        let unused = unused.note("a new setting changes nothing until a hook reads it: use it, or remove it");
        match inventory.role {
            Role::Game => notebook.unread(
                at,
                name,
                unused.note("if it is only for strategies to read, say what it may be with `setting_is`"),
            ),
            _ => notebook.warning(at, unused),
        }
    }
}

/// Checks a function that is no hook, and replaces none of a parent's.
pub fn check_function(
    inventory: &Inventory,
    above: &[Layer],
    name: &str,
    at: Position,
    notebook: &mut Notebook,
) {
    if inventory.used.contains(name) || inventory.role == Role::FreeForm {
        return;
    }
    let mut known: Vec<&str> = Hook::all().map(Hook::name).collect();
    known.extend(above.iter().flat_map(|layer| layer.ast.iter_functions()).map(|parents| parents.name));
    // A parent may hold helpers for other scripts than this one.
    let is_own = above.len() + 1 == inventory.layers.len();
    let hint = match close_to(name, known) {
        Some(meant) if meant == name && name == Hook::Settle.name() => {
            "it is a side bet's hook, and this script is not one".to_owned()
        }
        Some(meant) if meant == name && inventory.role == Role::SideBet => {
            "a side bet has only `settle`".to_owned()
        }
        Some(meant) if meant == name => "it is a game's hook, and this script is a strategy".to_owned(),
        Some(meant) => format!("did you mean `{meant}`?"),
        None if is_own && !is_excused(inventory, name) => {
            let hooks: Vec<&str> = inventory.role.hooks().into_iter().map(Hook::name).collect();
            format!("call it from a hook, or remove it; the hooks are {}", hooks.join(", "))
        }
        None => return,
    };
    notebook.warning(at, Error::new(format!("the function `{name}` is never called")).note(hint));
}
