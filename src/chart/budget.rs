//! Measures a workbook against one budget of bytes, cells and text, before `calamine` lays the workbook out.
//!
//! A small file can stand for a vast workbook: the file is compressed, cells share their texts, and one element may
//! stand for a run of rows or cells. `calamine` also lays out every cell as far as a sheet is filled.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::workbook::{DAMAGED, unreadable};
use crate::text::{Error, Result, grouped};

const MAX_UNZIPPED_BYTES: u64 = 16 << 20;
/// Each sheet counts from its corner to its last filled row and column.
const MAX_CELLS: u64 = 1_000_000;
const MAX_TEXT_BYTES: u64 = 4 << 20;

const ODS_CELL_TAGS: [&str; 2] = ["table:table-cell", "table:covered-table-cell"];
/// A cell of an `.ods` file is filled if it has one of these attributes.
const ODS_CONTENT_ATTRIBUTES: [&str; 8] = [
    "office:value-type",
    "calcext:value-type",
    "office:value",
    "office:string-value",
    "office:date-value",
    "office:time-value",
    "office:boolean-value",
    "table:formula",
];

/// What a workbook has used so far.
#[derive(Default)]
pub struct WorkbookBudget<'a> {
    workbook: &'a str,
    text_bytes: u64,
    cells_of_earlier_sheets: u64,
    /// The name of the sheet that is being measured, and how far that sheet is filled.
    sheet: String,
    rows: u64,
    columns: u64,
}

impl<'a> WorkbookBudget<'a> {
    /// Unzips every part to count its bytes, since the sizes that an archive states may be wrong.
    pub fn open(workbook: &'a str, bytes: &[u8]) -> Result<WorkbookBudget<'a>> {
        let budget = WorkbookBudget { workbook, ..WorkbookBudget::default() };
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| budget.damaged())?;
        let mut bytes_left = MAX_UNZIPPED_BYTES;
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(|_| budget.damaged())?;
            let size =
                io::copy(&mut part.take(bytes_left + 1), &mut io::sink()).map_err(|_| budget.damaged())?;
            if size > bytes_left {
                return Err(
                    budget.too_large(format!("it unzips to more than {} MiB", MAX_UNZIPPED_BYTES >> 20))
                );
            }
            bytes_left -= size;
        }
        Ok(budget)
    }

    pub fn start_sheet(&mut self, name: &str) {
        self.cells_of_earlier_sheets += self.rows * self.columns;
        self.sheet = name.to_owned();
        self.rows = 0;
        self.columns = 0;
    }

    /// Takes in a filled cell, by its row and column counted from 1.
    pub fn reach(&mut self, row: u64, column: u64) -> Result<()> {
        self.rows = self.rows.max(row);
        self.columns = self.columns.max(column);
        if self.rows.saturating_mul(self.columns) <= MAX_CELLS - self.cells_of_earlier_sheets {
            return Ok(());
        }
        Err(self.too_many_cells().note(format!(
            "the sheet `{}` is filled as far as row {} and column {}",
            self.sheet,
            grouped(self.rows),
            grouped(self.columns)
        )))
    }

    pub fn spend_text(&mut self, bytes: u64) -> Result<()> {
        self.text_bytes = self.text_bytes.saturating_add(bytes);
        if self.text_bytes > MAX_TEXT_BYTES {
            return Err(
                self.too_large(format!("its cells hold more than {} MiB of text", MAX_TEXT_BYTES >> 20))
            );
        }
        Ok(())
    }

    /// `calamine` lays out all the sheets of an `.ods` file as it opens the file, and has no cell reader for
    /// the format. So this walks the XML. It returns each sheet's merged cells, of which `calamine` tells nothing.
    pub fn measure_ods(&mut self, bytes: &[u8]) -> Result<HashMap<String, Vec<Dimensions>>> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| self.damaged())?;
        let content = archive.by_name("content.xml").map_err(|_| self.damaged())?;
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
        xml.config_mut().check_end_names = false;
        xml.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        let mut row = 0_u64;
        let mut column = 0_u64;
        let mut row_repeats = 1;
        // A run of empty cells is laid out too, unless the run ends its row.
        let mut empty_run = 0;
        let mut empty_cells = 0_u64;
        let mut merges: HashMap<String, Vec<Dimensions>> = HashMap::new();
        loop {
            buffer.clear();
            let tag = match xml.read_event_into(&mut buffer).map_err(|_| self.damaged())? {
                Event::Start(tag) => tag,
                Event::Eof => return Ok(merges),
                _ => continue,
            };
            match tag.name().0 {
                "table:table" => {
                    self.start_sheet(&attribute(&tag, "table:name").unwrap_or_default());
                    row = 0;
                }
                "table:table-row" => {
                    row_repeats = repeats(&tag, "table:number-rows-repeated");
                    row = row.saturating_add(row_repeats);
                    column = 0;
                    empty_run = 0;
                }
                name if ODS_CELL_TAGS.contains(&name) => {
                    let column_repeats = repeats(&tag, "table:number-columns-repeated");
                    column = column.saturating_add(column_repeats);
                    empty_cells = empty_cells.saturating_add(std::mem::take(&mut empty_run));
                    let text_bytes = bytes_within_cell(&mut xml).ok_or_else(|| self.damaged())?;
                    if ODS_CONTENT_ATTRIBUTES.iter().any(|key| attribute(&tag, key).is_some()) {
                        self.reach(row, column)?;
                        if let Some(merge) = merge_from(&tag, row, column) {
                            merges.entry(self.sheet.clone()).or_default().push(merge);
                        }
                        let cell_bytes = text_bytes.saturating_add(bytes_in_attributes(&tag));
                        self.spend_text(
                            cell_bytes.saturating_mul(row_repeats).saturating_mul(column_repeats),
                        )?;
                    } else {
                        empty_run = column_repeats;
                    }
                    if empty_cells > MAX_CELLS {
                        return Err(self.too_many_cells());
                    }
                }
                _ => {}
            }
        }
    }

    fn damaged(&self) -> Error {
        unreadable(self.workbook, DAMAGED)
    }

    fn too_many_cells(&self) -> Error {
        self.too_large(format!("its sheets span more than {} cells", grouped(MAX_CELLS)))
    }

    fn too_large(&self, why: String) -> Error {
        Error::new(format!("the workbook `{}` is too large: {why}", self.workbook))
            .note("copy the chart alone to a new workbook")
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    Some(tag.try_get_attribute(key).ok()??.value.into_owned())
}

