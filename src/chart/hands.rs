//! Reads the names that people give to the player's hands.

use super::Row;
use super::labels::{BlockTitle, rank_of, squeezed, value_of};
use crate::cards::{Rank, Scoring, Tally};

/// What is longer is a remark.
const MAX_NAME_BYTES: usize = 48;

/// The words that go before or after a name, and say what kind of hand it is.
const KINDS: [(BlockTitle, &[&str]); 3] = [
    (BlockTitle::Hard, &["hard", "h"]),
    (BlockTitle::Soft, &["soft", "s"]),
    (BlockTitle::Pairs, &["pairsof", "pairof", "pairs", "pair", "split", "p"]),
];
const UPWARDS: [&str; 6] = ["more", "up", "over", "above", "higher", "greater"];
const DOWNWARDS: [&str; 6] = ["less", "down", "under", "below", "lower", "fewer"];

impl Row {
    /// The rows that a name stands for: one, or several for `17+`, `A,2-5` or `2,2 or 3,3`.
    pub(super) fn read(name: &str, block: BlockTitle, scoring: &Scoring) -> Option<Vec<Row>> {
        let name = squeezed(name);
        if name.len() > MAX_NAME_BYTES {
            return None;
        }
        let names = Names { scoring, block, is_said: false, after_an_ace: false };
        match name.strip_suffix(')').and_then(|name| name.split_once('(')) {
            Some((name, gloss)) => names.glossed(name, gloss).or_else(|| names.glossed(gloss, name)),
            None => names.whole(&name),
        }
    }
}

/// The total in a name such as `4 soft`, `h25` or `22+`, whether or not a hand can have that total.
pub(super) fn total_named(name: &str, block: BlockTitle, scoring: &Scoring) -> Option<Row> {
    let name = squeezed(name);
    let with_kind = |&(kind, words): &(BlockTitle, &[&str])| {
        let after = words.iter().find_map(|word| name.strip_prefix(word));
        Some((kind, after.or_else(|| name.strip_suffix(words[0]))?))
    };
    let (kind, number) = KINDS.iter().find_map(with_kind).unwrap_or((block, &name));
    let bust = || scoring.read(number.strip_suffix('+')?).filter(|&total| total > scoring.target());
    let total = scoring.read(number).or_else(bust)?;
    match kind {
        BlockTitle::Hard => Some(Row::Hard(total)),
        BlockTitle::Soft => Some(Row::Soft(total)),
        BlockTitle::Pairs => None,
    }
}

/// How a bare number is to be read.
#[derive(Clone, Copy)]
struct Names<'a> {
    scoring: &'a Scoring,
    block: BlockTitle,
    /// The name itself says the block, as `Soft 11` does.
    is_said: bool,
    /// The number is the card beside an ace, as the 3 of `A,2-3` is.
    after_an_ace: bool,
}

fn number(row: Row) -> u32 {
    match row {
        Row::Hard(total) | Row::Soft(total) => total,
        Row::Pair(value) => value.into(),
    }
}

/// The rows of the same kind as `like`.
fn run(like: Row, numbers: std::ops::RangeInclusive<u32>) -> Vec<Row> {
    let row = |number| match like {
        Row::Hard(_) => Row::Hard(number),
        Row::Soft(_) => Row::Soft(number),
        Row::Pair(_) => Row::Pair(number as u8),
    };
    numbers.map(row).collect()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Each way to cut a name in two at one of the joiners, the longest head first.
fn cuts<'a>(name: &'a str, joiners: &'a [&str]) -> impl Iterator<Item = (&'a str, &'a str, &'a str)> {
    (1..name.len()).rev().filter_map(|at| name.split_at_checked(at)).filter_map(|(head, rest)| {
        joiners.iter().find_map(|&joiner| Some((head, joiner, rest.strip_prefix(joiner)?)))
    })
}

