//! The parts that a report is made of.

use serde::Serialize;

use crate::table::Move;

/// Every string in a section is plain text, whoever wrote it.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", content = "content", rename_all = "snake_case")]
pub enum Section {
    /// The answer, in words.
    Lead(String),
    Note(String),
    Toned(Tone, String),
    /// Text whose lines and spaces are kept.
    Verbatim(String),
    /// A table, whose first row is its heading.
    Table(Vec<Vec<Field>>),
    /// A table of moves, set more tightly.
    Chart(Vec<Vec<Field>>),
    Gap,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Aside,
    Coach,
    Win,
    Level,
    Loss,
}

/// What stands in one column of one row.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    pub text: String,
    pub is_number: bool,
    /// Keeps the columns of tables that stand under each other in line.
    #[serde(skip)]
    pub min_width: usize,
    /// The move whose colour the field takes.
    #[cfg_attr(test, ts(type = "string | null"))]
    pub tint: Option<Move>,
    /// Whether the field is to stand out.
    pub is_marked: bool,
}

pub fn word(text: impl ToString) -> Field {
    Field { text: text.to_string(), ..Field::default() }
}

pub fn number(text: impl ToString) -> Field {
    Field { is_number: true, ..word(text) }
}

/// A share of a bet as a signed percentage.
pub fn percent(share: f64, decimals: usize) -> String {
    format!("{:+.decimals$}%", 100.0 * share + 0.0)
}
