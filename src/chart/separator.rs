//! Cuts a chart's text into rows and cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    Spaces,
}

/// One row, which is more than a line of text if a quoted cell holds a line break. All its parts are
/// slices of the text, so that an error can point at them.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    /// The cells, without their quotes and padding.
    pub cells: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// A cell past the last one is empty.
    pub fn cell(&self, index: usize) -> &'a str {
        self.cells.get(index).copied().unwrap_or(&self.text[self.text.len()..])
    }

    /// The index of the first cell that is not empty.
    pub fn start(&self) -> usize {
        self.cells.iter().position(|cell| !cell.is_empty()).unwrap_or(self.cells.len())
    }

    pub fn is_remark(&self) -> bool {
        self.cell(self.start()).starts_with('#')
    }
}

impl Separator {
    /// The likeliest is last.
    pub const ALL: [Separator; 5] = [
        Separator::Spaces,
        Separator::Byte(b'|'),
        Separator::Byte(b'\t'),
        Separator::Byte(b';'),
        Separator::Byte(b','),
    ];

    /// The rows that hold a letter or a digit.
    pub fn lines(self, text: &str) -> Vec<Line<'_>> {
        let mut cutter = Cutter::new(self, text);
        let mut lines = Vec::new();
        let mut cells = Vec::new();
        let mut line_start = 0;
        let mut start = 0;
        while start <= text.len() {
            let end = cutter.end_of_cell(start);
            let cell = text[start..end].trim_matches(|c: char| c.is_whitespace() || c == '"');
            if self != Separator::Spaces || !cell.is_empty() {
                cells.push(cell);
            }
            start = text.ceil_char_boundary(end + 1).max(end + 1);
            if text.as_bytes().get(end).is_none_or(|&byte| byte == b'\n') {
                let line = Line { text: &text[line_start..end], cells: std::mem::take(&mut cells) };
                if line.text.contains(char::is_alphanumeric) {
                    lines.push(line);
                }
                line_start = start;
            }
        }
        lines
    }
}

struct Cutter {
    parser: Reader,
    /// The text, with spaces for every byte of its padding.
    bytes: Vec<u8>,
    /// What the parser must skip, since it knows a quote only as a cell's first byte.
    padding: Option<u8>,
    copy: Vec<u8>,
}

impl Cutter {
    fn new(separator: Separator, text: &str) -> Cutter {
        let (delimiter, padding) = match separator {
            Separator::Byte(byte) => (byte, Some(b' ')),
            Separator::Spaces => (b' ', None),
        };
        let mut bytes = text.as_bytes().to_vec();
        for (at, space) in text.match_indices(char::is_whitespace) {
            if ![b'\n', delimiter].contains(&bytes[at]) {
                bytes[at..at + space.len()].fill(b' ');
            }
        }
        let parser = ReaderBuilder::new().delimiter(delimiter).build();
        Cutter { parser, padding, copy: vec![0; bytes.len() + 1], bytes }
    }

    fn end_of_cell(&mut self, mut start: usize) -> usize {
        loop {
            start += self.bytes[start..].iter().take_while(|&&byte| Some(byte) == self.padding).count();
            let rest = &self.bytes[start..];
            if rest.first().is_none_or(|&byte| byte == b'\n') {
                return start;
            }
            self.parser.reset();
            let len = match self.parser.read_field(rest, &mut self.copy) {
                (ReadFieldResult::Field { .. }, read, _) => read - 1,
                _ => rest.len(),
            };
            // A quote that was never meant to open a cell would swallow the rows below it.
            let cell = rest[..len].trim_ascii_end();
            let is_closed = cell.iter().filter(|&&byte| byte == b'"').count() % 2 == 0
                && (cell.ends_with(b"\"") || !cell.contains(&b'\n'));
            if !cell.starts_with(b"\"") || is_closed {
                return start + len;
            }
            start += 1;
        }
    }
}
