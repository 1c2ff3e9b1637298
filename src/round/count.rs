//! What a player knows of the shoe: the cards shown since the shuffle.

use super::House;
use crate::cards::{Card, Rank};

/// What each rank adds to the running count, by [`Rank::index`].
pub type Tags = [i32; Rank::COUNT];

#[derive(Clone, Debug)]
pub struct Count {
    // Sixteen wide, so that any rank's four bits are in bounds.
    unseen: [i32; 16],
    tags: [i32; 16],
    full: [i32; 16],
    running: i32,
    left: i32,
    per_deck: i32,
    /// An infinite deck is not changed by what has been seen.
    finite: bool,
}

impl Count {
    pub fn new(house: &House, tags: Tags) -> Count {
        let mut full = [0; 16];
        for rank in &house.ranks {
            full[rank.index()] = 4 * house.decks.max(1) as i32;
        }
        Count {
            unseen: full,
            tags: std::array::from_fn(|index| tags.get(index).copied().unwrap_or(0)),
            full,
            running: 0,
            left: full.iter().sum(),
            per_deck: 4 * house.ranks.len() as i32,
            finite: !house.is_infinite(),
        }
    }

    /// The same cards seen, counted by other tags.
    pub fn retagged(&self, tags: Tags) -> Count {
        let mut count = self.clone();
        count.tags[..Rank::COUNT].copy_from_slice(&tags);
        count.running =
            (0..Rank::COUNT).map(|index| tags[index] * (self.full[index] - self.unseen[index])).sum();
        count
    }

    pub(super) fn reset(&mut self) {
        self.unseen = self.full;
        self.running = 0;
        self.left = self.full.iter().sum();
    }

    #[inline]
    pub(super) fn see(&mut self, card: Card) {
        self.change(card, 1);
    }

    /// A card that was seen goes back into the shoe.
    pub(super) fn forget(&mut self, card: Card) {
        self.change(card, -1);
    }

    #[inline]
    fn change(&mut self, card: Card, times: i32) {
        if self.finite {
            self.unseen[card.rank().index()] -= times;
            self.running += times * self.tags[card.rank().index()];
            self.left -= times;
        }
    }

    pub fn unseen(&self, rank: Rank) -> i32 {
        self.unseen[rank.index()]
    }

    pub fn seen(&self, rank: Rank) -> i32 {
        self.full[rank.index()] - self.unseen(rank)
    }

    pub fn cards_left(&self) -> i32 {
        self.left
    }

    pub fn running(&self) -> i32 {
        self.running
    }

    /// The running count for each deck not yet seen, floored toward −∞.
    #[inline]
    pub fn true_count(&self) -> i32 {
        (self.running * self.per_deck).div_euclid(self.left.max(1))
    }
}
