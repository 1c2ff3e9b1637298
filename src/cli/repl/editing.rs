//! `edit` and `save`: the commands that write scripts.

use std::path::{Path, PathBuf};

use super::input::Input;
use crate::cli::args::NewArgs;
use crate::cli::files::{seen_from, write_new};
use crate::cli::scripts::{script_path, write_template};
use crate::commands::{Command, Prompt, Response, split_words};
use crate::host::{Host, files};
use crate::request::Matchup;
use crate::script::{HOUSE, Role};
use crate::text::{Error, Result, printable, quoted_name};

/// Carries out a command at the table whose script is edited.
type ChangeTable<'a> = &'a mut dyn FnMut(Command) -> Result<Response>;

/// Opens the game's script or the strategy's, and loads it again when the editor has ended.
pub fn edit(
    role: Role,
    table: &Matchup,
    input: &mut Input,
    host: &Host,
    change: ChangeTable,
) -> Result<Response> {
    let role = if table.strategy.name == HOUSE { Role::Game } else { role };
    let (name, file) = match role {
        Role::Game => (table.game_name.clone(), table.game.lineage.files()[0].path().map(PathBuf::from)),
        _ if table.strategy.is_worked_out() => {
            return Err(Error::usage(format!(
                "`{}` is vingtun's own play, and has no script",
                table.strategy.name
            ))
            .note("load a strategy that has one, as in `strategy basic`"));
        }
        _ => (table.strategy.name.clone(), table.strategy.files().into_iter().next()),
    };
    let file = match file {
        Some(file) => file,
        None => {
            let usual = format!("my-{name}.rhai");
            let question =
                format!("{name} is built in, so your changes go in a file of your own. Its name [{usual}]: ");
            let Some(typed) = input.ask(&question)? else { return Ok(Response::Nothing) };
            start_a_child(role, name, if typed.is_empty() { usual } else { typed }, change, host)?
        }
    };
    if !open_in_editor(&file)? {
        return Ok(Response::Said(format!(
            "Open {} in any editor. The file is read again before each round. For `edit` to open it, set EDITOR.",
            file.display()
        )));
    }
    change(Command::Reload)
}

/// Writes a script that extends a built-in one, and plays on with it.
fn start_a_child(
    role: Role,
    parent: String,
    file: String,
    change: ChangeTable,
    host: &Host,
) -> Result<PathBuf> {
    let args = NewArgs { file: file.into(), from: Some(parent), strategy: false, side: false };
    let path = write_template(&args, host)?;
    let name = path.display().to_string();
    match role {
        Role::Game => change(Command::Script(name))?,
        _ => change(Command::Strategy(Some(name)))?,
    };
    Ok(path)
}

/// Waits for the editor to end. Returns false if the user has named no editor.
fn open_in_editor(file: &Path) -> Result<bool> {
    let words = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        // The full path of a program needs no quotes, even if the path has spaces.
        .filter_map(|editor| if files::is_file(&editor) { Some(vec![editor]) } else { split_words(&editor) })
        .find(|words| !words.is_empty());
    let Some([program, options @ ..]) = words.as_deref() else { return Ok(false) };
    // A name that starts with a dash must not pass for an option.
    let started = std::process::Command::new(program).args(options).arg(Path::new(".").join(file)).status();
    started.map_err(|fault| {
        Error::new(format!("cannot start the editor `{program}`: {fault}"))
            .note("set VISUAL or EDITOR to the command of your editor")
    })?;
    Ok(true)
}

/// Text as the lines of a comment, each of which starts with `mark`.
fn as_comment(mark: &str, text: &str) -> String {
    let lines = textwrap::wrap(text, 100);
    lines.iter().filter(|line| !line.is_empty()).map(|line| format!("{mark} {line}\n")).collect()
}

/// Writes a child of the game that has each setting that was changed.
pub fn save(file: &str, prompt: &Prompt) -> Result<Response> {
    let path = script_path(Path::new(file))?;
    let table = prompt.latest();
    let mut text = format!("//! {}, with my own settings.\n", printable(&table.game_name));
    text.push_str(&as_comment("//!", &table.game.lineage.description()));
    text += &format!("const EXTENDS = {:?};\n", seen_from(&path, &table.game_name));
    // A list of seats sets `SEATS`, but it is no rule of the game.
    let changed = table
        .game
        .settings
        .iter()
        .filter(|each| each.overridden && (each.name != "SEATS" || table.listed_seats.is_empty()));
    for setting in changed {
        text.push('\n');
        text.push_str(&as_comment("//", &setting.help));
        text += &format!("const {} = {};\n", setting.name, setting.literal);
    }
    write_new(&path, &text)?;
    let name = path.display().to_string();
    Ok(Response::Said(format!(
        "Wrote the rules to {name}. To play by them: vingtun play {}\n\
         The file has no seats, money or side bets, and no strategy. --table FILE saves a whole table.",
        quoted_name(&name)
    )))
}
