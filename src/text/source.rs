//! A named piece of text, decoded from whatever an editor or a spreadsheet saved.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Error, Result};

/// Text whose lines all end in `\n`, with the name that errors call it by. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: Arc<str>,
    text: Arc<str>,
}

/// A stretch of a [`Source`], in bytes.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Source,
    pub range: Range<usize>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Source {
        let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n");
        Source { name: name.into(), text: text.trim_start_matches('\u{feff}').into() }
    }

    /// `what` names its role in errors, as in "deck file".
    pub fn of_bytes(name: &str, bytes: &[u8], what: &str) -> Result<Source> {
        let text = decode(bytes);
        if text.contains('\0') {
            return Err(Error::new(format!("the {what} `{name}` is not a text file"))
                .note("save it as plain text, or from a spreadsheet as CSV"));
        }
        Ok(Source::new(name, &text))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(&self, range: Range<usize>) -> Place {
        Place { source: self.clone(), range }
    }

    /// The place of `part`, which must be a slice of this source's text.
    pub fn place_of(&self, part: &str) -> Place {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.place(start..start + part.len())
    }
}

/// Follows a byte-order mark; knows unmarked UTF-16 by the zero half of its ASCII characters; and
/// reads what is not UTF-8 as Windows-1252, which Excel and older editors write.
fn decode(bytes: &[u8]) -> String {
    let zeros_from = |first| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let encoding = match Encoding::for_bom(bytes) {
        Some((marked, _)) => marked,
        None if zeros_from(1) * 4 > bytes.len() => UTF_16LE,
        None if zeros_from(0) * 4 > bytes.len() => UTF_16BE,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    };
    encoding.decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_read_with_or_without_its_mark() {
        for text in ["\u{feff}CA, ♠5", "CA, ♠5"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            assert_eq!(decode(&little), "CA, ♠5");
            assert_eq!(decode(&big), "CA, ♠5");
        }
    }

    #[test]
    fn what_is_not_utf8_is_read_as_windows_1252() {
        assert_eq!(decode(b"Strat\xe9gie"), "Stratégie");
    }

    #[test]
    fn every_line_end_becomes_a_line_feed() {
        assert_eq!(Source::new("x", "a\r\nb\rc\n").text(), "a\nb\nc\n");
    }
}
