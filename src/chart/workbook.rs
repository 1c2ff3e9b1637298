//! Turns the sheets of an `.xlsx` or `.ods` file into CSV.

use std::io::Cursor;

use calamine::{Data, Ods, Range, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use crate::text::{Error, Result, Source};

/// What stands for a cell that a spreadsheet has made a date of.
pub const DATE: &str = "a date";

const MAX_CELLS: u64 = 1_000_000;

/// Both formats are zip archives.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The name and the text of each sheet that is not hidden. A line of the text is a row of the sheet.
pub fn sheets(name: &str, bytes: &[u8]) -> Result<Vec<(String, Source)>> {
    let unreadable = |why: String| {
        Error::new(format!("cannot read the workbook `{name}`: {why}"))
            .note("copy the chart to a new workbook, and save that as .xlsx, .ods or CSV")
    };
    let mut workbook = Xlsx::new(Cursor::new(bytes))
        .map(Sheets::Xlsx)
        .or_else(|_| Ods::new(Cursor::new(bytes)).map(Sheets::Ods))
        .map_err(|_| unreadable("it is damaged, or of another format".to_owned()))?;
    let mut shown = workbook.sheets_metadata().to_vec();
    shown.retain(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let read = |calamine::Sheet { name: title, .. }| {
        let cells = workbook.worksheet_range(&title).map_err(|fault| unreadable(fault.to_string()))?;
        let text = to_csv(&cells).ok_or_else(|| unreadable(format!("the sheet `{title}` is too large")))?;
        let source = Source::new(&format!("{name}[{title}]"), &text);
        Ok((title, source))
    };
    shown.into_iter().map(read).collect()
}

fn to_csv(cells: &Range<Data>) -> Option<String> {
    let (top, bottom) = (cells.start().unwrap_or_default().0, cells.end().unwrap_or_default().0);
    let row = |row: &[Data]| row.iter().map(text).collect::<Vec<_>>().join(",") + "\n";
    ((u64::from(bottom) + 1) * cells.width() as u64 <= MAX_CELLS)
        .then(|| "\n".repeat(top as usize) + cells.rows().map(row).collect::<String>().as_str())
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
