//! How many hands ended for each of the game's reasons, in bounded memory.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::table::Outcome;

/// How many reasons are counted by name, and how many of those are reported by name.
const MOST_COUNTED: usize = 10_000;
const MOST_REPORTED: usize = 200;
const OTHERS: &str = "(other reasons)";

/// The hands that ended in one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// Whether they won for you. In a round that you bank, you win the hands that the punters lose.
    pub outcome: Outcome,
    /// Why, in the game's words. Beyond the commonest 200, the rest are `(other reasons)`.
    pub reason: String,
    /// How many.
    pub hands: u64,
}

/// A reason keeps its name only while its count is known to be whole.
#[derive(Clone, Debug, Default)]
pub struct Reasons {
    named: FxHashMap<(Outcome, Arc<str>), usize>,
    /// The hands of no name, by outcome, and then those of each name.
    hands: Vec<u64>,
}

const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Lose, Outcome::Push];

impl Reasons {
    /// Where the hands that end so are counted.
    pub fn place_of(&mut self, outcome: Outcome, reason: &Arc<str>) -> usize {
        self.place((outcome, reason.clone()), self.named.len() < MOST_COUNTED)
    }

    fn place(&mut self, name: (Outcome, Arc<str>), may_add: bool) -> usize {
        self.hands.resize(self.hands.len().max(OUTCOMES.len()), 0);
        match self.named.get(&name) {
            Some(&place) => place,
            None if may_add => {
                self.named.insert(name, self.hands.len());
                self.hands.push(0);
                self.hands.len() - 1
            }
            None => name.0 as usize,
        }
    }

    #[inline]
    pub fn enter(&mut self, place: usize, hands: u64) {
        self.hands[place] += hands;
    }

    fn unnamed(&self, outcome: Outcome) -> u64 {
        self.hands.get(outcome as usize).copied().unwrap_or(0)
    }

    /// A name that one side lacks may be among that side's unnamed hands, and is then given up.
    pub fn add(&mut self, other: Reasons) {
        let hands = OUTCOMES.map(|outcome| self.unnamed(outcome) + other.unnamed(outcome)).into();
        let mut sum = Reasons { hands, ..Reasons::default() };
        let mut names: Vec<_> = self.named.keys().chain(other.named.keys()).collect();
        names.sort();
        names.dedup();
        for name in names {
            let counts = [&*self, &other].map(|side| match side.named.get(name) {
                Some(&place) => (side.hands[place], true),
                None => (0, side.unnamed(name.0) == 0),
            });
            let is_whole = counts.iter().all(|count| count.1);
            let place = sum.place(name.clone(), is_whole && sum.named.len() < 2 * MOST_COUNTED);
            sum.enter(place, counts[0].0 + counts[1].0);
        }
        *self = sum;
    }

    /// The commonest first.
    pub fn ranked(&self) -> Vec<Reason> {
        let row = |outcome, reason: &str, hands| Reason { outcome, reason: reason.to_owned(), hands };
        let order =
            |a: &Reason, b: &Reason| (b.hands, a.outcome, &a.reason).cmp(&(a.hands, b.outcome, &b.reason));
        let mut rows: Vec<Reason> =
            self.named.iter().map(|(name, &place)| row(name.0, &name.1, self.hands[place])).collect();
        rows.sort_by(order);
        let rare = rows.split_off(rows.len().min(MOST_REPORTED));
        rows.extend(OUTCOMES.map(|outcome| {
            let of_rare: u64 = rare.iter().filter(|row| row.outcome == outcome).map(|row| row.hands).sum();
            row(outcome, OTHERS, self.unnamed(outcome) + of_rare)
        }));
        rows.retain(|row| row.hands > 0);
        rows
    }
}
