//! The names of a chart's rows and columns.

use crate::cards::{Card, Rank, Scoring, Tally};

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
    /// Any card, or no card.
    Any,
    /// The value of the face-up card.
    Upcard(u8),
    /// The total of several face-up cards.
    Hard(u32),
    Soft(u32),
}

/// What the bare numbers under a title are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockTitle {
    Hard,
    Soft,
    Pairs,
}

impl BlockTitle {
    /// `Soft totals` is a block's title, but `Soft 17 rules` is not.
    pub fn titled(title: &str) -> Option<BlockTitle> {
        // Neither the number nor the remark in `2. Soft totals (not pairs)` counts.
        let unnumbered = title.trim_start_matches(|c: char| c.is_ascii_digit() || ".) ".contains(c));
        let title = unnumbered.trim_start_matches('(').split('(').next()?.to_lowercase();
        let words: Vec<&str> =
            title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let block = |word: &&str| match *word {
            "hard" => Some(BlockTitle::Hard),
            "soft" => Some(BlockTitle::Soft),
            "pair" | "pairs" | "split" | "splits" | "splitting" => Some(BlockTitle::Pairs),
            _ => None,
        };
        let first =
            words.iter().skip_while(|word| ["player", "s", "your"].contains(word)).take(1).find_map(block)?;
        let agrees = words.iter().filter_map(block).all(|other| other == first);
        (agrees && !title.contains(|c: char| c.is_ascii_digit()) && words.len() <= 5).then_some(first)
    }

    /// The name of a file or a sheet may say more than a title does, as in `basic_h17_SoftTotals.csv`.
    pub fn named(name: &str) -> Option<BlockTitle> {
        let name = name.to_lowercase();
        let words = [
            ("hard", BlockTitle::Hard),
            ("soft", BlockTitle::Soft),
            ("pair", BlockTitle::Pairs),
            ("split", BlockTitle::Pairs),
        ];
        let mut blocks = words.into_iter().filter(|(word, _)| name.contains(word)).map(|(_, block)| block);
        let first = blocks.next()?;
        blocks.all(|other| other == first).then_some(first)
    }

    pub fn of(row: Row) -> BlockTitle {
        match row {
            Row::Hard(_) => BlockTitle::Hard,
            Row::Soft(_) => BlockTitle::Soft,
            Row::Pair(_) => BlockTitle::Pairs,
        }
    }
}

/// `Late surrender` is the title of a surrender block, but `No surrender` is not.
pub(super) fn titles_surrender(title: &str) -> bool {
    let title = title.to_lowercase();
    let before_remark = title.split('(').next().unwrap_or_default();
    let padding = ["", "late", "early", "table", "chart", "strategy", "hands", "totals"];
    let words: Vec<&str> =
        before_remark.split(|c: char| !c.is_alphabetic()).filter(|word| !padding.contains(word)).collect();
    matches!(words[..], ["surrender" | "surrenders"])
}

pub(super) fn rank_of(word: &str) -> Option<Rank> {
    let by_word = NUMBER_WORDS.iter().position(|&name| {
        word == name || word.strip_suffix('s') == Some(name) || word.strip_suffix("es") == Some(name)
    });
    Rank::named(word).filter(|&rank| rank != Rank::JOKER).or_else(|| Rank::all().nth(by_word?))
}

/// A number is a value; 1 is an ace where no card is worth just that.
pub(super) fn value_of(word: &str, scoring: &Scoring) -> Option<u8> {
    let exists = |value: &u8| {
        Card::every().any(|card| scoring.value(card) == *value && (card != Card::JOKER || *value > 0))
    };
    let rank = if word == "1" || word == "11" { Some(Rank::ACE) } else { rank_of(word) };
    scoring
        .read(word)
        .and_then(|value| value.try_into().ok())
        .filter(exists)
        .or_else(|| Some(scoring.worth_of_rank(rank?).high()))
}

fn value_label(value: u8, scoring: &Scoring) -> String {
    if scoring.worth_of_rank(Rank::ACE).high() == value { "A".to_owned() } else { scoring.written(value) }
}

/// A label in lower case, without spaces, quotes or emphasis. Spreadsheets write 16 as `16.0` or `16,0`.
pub(super) fn squeezed(label: &str) -> String {
    let label: String =
        label.to_lowercase().chars().filter(|c| !c.is_whitespace() && !"\"'’_*:".contains(*c)).collect();
    label.replace(['–', '—', '−'], "-").trim_end_matches(".0").trim_end_matches(",0").to_owned()
}

fn after<'a>(label: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| label.strip_prefix(prefix))
}

impl Row {
    /// The row of a stake that is chosen before the hand has a card.
    pub const NO_CARDS: Row = Row::Hard(0);

    pub fn of_total(tally: &Tally) -> Row {
        if tally.soft() { Row::Soft(tally.total()) } else { Row::Hard(tally.total()) }
    }

    pub fn label(self, scoring: &Scoring) -> String {
        match self {
            Row::NO_CARDS if Card::all().all(|card| scoring.value(card) > 0) => "No cards".to_owned(),
            Row::Hard(total) => format!("Hard {}", scoring.written(total)),
            Row::Soft(total) => format!("Soft {}", scoring.written(total)),
            Row::Pair(value) => format!("Pair {}", value_label(value, scoring)),
        }
    }

    /// The total that is as far from 21 as this hand's is from the game's target. What a chart leaves
    /// unsaid is filled in by the customs of blackjack, which go by that distance.
    pub(super) fn as_blackjack(self, scoring: &Scoring) -> Row {
        let moved = |total: u32| (total + 21).saturating_sub(scoring.target());
        match self {
            Row::Hard(total) => Row::Hard(moved(total)),
            Row::Soft(total) => Row::Soft(moved(total)),
            Row::Pair(value) => Row::of_pair(value, scoring).as_blackjack(scoring),
        }
    }

    /// The total of two cards of this value.
    pub(super) fn of_pair(value: u8, scoring: &Scoring) -> Row {
        match Card::all().find(|&card| scoring.value(card) == value) {
            Some(card) => Row::of_total(&scoring.tally(&[card, card])),
            None => Row::Hard(2 * u32::from(value)),
        }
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
            Column::Hard(total) => format!("h{}", scoring.written(total)),
            Column::Soft(total) => format!("s{}", scoring.written(total)),
        }
    }

    pub(super) fn read(label: &str, scoring: &Scoring) -> Option<Column> {
        let label = squeezed(label);
        let label = after(&label, &["dealer", "upcard", "vs.", "vs"]).unwrap_or(&label);
        if label == "any" {
            return Some(Column::Any);
        }
        let total = |prefixes| scoring.read(after(label, prefixes)?);
        let by_total = total(&["hard", "h"]).map(Column::Hard).or(total(&["soft", "s"]).map(Column::Soft));
        by_total
            .or_else(|| value_of(label, scoring).or_else(|| shared_value(label, scoring)).map(Column::Upcard))
    }
}

/// The value that several names share, as in `10/J/Q/K` or `A (1 or 11)`.
fn shared_value(label: &str, scoring: &Scoring) -> Option<u8> {
    let parts = label.split([',', ';', '/', '-', '(', ')']).flat_map(|part| part.split("or"));
    let names: Vec<&str> = parts.filter(|name| !name.is_empty()).collect();
    let [first, others @ ..] = &names[..] else { return None };
    let value = value_of(first, scoring)?;
    let agrees = |other: &&str| other != first && value_of(other, scoring) == Some(value);
    (!others.is_empty() && others.iter().all(agrees)).then_some(value)
}
