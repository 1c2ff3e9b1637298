//! Turns the sheets of an `.xlsx` or `.ods` file into CSV.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Range, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::budget::WorkbookBudget;
use super::merged::spread_plays;
use crate::text::{Error, Result, Source};

/// What stands for a cell that a spreadsheet has made a date of.
pub const DATE: &str = "a date";

pub const DAMAGED: &str = "it is damaged, or of another format";

/// Both formats are zip archives.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn unreadable(name: &str, why: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read the workbook `{name}`: {why}"))
        .note("copy the chart to a new workbook, and save that as .xlsx, .ods or CSV")
}

fn measure_xlsx_sheet(
    name: &str,
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    budget: &mut WorkbookBudget,
) -> Result<()> {
    budget.start_sheet(sheet);
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|fault| unreadable(name, fault))?;
    while let Some(cell) = cells.next_cell().map_err(|fault| unreadable(name, fault))? {
        if *cell.get_value() != DataRef::Empty {
            let (row, column) = cell.get_position();
            budget.reach(u64::from(row) + 1, u64::from(column) + 1)?;
            budget.spend_text(text(&cell.get_value().clone().into()).len() as u64)?;
        }
    }
    Ok(())
}

/// The name and the text of each sheet that is not hidden. A line of the text is a row of the sheet.
pub fn sheets(name: &str, bytes: &[u8]) -> Result<Vec<(String, Source)>> {
    let mut budget = WorkbookBudget::open(name, bytes)?;
    let mut merges_by_sheet = HashMap::new();
    let mut workbook = match Xlsx::new(Cursor::new(bytes)) {
        Ok(workbook) => Sheets::Xlsx(workbook),
        Err(_) => {
            merges_by_sheet = budget.measure_ods(bytes)?;
            Sheets::Ods(Ods::new(Cursor::new(bytes)).map_err(|_| unreadable(name, DAMAGED))?)
        }
    };
    let mut shown = workbook.sheets_metadata().to_vec();
    shown.retain(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let read = |calamine::Sheet { name: title, .. }| {
        let merges = match &mut workbook {
            Sheets::Xlsx(workbook) => {
                measure_xlsx_sheet(name, workbook, &title, &mut budget)?;
                workbook.merge_cells_by_sheet_name(&title).map_err(|fault| unreadable(name, fault))?
            }
            _ => merges_by_sheet.remove(&title).unwrap_or_default(),
        };
        let mut cells = workbook.worksheet_range(&title).map_err(|fault| unreadable(name, fault))?;
        spread_plays(&mut cells, merges, &mut budget)?;
        let source = Source::new(&format!("{name}[{title}]"), &to_csv(&cells));
        Ok((title, source))
    };
    shown.into_iter().map(read).collect()
}

fn to_csv(cells: &Range<Data>) -> String {
    let blank_rows = "\n".repeat(cells.start().unwrap_or_default().0 as usize);
    let row = |row: &[Data]| row.iter().map(text).collect::<Vec<_>>().join(",") + "\n";
    blank_rows + cells.rows().map(row).collect::<String>().as_str()
}

fn text(cell: &Data) -> String {
    let text = match cell {
        Data::DateTime(_) | Data::DateTimeIso(_) => DATE.to_owned(),
        // With its `#` first, a row that starts with `#REF!` would be a remark.
        Data::Error(fault) => format!("error {fault}"),
        _ => cell.to_string().replace(['\r', '\n', '"'], " "),
    };
    if text.contains(',') { format!("\"{text}\"") } else { text }
}
