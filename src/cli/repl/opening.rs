//! Opens the table that `play` or `serve` asks for, new or saved, and sees to its saving.

use std::cell::OnceCell;
use std::rc::Rc;

use super::table_file::TableFile;
use crate::card_table::{CardSupply, CardTable, Keeper, SavedTable};
use crate::cards::Seed;
use crate::cli::args::PlayArgs;
use crate::cli::terminal::aside;
use crate::host::Host;
use crate::request::Request;
use crate::text::{Error, Result, listed, quoted_name};

/// The file of a table, once it has one.
pub type FileOfTable = Rc<OnceCell<TableFile>>;

/// With `is_for_people`, a table without a file gets one as soon as a named person sits at it.
pub fn open(args: &PlayArgs, is_for_people: bool, host: &Host) -> Result<(CardTable, FileOfTable)> {
    let cards = CardSupply::new(args.deck.list()?, args.deck.seed.unwrap_or_else(Seed::random));
    let request = args.table.request();
    let file = match &args.table_file {
        Some(path) => Some(TableFile::open(path)?),
        None => args.resume.then(TableFile::latest_in_data_folder).transpose()?,
    };
    let saved = file.as_ref().map(TableFile::read).transpose()?.flatten();
    let mut table = match (saved, &file) {
        (Some(saved), Some(file)) => {
            let remark = remark_on_unused_options(&request, &saved);
            let mut table =
                CardTable::reopen(saved, request, cards, host).map_err(|error| unopened(error, file))?;
            remark.into_iter().for_each(|remark| table.notice(remark));
            table
        }
        _ => CardTable::open(request, cards, args.bankroll, host)?,
    };
    let file = Rc::new(file.map(OnceCell::from).unwrap_or_default());
    if file.get().is_some() || is_for_people {
        table.keep_with(keeper(file.clone()))?;
    }
    Ok((table, file))
}

fn unopened(error: Error, file: &TableFile) -> Error {
    let path = quoted_name(&file.path().display().to_string());
    error.note(format!(
        "the saved table is left as it is; to open it with another game: vingtun play GAME --table {path}"
    ))
}

/// A saved table opens as it was left, so that the command that started it does not undo what has changed since.
fn remark_on_unused_options(given: &Request, saved: &SavedTable) -> Option<String> {
    let choices = &saved.choices;
    let differences = [
        ("seats", !given.seats.is_empty() && given.seats != saved.seats),
        ("bank", given.bank.is_some() && given.bank != saved.bank),
        ("strategy", given.strategies.iter().any(|name| Some(name) != choices.strategy.as_ref())),
        ("side", given.side_bets.iter().any(|name| !choices.side_bets.contains(name))),
        ("set", given.overrides.iter().any(|change| !choices.settings.contains(&change.to_string()))),
    ];
    let unused: Vec<&str> = differences.iter().filter(|each| each.1).map(|each| each.0).collect();
    let options = listed(unused.iter().map(|name| format!("--{name}")), "or");
    (!unused.is_empty()).then(|| {
        format!(
            "The table is as it was saved, and not as {options} says. To change it, type {}.",
            listed(&unused, "or")
        )
    })
}

/// If no file can be made in the data folder, that is said once, and the table plays on without one.
fn keeper(file: FileOfTable) -> Keeper {
    let mut has_given_up = false;
    Box::new(move |table| {
        if let Some(file) = file.get() {
            return file.write(table);
        }
        if table.has_named_person() && !has_given_up {
            match TableFile::new_in_data_folder().and_then(|new| new.write(table).map(|()| new)) {
                Ok(new) => _ = file.set(new),
                Err(error) => {
                    has_given_up = true;
                    aside(format!(
                        "This table is not being saved: {}. --table FILE saves it elsewhere.",
                        error.message()
                    ));
                }
            }
        }
        Ok(())
    })
}

/// How to go on at a table that has been saved.
pub fn how_to_carry_on(job: &str, file: &TableFile) -> String {
    let path = file.path().display().to_string();
    let option = if file.is_in_data_folder() {
        "--resume".to_owned()
    } else {
        format!("--table {}", quoted_name(&path))
    };
    format!("The table is saved in {path}.\nTo carry on: vingtun {job} {option}")
}
