//! Turns the sheets of an `.xlsx` or `.ods` file into CSV.

use std::io::{BufReader, Cursor};

use calamine::{Data, DataRef, Ods, Range, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use quick_xml::events::{BytesStart, Event};

use crate::text::{Error, Result, Source, grouped};

/// What stands for a cell that a spreadsheet has made a date of.
pub const DATE: &str = "a date";

const DAMAGED: &str = "it is damaged, or of another format";

/// The most cells from the corner of a sheet to its last filled row and column.
const MAX_CELLS: u64 = 1_000_000;

/// Both formats are zip archives.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// How far a sheet's filled cells reach. `calamine` lays out every cell within that reach, filled or
/// not, so one stray cell could cost gigabytes unless the sheet is measured first.
#[derive(Default)]
struct SheetSize {
    rows: u64,
    columns: u64,
}

impl SheetSize {
    /// Takes in a filled cell, by its row and column counted from 1. Fails if the sheet gets too large.
    fn reach(&mut self, row: u64, column: u64, workbook: &str, sheet: &str) -> Result<()> {
        (self.rows, self.columns) = (self.rows.max(row), self.columns.max(column));
        if self.rows.saturating_mul(self.columns) <= MAX_CELLS {
            return Ok(());
        }
        let (rows, columns, limit) = (grouped(self.rows), grouped(self.columns), grouped(MAX_CELLS));
        Err(Error::new(format!(
            "the sheet `{sheet}` of `{workbook}` is too large: \
             it is filled as far as row {rows} and column {columns}"
        ))
        .note(format!(
            "a sheet may span {limit} cells: delete the far cells, or copy the chart to a new workbook"
        )))
    }
}

fn unreadable(name: &str, why: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot read the workbook `{name}`: {why}"))
        .note("copy the chart to a new workbook, and save that as .xlsx, .ods or CSV")
}

fn check_xlsx_sheet(name: &str, workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<()> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(|fault| unreadable(name, fault))?;
    let mut extent = SheetSize::default();
    while let Some(cell) = cells.next_cell().map_err(|fault| unreadable(name, fault))? {
        if *cell.get_value() != DataRef::Empty {
            let (row, column) = cell.get_position();
            extent.reach(u64::from(row) + 1, u64::from(column) + 1, name, sheet)?;
        }
    }
    Ok(())
}

/// `calamine` lays out all the sheets of an `.ods` file as it opens the file, and has no cell reader for
/// the format. So this walks the XML, in which one element may stand for a run of rows or of cells.
fn check_ods(name: &str, bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable(name, DAMAGED))?;
    let content = archive.by_name("content.xml").map_err(|_| unreadable(name, DAMAGED))?;
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    xml.config_mut().check_end_names = false;
    let attribute = |tag: &BytesStart, key: &str| Some(tag.try_get_attribute(key).ok()??.value.into_owned());
    let run = |tag: &BytesStart, key| {
        attribute(tag, key).and_then(|run| run.parse::<u32>().ok()).map_or(1, u64::from)
    };
    let (mut sheet, mut extent, mut row, mut column) = (String::new(), SheetSize::default(), 0, 0);
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer).map_err(|_| unreadable(name, DAMAGED))? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(()),
            _ => continue,
        };
        match tag.name().0 {
            "table:table" => {
                (sheet, extent, row) =
                    (attribute(&tag, "table:name").unwrap_or_default(), SheetSize::default(), 0);
            }
            "table:table-row" => (row, column) = (row + run(&tag, "table:number-rows-repeated"), 0),
            "table:table-cell" | "table:covered-table-cell" => {
                column += run(&tag, "table:number-columns-repeated");
                if ["office:value-type", "table:formula"].iter().any(|key| attribute(&tag, key).is_some()) {
                    extent.reach(row, column, name, &sheet)?;
                }
            }
            _ => {}
        }
    }
}

/// The name and the text of each sheet that is not hidden. A line of the text is a row of the sheet.
pub fn sheets(name: &str, bytes: &[u8]) -> Result<Vec<(String, Source)>> {
    let mut workbook = match Xlsx::new(Cursor::new(bytes)) {
        Ok(workbook) => Sheets::Xlsx(workbook),
        Err(_) => {
            check_ods(name, bytes)?;
            Sheets::Ods(Ods::new(Cursor::new(bytes)).map_err(|_| unreadable(name, DAMAGED))?)
        }
    };
    let mut shown = workbook.sheets_metadata().to_vec();
    shown.retain(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let read = |calamine::Sheet { name: title, .. }| {
        if let Sheets::Xlsx(workbook) = &mut workbook {
            check_xlsx_sheet(name, workbook, &title)?;
        }
        let cells = workbook.worksheet_range(&title).map_err(|fault| unreadable(name, fault))?;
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
