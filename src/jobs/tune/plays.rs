//! What to play: off the top, and at each count.
//!
//! As in the script `counter`, a hand considers one move after another, and makes the first that is
//! wanted. So the moves are settled from the last back: each is wanted where it beats what would follow.

use std::collections::{BTreeMap, BTreeSet};

use super::counts::Counts;
use crate::cards::Scoring;
use crate::chart::{Column, Row};
use crate::solve::{Situation, Survey, Weighed};
use crate::table::Move;

/// A row of its own for hands of so many cards must gain this many units a round.
const WORTH_A_ROW: f64 = 2e-5;
/// A hand that an earlier move takes still counts for this little, so that every cell is filled.
const TAKEN: f64 = 1e-4;

/// A row of a chart that may be finer than totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FineRow {
    Total(Row, Finer),
    /// By its total.
    Pair(Row),
}

/// Doubled hands always have rows of their own, and hands of so many cards where that pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finer {
    pub is_doubled: bool,
    pub cards: Option<usize>,
}

impl FineRow {
    /// Its name on the card.
    pub fn label(self, scoring: &Scoring) -> String {
        match self {
            FineRow::Pair(Row::Soft(_)) => "Pair A".to_owned(),
            FineRow::Pair(Row::Hard(total)) => Row::Pair((total / 2) as u8).label(scoring),
            FineRow::Pair(row) => row.label(scoring),
            FineRow::Total(row, finer) => format!("{}{finer}", row.label(scoring)),
        }
    }

    /// The finest line that hands like these may have.
    pub fn finest(total: Row, is_doubled: bool, cards: usize) -> FineRow {
        FineRow::Total(total, Finer { is_doubled, cards: Some(cards) })
    }

    /// Itself, if it is one of these; or else the line for any number of cards.
    pub fn among(self, lines: &BTreeSet<FineRow>) -> FineRow {
        match self {
            FineRow::Total(total, finer) if !lines.contains(&self) => {
                FineRow::Total(total, Finer { cards: None, ..finer })
            }
            _ => self,
        }
    }
}

fn finest(situation: &Situation) -> FineRow {
    FineRow::finest(situation.total, situation.is_doubled, situation.cards)
}

/// One move in one cell.
pub struct Play {
    pub line: FineRow,
    pub column: Column,
    pub made: Move,
    /// Whether it is wanted off the top.
    pub is_usual: bool,
    pub index: Option<Threshold>,
}

pub struct Threshold {
    /// The move is wanted from this count up, or else below it.
    pub count: i32,
    pub is_from: bool,
    /// What is mostly played where it is not wanted.
    pub otherwise: Move,
    /// For each of the counts: what going by it gains over the usual play, a round, for a bet of 1.
    pub gains: Vec<f64>,
}

/// A situation, and the move that it makes: off the top, and then at each count.
struct SurveyedHand<'a> {
    situation: &'a Situation,
    weighed: &'a Weighed,
    line: FineRow,
    plays: Vec<Move>,
}

/// Those that are considered before hitting, the first first.
fn order() -> impl DoubleEndedIterator<Item = Move> {
    [Move::Insure, Move::Surrender, Move::Split, Move::Double]
        .into_iter()
        .chain(Move::actions())
        .chain([Move::Stand])
}

impl SurveyedHand<'_> {
    /// Its chance and a move's value, in the same order as its plays.
    fn at(&self, place: usize, of: Move, counts: &Counts) -> (f64, f64) {
        match place.checked_sub(1).map(|count| &counts.each[count].1) {
            None => (self.weighed.chance, self.weighed.value(of)),
            Some(at) => {
                (counts.chance(self.situation, at), counts.value((self.situation, self.weighed), of, at))
            }
        }
    }

    /// The chance that it considers this move at all, and what that gains over its play so far.
    fn gain(&self, place: usize, of: Move, counts: &Counts) -> (f64, f64) {
        let [(chance, value), (_, otherwise)] =
            [of, self.plays[place]].map(|each| self.at(place, each, counts));
        let mut earlier =
            order().take_while(|&each| each != of).filter(|&each| self.situation.moves.can(each));
        let is_taken = earlier.any(|each| self.at(place, each, counts).1 > value.max(otherwise));
        (chance * if is_taken { TAKEN } else { 1.0 }, value - otherwise)
    }
}

