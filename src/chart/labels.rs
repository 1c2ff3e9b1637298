//! The names of a chart's rows and columns.

use crate::cards::{Card, Rank, Scoring, Suit, Tally};

const NUMBER_WORDS: [&str; 13] =
    ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];

/// The player's hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Row {
    Hard(u32),
    Soft(u32),
    /// By the value of one card.
    Pair(u8),
}

/// What the dealer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Column {
    /// Whatever it is, or nothing.
    Any,
    /// By its value.
    Upcard(u8),
    /// The total of several face-up cards.
    Hard(u32),
    Soft(u32),
}

/// What the bare numbers under a title are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Hard,
    Soft,
    Pairs,
}

impl Block {
    /// `Soft totals` is a block's title, but `Soft 17 rules` is not.
    pub fn titled(title: &str) -> Option<Block> {
        // Neither the number nor the remark in `2. Soft totals (not pairs)` counts.
        let unnumbered = title.trim_start_matches(|c: char| c.is_ascii_digit() || ".) ".contains(c));
        let title = unnumbered.trim_start_matches('(').split('(').next()?.to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let block = |word: &&str| match *word {
            "hard" => Some(Block::Hard),
            "soft" => Some(Block::Soft),
            "pair" | "pairs" | "split" | "splits" | "splitting" => Some(Block::Pairs),
            _ => None,
        };
        let first =
            words.iter().skip_while(|word| ["player", "s", "your"].contains(word)).take(1).find_map(block)?;
        let agrees = words.iter().filter_map(block).all(|other| other == first);
        (agrees && !title.contains(|c: char| c.is_ascii_digit()) && words.len() <= 5).then_some(first)
    }
}

fn rank_of(word: &str) -> Option<Rank> {
    let by_word = NUMBER_WORDS.iter().position(|&name| {
        word == name || word.strip_suffix('s') == Some(name) || word.strip_suffix("es") == Some(name)
    });
    Rank::named(word).or_else(|| Rank::all().nth(by_word?))
}

/// A number is a value; 1 is an ace where no card is worth just that.
fn value_of(word: &str, scoring: &Scoring) -> Option<u8> {
    let exists = |value: &u8| Rank::all().any(|rank| scoring.worth(rank).high == *value);
    let rank = if word == "1" || word == "11" { Some(Rank::ACE) } else { rank_of(word) };
    word.parse().ok().filter(exists).or_else(|| Some(scoring.worth(rank?).high))
}

fn value_label(value: u8, scoring: &Scoring) -> String {
    if scoring.worth(Rank::ACE).high == value { "A".to_owned() } else { value.to_string() }
}

/// Spreadsheets write 16 as `16.0`, and people put spaces anywhere.
fn squeezed(label: &str) -> String {
    let label: String =
        label.to_lowercase().chars().filter(|c| !c.is_whitespace() && !"\"'_*:".contains(*c)).collect();
    label.replace(['–', '−'], "-").trim_end_matches(".0").to_owned()
}

fn after<'a>(label: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| label.strip_prefix(prefix))
}

impl Row {
    pub fn of_total(tally: &Tally) -> Row {
        if tally.soft() { Row::Soft(tally.total()) } else { Row::Hard(tally.total()) }
    }

    pub fn label(self, scoring: &Scoring) -> String {
        match self {
            Row::Hard(total) => format!("Hard {total}"),
            Row::Soft(total) => format!("Soft {total}"),
            Row::Pair(value) => format!("Pair {}", value_label(value, scoring)),
        }
    }

