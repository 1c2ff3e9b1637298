//! The lines that say what to stake, as in `Stake,Hard 7,any,2`.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::labels::{BlockTitle, squeezed};
use super::separator::Line;
use super::{Column, Row};
use crate::cards::{Scoring, Tally};
use crate::table::{House, Stakes};
use crate::text::{Error, Result, Source, listed};

pub type StakeCells = BTreeMap<(Row, Column), u16>;

fn starts_with_stake(line: &Line) -> bool {
    line.cell(line.start()).eq_ignore_ascii_case("stake")
}

/// Whether the line is meant to give a stake. A line that lacks only the word `Stake` counts too, so
/// that it is refused and not passed over as a title.
pub fn is_one(line: &Line, scoring: &Scoring) -> bool {
    let gives_a_stake = |hand: usize| {
        line.cell(hand).starts_with(char::is_alphabetic)
            && line.cell(hand + 3).is_empty()
            && cells(line, hand, scoring).is_some()
    };
    starts_with_stake(line)
        || !line.is_remark() && [line.start(), line.start() + 1].into_iter().any(gives_a_stake)
}

/// Reads the hands, the dealer's card and the stake, from the cell with the index `hand` onwards.
fn cells(line: &Line, hand: usize, scoring: &Scoring) -> Option<(Vec<Row>, Column, u16)> {
    let rows = if line.cell(hand).eq_ignore_ascii_case(&Row::NO_CARDS.label(scoring)) {
        vec![Row::NO_CARDS]
    } else {
        Row::read(line.cell(hand), BlockTitle::Hard, scoring)?
    };
    let multiple = squeezed(line.cell(hand + 2)).parse().ok().filter(|stake| *stake <= Stakes::MAX)?;
    Some((rows, Column::read(line.cell(hand + 1), scoring)?, multiple))
}

/// The hands that a player can hold, and the cards that the dealer can show, when the stake is chosen.
fn at_stakes(house: &House) -> (BTreeSet<Row>, BTreeSet<Column>) {
    let scoring = &house.scoring;
    let cards = house.samples();
    let tallies = |count: usize| {
        (0..count).fold(HashSet::from([Tally::EMPTY]), |tallies, _| {
            let draws = |tally| cards.iter().map(move |&card| scoring.add(tally, scoring.worth(card)));
            tallies.into_iter().flat_map(draws).collect()
        })
    };
    let [held, shown] = house.cards_at_stakes();
    let mut columns = BTreeSet::from([Column::Any]);
    match shown {
        0 => {}
        1 => columns.extend(cards.iter().map(|&card| Column::of(&[card], scoring))),
        _ => columns.extend(tallies(shown).iter().map(Column::of_total)),
    }
    (tallies(held).iter().map(Row::of_total).collect(), columns)
}

/// Adds the stakes that these lines give. A line that could never apply is refused.
pub fn read(lines: &[Line], source: &Source, house: &House, stakes: &mut StakeCells) -> Result<()> {
    let scoring = &house.scoring;
    let (possible_rows, possible_columns) = at_stakes(house);
    for line in lines {
        let fault = |what: &str| Error::new(format!("this line {what}")).at(source.place_of(line.text));
        if !starts_with_stake(line) {
            return Err(fault("gives a stake, but does not start with `Stake`")
                .note("make that its first cell; or if it is a remark, start it with #"));
        }
        let hand = line.start() + 1;
        let Some((rows, column, multiple)) = cells(line, hand, scoring) else {
            return Err(fault("does not say what to stake")
                .note("give the hand, the dealer's card and the stake, as in: Stake,Hard 7,any,2"));
        };
        let never_applies = |cell: &str, what: &str, choices: Vec<String>| {
            Error::new(format!("`{cell}` is not {what} when the stake is chosen"))
                .at(source.place_of(cell))
                .note(format!("write {}", listed(choices, "or")))
        };
        if !rows.iter().any(|row| possible_rows.contains(row)) {
            let choices = possible_rows.iter().map(|row| row.label(scoring)).collect();
            return Err(never_applies(line.cell(hand), "a hand that the player can hold", choices));
        }
        if !possible_columns.contains(&column) {
            let choices =
                possible_columns.iter().map(|column| format!("`{}`", column.label(scoring))).collect();
            return Err(never_applies(line.cell(hand + 1), "something that the dealer can show", choices));
        }
        for row in rows {
            let earlier = *stakes.entry((row, column)).or_insert(multiple);
            if earlier != multiple {
                return Err(fault("gives another stake than an earlier one").note("make them agree"));
            }
        }
    }
    Ok(())
}
