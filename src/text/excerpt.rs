//! Draws an error's source line and caret.

use std::ops::Range;

pub use codespan_reporting::diagnostic::Severity;
use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::{self, Files};
use codespan_reporting::term;

use super::{Place, printable};

/// How many characters of a long line are kept before the fault, of it, and after it.
const KEPT_BEFORE: usize = 56;
const KEPT_OF_FAULT: usize = 60;
const KEPT_AFTER: usize = 40;
const MAX_MESSAGE_CHARS: usize = 400;

pub fn render(severity: Severity, message: &str, place: Option<&Place>, notes: &[String]) -> String {
    let excerpt = place.map(Excerpt::of).unwrap_or_default();
    let diagnostic = Diagnostic::new(severity)
        .with_message(head(&printable(message), MAX_MESSAGE_CHARS))
        .with_labels_iter(place.map(|_| Label::primary((), excerpt.fault.clone())))
        .with_notes_iter(notes.iter().map(|note| printable(note)));
    match term::emit_into_string(&term::Config::default(), &excerpt, &diagnostic) {
        Ok(report) => report.trim_end().replace("\n  │\n  =", "\n  ="),
        Err(_) => diagnostic.message,
    }
}

/// One line, cut to fit, that still reports its true line and column.
#[derive(Default)]
struct Excerpt {
    name: String,
    line: usize,
    column: usize,
    text: String,
    fault: Range<usize>,
}

impl Excerpt {
    fn of(place: &Place) -> Excerpt {
        let text = place.source.text();
        let (above, below) = text.split_at(text.floor_char_boundary(place.range.start));
        let before = above.rsplit('\n').next().unwrap_or_default();
        let rest = below.split('\n').next().unwrap_or_default();
        let (fault, after) = rest.split_at(rest.floor_char_boundary(place.range.len()));

        let column = before.chars().count();
        let before = match column.checked_sub(KEPT_BEFORE + 1) {
            Some(cut) => printable(&format!("…{}", before.chars().skip(cut + 1).collect::<String>())),
            None => printable(before),
        };
        let fault = printable(&head(fault, KEPT_OF_FAULT));
        Excerpt {
            name: printable(place.source.name()),
            line: above.matches('\n').count() + 1,
            column: column + 1,
            text: format!("{before}{fault}{}", printable(&head(after, KEPT_AFTER))),
            fault: before.len()..before.len() + fault.len(),
        }
    }
}

fn head(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl<'a> Files<'a> for Excerpt {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(&self.name)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(&self.text)
    }

    fn line_index(&'a self, (): (), _: usize) -> Result<usize, files::Error> {
        Ok(0)
    }

    fn line_number(&'a self, (): (), _: usize) -> Result<usize, files::Error> {
        Ok(self.line)
    }

    fn column_number(&'a self, (): (), _: usize, _: usize) -> Result<usize, files::Error> {
        Ok(self.column)
    }

    fn line_range(&'a self, (): (), _: usize) -> Result<Range<usize>, files::Error> {
        Ok(0..self.text.len())
    }
}