    /// The rows that a label stands for: one, or several for `17+` or `13-16`.
    pub(super) fn read(label: &str, block: Block, scoring: &Scoring) -> Option<Vec<Row>> {
        let label = squeezed(label);
        let pair = |label: &str| {
            Row::of_two_cards(label, scoring)
                .filter(|row| matches!(row, Row::Pair(_)))
                .or(value_of(label, scoring).map(Row::Pair))
        };
        if let Some(rest) = after(&label, &["pairsof", "pairof", "pairs", "pair", "split", "p"]) {
            return Some(vec![pair(rest)?]);
        }
        if let Some(rest) = after(&label, &["hard", "h"]) {
            return Some(totals(rest, scoring)?.map(Row::Hard).collect());
        }
        if let Some(rest) =
            after(&label, &["soft", "s"]).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        {
            return Some(totals(rest, scoring)?.map(Row::Soft).collect());
        }
        match (Row::of_two_cards(&label, scoring), block) {
            (Some(Row::Pair(11)), Block::Soft) => Some(vec![Row::Soft(12)]),
            (Some(row), _) => Some(vec![row]),
            (None, Block::Hard) => Some(totals(&label, scoring)?.map(Row::Hard).collect()),
            (None, Block::Soft) => {
                Some(totals(&label, scoring).filter(|totals| *totals.start() > 11)?.map(Row::Soft).collect())
            }
            (None, Block::Pairs) => Some(vec![pair(&label)?]),
        }
    }

    /// A pair, or an ace and another card: `88`, `8,8`, `1010`, `A-7`.
    fn of_two_cards(label: &str, scoring: &Scoring) -> Option<Row> {
        let ranks = |(first, second): (&str, &str)| {
            Some([rank_of(first)?, rank_of(second.trim_start_matches([',', '-', '/', '+', '&']))?])
        };
        let ranks =
            (1..label.len().min(8)).filter_map(|middle| label.split_at_checked(middle)).find_map(ranks)?;
        let cards = ranks.map(|rank| Card::new(rank, Suit::Spades));
        match scoring.tally(&cards) {
            tally if tally.pair() => Some(Row::Pair(scoring.value(cards[0]))),
            tally => ranks.contains(&Rank::ACE).then(|| Row::of_total(&tally)),
        }
    }
}

fn totals(label: &str, scoring: &Scoring) -> Option<std::ops::RangeInclusive<u32>> {
    let total = |text: &str| {
        text.parse::<u32>().ok().filter(|&total| total <= scoring.target().max(21) && !text.starts_with('+'))
    };
    if let Some(lowest) = label.strip_suffix('+').or(label.strip_suffix("ormore")) {
        return Some(total(lowest)?..=scoring.target());
    }
    if let Some(highest) = label.strip_suffix("orless").or(after(label, &["<=", "≤"])) {
        return Some(2..=total(highest)?);
    }
    match label.split_once('-') {
        // `6-10` could as well be two cards, so it is no range.
        Some((low, high)) => Some(total(low)?..=total(high)?)
            .filter(|range| !range.is_empty() && !(9..=11).contains(range.end())),
        None => total(label).map(|total| total..=total),
    }
}

impl Column {
    /// The column of a game that shows these cards.
    pub fn of(face_up: &[Card], scoring: &Scoring) -> Column {
        match face_up {
            [] => Column::Any,
            &[card] => Column::Upcard(scoring.value(card)),
            _ => Column::of_total(&scoring.tally(face_up)),
        }
    }

    pub(super) fn of_total(tally: &Tally) -> Column {
        if tally.soft() { Column::Soft(tally.total()) } else { Column::Hard(tally.total()) }
    }

    pub fn label(self, scoring: &Scoring) -> String {
        match self {
            Column::Any => "any".to_owned(),
            Column::Upcard(value) => value_label(value, scoring),
            Column::Hard(total) => format!("h{total}"),
            Column::Soft(total) => format!("s{total}"),
        }
    }

    pub(super) fn read(label: &str, scoring: &Scoring) -> Option<Column> {
        let label = squeezed(label);
        let total = |prefixes| after(&label, prefixes)?.parse().ok();
        let by_total = total(&["hard", "h"]).map(Column::Hard).or(total(&["soft", "s"]).map(Column::Soft));
        (label == "any")
            .then_some(Column::Any)
            .or(by_total)
            .or_else(|| value_of(&label, scoring).map(Column::Upcard))
    }
}
