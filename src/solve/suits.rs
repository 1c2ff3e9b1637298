//! Suits are never part of a hand's state. Where a hook reads one, it is asked about each way that
//! the suits could fall, given the cards' kinds.

use std::collections::BTreeMap;

use super::detail::Kinds;
use crate::cards::{Card, Suit};
use crate::round::{Fact, HandFact, House, Side};

const MAX_SUITINGS: usize = 4096;

/// Both hands with their suits filled in, and the chance of suits that read the same.
pub type Suiting = ([Vec<Card>; 2], f64);

/// The cards of a hand whose suits these facts depend on.
pub fn places_read(facts: impl Iterator<Item = HandFact> + Clone, len: usize) -> impl Iterator<Item = usize> {
    let about_suits = facts.filter(|fact| fact.is_about_suits());
    (0..len).filter(move |&place| {
        about_suits.clone().any(|fact| fact.place().is_none_or(|at| usize::from(at) == place))
    })
}

/// The same, for both hands.
pub fn cards_read(hands: [&[Card]; 2], facts: &[Fact]) -> Vec<(Side, usize)> {
    let places_of = |side: Side| {
        let read = facts.iter().filter_map(move |fact| match *fact {
            Fact::Hand(of, fact) if of == side => Some(fact),
            _ => None,
        });
        places_read(read, hands[side as usize].len()).map(move |place| (side, place))
    };

    [Side::Player, Side::Dealer].into_iter().flat_map(places_of).collect()
}

/// One suiting for each way that `facts` can come out; `None` if they are too many.
///
/// Cards are given suits one at a time, kind by kind. Part-suitings merge where the facts so far,
/// and the suits already used of the present kind, agree.
pub fn suitings(hands: [&[Card]; 2], facts: &[Fact], kinds: &Kinds, house: &House) -> Option<Vec<Suiting>> {
    let mut places = cards_read(hands, facts);
    let kind_at = |(side, place): (Side, usize)| kinds.of(hands[side as usize][place]);
    places.sort_by_key(|&at| kind_at(at));

    let mut partial: Vec<(Vec<Suit>, f64)> = vec![(Vec::new(), 1.0)];
    for (done, &at) in places.iter().enumerate() {
        let kind = kind_at(at);
        let of_each_suit = f64::from(kinds.ranks(kind).count() as u32 * house.decks.max(1));
        let first_of_kind = if house.is_infinite() {
            done + 1
        } else {
            places.partition_point(|&other| kind_at(other) < kind)
        };
        let used =
            |suits: &[Suit], suit| suits.iter().skip(first_of_kind).filter(|&&other| other == suit).count();
        let more_of_kind = places.get(done + 1).is_some_and(|&next| kind_at(next) == kind);
        let mut merged: BTreeMap<Vec<usize>, (Vec<Suit>, f64)> = BTreeMap::new();
        for ((suits, chance), suit) in partial.iter().flat_map(|each| Suit::ALL.map(|suit| (each, suit))) {
            let left = Suit::ALL.map(|suit| (of_each_suit - used(suits, suit) as f64).max(0.0));
            // The opening of a round is also asked about hands that the shoe cannot deal.
            let share = if left == [0.0; 4] { 0.25 } else { left[suit as usize] / left.iter().sum::<f64>() };
            let suits = [&suits[..], &[suit]].concat();
            let mut key: Vec<usize> = facts.iter().map(|&fact| so_far(fact, &places, &suits)).collect();
            key.extend(Suit::ALL.map(|suit| if more_of_kind { used(&suits, suit) } else { 0 }));
            if share > 0.0 {
                merged.entry(key).or_insert((suits, 0.0)).1 += chance * share;
            }
        }
        partial = Some(merged).filter(|merged| merged.len() <= MAX_SUITINGS)?.into_values().collect();
    }

    let suited = |(suits, chance): (Vec<Suit>, f64)| {
        let mut hands = hands.map(<[Card]>::to_vec);
        for (&(side, place), suit) in places.iter().zip(suits) {
            let card = &mut hands[side as usize][place];
            *card = Card::new(card.rank(), suit);
        }
        (hands, chance)
    };
    Some(partial.into_iter().map(suited).collect())
}

/// All that the cards suited so far can contribute to the fact.
fn so_far(fact: Fact, places: &[(Side, usize)], suits: &[Suit]) -> usize {
    const MIXED: usize = 4;
    const NONE_YET: usize = 5;
    let Fact::Hand(side, fact) = fact else { return 0 };
    let mut known =
        places.iter().zip(suits).filter(|(at, _)| at.0 == side).map(|(at, &suit)| (at.1, suit as usize));
    match fact {
        HandFact::CountOfSuit(suit) => known.filter(|card| card.1 == suit as usize).count(),
        HandFact::SuitAt(place) => {
            known.find(|card| card.0 == usize::from(place)).map_or(NONE_YET, |card| card.1)
        }
        _ => known.map(|card| card.1).reduce(|a, b| if a == b { a } else { MIXED }).unwrap_or(NONE_YET),
    }
}
