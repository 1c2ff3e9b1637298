//! Suits are never part of a hand's state. Where a hook reads one, it is asked about each way that
//! the suits could fall, given the cards' kinds and the cards that have been shown.

use std::collections::BTreeMap;

use super::detail::Witness;
use super::kinds::{Kind, Kinds};
use super::reads::HandRead;
use super::shown::Shown;
use crate::cards::{Card, Suit};
use crate::hooks::HandFact;
use crate::table::{House, Side};

const MAX_SUITINGS: usize = 4096;

/// A suit for each card of a [`SuitQuestion`], and the chance of suits that read the same.
pub type Suiting = (Vec<Suit>, f64);

/// The facts about suits that a hook reads, and the cards that they depend on. No other card is part
/// of it, so one question serves a hand against every hand whose suits go unread.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SuitQuestion {
    facts: Vec<HandRead>,
    /// Those that have been shown, and then the others kind by kind.
    cards: Vec<CardPlace>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct CardPlace {
    side: Side,
    index: usize,
    /// Its suit if it has been shown, and otherwise its kind.
    card: KnownOfCard,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum KnownOfCard {
    Suit(Suit),
    Kind(Kind),
}

/// The cards of a hand whose suits these facts depend on.
pub fn places_read(facts: impl Iterator<Item = HandFact> + Clone, len: usize) -> impl Iterator<Item = usize> {
    let about_suits = facts.filter(|fact| fact.is_about_suits());
    (0..len).filter(move |&place| {
        about_suits.clone().any(|fact| fact.place().is_none_or(|at| usize::from(at) == place))
    })
}

impl SuitQuestion {
    pub fn new(
        hands: [Witness; 2],
        facts: &[HandRead],
        kinds: &Kinds,
        shown: &Shown,
        house: &House,
    ) -> SuitQuestion {
        let places_of = |side: Side| {
            let read = facts.iter().filter(move |read| read.side == side).map(|read| read.fact);
            let hand = hands[side as usize];
            places_read(read, hand.cards.len()).filter(move |&index| hand.cards[index].suit().is_some()).map(
                move |index| {
                    let suit = shown
                        .card(side, hand.origin, index, house)
                        .and_then(Card::suit)
                        .map(KnownOfCard::Suit);
                    CardPlace {
                        side,
                        index,
                        card: suit.unwrap_or(KnownOfCard::Kind(kinds.of(hand.cards[index]))),
                    }
                },
            )
        };
        let mut cards: Vec<CardPlace> =
            [Side::Player, Side::Dealer].into_iter().flat_map(places_of).collect();
        cards.sort_by_key(|place| place.card);
        SuitQuestion { facts: facts.to_vec(), cards }
    }

    pub fn cards_read(&self) -> usize {
        self.cards.len()
    }

    /// Gives the cards of these hands the suits of one [`Suiting`].
    pub fn dress(&self, hands: &mut [Vec<Card>; 2], suits: &[Suit], kinds: &Kinds) {
        for (place, &suit) in self.cards.iter().zip(suits) {
            let card = &mut hands[place.side as usize][place.index];
            *card = kinds.in_suit(*card, suit);
        }
    }

    /// One suiting for each way that the facts can come out; `None` if they are too many.
    ///
    /// Cards are given suits one at a time, kind by kind. Part-suitings merge where the facts so far,
    /// and the suits already used of the present kind, agree.
    pub fn suitings(&self, kinds: &Kinds, shown: &Shown, house: &House) -> Option<Vec<Suiting>> {
        let SuitQuestion { facts, cards } = self;
        let in_a_deck =
            |kind, suit| kinds.cards(kind).iter().filter(|card| card.suit() == Some(suit)).count();
        let mut partial: Vec<Suiting> = vec![(Vec::new(), 1.0)];
        for (done, &CardPlace { card, .. }) in cards.iter().enumerate() {
            let (supply, depletes) = match card {
                KnownOfCard::Suit(suit) => (Suit::ALL.map(|each| usize::from(each == suit)), false),
                KnownOfCard::Kind(kind) if house.is_infinite() => {
                    (Suit::ALL.map(|suit| in_a_deck(kind, suit)), false)
                }
                KnownOfCard::Kind(kind) => {
                    let held = |suit| in_a_deck(kind, suit) * house.decks as usize;
                    let gone = shown.gone(|card| kinds.of(card) == kind);
                    (Suit::ALL.map(|suit| held(suit).saturating_sub(gone[suit as usize])), true)
                }
            };
            let first_of_kind =
                if depletes { cards.partition_point(|other| other.card < card) } else { done + 1 };
            let used = |suits: &[Suit], suit| {
                suits.iter().skip(first_of_kind).filter(|&&other| other == suit).count()
            };
            let more_of_kind = cards.get(done + 1).is_some_and(|next| next.card == card);
            let mut merged: BTreeMap<Vec<usize>, Suiting> = BTreeMap::new();
            for ((suits, chance), suit) in partial.iter().flat_map(|each| Suit::ALL.map(|suit| (each, suit)))
            {
                let left =
                    Suit::ALL.map(|suit| supply[suit as usize].saturating_sub(used(suits, suit)) as f64);
                // The opening of a round is also asked about hands that the shoe cannot deal.
                let share =
                    if left == [0.0; 4] { 0.25 } else { left[suit as usize] / left.iter().sum::<f64>() };
                let suits = [&suits[..], &[suit]].concat();
                let mut key: Vec<usize> = facts.iter().map(|&fact| so_far(fact, cards, &suits)).collect();
                key.extend(Suit::ALL.map(|suit| if more_of_kind { used(&suits, suit) } else { 0 }));
                if share > 0.0 {
                    merged.entry(key).or_insert((suits, 0.0)).1 += chance * share;
                }
            }
            partial = Some(merged).filter(|merged| merged.len() <= MAX_SUITINGS)?.into_values().collect();
        }
        Some(partial)
    }
}

/// All that the cards suited so far can contribute to the fact.
fn so_far(HandRead { side, fact, .. }: HandRead, places: &[CardPlace], suits: &[Suit]) -> usize {
    const MIXED: usize = 4;
    const NONE_YET: usize = 5;
    let mut known = places
        .iter()
        .zip(suits)
        .filter(|(at, _)| at.side == side)
        .map(|(at, &suit)| (at.index, suit as usize));
    match fact {
        HandFact::CountOfSuit(suit) => known.filter(|card| card.1 == suit as usize).count(),
        HandFact::SuitAt(place) => {
            known.find(|card| card.0 == usize::from(place)).map_or(NONE_YET, |card| card.1)
        }
        HandFact::Suited => {
            known.map(|card| card.1).reduce(|a, b| if a == b { a } else { MIXED }).unwrap_or(NONE_YET)
        }
        // Any other fact may go by every suit, so no two suitings are merged for it.
        _ => known.fold(0, |digits, card| digits.wrapping_mul(Suit::ALL.len()).wrapping_add(card.1)),
    }
}
