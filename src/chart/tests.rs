use proptest::prelude::*;

use super::labels::BlockTitle;
use super::{Cell, Chart, ChartFile, Column, Row};
use crate::cards::{Card, Notation, Rank, Scoring};
use crate::table::{Action, Actions, DealStep, House, Labels, Move, Step};
use crate::testing::seeded;
use crate::text::Result;

const SPELLINGS: [(Cell, &[&str]); 10] = [
    (Cell::Hit, &["H", "h", "Hit"]),
    (Cell::Stand, &["S", "s", "STAND"]),
    (Cell::DoubleOrHit, &["Dh", "DH", "Double/Hit"]),
    (Cell::DoubleOrStand, &["Ds", "ds", "Double/Stand"]),
    (Cell::SurrenderOrHit, &["Uh", "Rh", "Surrender/Hit"]),
    (Cell::SurrenderOrStand, &["Rs", "RS", "Surrender/Stand"]),
    (Cell::Split, &["P", "SP", "Y"]),
    (Cell::SplitOrHit, &["Ph", "PH", "ph"]),
    (Cell::SurrenderOrSplit, &["Rp", "RP", "Usp"]),
    (Cell::Total, &["N", "n", "No"]),
];
/// How many of the spellings are not for pairs alone.
const FOR_TOTALS: usize = 6;

fn house() -> House {
    House {
        decks: 6,
        ranks: Rank::all().collect(),
        scoring: Scoring::default(),
        deal: vec![Step::Player, Step::Up, Step::Player, Step::Hole],
        penetration: 0.0,
        deal_steps: [Step::Player, Step::Up, Step::Player, Step::Hole].map(DealStep::Card).into(),
        pot: None,
        actions: Default::default(),
        max_bet: 1,
        min_bet: 1,
        seats: 1,
        hands: 1,
        switch: false,
        burn: 0,
        walk: 0,
        labels: Default::default(),
        player: String::new(),
        notation: Notation::RankFirst,
        bets: true,
    }
}

