//! Says why something is not part of a chart, and how to mend it.

use super::cell::CODES;
use super::labels::{BlockTitle, squeezed};
use super::separator::{Line, Separator};
use super::{Cell, workbook};
use crate::text::{Error, Place, Recipe, Source};

const HEADER: &str = "Hand,2,3,4,5,6,7,8,9,10,A";
const NUMBERS: &str = "write plays in place of numbers: H to hit, S to stand, D to double, P to split";
const COUNTING: &str =
    "a chart has one play for every count; to play by the count, start from the built-in strategy `hi-lo`";

/// The number in a cell, which may have a decimal comma or be a percentage.
pub fn number(text: &str) -> Option<f64> {
    let number =
        text.trim_end_matches('%').replace(',', ".").parse::<f64>().ok().filter(|n| n.is_finite())?;
    Some(if text.ends_with('%') { number / 100.0 } else { number })
}

fn is_number(text: &str) -> bool {
    number(text).is_some()
}

pub fn not_a_play(text: &str, spot: &str) -> Error {
    if text.is_empty() {
        Error::new(format!("{spot} is empty")).note(CODES)
    } else if is_number(text) && !text.starts_with('+') {
        Error::new(format!("`{text}` in {spot} is a number, not a play")).note(NUMBERS).note(COUNTING)
    } else if text.contains(|c: char| c.is_ascii_digit())
        && text.contains(['+', '-', '<', '>', '≥', '≤', '@'])
    {
        Error::new(format!("`{text}` in {spot} is a count index, not a play")).note(COUNTING)
    } else {
        Error::new(format!("`{text}` in {spot} is not a play")).note(CODES)
    }
}

pub fn not_a_column(heading: &str) -> Error {
    Error::new(format!("`{heading}` is not one of the dealer's cards"))
        .note("name the dealer's cards 2 to 10 and A, and put blocks one under another")
}

pub fn not_a_row(name: &str, block: BlockTitle) -> Error {
    let block = BlockTitle::named(name).unwrap_or(block);
    let numbers: Vec<u32> = name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
    let is_date = name == workbook::DATE
        || "jan feb mar apr may jun jul aug sep oct nov dec"
            .split(' ')
            .any(|month| name.to_lowercase().split('-').any(|part| part == month));
    let (cause, mend) = match (block, &numbers[..]) {
        _ if is_date => (
            "is not the name of a row",
            "a spreadsheet takes 2-2 for a date: format the column as text, and type it again".to_owned(),
        ),
        (BlockTitle::Pairs, &[total @ 12..=22]) if total % 2 == 0 => (
            "names a pair by its total, so 4 could be two twos or two fours",
            format!("name every pair by its cards, as in {0},{0} or p{0}", (total / 2).min(10)),
        ),
        (BlockTitle::Soft, &[2..=11]) => (
            "could be the card beside the ace, or the total with the ace as 1",
            "name a soft hand by both cards or by its higher total, as in A7 or 18".to_owned(),
        ),
        (BlockTitle::Hard, &[one @ 2..=10, other @ 2..=10]) => (
            "could be two cards or a run of totals",
            format!("write `{}` for the total of the cards, or `{one} to {other}` for the run", one + other),
        ),
        _ => ("is not the name of a row", "name a row as in 16, h16, A7, s18, 88 or p8".to_owned()),
    };
    Error::new(format!("`{name}` {cause}")).note(mend)
}

pub fn heads_a_count(heading: &str) -> bool {
    ["truecount", "runningcount", "tc", "rc"].contains(&squeezed(heading).as_str())
}

pub fn count_column(heading: &str) -> Error {
    Error::new(format!("the column `{heading}` holds count indices")).note(COUNTING)
}

/// The fault of a text that lists the counts at which plays change.
pub fn of_indices(source: &Source) -> Option<Error> {
    let heads_indices =
        |cell: &&str| heads_a_count(cell) || ["index", "count"].contains(&squeezed(cell).as_str());
    Separator::ALL.into_iter().rev().find_map(|separator| {
        separator.lines(source.text()).windows(2).find_map(|pair| {
            let column = pair[0].cells.iter().position(heads_indices)?;
            let count = pair[1].cell(column).trim_matches(['+', '<', '>', '=', '≥', '≤', ' ']);
            // The rows of a list may be numbered under `index`, in the first column.
            let plays = pair[1].cells.iter().filter(|cell| Cell::is_one(cell)).count();
            let is_row_number = column == 0 && plays == 1 && pair[1].cell(0).parse::<u32>().is_ok();
            let heading = pair[0].cell(column);
            (is_number(count) && plays > 0 && !is_row_number)
                .then(|| count_column(heading).at(source.place_of(heading)))
        })
    })
}

pub fn no_header_above() -> Error {
    Error::new("this row has no row of the dealer's cards above it, so its columns could be in any order")
        .note(format!("add one, such as: {HEADER}"))
}

pub fn not_a_chart(name: &str) -> Error {
    Error::new(format!("`{name}` is not a chart: no row of it names the dealer's cards"))
        .note(format!("start with a row such as: {HEADER}"))
        .note("or give each cell a row of its own, under the headings: hand,dealer,play")
        .note("a strategy that is a script has a name that ends in .rhai")
}

pub fn of_json(source: &Source) -> Option<Error> {
    let text = source.text().trim_start();
    let first = serde_json::Deserializer::from_str(text).into_iter::<serde_json::Value>().next()?.ok()?;
    let is_nested = first.is_object() || first.get(0).is_some_and(|item| item.is_object() || item.is_array());
    is_nested.then(|| {
        Error::new(format!("`{}` is JSON, but a chart is a table", source.name()))
            .suggest("save it as CSV; the solver can write one to start from", Recipe::export())
    })
}

fn count_cells(line: &Line, is_counted: fn(&str) -> bool) -> usize {
    line.cells.iter().filter(|cell| is_counted(cell)).count()
}

/// The place of the first line of some kind, if the text has several of that kind.
fn first_of_several(source: &Source, is_of_kind: impl Fn(&Line) -> bool) -> Option<Place> {
    Separator::ALL.into_iter().rev().find_map(|separator| {
        let lines = separator.lines(source.text());
        let mut alike = lines.iter().filter(|line| !line.is_remark() && is_of_kind(line));
        let first = alike.next()?;
        (alike.count() >= 4).then(|| source.place_of(first.text))
    })
}

/// The fault of a text that has no header, if its rows hold plays.
pub fn of_headless_plays(source: &Source) -> Option<Error> {
    if let Some(place) = first_of_several(source, |line| count_cells(line, Cell::is_one) >= 8) {
        return Some(no_header_above().at(place));
    }
    let ends_in_a_play = |line: &Line| {
        matches!(line.cells[..], [_, .., _, play] if Cell::is_one(play)) && line.cells.len() <= 4
    };
    first_of_several(source, ends_in_a_play).map(|place| {
        Error::new("this row has no headings above it to tell the hand from the dealer's card")
            .at(place)
            .note("add them, in the order of the cells, such as: hand,dealer,play")
    })
}

/// The fault of a text that has no header, if its rows hold numbers.
pub fn of_headless_numbers(source: &Source) -> Option<Error> {
    let is_of_numbers = |line: &Line| count_cells(line, is_number) >= line.cells.len().max(4) - 1;
    first_of_several(source, is_of_numbers).map(|place| {
        Error::new("this row holds numbers, not plays")
            .at(place)
            .note(NUMBERS)
            .note(format!("start with a row such as: {HEADER}"))
    })
}
