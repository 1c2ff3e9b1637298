//! The parts of a chart's files that are passed over: tables and sheets with no plays, and rows for hands that
//! cannot be. A part is passed over only if the chart is whole without it, and a warning then names the part.

use super::{Chart, Row, required_rows};
use crate::table::House;
use crate::text::{Error, Result, listed};

/// The most rows, and the most tables and sheets, that the warning names.
const MOST_NAMED: usize = 10;

/// What a part is, which decides what the chart must have to do without the part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OmissionKind {
    /// A row such as soft 7, which may have been meant as an ace and a seven.
    LowSoftRow,
    /// Any other row for a hand that cannot be.
    ImpossibleRow,
    /// A sheet with no table.
    Notes,
    /// Odds or expected values.
    Calculations,
    /// A table or a sheet that may have been meant to give plays, such as a table of whole numbers.
    Unclear,
}

pub struct Omission {
    pub kind: OmissionKind,
    /// What the warning calls the part.
    pub name: String,
    /// Why the part cannot be read. This is the error if the chart cannot do without the part.
    pub fault: Error,
}

impl Omission {
    fn is_row(&self) -> bool {
        matches!(self.kind, OmissionKind::LowSoftRow | OmissionKind::ImpossibleRow)
    }
}

/// Refuses a chart that lacks something that an omitted part may have been meant to give.
pub fn check(omissions: &[Omission], chart: &Chart, house: &House) -> Result<()> {
    if omissions.is_empty() {
        return Ok(());
    }
    let rows = chart.rows();
    let missing: Vec<Row> = required_rows(house).difference(&rows).copied().collect();
    let lacks_soft_rows = missing.iter().any(|row| matches!(row, Row::Soft(_)));
    let has_pairs = rows.iter().any(|row| matches!(row, Row::Pair(_)));
    let is_needed = |omission: &&Omission| match omission.kind {
        OmissionKind::LowSoftRow => lacks_soft_rows,
        OmissionKind::ImpossibleRow | OmissionKind::Notes => false,
        OmissionKind::Calculations => rows.is_empty(),
        OmissionKind::Unclear => !missing.is_empty() || !has_pairs,
    };
    match omissions.iter().find(is_needed) {
        Some(omission) => Err(omission.fault.clone()),
        None => Ok(()),
    }
}

pub fn warning(omissions: &[Omission], chart_name: &str) -> Option<Error> {
    if omissions.is_empty() {
        return None;
    }
    let (rows, tables): (Vec<_>, Vec<_>) = omissions.iter().partition(|omission| omission.is_row());
    let mut warning = Error::new(format!("part of the chart `{chart_name}` is passed over"));
    if !rows.is_empty() {
        warning = warning.note(format!("no hand of this game can be {}", names(&rows)));
    }
    if !tables.is_empty() {
        warning = warning.note(format!("no plays are read from {}", names(&tables)));
    }
    Some(warning)
}

fn names(omissions: &[&Omission]) -> String {
    let mut names: Vec<String> = omissions.iter().take(MOST_NAMED).map(|each| each.name.clone()).collect();
    if omissions.len() > MOST_NAMED {
        names.push(format!("{} more", omissions.len() - MOST_NAMED));
    }
    listed(names, "or")
}
