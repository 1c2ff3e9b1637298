//! The lines that say what to stake, as in `Stake,Hard 7,any,2`.

use std::collections::BTreeMap;

use super::labels::Block;
use super::separator::Line;
use super::{Column, Row};
use crate::cards::Scoring;
use crate::table::Stakes;
use crate::text::{Error, Result, Source};

pub type StakeCells = BTreeMap<(Row, Column), u16>;

pub fn is_one(line: &Line) -> bool {
    line.cell(0).eq_ignore_ascii_case("stake")
}

pub fn read(line: &Line, source: &Source, scoring: &Scoring, stakes: &mut StakeCells) -> Result<()> {
    let rows = if line.cell(1) == Row::NO_CARDS.label(scoring) {
        Some(vec![Row::NO_CARDS])
    } else {
        Row::read(line.cell(1), Block::Hard, scoring)
    };
    let multiple = line.cell(3).parse().ok().filter(|multiple| (1..=Stakes::MAX).contains(multiple));
    let fault = |what: &str| Error::new(format!("this line {what}")).at(source.place_of(line.text));
    let (Some(rows), Some(column), Some(multiple)) = (rows, Column::read(line.cell(2), scoring), multiple)
    else {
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