impl Names<'_> {
    /// A name with its kind, its total, another name for it or the pair that it leaves out in brackets.
    fn glossed(self, name: &str, gloss: &str) -> Option<Vec<Row>> {
        if ["hard", "soft", "pair"].contains(&gloss) {
            return self.whole(&format!("{gloss}{name}"));
        }
        let rows = self.whole(name)?;
        if let Some(left_out) = gloss.strip_prefix("not").or(gloss.strip_prefix("except")) {
            return matches!(self.whole(left_out)?[..], [Row::Pair(_)]).then_some(rows);
        }
        let total = |&row: &Row| match row {
            Row::Pair(value) => number(Row::of_pair(value, self.scoring)),
            _ => number(row),
        };
        let said = Names { block: BlockTitle::Hard, ..self }.whole(gloss)?;
        let is_total = said.iter().all(|row| matches!(row, Row::Hard(_)))
            && said.iter().map(total).eq(rows.iter().map(total));
        (is_total || said == rows).then_some(rows)
    }

    fn whole(self, name: &str) -> Option<Vec<Row>> {
        self.of_any_kind(name, Self::list)
    }

    /// Reads a name that may say its kind: `soft18`, `18s`, or `8s` for eights.
    fn of_any_kind(self, name: &str, read: fn(Self, &str) -> Option<Vec<Row>>) -> Option<Vec<Row>> {
        let of_kind = |block, rest: &str, is_said| {
            read(Names { block, is_said, after_an_ace: false, ..self }, rest)
                .filter(|rows| rows.iter().all(|&row| BlockTitle::of(row) == block))
        };
        let digit = |c: char| c.is_ascii_digit();
        let said = |block, word: &str| {
            let after = name.strip_prefix(word).filter(|rest| word != "s" || rest.starts_with(digit));
            let before = name.strip_suffix(word).filter(|rest| word.len() > 1 || rest.contains(digit));
            after.and_then(|rest| of_kind(block, rest, true)).or_else(|| of_kind(block, before?, false))
        };
        let plural = || {
            let is_pair = |card: &&str| {
                self.block == BlockTitle::Pairs || self.block == BlockTitle::Hard && card.ends_with(digit)
            };
            of_kind(BlockTitle::Pairs, name.strip_suffix('s').filter(is_pair)?, false)
        };
        KINDS
            .iter()
            .find_map(|&(block, words)| words.iter().find_map(|word| said(block, word)))
            .or_else(plural)
            .or_else(|| read(self, name))
    }

    /// How the name after `name`, which is `row`, is read.
    fn following(self, name: &str, row: Row) -> Self {
        let after_an_ace = matches!(row, Row::Soft(_))
            && (self.after_an_ace && is_number(name) || self.two_cards(name).is_some());
        Names { block: BlockTitle::of(row), after_an_ace, ..self }
    }

    /// `13 or 14`, `A2, A3`.
    fn list(self, name: &str) -> Option<Vec<Row>> {
        if let Some(rows) = self.of_any_kind(name, Self::span) {
            return Some(rows);
        }
        let ((head, joiner, rest), mut rows) = cuts(name, &[",or", "or", "and", "&", ";", "/", ","])
            .find_map(|cut @ (head, ..)| Some((cut, self.of_any_kind(head, Self::span)?)))?;
        let last = *rows.last()?;
        let more = self.following(head, last).list(rest)?;
        // `10,6` is two cards, and not two totals.
        let runs_on = number(*more.first()?) == number(last) + 1 && number(*more.last()?) > 10;
        if joiner.len() == 1 && is_number(head) && matches!(last, Row::Hard(_)) && !runs_on {
            return None;
        }
        rows.extend(more);
        Some(rows)
    }

    /// One hand, or a run of them.
    fn span(self, name: &str) -> Option<Vec<Row>> {
        self.one(name).or_else(|| self.open_range(name)).or_else(|| self.range(name))
    }

    fn end(self, name: &str) -> Option<Row> {
        self.of_any_kind(name, Self::one)?.pop()
    }

    /// Reads a range that has only one end, such as `17+`, `8-`, `8 or less` or `<9`.
    fn open_range(self, name: &str) -> Option<Vec<Row>> {
        let worded = |words: &[&str]| {
            let rest = words.iter().find_map(|word| name.strip_suffix(word))?;
            ["or", "and", "&"].iter().find_map(|joiner| rest.strip_suffix(joiner))
        };
        let signed = |signs: &[&str]| signs.iter().find_map(|sign| name.strip_prefix(sign));
        let bound = |name: Option<&str>| self.end(name?);
        let lowest = 2 - u32::from(self.scoring.has_halves());
        let highest = self.scoring.target();
        let at_least = worded(&UPWARDS).or(name.strip_suffix('+')).or(signed(&[">=", "≥"]));
        let at_most = worded(&DOWNWARDS).or(name.strip_suffix('-')).or(signed(&["<=", "≤", "upto"]));
        let (end, totals) = if let Some(end) = bound(at_least) {
            (end, number(end)..=highest)
        } else if let Some(end) = bound(signed(&[">", "over"])) {
            (end, number(end) + 1..=highest)
        } else if let Some(end) = bound(at_most) {
            (end, lowest..=number(end))
        } else {
            let end = bound(signed(&["<", "under"]))?;
            (end, lowest..=number(end).checked_sub(1)?)
        };
        match end {
            Row::Pair(_) => None,
            _ => Some(run(end, totals)),
        }
    }

    /// `13-16`, `A2 to A5`, `A,2-5`.
    fn range(self, name: &str) -> Option<Vec<Row>> {
        cuts(name, &["-", "to", "through", "thru", ".."]).find_map(|(head, joiner, rest)| {
            let first = self.end(head)?;
            let last = self.following(head, first).end(rest)?;
            let low = number(first).min(number(last));
            let high = number(first).max(number(last));
            // `6-10` and `7-5` could as well be two cards.
            let may_be_cards = joiner == "-"
                && matches!(first, Row::Hard(_))
                && (matches!(high, 9 | 10) || high < 9 && first > last);
            (BlockTitle::of(first) == BlockTitle::of(last) && !may_be_cards).then(|| run(first, low..=high))
        })
    }

    fn one(self, name: &str) -> Option<Vec<Row>> {
        let total =
            |text: &str| self.scoring.read(text).filter(|&total| total <= self.scoring.target().max(21));
        if self.after_an_ace
            && let Some(row) = self.two_cards(&format!("a,{name}"))
        {
            return Some(vec![row]);
        }
        // `8/18` counts the ace both ways.
        let both_totals = || {
            let (low, high) = name.split_once('/').or(name.split_once("or"))?;
            total(high).filter(|&high| high > 11 && total(low) == Some(high - 10)).map(Row::Soft)
        };
        // In a game with halves, a bare `5,5` or `1,5` is two cards only if those make a pair that is
        // in play or a soft hand. Otherwise the comma is a decimal comma.
        let is_two_cards = || match self.two_cards(name) {
            Some(Row::Pair(value)) => 2 * u32::from(value) <= self.scoring.target(),
            row => matches!(row, Some(Row::Soft(_))),
        };
        let by_block = || match self.block {
            BlockTitle::Hard if !self.is_said && !is_number(name) && is_two_cards() => None,
            BlockTitle::Hard => total(name).map(Row::Hard),
            BlockTitle::Soft => total(name).filter(|&total| self.is_said || total > 11).map(Row::Soft),
            BlockTitle::Pairs => self.two_cards(name).or_else(|| value_of(name, self.scoring).map(Row::Pair)),
        };
        let row = by_block().or_else(both_totals).or_else(|| self.two_cards(name))?;
        Some(vec![row])
    }

    /// A pair, or an ace and another card: `88`, `8,8`, `1010`, `1111`, `A-7`, `11,7`.
    fn two_cards(self, name: &str) -> Option<Row> {
        let ace = self.scoring.worth_of_rank(Rank::ACE);
        let is_ace = |word: &str| {
            self.scoring
                .read(word)
                .is_some_and(|value| [ace.low(), ace.high()].map(u32::from).contains(&value))
        };
        let read = |(first, rest): (&str, &str)| {
            let second = rest.trim_start_matches([',', ';', '-', '/', '+', '&']);
            // `17` is a total, and `1-7` is a range of them unless the title says that it is soft.
            let may_be_a_range =
                first == "1" && rest.starts_with('-') && second != "1" && self.block != BlockTitle::Soft;
            let stands_alone = first.len() > 1 || second != rest && !may_be_a_range;
            let one = rank_of(first).or((stands_alone && is_ace(first)).then_some(Rank::ACE))?;
            let other = rank_of(second).or((one == Rank::ACE && is_ace(second)).then_some(Rank::ACE))?;
            let tally = [one, other]
                .iter()
                .fold(Tally::EMPTY, |tally, &rank| self.scoring.add(tally, self.scoring.worth_of_rank(rank)));
            // Among the soft hands, and as the `A,1` before `A,2`, two aces are a total.
            let is_total = tally.soft() && (self.block == BlockTitle::Soft || first == "a" && second == "1");
            if tally.pair() && !is_total {
                return Some(Row::Pair(self.scoring.worth_of_rank(one).high()));
            }
            [one, other].contains(&Rank::ACE).then(|| Row::of_total(&tally))
        };
        (1..name.len().min(8)).filter_map(|middle| name.split_at_checked(middle)).find_map(read)
    }
}
