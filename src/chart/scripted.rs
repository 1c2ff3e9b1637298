//! The chart and the index plays that a counter's script holds as text.
//!
//! A row of such a chart is one text, such as `"S S D/H H"`, with a cell for each column. An index play is
//! named by its row, its column and its move, as in `"Hard 16 v 10: stand"`.

use crate::table::{Actions, Move};
use crate::text::{Error, Result, did_you_mean};

/// The moves in one cell of a row, the first choice first. A `-` is a cell without a move.
pub fn moves_in_cell(row: &str, column: usize, actions: &Actions) -> Result<Vec<Move>> {
    let cell = row.split_whitespace().nth(column).ok_or_else(|| {
        Error::new(format!("the row \"{row}\" has no cell for column {}", column + 1))
            .note("give each row a cell for each column, with spaces between them")
    })?;
    let named = |code: &str| {
        let standard =
            Move::ALL.into_iter().find(|each| code.chars().eq(each.letter().map(|c| c.to_ascii_uppercase())));
        standard.or(actions.named(code)).ok_or_else(|| {
            Error::new(format!("`{code}` in the row \"{row}\" is not a move"))
                .note("write H, S, D, P, R or the name of an action, with a / before the second choice")
        })
    };
    cell.split('/').filter(|&code| code != "-").map(named).collect()
}

/// Refuses an index play that is misspelt, since it would never be made. Besides the usual rows and columns,
/// a play may name those of the counter's own chart.
pub fn check_play(play: &str, rows: &[String], columns: &[String], actions: &Actions) -> Result<()> {
    let is_number = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || c == '.');
    let is_row = |row: &str| match row.split_once(' ') {
        Some(("Pair", "A")) => true,
        Some(("Hard" | "Soft" | "Pair", total)) if is_number(total) => true,
        _ => rows.iter().any(|own| own == row),
    };
    let is_column = |column: &str| {
        column == "A" || column != "11" && is_number(column) || columns.iter().any(|own| own == column)
    };

    let parts = play.split_once(" v ").and_then(|(row, rest)| Some((row, rest.split_once(": ")?)));
    let word = match parts {
        Some((row, (column, word))) if is_row(row) && is_column(column) && word == word.to_lowercase() => {
            word
        }
        _ => {
            return Err(Error::new(format!("\"{play}\" is not a play"))
                .note("write it as in \"Hard 16 v 10: stand\" or \"Pair A v A: split\""));
        }
    };
    let words = ["stand", "double", "split", "surrender"]
        .into_iter()
        .chain(actions.0.iter().map(|action| action.name.as_str()));
    if word == "hit" {
        Err(Error::new(format!("\"{play}\" must name the other move"))
            .note("to hit below 0, write \": stand\": 0 in COUNTER_FROM"))
    } else if words.clone().any(|known| known == word) {
        Ok(())
    } else {
        Err(Error::new(format!("the game has no action `{word}`, which \"{play}\" names"))
            .notes(did_you_mean(word, words)))
    }
}
