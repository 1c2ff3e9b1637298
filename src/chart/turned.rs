//! Blocks that have the hands across the top and the dealer's cards down the side.

use super::labels::BlockTitle;
use super::separator::{Line, Separator};
use super::{Cell, Column, Row};
use crate::cards::Scoring;

/// No game has more hands than this, nor the dealer more cards or totals.
const MAX_SIDE: usize = 400;

/// Whether the line names hands that cannot be the dealer's cards.
fn names_hands(line: &Line, scoring: &Scoring) -> bool {
    let filled: Vec<&str> = line.cells.iter().skip(1).copied().filter(|cell| !cell.is_empty()).collect();
    let hands: Vec<&str> =
        filled.iter().copied().filter(|cell| Row::read(cell, BlockTitle::Hard, scoring).is_some()).collect();
    hands.len() >= 2
        && 4 * hands.len() >= 3 * filled.len()
        && hands.iter().any(|hand| Column::read(hand, scoring).is_none())
}

fn has_plays(line: &Line) -> bool {
    !line.is_remark()
        && line.cells.iter().skip(line.start() + 1).filter(|cell| Cell::is_one(cell)).count() > 1
}

/// The height of the turned block that the first line heads, if it heads one. The other lines of such a block all
/// start with one of the dealer's cards.
fn height(lines: &[Line], scoring: &Scoring) -> Option<usize> {
    let (top, rest) = lines.split_first()?;
    if top.cells.len() > MAX_SIDE || !names_hands(top, scoring) {
        return None;
    }
    let is_of_a_card = |line: &&Line| {
        Column::read(line.cell(line.start()), scoring).is_some()
            && line.cells.len() <= 2 * top.cells.len()
            && !names_hands(line, scoring)
    };
    let cards = rest.iter().take(MAX_SIDE).take_while(is_of_a_card).count();
    let goes_on_with_a_hand = rest.get(cards).is_some_and(has_plays);
    (!goes_on_with_a_hand && rest[..cards].iter().any(has_plays)).then_some(cards + 1)
}

/// The lines with every turned block set upright, and whether there was one.
pub fn upright<'a>(lines: &[Line<'a>], separator: Separator, scoring: &Scoring) -> (Vec<Line<'a>>, bool) {
    let mut upright = Vec::new();
    let mut is_turned = false;
    let mut rest = lines;
    while let [top, ..] = rest {
        let (block, below) = rest.split_at(height(rest, scoring).unwrap_or(1));
        rest = below;
        let [_, second, ..] = block else {
            upright.push(top.clone());
            continue;
        };
        let cards = &block[1..];
        let side = second.start();
        let first_hand = match separator {
            Separator::Spaces => (top.cells.len() + 1).saturating_sub(second.cells.len()),
            Separator::Byte(_) => side + 1,
        };
        let line = |name: &'a str, index: usize| Line {
            text: name,
            cells: std::iter::once(name).chain(cards.iter().map(|card| card.cell(index))).collect(),
        };
        let corner = first_hand.checked_sub(1).map_or(&top.text[..0], |at| top.cell(at));
        upright.push(line(corner, side));
        let hands = cards.iter().map(|card| card.cells.len()).max().unwrap_or(0).saturating_sub(side + 1);
        let hands = hands.max(top.cells.len().saturating_sub(first_hand));
        upright.extend((0..hands).map(|hand| line(top.cell(first_hand + hand), side + 1 + hand)));
        is_turned = true;
    }
    (upright, is_turned)
}
