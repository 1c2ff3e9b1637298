//! The rough value of each link: the net to be expected there, if the count and the shoe stayed as they are.
//!
//! An ending is worth what it pays, a split what its two hands are, and a state the mean of its links.

use super::automaton::{Automaton, Fork};
use super::link::Link;
use crate::cards::Scoring;

/// A number for each kind of card, and 0 beyond the last kind.
pub type ByKind = [f32; Scoring::MAX_WORTHS.next_power_of_two()];

/// A second split is guessed to go as the first did, which makes a circle. Each sweep goes round it once more.
const SWEEPS: usize = 3;

/// The rough value of each link at one count.
pub struct RoughValues {
    /// In the places of the automaton's links.
    of_links: Vec<f32>,
    /// For each of the opening cards but the last, by the kinds so far: the value after that card.
    of_openings: Vec<Vec<f32>>,
    /// For each fork that is a lot: how far the value after each result lies above the mean.
    of_lots: Vec<Vec<f32>>,
}

/// The values from `place` on. Those beyond the last kind belong elsewhere, and are to count 0 times.
#[inline(always)]
fn row(values: &[f32], place: usize) -> &ByKind {
    values[place..].first_chunk().unwrap_or(&[0.0; _])
}

/// The values in the form that [`row`] reads, with room for a whole row after the last.
fn stored(values: &[f64]) -> Vec<f32> {
    values.iter().map(|&value| value as f32).chain(ByKind::default()).collect()
}

impl RoughValues {
    /// The values after each kind of card that a state may get.
    #[inline(always)]
    pub fn after(&self, state: Link) -> &ByKind {
        row(&self.of_links, state.row())
    }

    /// The luck of one result of the lot at this link.
    #[inline(always)]
    pub fn luck_of_lot(&self, link: Link, result: usize) -> f32 {
        self.of_lots[link.fork()][result]
    }

    /// The values after this one of the opening cards, whose links would start at `place`.
    #[inline(always)]
    pub fn after_opening_card(&self, step: usize, place: usize) -> &ByKind {
        row(self.of_openings.get(step).unwrap_or(&self.of_links), place)
    }
}

impl Automaton {
    /// The values for the count at this place among its counts, at which the kinds have these shares.
    pub(super) fn work_out_values(&self, count: usize, shares: &[f64]) -> RoughValues {
        let mean = |values: &[f64]| values.iter().zip(shares).map(|(value, share)| value * share).sum();
        let mut of_links = vec![0.0; self.links.len()];
        let mut of_states = vec![0.0; self.links.len()];
        for _ in 0..SWEEPS {
            for state in &self.states {
                let row = state.row()..state.row() + self.kinds;
                for place in row.clone() {
                    of_links[place] = self.value(self.links[place], count, &of_states);
                }
                of_states[state.row()] = mean(&of_links[row]);
            }
        }
        let value = |link| self.value(link, count, &of_states);
        for (of_link, &link) in of_links.iter_mut().zip(&self.links).take(self.openings()) {
            *of_link = value(link);
        }

        let mut level = of_links[..self.openings()].to_vec();
        let mut of_openings = Vec::new();
        for _ in 1..self.opening {
            level = level.chunks(self.kinds).map(mean).collect();
            of_openings.insert(0, stored(&level));
        }

        let of_lot = |(number, fork): (usize, &Fork)| {
            let Fork::Lot { links, .. } = fork else { return Vec::new() };
            let before = value(Link::to_fork(number));
            links.iter().map(|&after| (value(after) - before) as f32).collect()
        };
        let of_lots = self.forks.iter().enumerate().map(of_lot).collect();
        RoughValues { of_links: stored(&of_links), of_openings, of_lots }
    }

    /// An unknown link is worth 0.
    fn value(&self, link: Link, count: usize, of_states: &[f64]) -> f64 {
        if let Some(ending) = self.ending(link) {
            return ending.payout.units();
        }
        let value = |link| self.value(link, count, of_states);
        match self.fork(link) {
            Some(Fork::Count { links, .. }) => value(links[count]),
            Some(Fork::Lot { lot, links }) => {
                links.iter().enumerate().map(|(result, &link)| lot.chance_of(result) * value(link)).sum()
            }
            Some(&Fork::Split(split)) => self.splits[split].into_iter().map(value).sum(),
            Some(&Fork::Guess(guess) | &Fork::Resplit { again: guess, .. }) => value(guess),
            None => of_states.get(link.row()).copied().unwrap_or(0.0),
        }
    }
}
