//! What a player knows of the shoe: the cards shown since the shuffle.

use super::Shoe;
use crate::cards::{Card, Rank};

/// What each rank adds to the running count, by [`Rank::index`].
pub type Tags = [i32; Rank::COUNT];

/// A view of a shoe that tells neither a hole card nor the order of the cards.
#[derive(Clone, Copy)]
pub struct Count<'a>(pub(super) &'a Shoe);

impl Count<'_> {
    /// An infinite deck is not changed by what it has dealt, so nothing of it counts as seen.
    pub fn seen(self) -> impl Iterator<Item = Card> {
        (!self.0.is_infinite()).then(|| self.0.shown()).into_iter().flatten()
    }

    pub fn unseen(self, rank: Rank) -> i32 {
        self.0.full.of_rank[rank.index()] - if self.0.is_infinite() { 0 } else { self.0.shown_of(rank) }
    }

    #[inline]
    pub fn cards_left(self) -> i32 {
        self.0.full.cards - if self.0.is_infinite() { 0 } else { self.0.cards_shown() as i32 }
    }

    #[inline]
    pub fn running(self) -> i32 {
        self.0.running_count()
    }

    /// The running count for each deck not yet seen, floored toward −∞.
    #[inline]
    pub fn true_count(self) -> i32 {
        (self.running() * self.0.full.per_deck).div_euclid(self.cards_left().max(1))
    }
}