/// How many rows, cells or spaces an element stands for.
fn repeats(tag: &BytesStart, key: &str) -> u64 {
    attribute(tag, key).map_or(1, |count| count.parse().unwrap_or(u64::MAX).max(1))
}

/// The cells that a merged cell covers, counted from 0. The cell's own row and column are counted from 1.
fn merge_from(cell: &BytesStart, row: u64, column: u64) -> Option<Dimensions> {
    let start = (u32::try_from(row.checked_sub(1)?).ok()?, u32::try_from(column - 1).ok()?);
    let beyond = |key| u32::try_from(repeats(cell, key) - 1).unwrap_or(u32::MAX);
    let last_row = start.0.saturating_add(beyond("table:number-rows-spanned"));
    let last_column = start.1.saturating_add(beyond("table:number-columns-spanned"));
    let end = (last_row, last_column);
    (end != start).then_some(Dimensions { start, end })
}

/// The text that a cell keeps in its attributes. A number counts as it is written in full.
fn bytes_in_attributes(cell: &BytesStart) -> u64 {
    let number = attribute(cell, "office:value").and_then(|value| value.parse::<f64>().ok());
    let keys = ["office:string-value", "office:date-value", "office:time-value", "table:formula"];
    let texts = keys.into_iter().filter_map(|key| attribute(cell, key));
    texts.chain(number.map(|number| number.to_string())).map(|text| text.len() as u64).sum()
}

/// Reads to the end of a cell, and gives the length of the cell's text. Gives nothing if the XML is damaged.
fn bytes_within_cell(xml: &mut quick_xml::Reader<impl BufRead>) -> Option<u64> {
    let mut buffer = Vec::new();
    let mut bytes = 0_u64;
    loop {
        buffer.clear();
        let more = match xml.read_event_into(&mut buffer).ok()? {
            Event::End(tag) if ODS_CELL_TAGS.contains(&tag.name().0) => return Some(bytes),
            Event::Eof => return None,
            Event::Start(tag) if tag.name().0 == "text:s" => repeats(&tag, "text:c"),
            // Any other element may be a tab or a line break.
            Event::Start(_) => 1,
            Event::Text(text) => text.len() as u64,
            Event::GeneralRef(reference) => reference.len() as u64,
            _ => 0,
        };
        bytes = bytes.saturating_add(more);
    }
}
