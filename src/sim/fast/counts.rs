//! The playing counts that a player meets, and what the shoe holds at each, from some shoes dealt for the purpose.

use std::ops::Range;

use super::automaton::Automaton;
use crate::cards::{Seed, Stream};

use crate::table::{Count, Counter, House, Purpose, Shoe};

const SHOES: usize = 100;
const LOOKS_AT_A_SHOE: usize = 40;
/// A round that starts at the cut card goes on for about this many cards.
const ROUND: usize = 8;
/// No more counts than this get links of their own.
const MAX_COUNTS: i32 = 64;

pub(super) struct CountSurvey {
    /// All but the rarest.
    pub range: Range<i32>,
    mean: f64,
    /// By kind: its share of a full shoe, and by how much that rises with each point of the count.
    shares: Vec<(f64, f64)>,
}

impl CountSurvey {
    pub fn survey(automaton: &Automaton, house: &House, counter: Option<Counter>) -> Option<CountSurvey> {
        let shares_of = |unseen: &dyn Fn(usize) -> i32| -> Vec<f64> {
            let mut cards = vec![0.0; automaton.kinds];
            crate::cards::Card::every()
                .for_each(|card| cards[automaton.kind(card)] += f64::from(unseen(card.id())));
            let all = cards.iter().sum::<f64>().max(1.0);
            cards.iter().map(|cards| cards / all).collect()
        };
        let mut shoe = Shoe::shuffled(house, Seed(0).generator(Stream::Cards, u64::MAX));
        // A fault is left for the sitting to meet. It may be slow to show, so it ends the survey.
        let look = |shoe: &Shoe| {
            let (count, unseen) = (Count::new(shoe, &[], 0), Count::new(shoe, &[], 0).unseen());
            Some((count.wanted_for(Purpose::Playing).ok()?, shares_of(&|id| unseen[id])))
        };
        let has_counts = counter.is_some() && !house.is_infinite();
        shoe.count_for(0, counter);
        let mut looks = vec![look(&shoe)?];
        for _ in (0..SHOES).filter(|_| has_counts) {
            shoe.begin_round();
            let cards = (shoe.cards_to_cut() + ROUND).min(shoe.undealt().len());
            let step = cards.div_ceil(LOOKS_AT_A_SHOE);
            for _ in 0..cards / step {
                shoe.skip(step);
                looks.push(look(&shoe)?);
            }
            shoe.leave();
        }

        // The least squares line of each share on the count.
        let mean = looks.iter().map(|look| f64::from(look.0)).sum::<f64>() / looks.len() as f64;
        let spread = looks.iter().map(|look| (f64::from(look.0) - mean).powi(2)).sum::<f64>().max(1.0);
        let slope = |kind: usize| {
            looks.iter().map(|look| (f64::from(look.0) - mean) * look.1[kind]).sum::<f64>() / spread
        };
        let shares = looks[0].1.iter().enumerate().map(|(kind, &share)| (share, slope(kind))).collect();
        looks.sort_by_key(|look| look.0);
        let [low, high] =
            [looks.len() / 1000, looks.len() - 1 - looks.len() / 1000].map(|place| looks[place].0);
        let middle = looks[looks.len() / 2].0;
        let range = low.max(middle - MAX_COUNTS / 2)..(high + 1).min(middle + MAX_COUNTS / 2);
        Some(CountSurvey { range, mean, shares })
    }

    /// Of the kinds, in the usual shoe with this count.
    pub fn shares(&self, count: i32) -> Vec<f64> {
        let at_count =
            |&(share, slope): &(f64, f64)| (share + slope * (f64::from(count) - self.mean)).max(0.0);
        let all: f64 = self.shares.iter().map(at_count).sum();
        self.shares.iter().map(|kind| at_count(kind) / all).collect()
    }

    pub fn usual(&self) -> i32 {
        (self.mean.round() as i32).clamp(self.range.start, self.range.end - 1)
    }
}
