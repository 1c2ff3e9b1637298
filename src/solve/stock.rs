//! The shoe, counted by kind, and the chances of what comes out of it.

use super::kinds::{Kind, Kinds, Pile};
use super::refusal;
use crate::cards::Card;
use crate::table::House;
use crate::text::{Error, Recipe};

/// The cards that may yet be dealt, hole cards among them.
#[derive(Clone, Debug)]
pub struct Stock {
    pub counts: Vec<f64>,
    pub total: f64,
    /// How many cards go for each that is drawn: 0 in an infinite deck, else 1.
    pub depletion: f64,
}

impl Stock {
    /// The game's shoe, less the cards seen.
    pub fn new(house: &House, kinds: &Kinds, seen: &[Card]) -> Stock {
        let counts: Vec<f64> =
            kinds.all().map(|kind| (kinds.cards(kind).len() as u32 * house.decks.max(1)).into()).collect();
        let full = Stock { total: counts.iter().sum(), counts, depletion: f64::from(!house.is_infinite()) };
        seen.iter().fold(full, |stock, &card| stock.without(Pile::one(kinds.of(card))))
    }

    /// An infinite deck in which the cards have these shares, by id.
    pub fn infinite(kinds: &Kinds, shares: &[f64; Card::IDS]) -> Stock {
        let of_kind = |kind| {
            Card::every().filter(|card| kinds.cards(kind).contains(card)).map(|card| shares[card.id()]).sum()
        };
        let counts: Vec<f64> = kinds.all().map(of_kind).collect();
        Stock { total: counts.iter().sum(), counts, depletion: 0.0 }
    }

    pub fn without(&self, out: Pile) -> Stock {
        let counts = (0..self.counts.len()).map(|kind| self.left(kind, out)).collect();
        Stock { counts, total: self.total_left(out), depletion: self.depletion }
    }

    #[inline]
    pub fn left(&self, kind: Kind, out: Pile) -> f64 {
        self.counts[kind] - self.depletion * f64::from(out.count(kind))
    }

    #[inline]
    pub fn total_left(&self, out: Pile) -> f64 {
        self.total - self.depletion * out.len() as f64
    }

    /// The chance that the next card is of this kind, with `out` gone.
    #[inline]
    pub fn chance(&self, kind: Kind, out: Pile) -> f64 {
        let left = self.left(kind, out);
        if left > 0.0 { left / self.total_left(out) } else { 0.0 }
    }

    /// The chance that the next cards are these, in this order.
    #[inline]
    pub fn chance_of(&self, run: &[Kind], mut out: Pile) -> f64 {
        let mut chance = 1.0;
        for &kind in run {
            chance *= self.chance(kind, out);
            out = out + Pile::one(kind);
        }
        chance
    }

    /// The chance that the next cards are these, in any one order.
    pub fn chance_of_pile(&self, pile: Pile, mut out: Pile) -> f64 {
        let mut chance = 1.0;
        for kind in pile.kinds() {
            chance *= self.chance(kind, out);
            out = out + Pile::one(kind);
        }
        chance
    }

    /// The kinds that can come next, with `out` gone.
    #[inline]
    pub fn kinds_left(&self, out: Pile) -> impl Iterator<Item = Kind> {
        (0..self.counts.len()).filter(move |&kind| self.left(kind, out) > 0.0)
    }

    /// Every run of `len` cards that can come next, with its chance; `None` if they are too many.
    pub fn runs(&self, len: usize, out: Pile) -> Option<Vec<(Vec<Kind>, f64)>> {
        const MAX_RUNS: usize = 200_000;
        let mut runs = vec![(Vec::new(), 1.0)];
        for _ in 0..len {
            let longer = runs
                .iter()
                .flat_map(|(run, _)| (0..self.counts.len()).map(move |kind| [&run[..], &[kind]].concat()));
            let with_chances =
                longer.map(|run: Vec<Kind>| (self.chance_of(&run, out), run)).filter(|run| run.0 > 0.0);
            runs = Some(with_chances.take(MAX_RUNS).map(|(chance, run)| (run, chance)).collect::<Vec<_>>())
                .filter(|runs| runs.len() < MAX_RUNS)?;
        }
        Some(runs)
    }

    /// Whether `count` more cards can be dealt with `out` gone.
    #[inline]
    pub fn has(&self, count: usize, out: Pile) -> bool {
        self.depletion == 0.0 || self.total_left(out) >= count as f64
    }
}

pub fn runs_out() -> Error {
    refusal("the shoe could run out within the round, so the round has no exact value")
        .advise("put more cards in the shoe", Recipe::setting("DECKS", 2))
}
