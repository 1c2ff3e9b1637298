//! Sets a report for a terminal.

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use crate::cli::terminal::{BOLD, DIM, GREEN, RED, WIDTH, YELLOW, harmless, paint};
use crate::report::{Field, Section, Tone};
use crate::table::Move;
use crate::text::printable;

pub fn text(sections: &[Section]) -> String {
    let set = |section: &Section| match section {
        Section::Lead(text) => paint(BOLD, wrapped("", text)),
        Section::Note(text) => wrapped("", text),
        Section::Toned(tone, text) => paint(style(*tone), wrapped("", text)),
        Section::Verbatim(text) => harmless(text),
        Section::Table(rows) => table(rows, "  ", "  "),
        Section::Chart(rows) => table(rows, "", " "),
        Section::Gap => String::new(),
    };
    sections.iter().map(set).collect::<Vec<_>>().join("\n")
}

/// Text that starts after `head`, and goes on under its own start.
pub fn wrapped(head: &str, text: &str) -> String {
    let indent = " ".repeat(display_width(head));
    textwrap::fill(
        &printable(text),
        textwrap::Options::new(WIDTH)
            .initial_indent(head)
            .subsequent_indent(&indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false),
    )
}

/// Text with spaces after it, up to this many columns of a terminal.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
}

fn style(tone: Tone) -> Style {
    match tone {
        Tone::Aside => DIM,
        Tone::Coach => YELLOW,
        Tone::Win => GREEN.bold(),
        Tone::Level => BOLD,
        Tone::Loss => RED.bold(),
    }
}

fn tint(of: Move) -> Style {
    let colour = match of {
        Move::Hit => return Style::new(),
        Move::Stand => AnsiColor::Yellow,
        Move::Double => AnsiColor::Green,
        Move::Split => AnsiColor::Cyan,
        Move::Surrender | Move::Insure => AnsiColor::Magenta,
        _ => AnsiColor::Blue,
    };
    colour.on_default().bold()
}

fn table(rows: &[Vec<Field>], indent: &str, gap: &str) -> String {
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|field| display_width(&printable(&field.text)).max(field.min_width))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |(index, row): (usize, &Vec<Field>)| {
        let cell = |(field, &width): (&Field, &usize)| {
            let text = printable(&field.text);
            let padding = " ".repeat(width - display_width(&text));
            let style = if index == 0 { DIM } else { field.tint.map(tint).unwrap_or_default() };
            let text = if text.is_empty() { text } else { paint(style, text) };
            if field.is_number { format!("{padding}{text}") } else { format!("{text}{padding}") }
        };
        let cells: Vec<String> = row.iter().zip(&widths).map(cell).collect();
        format!("{indent}{}", cells.join(gap)).trim_end().to_owned()
    };
    rows.iter().enumerate().map(line).collect::<Vec<_>>().join("\n")
}
