//! A script that is open in the editor, and the protocol's way of pointing into it.
//!
//! A position is a line and a column, both from 0. The column counts UTF-16 units.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value, json};

use crate::text::{Place, Source};

#[derive(Clone)]
pub struct Document {
    pub uri: String,
    pub version: Value,
    /// The script is checked under this path. A document that has no file yet gets a made-up one.
    pub path: PathBuf,
    pub source: Source,
}

impl Document {
    pub fn new(uri: &str, text: &str, version: Value) -> Document {
        let path = path_of(uri);
        // A `Source` would end a line at these characters, and the protocol does not.
        let source = Source::new(&path.display().to_string(), &text.replace(['\u{2028}', '\u{2029}'], " "));
        Document { uri: uri.to_owned(), version, path, source }
    }

    /// The offset in bytes of a position. A column past the end of its line stands for that end.
    pub fn offset(&self, position: &Value) -> Option<usize> {
        let line = self.source.text().split('\n').nth(position["line"].as_u64()? as usize)?;
        let column = position["character"].as_u64()? as usize;
        let mut units = 0;
        let rest = line.trim_start_matches(|c: char| {
            units += c.len_utf16();
            units <= column
        });
        Some(self.source.place_of(rest).range.start)
    }
}

/// The path of a script, which differs for each URI.
fn path_of(uri: &str) -> PathBuf {
    let name = match uri.strip_prefix("file://") {
        Some(path) if cfg!(windows) => percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy(),
        Some(path) => percent_decode_str(path).decode_utf8_lossy(),
        None => format!("./{}", utf8_percent_encode(uri, NON_ALPHANUMERIC)).into(),
    };
    let path = PathBuf::from(&*name);
    let is_script = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rhai"));
    if is_script { path } else { path.with_added_extension("rhai") }
}

/// The unsaved text of each document, by its path.
pub fn texts<'a>(documents: impl Iterator<Item = &'a Document>) -> BTreeMap<PathBuf, String> {
    documents.map(|document| (document.path.clone(), document.source.text().to_owned())).collect()
}

pub fn range(place: &Place) -> Value {
    let [start, end] = [place.range.start, place.range.end].map(|offset| {
        let before = &place.source.text()[..offset];
        let own_line = before.rsplit('\n').next().unwrap_or_default();
        json!({ "line": before.matches('\n').count(), "character": own_line.encode_utf16().count() })
    });
    json!({ "start": start, "end": end })
}

pub fn uri_of(path: &Path) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');
    // An editor would take a URI with `..` in it for another document.
    let mut direct = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            direct.pop();
        } else {
            direct.push(component);
        }
    }
    let path = direct.display().to_string().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}
