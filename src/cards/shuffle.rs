//! Seeds and shuffles. What a seed deals is a promise, so this file uses only a named generator's
//! raw output: the helpers in `rand` may change between its versions.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Card;

pub type Generator = Xoshiro256PlusPlus;

/// The number that fixes every shuffle of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

/// What a generator is for. The streams of one seed are independent.
#[derive(Clone, Copy)]
pub enum Stream {
    Cards,
    /// A strategy's `table.random()`.
    Choices,
    /// A free-form script's shuffles, and the seeds of the runs that it starts.
    Script,
    Seats,
}

impl Seed {
    /// A fresh seed, below 2^53 so that it survives any JSON reader.
    pub fn random() -> Seed {
        Seed(crate::host::random_word() % (1 << 53))
    }

    /// The next in a sequence of seeds, also below 2^53.
    pub fn drawn_from(generator: &mut Generator) -> Seed {
        Seed(generator.next_u64() >> 11)
    }

    /// For the choices of the seat this many places after yours, so that yours are the same at any table.
    pub fn of_seat(self, places: isize) -> Seed {
        if places == 0 { self } else { Seed::drawn_from(&mut self.generator(Stream::Seats, places as u64)) }
    }

    pub fn generator(self, stream: Stream, trip: u64) -> Generator {
        // Each step scrambles what came before it, so that no (seed, trip) shadows a neighbour.
        let absorb = |state: u64, word: u64| Generator::seed_from_u64(state).next_u64() ^ word;
        Generator::seed_from_u64(absorb(absorb(self.0, stream as u64), trip))
    }
}

