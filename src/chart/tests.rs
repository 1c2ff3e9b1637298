use proptest::prelude::*;

use super::{Cell, Chart, Column, Row};
use crate::cards::{Notation, Rank, Scoring};
use crate::round::{Dealt, House};
use crate::testing::seeded;
use crate::text::{Result, Source};

const SPELLINGS: [(Cell, &[&str]); 10] = [
    (Cell::Hit, &["H", "h", "Hit"]),
    (Cell::Stand, &["S", "s", "STAND"]),
    (Cell::DoubleOrHit, &["Dh", "DH", "Double/Hit"]),
    (Cell::DoubleOrStand, &["Ds", "ds", "Double/Stand"]),
    (Cell::SurrenderOrHit, &["R", "Rh", "Sr"]),
    (Cell::SurrenderOrStand, &["Rs", "RS", "Surrender/Stand"]),
    (Cell::Split, &["P", "SP", "Y"]),
    (Cell::SplitOrHit, &["Ph", "PH", "ph"]),
    (Cell::SurrenderOrSplit, &["Rp", "RP", "rp"]),
    (Cell::Total, &["N", "n", "No"]),
];
/// How many of the spellings are not for pairs alone.
const FOR_TOTALS: usize = 6;

fn read(text: &str) -> Result<Chart> {
    let house = House {
        decks: 6,
        ranks: Rank::all().collect(),
        scoring: Scoring::default(),
        deal: Dealt::USUAL.into(),
        penetration: 0.0,
        max_bet: 1,
        player: String::new(),
        notation: Notation::RankFirst,
        bets: true,
    };
    Chart::read(&Source::new("chart", text), &house)
}

fn card(value: u32, style: usize) -> String {
    match value {
        10 => ["10", "T"][style % 2].to_owned(),
        11 => "A".to_owned(),
        _ => value.to_string(),
    }
}

/// Style 0 is bare numbers, which need their blocks titled.
fn row_label(row: Row, style: usize) -> String {
    match row {
        Row::Hard(total) => format!("{}{total}", ["", "h", "hard", "Hard ", "", ""][style]),
        Row::Soft(total) if style < 3 => format!("{}{total}", ["", "s", "soft"][style]),
        Row::Soft(total) => format!("A{}{}", ["", ",", "-"][style - 3], total - 11),
        Row::Pair(value) if style < 3 => {
            format!("{}{}", ["", "p", "Pair "][style], card(value.into(), style))
        }
        Row::Pair(value) => format!("{0}{1}{0}", card(value.into(), style), ["", ",", "-"][style - 3]),
    }
}

fn column_label(value: u8, style: usize) -> String {
    let words = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Ace"];
    match style {
        2 => value.to_string(),
        3 => words[usize::from(value) - 2].to_owned(),
        _ => card(value.into(), style),
    }
}

#[test]
fn the_corner_may_hold_a_line_break_or_name_the_rules() {
    let text = include_str!("../../tests/data/charts/plain.csv");
    for corner in ["\"Dealer\nPlayer\"", "H17", "S17"] {
        assert_eq!(read(&text.replace("Hand", corner)).unwrap(), read(text).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_chart_reads_back_however_it_is_laid_out(
        picks in prop::collection::vec((0..30usize, 0..3usize), 310),
        columns in Just((2..=11u8).collect::<Vec<_>>()).prop_shuffle(),
        (row_style, column_style) in (0..6usize, 0..4usize),
        separator in prop::sample::select(&[",", ";", "\t", "  ", ", "][..]),
        line_end in prop::sample::select(&["\n", "\r\n", "\r", "\n\n"][..]),
        top in prop::sample::select(&["", "\u{feff}", "My chart, for 6 decks\n"][..]),
    ) {
        let blocks: [(&str, Vec<Row>); 3] = [
            ("Hard", (5..=17).map(Row::Hard).collect()),
            ("2. Soft totals (not pairs)", (13..=20).map(Row::Soft).collect()),
            ("Pairs", (2..=11).map(Row::Pair).collect()),
        ];
        let header: Vec<String> = columns.iter().map(|&value| column_label(value, column_style)).collect();
        let (mut chart, mut picks) = (Chart::default(), picks.into_iter());
        let mut lines = vec![format!("{top}Hand{separator}{}", header.join(separator))];
        for (title, rows) in blocks {
            lines.extend((row_style == 0).then(|| title.to_owned()));
            for row in rows {
                let mut cells = vec![row_label(row, row_style)];
                for (&value, (pick, spelling)) in columns.iter().zip(&mut picks) {
                    let choices = if matches!(row, Row::Pair(_)) { SPELLINGS.len() } else { FOR_TOTALS };
                    let (cell, spellings) = SPELLINGS[pick % choices];
                    chart.cells.insert((row, Column::Upcard(value)), cell);
                    cells.push(spellings[spelling].to_owned());
                }
                lines.push(cells.join(separator));
            }
        }
        let text = lines.join(line_end);
        prop_assert_eq!(read(&text).map_err(|error| error.to_string()), Ok(chart.clone()), "{}", text);
        prop_assert_eq!(read(&chart.to_csv(&Scoring::default())).unwrap(), chart);
    }

    #[test]
    fn a_damaged_chart_is_refused_by_name_or_read_whole(at in 0..950usize, len in 0..6usize, junk in "[ ,;\"\nA2-9HSDPé#-]{0,4}") {
        let mut text = include_str!("../../tests/data/charts/plain.csv").to_owned();
        text.replace_range(at..at + len, &junk);
        match read(&text) {
            Ok(chart) => prop_assert!(chart.rows().len() >= 16 && chart.cells.len() == 10 * chart.rows().len()),
            Err(error) => prop_assert!(error.to_string().contains("chart")),
        }
    }
}
