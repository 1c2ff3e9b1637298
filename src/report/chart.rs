//! The best play's chart.

use super::section::{Field, Section, word};
use crate::cards::Scoring;
use crate::chart::{Cell, Column, Row};
use crate::solve::Summary;
use crate::table::{House, Move, Reply};

/// More columns than this are set as several tables, to fit a terminal.
const MAX_COLUMNS: usize = 17;

/// The cells that are `marked` stand out.
pub fn chart_sections(summary: &Summary, house: &House, marked: &[(Row, Column)]) -> Vec<Section> {
    let mut sections = stakes(summary, &house.scoring);
    if !summary.chart.cells.is_empty() {
        sections.extend(plays(summary, house, marked));
    } else if sections.is_empty() {
        sections.push(Section::Note("The game leaves no choice, so there is no chart.".to_owned()));
    }
    sections
}

pub fn learnt_chart(summary: &Summary, house: &House) -> Vec<Section> {
    let note =
        "This chart is an estimate, learnt by trial. In a close or a rare case, another play may be better.";
    [chart_sections(summary, house, &[]), vec![Section::Note(note.to_owned())]].concat()
}

pub(super) fn stakes(summary: &Summary, scoring: &Scoring) -> Vec<Section> {
    let mut grouped = std::collections::BTreeMap::<_, Vec<(Vec<String>, String)>>::new();
    let stakes: Vec<(Row, Column, u16)> =
        summary.chart.stakes.iter().map(|(&(row, column), &multiple)| (row, column, multiple)).collect();
    for cells in stakes.chunk_by(|(row, _, multiple), (next_row, _, next_multiple)| {
        row == next_row && multiple == next_multiple
    }) {
        let (row, _, multiple) = cells[0];
        let row = row.label(scoring);
        let groups = grouped.entry(multiple).or_default();
        let against = cells.iter().map(|(_, column, _)| column.label(scoring)).collect::<Vec<_>>().join(" ");
        match groups.iter_mut().find(|group| group.1 == against) {
            Some(group) => group.0.push(row),
            None => groups.push((vec![row], against)),
        }
    }
    let notes = grouped.iter().map(|(multiple, groups)| {
        let phrase = |(rows, against): &(Vec<String>, String)| {
            let on = if rows == &[Row::NO_CARDS.label(scoring)] {
                String::new()
            } else {
                format!(" on {}", rows.join(", ").replace("Hard ", "").replace("Soft", "soft"))
            };
            if against == &Column::Any.label(scoring) { on } else { format!("{on} against {against}") }
        };
        Section::Note(format!("Stake {multiple}{}.", groups.iter().map(phrase).collect::<Vec<_>>().join(";")))
    });
    let mut sections: Vec<Section> = notes.collect();
    if !sections.is_empty() {
        sections.push(Section::Gap);
    }
    sections
}

fn plays(summary: &Summary, House { scoring, labels, .. }: &House, marked: &[(Row, Column)]) -> Vec<Section> {
    let chart = &summary.chart;
    let rows = Vec::from_iter(chart.rows());
    let columns = Vec::from_iter(chart.columns());
    let field = |row, column| {
        let cell = chart.cells[&(row, column)];
        let flag = if summary.exceptions.contains_key(&(row, column)) { "*" } else { "" };
        Field {
            tint: Some(cell.moves(true)[0]),
            is_marked: marked.contains(&(row, column)),
            ..word(format!("{}{flag}", cell.code(labels)))
        }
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
    let used: std::collections::BTreeSet<Cell> = chart.cells.values().copied().collect();
    let meaning = |cell: Cell| {
        let words: Vec<String> =
            cell.moves(true).into_iter().map(|each: Move| labels.word(Reply::Move(each))).collect();
        let colon = if cell.moves(true)[0].action().is_some() { ":" } else { "" };
        format!("{}{colon} {}", cell.code(labels), words.join(", else "))
    };
    let mut key = used.into_iter().map(meaning).collect::<Vec<_>>().join("; ") + ".";
    if columns.iter().any(|column| matches!(column, Column::Hard(_))) {
        key += " The columns are the dealer's hard and soft totals.";
    }
    sections.push(Section::Note(key));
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
