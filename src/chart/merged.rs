//! A play in a merged cell of a workbook stands for every cell that it covers.

use calamine::{Data, Dimensions, Range};

use super::Cell;
use super::budget::WorkbookBudget;
use crate::text::Result;

/// Writes each merged play into the cells that it covers, as far as the sheet is filled.
pub fn spread_plays(
    cells: &mut Range<Data>,
    mut merges: Vec<Dimensions>,
    budget: &mut WorkbookBudget,
) -> Result<()> {
    let Some((last_row, last_column)) = cells.end() else { return Ok(()) };
    // A damaged file may list one cell many times, and each cell is to be looked at only once.
    merges.sort_by_key(|merge| merge.start);
    merges.dedup_by_key(|merge| merge.start);
    for merge in merges {
        let Some(play) = play_at(cells, merge.start) else { continue };
        for row in merge.start.0..=merge.end.0.min(last_row) {
            for column in merge.start.1..=merge.end.1.min(last_column) {
                budget.spend_text(play.len() as u64)?;
                cells.set_value((row, column), Data::String(play.clone()));
            }
        }
    }
    Ok(())
}

/// A title such as "Surrender" is a play's word too. But a title starts its row, and a play follows the name of a hand.
fn play_at(cells: &Range<Data>, (row, column): (u32, u32)) -> Option<String> {
    let Data::String(text) = cells.get_value((row, column))? else { return None };
    let is_filled = |earlier| cells.get_value((row, earlier)).is_some_and(|cell| *cell != Data::Empty);
    let first_column = cells.start()?.1;
    let follows_a_name = || (first_column..column).rev().any(is_filled);
    (Cell::is_one(text) && follows_a_name()).then(|| text.clone())
}
