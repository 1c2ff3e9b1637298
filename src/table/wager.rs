//! What a seat bets before the deal.

use arrayvec::ArrayVec;

use super::House;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Wager {
    /// So many units on each of the seat's hands.
    Each(u32),
    /// A hand for each of these bets.
    Hands(ArrayVec<u32, { House::MAX_SEATS }>),
    /// Go to a fresh shoe.
    Leave,
}

impl Wager {
    /// Where a seat plays this many as a rule.
    #[inline]
    pub fn hands(&self, usually: usize) -> usize {
        if let Wager::Hands(bets) = self { bets.len() } else { usually }
    }

    /// A seat that cannot leave watches.
    #[inline]
    pub fn on(&self, hand: usize) -> u32 {
        match self {
            Wager::Each(bet) => *bet,
            Wager::Hands(bets) => bets[hand],
            Wager::Leave => 0,
        }
    }
}
