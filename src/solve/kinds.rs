//! Cards as the solver counts them: by kind, with no suit and no order.

use std::ops::{Add, Sub};

use crate::cards::{Card, Rank, Suit};
use crate::table::House;

/// A class of ranks that the rules do not tell apart.
pub type Kind = usize;

/// Ranks of equal worth are one kind, unless they have been set apart.
#[derive(Clone, Debug)]
pub struct Kinds {
    /// Sixteen wide, so that any rank's four bits are in bounds.
    of_rank: [Kind; 16],
    ranks: Vec<Vec<Rank>>,
}

impl Kinds {
    pub fn new(house: &House, apart: &[Rank]) -> Kinds {
        let mut kinds = Kinds { of_rank: [0; 16], ranks: Vec::new() };
        for &rank in &house.ranks {
            let is_alike = |other: Rank| {
                house.scoring.worth(other) == house.scoring.worth(rank)
                    && !apart.contains(&other)
                    && !apart.contains(&rank)
            };
            let kind = kinds.ranks.iter().position(|ranks| is_alike(ranks[0])).unwrap_or(kinds.ranks.len());
            kinds.ranks.resize(kinds.ranks.len().max(kind + 1), Vec::new());
            kinds.ranks[kind].push(rank);
            kinds.of_rank[rank.index()] = kind;
        }
        kinds
    }

    pub fn all(&self) -> std::ops::Range<Kind> {
        0..self.ranks.len()
    }

    #[inline]
    pub fn of_rank(&self, rank: Rank) -> Kind {
        self.of_rank[rank.index()]
    }

    #[inline]
    pub fn of(&self, card: Card) -> Kind {
        self.of_rank(card.rank())
    }

    pub fn pile(&self, cards: &[Card]) -> Pile {
        Pile::of(cards.iter().map(|&card| self.of(card)))
    }

    pub fn ranks(&self, kind: Kind) -> impl Iterator<Item = Rank> {
        self.ranks[kind].iter().copied()
    }

    /// The card that stands for its kind.
    pub fn witness(&self, kind: Kind) -> Card {
        Card::new(self.ranks[kind][0], Suit::Spades)
    }

    pub fn is_shared(&self, rank: Rank) -> bool {
        let ranks = &self.ranks[self.of_rank(rank)];
        ranks.len() > 1 && ranks.contains(&rank)
    }
}

/// A multiset of kinds: a byte for each, and the top byte for their number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pile(u128);

impl Pile {
    pub const EMPTY: Pile = Pile(0);

    #[inline]
    pub fn one(kind: Kind) -> Pile {
        Pile(1 << (8 * kind) | 1 << 120)
    }

    pub fn of(kinds: impl IntoIterator<Item = Kind>) -> Pile {
        kinds.into_iter().fold(Pile::EMPTY, |pile, kind| pile + Pile::one(kind))
    }

    #[inline]
    pub fn count(self, kind: Kind) -> u8 {
        self.0.to_le_bytes()[kind]
    }

    #[inline]
    pub fn len(self) -> usize {
        self.count(15).into()
    }

    /// Its cards, in order of kind.
    pub fn kinds(self) -> impl Iterator<Item = Kind> {
        (0..Rank::COUNT).flat_map(move |kind| std::iter::repeat_n(kind, self.count(kind).into()))
    }
}

impl Add for Pile {
    type Output = Pile;

    #[inline]
    fn add(self, other: Pile) -> Pile {
        Pile(self.0.wrapping_add(other.0))
    }
}

impl Sub for Pile {
    type Output = Pile;

    fn sub(self, other: Pile) -> Pile {
        Pile(self.0 - other.0)
    }
}
