//! The rough value of each link: the net to be expected there, if the count and the shoe stayed as they are.
//!
//! An ending is worth what it pays, a split what its two hands are, and a state the mean of its links.

use super::automaton::{Automaton, FORKS, Fork, Link};
use crate::cards::Scoring;

/// A number for each kind of card, and 0 beyond the last kind.
pub type ByKind = [f32; Scoring::MAX_WORTHS.next_power_of_two()];

/// A second split is guessed to go as the first did, which makes a circle. Each sweep goes round it once more.
const SWEEPS: usize = 3;

/// Those at one count.
pub struct Values {
    /// In the places of the automaton's links.
    of_links: Vec<f32>,
    /// For each of the opening cards but the last, by the kinds so far: the value after it.
    of_openings: Vec<Vec<f32>>,
    /// For each fork that is a lot: how far the value after each result lies above the mean.
    of_lots: Vec<Vec<f32>>,
}

/// The values from `place` on. Those beyond the last kind belong elsewhere, and are to count 0 times.
#[inline(always)]
fn row(values: &[f32], place: usize) -> &ByKind {
    values[place..].first_chunk().unwrap_or(&[0.0; _])
}

impl Values {
    /// After each kind of card that a state may get.
    #[inline(always)]
    pub fn after(&self, state: Link) -> &ByKind {
        row(&self.of_links, state as usize)
    }

    /// The luck of one result of the lot at this link.
    #[inline(always)]
    pub fn luck_of_lot(&self, link: Link, result: usize) -> f32 {
        self.of_lots[(link - FORKS) as usize][result]
    }

    /// The values after this one of the opening cards, whose links would start at `place`.
    #[inline(always)]
    pub fn after_opening_card(&self, step: usize, place: usize) -> &ByKind {
        row(self.of_openings.get(step).unwrap_or(&self.of_links), place)
    }
}

impl Automaton {
    /// For the count at this place among its counts, at which the kinds have these shares.
    pub(super) fn work_out_values(&self, count: usize, shares: &[f64]) -> Values {
        let mean = |values: &[f64]| values.iter().zip(shares).map(|(value, share)| value * share).sum();
        let (mut of_links, mut of_states) = (vec![0.0; self.links.len()], vec![0.0; self.links.len()]);
        for &state in self.states.iter().cycle().take(SWEEPS * self.states.len()) {
            let places = state as usize..state as usize + self.kinds;
            places
                .clone()
                .for_each(|place| of_links[place] = self.value(self.links[place], count, &of_states));
            of_states[state as usize] = mean(&of_links[places]);
        }
        let openings = self.kinds.pow(self.opening as u32);
        (0..openings).for_each(|place| of_links[place] = self.value(self.links[place], count, &of_states));

        let stored =
            |values: &[f64]| values.iter().map(|&value| value as f32).chain(ByKind::default()).collect();
        let (mut level, mut of_openings) = (of_links[..openings].to_vec(), Vec::new());
        for _ in 1..self.opening {
            level = level.chunks(self.kinds).map(mean).collect();
            of_openings.insert(0, stored(&level));
        }
        let value = |link| self.value(link, count, &of_states);
        let of_lot = |(fork, link): (&Fork, Link)| match fork {
            Fork::Lot { links, .. } => {
                links.iter().map(|&after| (value(after) - value(link)) as f32).collect()
            }
            _ => Vec::new(),
        };
        Values {
            of_links: stored(&of_links),
            of_openings,
            of_lots: self.forks.iter().zip(FORKS..).map(of_lot).collect(),
        }
    }

    fn value(&self, link: Link, count: usize, of_states: &[f64]) -> f64 {
        let value = |link| self.value(link, count, of_states);
        match (self.ending(link), self.fork(link)) {
            (Some(ending), _) => ending.payout.units(),
            (_, Some(Fork::Count { links, .. })) => value(links[count]),
            (_, Some(Fork::Lot { lot, links })) => {
                links.iter().enumerate().map(|(result, &link)| lot.chance_of(result) * value(link)).sum()
            }
            (_, Some(&Fork::Split(split))) => self.splits[split].into_iter().map(value).sum(),
            (_, Some(&Fork::Guess(guess) | &Fork::Resplit { again: guess, .. })) => value(guess),
            _ => of_states.get(link as usize).copied().unwrap_or(0.0),
        }
    }
}
