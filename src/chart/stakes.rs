//! The lines that say what to stake, as in `Stake,Hard 7,any,2`.

use std::collections::BTreeMap;

use super::labels::Block;
use super::separator::Line;
use super::{Column, Row};
use crate::cards::Scoring;
use crate::table::Stakes;
use crate::text::{Error, Result, Source};

pub type StakeCells = BTreeMap<(Row, Column), u16>;

fn says_stake(line: &Line) -> bool {
    line.cell(0).eq_ignore_ascii_case("stake")
}

/// A line that has all of one but its first word counts too, or else it would pass for a title.
pub fn is_one(line: &Line, scoring: &Scoring) -> bool {
    let is_like_one = || {
        let names_a_hand = line.cell(1).starts_with(char::is_alphabetic) && line.cell(4).is_empty();
        names_a_hand && !line.is_remark() && cells(line, scoring).is_some()
    };
    says_stake(line) || is_like_one()
}

fn cells(line: &Line, scoring: &Scoring) -> Option<(Vec<Row>, Column, u16)> {
    let rows = if line.cell(1) == Row::NO_CARDS.label(scoring) {
        vec![Row::NO_CARDS]
    } else {
        Row::read(line.cell(1), Block::Hard, scoring)?
    };
    // A spreadsheet may write 2 as 2.0.
    let written: f64 = line.cell(3).parse().ok()?;
    let multiple = (1..=Stakes::MAX).find(|&multiple| f64::from(multiple) == written)?;
    Some((rows, Column::read(line.cell(2), scoring)?, multiple))
}

pub fn read(line: &Line, source: &Source, scoring: &Scoring, stakes: &mut StakeCells) -> Result<()> {
    let fault = |what: &str| Error::new(format!("this line {what}")).at(source.place_of(line.text));
    if !says_stake(line) {
        return Err(fault("gives a stake, but does not start with `Stake`")
            .note("make that its first cell; or if it is a remark, start it with #"));
    }
    let Some((rows, column, multiple)) = cells(line, scoring) else {
        return Err(fault("does not say what to stake")
            .note("give the hand, the dealer's card and the stake, as in: Stake,Hard 7,any,2"));
    };
    match rows.into_iter().all(|row| *stakes.entry((row, column)).or_insert(multiple) == multiple) {
        true => Ok(()),
        false => Err(fault("gives another stake than an earlier one").note("make them agree")),
    }
}

pub fn written(stakes: &StakeCells, scoring: &Scoring) -> String {
    stakes
        .iter()
        .map(|((row, column), multiple)| {
            format!("Stake,{},{},{multiple}\n", row.label(scoring), column.label(scoring))
        })
        .collect()
}
