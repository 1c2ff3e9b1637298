//! Settings and functions that nothing reads, so that they change nothing.

use rhai::Position;

use super::Notebook;
use super::survey::Survey;
use crate::hooks::Hook;
use crate::script::catalog::{Role, built_ins};
use crate::script::file::Origin;
use crate::script::layer::Layer;
use crate::text::{Error, Recipe, close_to};

/// Whether it may be reached by its name in quotes, or its name says that it is meant to be unused.
fn is_excused(survey: &Survey, name: &str) -> bool {
    name.starts_with('_') || survey.texts.contains(name)
}

pub fn check_setting(survey: &Survey, above: &[Layer], name: &str, at: Position, notebook: &mut Notebook) {
    let inherited: Vec<&str> = above
        .iter()
        .flat_map(Layer::constants)
        .map(|constant| constant.0)
        .chain(
            if survey.role == Role::SideBet {
                &["EXTENDS", "SETTLES", "NEEDS"][..]
            } else {
                &["EXTENDS", "TAGS", "GAME", "GAME_SETTINGS"]
            }
            .iter()
            .copied(),
        )
        .collect();
    let depth = survey.layers.len() - above.len() - 1;
    let is_built_in = matches!(survey.program.lineage.files()[depth].origin, Origin::BuiltIn(_));
    if is_built_in || survey.used.contains(name) || inherited.contains(&name) || survey.role == Role::FreeForm
    {
        return;
    }
    let unused = Error::new(format!("the setting `{name}` is never used"));
    let owner = built_ins().find(|script| script.role() == Some(survey.role) && script.defines(name));
    // `const _X = setting_is("X", …)` is no slip for `X`.
    let checks = |meant: &str| name.starts_with('_') && survey.texts.contains(meant);
    if let Some(meant) = close_to(name, inherited).filter(|meant| !checks(meant)) {
        notebook.warning(at, unused.note(format!("did you mean `{meant}`?")));
    } else if let Some(owner) = owner.filter(|_| depth == 0 && !name.starts_with('_')) {
        let hint = format!("to change the `{name}` of {0}, write: const EXTENDS = \"{0}\";", owner.name);
        notebook.warning(at, unused.note(hint));
    } else if survey.program.context.game.borrow().as_ref().is_some_and(|game| game.get(name).is_some()) {
        notebook.warning(
            at,
            unused.advise(
                format!("a strategy cannot change the game's `{name}`, but you can"),
                Recipe::setting(name, "VALUE"),
            ),
        );
    } else if !is_excused(survey, name) {
        let unused = unused.note("a new setting changes nothing until a hook reads it: use it, or remove it");
        match survey.role {
            Role::Game => notebook.unread(
                at,
                name,
                unused.note("if it is only for strategies to read, say what it may be with `setting_is`"),
            ),
            _ => notebook.warning(at, unused),
        }
    }
}

/// For a function that is no hook, and replaces none of a parent's.
pub fn check_function(survey: &Survey, above: &[Layer], name: &str, at: Position, notebook: &mut Notebook) {
    if survey.used.contains(name) || survey.role == Role::FreeForm {
        return;
    }
    if let Some(hook) = Hook::ON_DEMAND.into_iter().find(|hook| hook.name() == name && *hook != Hook::Settle)
    {
        let unused = Error::new(format!("the function `{name}` is never called"));
        let mend = format!("to be a hook, it must be `fn {name}({})`", hook.parameters().join(", "));
        if !survey.program.defines(hook) {
            notebook.warning(at, unused.note(mend));
        } else if Hook::OF_COUNTS.contains(&hook) && !survey.program.count_hooks().contains(&true) {
            notebook.warning(
                at,
                unused.note(format!("read `table.{name}` in `bet` or `decide`, or extend `counter`")),
            );
        }
        return;
    }
    let mut known: Vec<&str> = Hook::all().map(Hook::name).collect();
    known.extend(above.iter().flat_map(|layer| layer.ast.iter_functions()).map(|parents| parents.name));
    // A parent may hold helpers for other scripts than this one.
    let is_own = above.len() + 1 == survey.layers.len();
    let hint = match close_to(name, known) {
        Some(meant) if meant == name && name == Hook::Settle.name() => {
            "it is a side bet's hook, and this script is not one".to_owned()
        }
        Some(meant) if meant == name && survey.role == Role::SideBet => {
            "a side bet has only `settle`".to_owned()
        }
        Some(meant) if meant == name => "it is a game's hook, and this script is a strategy".to_owned(),
        Some(meant) => format!("did you mean `{meant}`?"),
        None if is_own && !is_excused(survey, name) => {
            let hooks: Vec<&str> = survey.hooks().into_iter().map(Hook::name).collect();
            format!("call it from a hook, or remove it; the hooks are {}", hooks.join(", "))
        }
        None => return,
    };
    notebook.warning(at, Error::new(format!("the function `{name}` is never called")).note(hint));
}
