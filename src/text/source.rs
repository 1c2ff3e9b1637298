//! A named piece of text, decoded from whatever an editor or a spreadsheet saved.

use std::ops::Range;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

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

impl Place {
    /// The number of the line that it starts on, from 1.
    pub fn line(&self) -> usize {
        self.source.text()[..self.range.start].matches('\n').count() + 1
    }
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

/// A byte-order mark decides the encoding. Without one, `chardetng` does.
fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_text_only_with_its_mark() {
        let read = |text: &str, to_bytes: fn(u16) -> [u8; 2]| {
            Source::of_bytes("x", &text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>(), "deck file")
        };
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(read("\u{feff}CA, ♠5", to_bytes).unwrap().text(), "CA, ♠5");
            assert_eq!(
                read("CA, D5", to_bytes).unwrap_err().message(),
                "the deck file `x` is not a text file"
            );
        }
    }

    #[test]
    fn the_code_pages_of_windows_are_read() {
        assert_eq!(decode(b"Strat\xe9gie de base"), "Stratégie de base");
        assert_eq!(decode(b"// \xc8\xe3\xf0\xe0 \xe2 \xee\xf7\xea\xee"), "// Игра в очко");
    }

    #[test]
    fn every_line_end_becomes_a_line_feed() {
        assert_eq!(Source::new("x", "a\r\nb\rc\n").text(), "a\nb\nc\n");
    }
}
