//! Follows the automata of several hands through one round's cards.
//!
//! Hands share nothing but the shoe and the dealer. So each is followed to the end of its turn, and
//! then all are given the dealer's cards.

use arrayvec::ArrayVec;

use super::{Automaton, ENDS, Ending, FORKS, Fork, Link};
use crate::cards::Card;
use crate::table::{House, SeatId, Shoe};

/// More hands than this are left to the plain round.
pub(super) const MAX_HANDS: usize = 24;

pub struct Walk<'a> {
    shoe: &'a Shoe,
    cards: &'a [Card],
    spots: usize,
    dealt: usize,
    /// How many cards the round has taken.
    pub used: usize,
    /// Each hand's spot, its automaton, and where it has got to.
    hands: ArrayVec<(usize, &'a Automaton, Link), MAX_HANDS>,
}

impl<'a> Walk<'a> {
    #[inline]
    pub fn new(shoe: &'a Shoe) -> Walk<'a> {
        Walk { shoe, cards: shoe.undealt(), spots: 0, dealt: 0, used: 0, hands: ArrayVec::new() }
    }

    /// Takes each spot's seat and automaton. Gives nothing if the plain round has to be played.
    #[inline]
    pub fn play(&mut self, spots: impl ExactSizeIterator<Item = (SeatId, &'a Automaton)>) -> Option<()> {
        let mut spots = spots.peekable();
        self.spots = spots.len();
        let places: ArrayVec<_, { House::MAX_OPENING_CARDS }> = spots.peek()?.1.places(self.spots).collect();
        self.dealt = places.last().map(|(first, stride)| first + 1 + stride * (self.spots - 1))?;
        let opening = self.cards.get(..self.dealt)?;
        self.used = self.dealt;
        for (spot, (seat, automaton)) in spots.enumerate() {
            let card = |&(first, stride): &(usize, usize)| opening[first + stride * spot];
            let (together, rest) = places.split_at(automaton.opening);
            let start = automaton.start(together.iter().map(card));
            let link = rest
                .iter()
                .map(card)
                .try_fold(start, |link, card| (link < ENDS).then(|| automaton.after(link, card)))?;
            self.play_hand(spot, seat, automaton, link)?;
        }
        self.play_dealer()
    }

    #[inline]
    fn play_hand(
        &mut self,
        spot: usize,
        seat: SeatId,
        automaton: &'a Automaton,
        mut link: Link,
    ) -> Option<()> {
        loop {
            while link & (FORKS | ENDS | 1) == 0 {
                link = automaton.after(link, self.draw()?);
            }
            if link < FORKS {
                return self.hands.try_push((spot, automaton, link)).ok();
            }
            link = match automaton.fork(link)? {
                Fork::Count { is_offer, links } => {
                    let cards = if *is_offer { self.dealt } else { self.used };
                    *links.get(automaton.count(self.shoe, seat, self.spots, 0..cards)? as usize)?
                }
                &Fork::Split([first, second]) => {
                    self.play_hand(spot, seat, automaton, first).map(|()| second)?
                }
                Fork::Guess(_) | Fork::Resplit { .. } => return None,
            };
        }
    }

    #[inline]
    fn play_dealer(&mut self) -> Option<()> {
        // A bit for each hand that waits for the dealer. Branches here would be guessed wrongly.
        let waiting = self.hands.iter().rev().fold(0_u32, |bits, hand| bits << 1 | u32::from(hand.2 < ENDS));
        let each = |bits: u32| {
            std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
                .map(|rest| rest.trailing_zeros() as usize)
        };
        let has_stood =
            |hand: &(usize, &Automaton, Link)| hand.1.ending(hand.2).is_some_and(|ending| ending.stood);
        if waiting == 0 || self.hands.iter().fold(false, |any, hand| any | has_stood(hand)) {
            return (waiting == 0).then_some(());
        }
        loop {
            let (card, mut any, mut all) = (self.draw()?, 0, Link::MAX);
            for place in each(waiting) {
                let (_, automaton, link) = &mut self.hands[place];
                *link = automaton.after(*link, card);
                (any, all) = (any | *link, all & *link);
            }
            if any >= ENDS {
                // They have all stood, so they must all end on the same card.
                return (any < FORKS && all >= ENDS).then_some(());
            }
        }
    }

    #[inline]
    fn draw(&mut self) -> Option<Card> {
        self.used += 1;
        self.cards.get(self.used - 1).copied()
    }

    /// Of a round that has been played: each hand's spot, and how it ended.
    #[inline]
    pub fn endings(&self) -> impl Iterator<Item = (usize, Ending)> {
        self.hands.iter().filter_map(|&(spot, automaton, link)| Some((spot, automaton.ending(link)?)))
    }
}
