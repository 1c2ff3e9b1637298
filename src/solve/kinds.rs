//! Cards as the solver counts them: by kind, with no suit and no order.

use std::ops::{Add, Sub};

use crate::cards::{Card, CardSet, Suit};
use crate::table::House;

/// A class of cards that the rules do not tell apart, but by their suits.
pub type Kind = usize;

/// Cards of equal worth are one kind, unless they have been set apart.
#[derive(Clone, Debug)]
pub struct Kinds {
    /// By [`Card::index`].
    of_card: [u8; Card::INDICES],
    /// Each kind's cards in one deck, and one of them for each suit.
    cards: Vec<Vec<Card>>,
    by_suit: Vec<[Card; 4]>,
}

impl Kinds {
    /// As many as a [`Pile`] can count.
    pub const MAX: usize = 15;

    pub fn new(house: &House, apart: &[CardSet]) -> Kinds {
        let (mut of_card, mut cards) = ([0; Card::INDICES], Vec::<Vec<Card>>::new());
        for card in house.deck() {
            let is_alike = |other: Card| {
                house.scoring.place(other) == house.scoring.place(card)
                    && apart.iter().all(|set| set.holds(other) == set.holds(card))
            };
            let kind = cards.iter().position(|cards| is_alike(cards[0])).unwrap_or(cards.len());
            cards.resize(cards.len().max(kind + 1), Vec::new());
            cards[kind].push(card);
            of_card[card.index()] = kind as u8;
        }
        let of_suit =
            |cards: &[Card], suit| *cards.iter().find(|card| card.suit() == Some(suit)).unwrap_or(&cards[0]);
        Kinds {
            of_card,
            by_suit: cards.iter().map(|cards| Suit::ALL.map(|suit| of_suit(cards, suit))).collect(),
            cards,
        }
    }

    pub fn all(&self) -> std::ops::Range<Kind> {
        0..self.cards.len()
    }

    #[inline]
    pub fn of(&self, card: Card) -> Kind {
        self.of_card[card.index()].into()
    }

    pub fn each(&self, cards: &[Card]) -> Vec<Kind> {
        cards.iter().map(|&card| self.of(card)).collect()
    }

    /// Their kinds, read as the digits of a number.
    #[inline]
    pub fn number(&self, cards: &[Card]) -> usize {
        cards.iter().fold(0, |number, &card| number * self.cards.len() + self.of(card))
    }

    pub fn pile(&self, cards: &[Card]) -> Pile {
        Pile::of(cards.iter().map(|&card| self.of(card)))
    }

    pub fn cards(&self, kind: Kind) -> &[Card] {
        &self.cards[kind]
    }

    /// The card that stands for its kind.
    pub fn witness(&self, kind: Kind) -> Card {
        self.cards[kind][0]
    }

    /// A card of the same kind in this suit, if there is one.
    #[inline]
    pub fn in_suit(&self, card: Card, suit: Suit) -> Card {
        self.by_suit[self.of(card)][suit as usize]
    }

    /// Whether some cards of this one's kind are in the set, and some are not.
    pub fn straddles(&self, card: Card, set: CardSet) -> bool {
        self.cards[self.of(card)].iter().any(|&other| set.holds(other) != set.holds(card))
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
        (0..Kinds::MAX).flat_map(move |kind| std::iter::repeat_n(kind, self.count(kind).into()))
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