fn read(text: &str) -> Result<Chart> {
    Chart::read("chart", &[ChartFile { name: "chart".to_owned(), bytes: text.into() }], &house())
        .map(|(chart, _)| chart)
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

#[test]
fn a_stray_quote_swallows_no_row() {
    let text = include_str!("../../tests/data/charts/plain.csv");
    for (old, new) in [("Hand", "\"My chart\nHand"), ("\n8,", "\n\"8,"), ("\n20,", "\n# see,\"this\n20,")] {
        assert_eq!(read(&text.replace(old, new)).unwrap(), read(text).unwrap(), "{new}");
    }
}

#[test]
fn a_sentence_about_hands_is_a_remark_only_if_they_have_rows() {
    let text = include_str!("../../tests/data/charts/plain.csv");
    let remarks = "8s and aces,always split\n17 and up,stand\n10s,never split\n";
    assert_eq!(read(&format!("{text}{remarks}")).unwrap(), read(text).unwrap());
    assert!(read(&format!("{text}4 or less,stand")).unwrap_err().message().contains("`4 or less`"));
}

#[test]
fn hands_are_read_as_people_name_them() {
    let scoring = Scoring::default();
    for (block, names, hands) in [
        (BlockTitle::Hard, "16|16 hard|16H|16 (hard)|16 (not 8,8)", "Hard 16"),
        (BlockTitle::Hard, "13-15|15-13|13 to 15|13, 14 or 15|13,14,15|h13-h15", "Hard 13, Hard 14, Hard 15"),
        (BlockTitle::Hard, "10-11|10 or 11|10/11", "Hard 10, Hard 11"),
        (BlockTitle::Hard, "20+|20 and up|20 or higher|>=20|>19", "Hard 20, Hard 21"),
        (BlockTitle::Hard, "3 or less|3-|3 and under|<4|≤3", "Hard 2, Hard 3"),
        (
            BlockTitle::Hard,
            "18S|18 soft|Soft A7|A,7 (18)|18 (A,7)|Soft 18 (A7)|1,7|11,7|8/18|A7 (8 or 18)",
            "Soft 18",
        ),
        (
            BlockTitle::Hard,
            "A,2-3|A2-A3|A,2 or A,3|A2, A3|A,2/3|13 or 14 soft|A2-3 (13-14)|13s-14s",
            "Soft 13, Soft 14",
        ),
        (BlockTitle::Hard, "A9+|A,9-10|soft 20 or more", "Soft 20, Soft 21"),
        (BlockTitle::Hard, "2,2 or 3,3|2,2-3,3|22, 33|2s or 3s|2-2/3-3|Pair of 2s or 3s", "Pair 2, Pair 3"),
        (BlockTitle::Hard, "8s|8's|8,8 (16)|16 (8,8)|8 pair", "Pair 8"),
        (BlockTitle::Hard, "1,1|11,11|1111|1-1|A,A (12)|pair 1|p11", "Pair A"),
        (BlockTitle::Soft, "A,A|A1|12|1-1", "Soft 12"),
        (BlockTitle::Pairs, "2 or 3|2-3|Twos or threes", "Pair 2, Pair 3"),
        (BlockTitle::Hard, "10,6|6-10|7-5|A,7 (17)|16 (3 cards)|hard A7|Aces|13-A7", "nothing"),
        (BlockTitle::Soft, "7|7s|2-3", "nothing"),
        (BlockTitle::Pairs, "16", "nothing"),
    ] {
        for name in names.split('|') {
            let labels =
                |rows: Vec<Row>| rows.iter().map(|row| row.label(&scoring)).collect::<Vec<_>>().join(", ");
            assert_eq!(
                Row::read(name, block, &scoring).map_or("nothing".to_owned(), labels),
                hands,
                "{name}"
            );
        }
    }
}

#[test]
fn a_surrender_block_is_kept_when_a_chart_is_written_out() {
    let text = include_str!("../../tests/data/charts/plain.csv");
    let chart = read(&format!("{text}Surrender\n16,-,-,-,-,-,-,-,R,R,R\n88,,,,,,,,,,R\n")).unwrap();
    assert_eq!(chart.surrenders.len(), 4);
    assert_eq!(read(&chart.to_csv(&house())).unwrap(), chart);
}

#[test]
fn a_code_is_told_from_an_action_of_the_same_name() {
    let action = Action {
        reveal: false,
        name: "rs".parse().unwrap(),
        add: 1,
        discard: 0,
        draw: 1,
        ends: false,
        down: false,
        show: false,
    };
    let labels = Labels::new(Vec::new(), Actions(vec![action])).unwrap();
    for cell in
        [Cell::SurrenderOrStand, Cell::ActionOrHit(Move::Action(0)), Cell::ActionOrStand(Move::Action(0))]
    {
        assert_eq!(Cell::read(&cell.code(&labels), Row::Hard(16), &Scoring::default(), &labels), Some(cell));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_valid_deck_is_taken_for_a_chart(
        deck in Just(Card::all().collect::<Vec<_>>()).prop_shuffle(),
        len in prop_oneof![Just(52), 4..52usize],
        per_line in prop::sample::select(&[1, 2, 4, 6, 13, 52][..]),
        notation in prop::sample::select(&[Notation::SuitFirst, Notation::RankFirst][..]),
        separator in prop::sample::select(&[",", ", ", ";", "\t", " "][..]),
        top in prop::sample::select(&["", "My hard deck\n", "# hand,dealer,play\n", "# Hand,2,3,4,5\n"][..]),
    ) {
        let cards: Vec<_> = deck[..len].iter().map(|&card| notation.card(card)).collect();
        let lines: Vec<String> = cards.chunks(per_line).map(|line| line.join(separator)).collect();
        let text = format!("{top}{}", lines.join("\n"));
        let file = ChartFile { name: "deck.txt".to_owned(), bytes: text.as_bytes().to_vec() };
        prop_assert!(!file.is_chart(), "{}", text);
    }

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
        let mut chart = Chart::default();
        let mut picks = picks.into_iter();
        let mut lines = vec![format!("{top}Hand{separator}{}", header.join(separator))];
        for (title, rows) in blocks {
            if row_style == 0 {
                lines.push(title.to_owned());
            }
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
        prop_assert_eq!(read(&chart.to_csv(&house())).unwrap(), chart);
    }

    #[test]
    fn a_damaged_chart_is_refused_by_name_or_read_whole(
        at in 0..950usize,
        len in 0..6usize,
        junk in "[ ,;\"\nA2-9HSDPé#-]{0,4}",
    ) {
        let mut text = include_str!("../../tests/data/charts/plain.csv").to_owned();
        text.replace_range(at..at + len, &junk);
        match read(&text) {
            Ok(chart) => {
                prop_assert!(chart.rows().len() >= 16);
                prop_assert_eq!(chart.cells.len(), 10 * chart.rows().len());
            }
            Err(error) => prop_assert!(error.to_string().contains("chart")),
        }
    }
}
