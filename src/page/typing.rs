//! Completion and help in the page's editor. They come from the same [`Assistant`] as the language server's.

use serde::Serialize;

use crate::script::{Assistant, Symbol, SymbolKind};
use crate::text::Source;

/// What the word at a place in a script names, or what the word could become.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Help {
    /// Where the word starts, in UTF-16 units.
    from: usize,
    names: Vec<Name>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Name {
    name: String,
    kind: SymbolKind,
    usage: String,
    help: String,
}

/// `at` is in UTF-16 units, as JavaScript counts.
pub fn help(assistant: &Assistant, source: &Source, at: usize, completes: bool) -> Help {
    let text = source.text();
    let mut units = 0;
    let is_past = |&(_, letter): &(usize, char)| {
        units += letter.len_utf16();
        units > at
    };
    let offset = text.char_indices().find(is_past).map_or(text.len(), |(offset, _)| offset);
    let (start, symbols) = match completes {
        true => assistant.completions(offset),
        false => assistant
            .meaning(offset)
            .map_or((offset, Vec::new()), |(word, symbol)| (word.start, vec![symbol])),
    };
    let name = |Symbol { name, kind, usage, help, .. }| Name { name, kind, usage, help };
    Help { from: text[..start].encode_utf16().count(), names: symbols.into_iter().map(name).collect() }
}