/// A float in [0, 1).
pub fn fraction(generator: &mut Generator) -> f64 {
    (generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// A uniform index below `bound`, which must not be 0.
pub fn below(generator: &mut Generator, bound: usize) -> usize {
    indices::<1>(generator, bound as u64, bound as u64)[0]
}

/// One uniform index below `first`, one below `first - 1` and so on, all from one 64-bit word. The
/// method is from Brackett-Rozinsky and Lemire, "Batched Ranged Random Integer Generation": multiply
/// out the digits, and draw again in the rare case that would be biased. `ceiling` is no less than
/// the bounds' product, and spares working that out each time.
#[inline(always)]
fn indices<const N: usize>(generator: &mut Generator, first: u64, ceiling: u64) -> [usize; N] {
    loop {
        let mut rest = generator.next_u64();
        let indices = std::array::from_fn(|step| {
            let wide = u128::from(rest) * u128::from(first - step as u64);
            rest = wide as u64;
            (wide >> 64) as usize
        });
        if rest >= ceiling || is_unbiased(rest, first, N as u64) {
            return indices;
        }
    }
}

/// The exact test, for `count` bounds that fall by one from `first`.
#[cold]
#[inline(never)]
fn is_unbiased(rest: u64, first: u64, count: u64) -> bool {
    let product: u64 = (0..count).map(|step| first - step).product();
    rest >= product.wrapping_neg() % product
}

/// A forward Fisher–Yates shuffle of fewer than 2^16 cards that can stop part-way and go on later,
/// so that cards which are never dealt cost nothing. Where it stops does not change the order.
#[derive(Clone)]
pub struct Shuffle {
    generator: Generator,
    settled: usize,
}

impl Shuffle {
    /// So many cards are settled with each random word.
    pub const BATCH: usize = 4;

    /// Takes one word from `source`, however many cards are settled later.
    pub fn new(source: &mut Generator) -> Shuffle {
        Shuffle { generator: Generator::seed_from_u64(source.next_u64()), settled: 0 }
    }

    /// Starts on another pile of cards.
    pub fn restart(&mut self) {
        self.settled = 0;
    }

    /// Settles at least the first `count` cards, and returns how many are settled.
    pub fn settle(&mut self, cards: &mut [Card], count: usize) -> usize {
        let len = cards.len();
        let mut at = self.settle_while(cards, count, |_| true);
        while at < count.min(len) {
            cards.swap(at, at + below(&mut self.generator, len - at));
            at += 1;
        }
        self.settled = at;
        at
    }

    /// Settles four cards at a time, and shows each four to `goes_on` until that says no. It also stops once `count` cards
    /// are settled, and short of the last three. Returns how many are settled.
    #[inline(always)]
    pub fn settle_while(
        &mut self,
        cards: &mut [Card],
        count: usize,
        mut goes_on: impl FnMut(&[Card]) -> bool,
    ) -> usize {
        let len = cards.len();
        let mut generator = self.generator.clone();
        let ceiling = (len as u64).pow(4);
        let last = len.saturating_sub(count).max(3);
        let mut rest = &mut cards[self.settled..];
        while rest.len() > last {
            let [a, b, c, d] = indices(&mut generator, rest.len() as u64, ceiling);
            rest.swap(0, a);
            rest[1..].swap(0, b);
            rest[2..].swap(0, c);
            rest[3..].swap(0, d);
            let is_wanted = goes_on(&rest[..Shuffle::BATCH]);
            rest = &mut rest[Shuffle::BATCH..];
            if !is_wanted {
                break;
            }
        }
        *self = Shuffle { generator, settled: len - rest.len() };
        self.settled
    }
}

pub fn shuffle(cards: &mut [Card], source: &mut Generator) {
    Shuffle::new(source).settle(cards, cards.len());
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proptest::prelude::*;

    use super::*;
    use crate::cards::Notation;
    use crate::testing::{any_card, seeded};

    fn shuffled(mut cards: Vec<Card>, seed: u64) -> Vec<Card> {
        shuffle(&mut cards, &mut Seed(seed).generator(Stream::Cards, 0));
        cards
    }

    /// Pearson's statistic against equal counts, in standard deviations from its mean.
    fn chi_square_score(counts: &[u32], freedom: f64) -> f64 {
        let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
        let statistic: f64 =
            counts.iter().map(|&count| (f64::from(count) - expected).powi(2) / expected).sum();
        (statistic - freedom) / (2.0 * freedom).sqrt()
    }

    #[test]
    fn a_seed_always_gives_the_same_deck() {
        insta::assert_snapshot!(Notation::RankFirst.cards(&shuffled(Card::all().collect(), 1)));
    }

    #[test]
    fn an_index_is_uniform_even_where_most_words_would_be_biased() {
        // Without the second draws, multiples of 3 would come up half the time.
        let mut generator = Seed(1).generator(Stream::Cards, 0);
        let mut counts = [0; 3];
        (0..30_000).for_each(|_| counts[indices::<1>(&mut generator, 3 << 62, 3 << 62)[0] % 3] += 1);
        assert!(chi_square_score(&counts, 2.0) < 4.0);
    }

    #[test]
    fn every_order_of_six_cards_is_equally_likely() {
        let mut orders = HashMap::new();
        for seed in 0..72_000 {
            *orders.entry(shuffled(Card::all().take(6).collect(), seed)).or_insert(0) += 1;
        }
        assert_eq!(orders.len(), 720);
        assert!(chi_square_score(&orders.into_values().collect::<Vec<_>>(), 719.0).abs() < 4.0);
    }

    #[test]
    fn every_card_is_equally_likely_at_every_place() {
        let mut counts = vec![0; 52 * 52];
        for seed in 0..26_000 {
            for (place, card) in shuffled(Card::all().collect(), seed).into_iter().enumerate() {
                counts[place * 52 + card.id()] += 1;
            }
        }
        assert!(chi_square_score(&counts, 52.0 * 51.0).abs() < 4.0);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_shuffle_is_a_permutation(mut cards in prop::collection::vec(any_card(), 0..320), seed: u64) {
            let mut after = shuffled(cards.clone(), seed);
            after.sort();
            cards.sort();
            prop_assert_eq!(after, cards);
        }

        #[test]
        fn stopping_part_way_does_not_change_the_order(seed: u64, pause in 0..60usize) {
            let mut cards: Vec<Card> = Card::all().collect();
            let mut slow = Shuffle::new(&mut Seed(seed).generator(Stream::Cards, 0));
            slow.settle(&mut cards, pause);
            slow.settle(&mut cards, 52);
            prop_assert_eq!(cards, shuffled(Card::all().collect(), seed));
        }
    }
}
