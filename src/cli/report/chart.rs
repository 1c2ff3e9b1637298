//! The best play's chart.

use super::{Field, Section, word};
use crate::cards::Scoring;
use crate::chart::{Cell, Column, Row};
use crate::solve::Summary;

/// More columns than this are set as several tables, to fit a terminal.
const MAX_COLUMNS: usize = 17;

const LEGEND: [(Cell, &str); 8] = [
    (Cell::Hit, "hit"),
    (Cell::Stand, "stand"),
    (Cell::DoubleOrHit, "double, else hit"),
    (Cell::DoubleOrStand, "double, else stand"),
    (Cell::Split, "split"),
    (Cell::SurrenderOrHit, "surrender, else hit"),
    (Cell::SurrenderOrStand, "surrender, else stand"),
    (Cell::SurrenderOrSplit, "surrender, else split"),
];

pub fn chart_sections(summary: &Summary, scoring: &Scoring) -> Vec<Section> {
    let chart = &summary.chart;
    if chart.cells.is_empty() {
        return vec![Section::Note("The game leaves no choice, so there is no chart.".to_owned())];
    }
    let (rows, columns): (Vec<Row>, Vec<Column>) =
        (chart.rows().into_iter().collect(), chart.columns().into_iter().collect());
    let field = |row, column| {
        let cell = chart.cells[&(row, column)];
        let flag = if summary.exceptions.contains_key(&(row, column)) { "*" } else { "" };
        Field { tint: Some(cell.moves(true)[0]), ..word(format!("{}{flag}", cell.code())) }
    };
    let mut sections = Vec::new();
    let groups = if columns.len() > MAX_COLUMNS {
        columns.chunk_by(same_kind).flat_map(|kind| kind.chunks(MAX_COLUMNS)).collect()
    } else {
        vec![&columns[..]]
    };
    for columns in groups {
        for rows in rows.chunk_by(same_kind) {
            let labels = columns.iter().map(|column| Field { min_width: 3, ..word(column.label(scoring)) });
            let heading = std::iter::once(Field { min_width: 8, ..word("") }).chain(labels).collect();
            let line = |&row: &Row| {
                std::iter::once(word(row.label(scoring)))
                    .chain(columns.iter().map(|&column| field(row, column)))
                    .collect()
            };
            sections.push(Section::Chart(std::iter::once(heading).chain(rows.iter().map(line)).collect()));
        }
        sections.push(Section::Gap);
    }
    let used = LEGEND.iter().filter(|known| chart.cells.values().any(|&cell| cell == known.0));
    let by_total = columns
        .iter()
        .any(|column| matches!(column, Column::Hard(_)))
        .then_some(" The columns are the dealer's hard and soft totals.");
    sections.push(Section::Note(format!(
        "{}.{}",
        used.map(|(cell, meaning)| format!("{} {meaning}", cell.code())).collect::<Vec<_>>().join("; "),
        by_total.unwrap_or_default()
    )));
    sections.extend(exceptions(summary, scoring));
    sections
}

fn same_kind<T>(a: &T, b: &T) -> bool {
    std::mem::discriminant(a) == std::mem::discriminant(b)
}

fn exceptions(summary: &Summary, scoring: &Scoring) -> Vec<Section> {
    let mut grouped: Vec<(Row, &str, Vec<String>)> = Vec::new();
    for (&(row, column), how) in &summary.exceptions {
        match grouped.iter_mut().find(|group| group.0 == row && group.1 == how) {
            Some(group) => group.2.push(column.label(scoring)),
            None => grouped.push((row, how, vec![column.label(scoring)])),
        }
    }
    let mut sections = Vec::new();
    if !grouped.is_empty() {
        let line = |(row, how, columns): &(Row, &str, Vec<String>)| {
            vec![word(row.label(scoring)), word(columns.join(" ")), word(how)]
        };
        let heading = ["hand", "against", "better"].map(word).into();
        sections.push(Section::Note("* Here the best play depends on more than the total:".to_owned()));
        sections.push(Section::Table(std::iter::once(heading).chain(grouped.iter().map(line)).collect()));
    }
    if summary.plays_on_after_doubling {
        sections.push(Section::Note(
            "A doubled hand has further choices, which the chart does not show.".to_owned(),
        ));
    }
    sections
}
