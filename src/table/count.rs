//! What one seat knows of the shoe: the cards that it has been shown since the shuffle.

use super::{SeatId, Shoe};
use crate::cards::{Card, Rank};

/// What each rank adds to the running count, by [`Rank::index`].
pub type Tags = [i32; Rank::COUNT + 1];

/// A card on the table that is face down.
#[derive(Clone, Copy, Debug)]
pub struct Hidden {
    pub card: Card,
    /// The seat that may look at it, unless it is the dealer's.
    pub holder: Option<SeatId>,
}

/// A view of a shoe that tells neither a hidden card nor the order of the cards.
#[derive(Clone, Copy)]
pub struct Count<'a> {
    shoe: &'a Shoe,
    hidden: &'a [Hidden],
    seat: SeatId,
    /// How many more cards the counts take in than have been dealt.
    ahead: usize,
}

impl<'a> Count<'a> {
    #[inline]
    pub fn new(shoe: &'a Shoe, hidden: &'a [Hidden], seat: SeatId) -> Count<'a> {
        Count { shoe, hidden, seat, ahead: 0 }
    }

    /// For the running and the true count after this many more cards.
    #[inline]
    pub fn after(self, ahead: usize) -> Count<'a> {
        Count { ahead: if self.shoe.is_infinite() { 0 } else { ahead }, ..self }
    }

    /// An infinite deck is not changed by what it has dealt, so nothing of it counts.
    #[inline]
    fn hidden(self) -> impl Iterator<Item = Card> {
        self.hidden
            .iter()
            .filter(move |each| !self.shoe.is_infinite() && each.holder != Some(self.seat))
            .map(|hidden| hidden.card)
    }

    pub fn seen(self) -> Vec<Card> {
        let mut seen = self.shoe.dealt().to_vec();
        for card in self.hidden() {
            seen.iter().rposition(|&each| each == card).map(|place| seen.remove(place));
        }
        seen
    }

    /// How many of each card, by id, have not been seen.
    pub fn unseen(self) -> [i32; Card::IDS] {
        let mut unseen = self.shoe.left();
        self.hidden().for_each(|card| unseen[card.id()] += 1);
        unseen
    }

    #[inline(always)]
    pub fn cards_left(self) -> i32 {
        self.shoe.full.cards - (self.shoe.dealt().len() + self.ahead) as i32 + self.hidden().count() as i32
    }

    #[inline(always)]
    pub fn running(self) -> i32 {
        self.shoe.running_count(self.seat, self.ahead).map_or(0, |(dealt, tags)| {
            dealt - self.hidden().map(|card| tags[card.rank().index()]).sum::<i32>()
        })
    }

    /// The running count for each deck not yet seen, floored toward −∞.
    #[inline(always)]
    pub fn true_count(self) -> i32 {
        (self.running() * self.shoe.full.per_deck).div_euclid(self.cards_left().max(1))
    }
}