/// The lines that a chart has beyond those of totals and pairs.
pub fn finer_lines(survey: &Survey) -> BTreeSet<FineRow> {
    let all: BTreeSet<FineRow> = survey.0.keys().map(finest).collect();
    let mut gains = BTreeMap::<FineRow, f64>::new();
    for (lines, sign) in [(&all, 1.0), (&BTreeSet::new(), -1.0)] {
        for hand in settle(survey, lines, &Counts::NONE).1 {
            *gains.entry(finest(hand.situation)).or_default() +=
                sign * hand.weighed.chance * hand.weighed.value(hand.plays[0]);
        }
    }
    let doubled =
        survey.0.keys().filter(|each| each.is_doubled).map(|each| finest(each).among(&BTreeSet::new()));
    all.into_iter().filter(|line| gains.get(line) > Some(&WORTH_A_ROW)).chain(doubled).collect()
}

/// Every move of every cell, in the order that a hand considers them.
pub fn plays(survey: &Survey, finer_lines: &BTreeSet<FineRow>, counts: &Counts) -> Vec<Play> {
    settle(survey, finer_lines, counts).0
}

fn settle<'a>(
    survey: &'a Survey,
    finer_lines: &BTreeSet<FineRow>,
    counts: &Counts,
) -> (Vec<Play>, Vec<SurveyedHand<'a>>) {
    let hand = |(situation, weighed): (&'a Situation, &'a Weighed)| {
        let line = finest(situation).among(finer_lines);
        let last = [Move::Hit, Move::Stand]
            .into_iter()
            .chain(situation.moves.iter())
            .find(|&each| situation.moves.can(each))?;
        Some(SurveyedHand { situation, weighed, line, plays: vec![last; 1 + counts.each.len()] })
    };
    let (mut hands, mut plays): (Vec<SurveyedHand>, _) =
        (survey.0.iter().filter_map(hand).collect(), Vec::new());
    for made in order().rev() {
        let mut cells = BTreeMap::<_, Vec<&mut SurveyedHand>>::new();
        for hand in hands.iter_mut().filter(|hand| hand.situation.moves.can(made)) {
            let as_pair = hand.situation.is_pair
                && (made == Move::Split || made == Move::Surrender && hand.plays[0] == Move::Split);
            let line = if as_pair { FineRow::Pair(hand.situation.total) } else { hand.line };
            cells.entry((line, hand.situation.column)).or_default().push(hand);
        }
        for ((line, column), mut hands) in cells {
            let gain = |place| {
                hands
                    .iter()
                    .map(|hand| hand.gain(place, made, counts))
                    .map(|(chance, gain)| chance * gain)
                    .sum()
            };
            let gains: Vec<f64> = (0..=counts.each.len()).map(gain).collect();
            let is_forced = hands.iter().all(|hand| hand.plays[0] == made);
            let is_usual = gains[0] > 0.0 || is_forced;
            let index = index(&gains[1..], is_usual, counts).map(|(place, is_from, gains)| {
                let chance = |hand: &&&mut SurveyedHand| hand.gain(1 + place, made, counts).0;
                let likeliest = hands.iter().max_by(|a, b| chance(a).total_cmp(&chance(b)));
                let otherwise =
                    likeliest.map_or(Move::Hit, |hand| hand.plays[1 + place - usize::from(is_from)]);
                Threshold { count: counts.each[place].0, is_from, otherwise, gains }
            });
            let at_count =
                |count: i32| index.as_ref().map_or(is_usual, |index| (count >= index.count) == index.is_from);
            let wanted: Vec<bool> =
                std::iter::once(is_usual).chain(counts.each.iter().map(|count| at_count(count.0))).collect();
            for hand in &mut hands {
                hand.plays.iter_mut().zip(&wanted).filter(|each| *each.1).for_each(|each| *each.0 = made);
            }
            plays.push(Play { line, column, made, is_usual, index });
        }
    }
    plays.reverse();
    (plays, hands)
}

/// From what a move gains at each count: the place of the count at which it is best to change, whether the
/// move is for there and above, and what that gains at each count. Nothing, if the usual play is as good.
fn index(gains: &[f64], is_usual: bool, counts: &Counts) -> Option<(usize, bool, Vec<f64>)> {
    let over_usual = |place: usize, is_from: bool| -> Vec<f64> {
        let change = |at: usize| f64::from((at >= place) == is_from) - f64::from(is_usual);
        gains.iter().enumerate().map(|(at, gain)| change(at) * gain).collect()
    };
    let tried = (1..counts.each.len())
        .flat_map(|place| [true, false].map(|is_from| (place, is_from, over_usual(place, is_from))));
    let total = |tried: &(usize, bool, Vec<f64>)| tried.2.iter().sum::<f64>();
    tried.max_by(|a, b| total(a).total_cmp(&total(b))).filter(|best| total(best) > 0.0)
}
