//! The playing counts that a player meets, and what the shoe holds at each, from some shoes dealt for the purpose.

use std::ops::Range;

use super::automaton::Automaton;
use crate::cards::{Card, Seed, Stream};
use crate::table::{Count, Counter, House, Purpose, Shoe};

const SHOES: usize = 100;
const LOOKS_AT_A_SHOE: usize = 40;
/// A round that starts at the cut card goes on for about this many cards.
const ROUND: usize = 8;
/// No more counts than this get links of their own.
const MAX_COUNTS: i32 = 64;

pub(super) struct CountSurvey {
    /// All the counts but the rarest.
    pub range: Range<i32>,
    mean: f64,
    /// How each kind's share of the shoe goes with the count.
    trends: Vec<Trend>,
}

/// A kind's share of a full shoe, and by how much that share rises with each point of the count.
struct Trend {
    share: f64,
    slope: f64,
}

/// The count at one point of one shoe, with each kind's share of the unseen cards.
struct Look {
    count: i32,
    shares: Vec<f64>,
}

impl Look {
    /// A fault in the count is left for the sitting to meet. It may be slow to show, so it ends the survey.
    fn at(shoe: &Shoe, automaton: &Automaton) -> Option<Look> {
        let count = Count::new(shoe, &[], 0);
        let unseen = count.unseen();
        let mut of_kinds = vec![0.0; automaton.kinds];
        for card in Card::every() {
            of_kinds[automaton.kind(card)] += f64::from(unseen[card.id()]);
        }
        let all = of_kinds.iter().sum::<f64>().max(1.0);
        let shares = of_kinds.iter().map(|cards| cards / all).collect();
        Some(Look { count: count.wanted_for(Purpose::Playing).ok()?, shares })
    }
}

/// Looks at a full shoe and then, if the count can change, all the way through many shoes.
fn take_looks(automaton: &Automaton, house: &House, counter: Option<Counter>) -> Option<Vec<Look>> {
    let count_changes = counter.is_some() && !house.is_infinite();
    let mut shoe = Shoe::shuffled(house, Seed(0).generator(Stream::Cards, u64::MAX));
    shoe.count_for(0, counter);
    let mut looks = vec![Look::at(&shoe, automaton)?];
    if !count_changes {
        return Some(looks);
    }
    for _ in 0..SHOES {
        shoe.begin_round();
        let cards = (shoe.cards_to_cut() + ROUND).min(shoe.undealt().len());
        let step = cards.div_ceil(LOOKS_AT_A_SHOE);
        for _ in 0..cards / step {
            shoe.skip(step);
            looks.push(Look::at(&shoe, automaton)?);
        }
        shoe.leave();
    }
    Some(looks)
}

impl CountSurvey {
    pub fn take(automaton: &Automaton, house: &House, counter: Option<Counter>) -> Option<CountSurvey> {
        let looks = take_looks(automaton, house, counter)?;

        // The slope of the least squares line is Σ(count − mean)·share / Σ(count − mean)².
        let mean = looks.iter().map(|look| f64::from(look.count)).sum::<f64>() / looks.len() as f64;
        let deviation = |look: &Look| f64::from(look.count) - mean;
        let spread = looks.iter().map(|look| deviation(look).powi(2)).sum::<f64>().max(1.0);
        let trend = |kind: usize| Trend {
            share: looks[0].shares[kind],
            slope: looks.iter().map(|look| deviation(look) * look.shares[kind]).sum::<f64>() / spread,
        };
        let trends = (0..automaton.kinds).map(trend).collect();

        let mut counts: Vec<i32> = looks.iter().map(|look| look.count).collect();
        counts.sort_unstable();
        let rarest = counts.len() / 1000;
        let middle = counts[counts.len() / 2];
        let lowest = counts[rarest].max(middle - MAX_COUNTS / 2);
        let beyond = (counts[counts.len() - 1 - rarest] + 1).min(middle + MAX_COUNTS / 2);
        Some(CountSurvey { range: lowest..beyond, mean, trends })
    }

    /// The share of each kind, in the usual shoe with this count.
    pub fn shares(&self, count: i32) -> Vec<f64> {
        let at_count = |trend: &Trend| (trend.share + trend.slope * (f64::from(count) - self.mean)).max(0.0);
        let all: f64 = self.trends.iter().map(at_count).sum();
        self.trends.iter().map(|trend| at_count(trend) / all).collect()
    }

    pub fn usual_count(&self) -> i32 {
        (self.mean.round() as i32).clamp(self.range.start, self.range.end - 1)
    }
}
