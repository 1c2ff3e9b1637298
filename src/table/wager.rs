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
    /// One for each hand, where a seat plays this many as a rule. A seat that cannot leave watches.
    pub fn bets(&self, hands: usize) -> ArrayVec<u32, { House::MAX_SEATS }> {
        match self {
            Wager::Each(bet) => std::iter::repeat_n(*bet, hands).collect(),
            Wager::Hands(bets) => bets.clone(),
            Wager::Leave => Wager::Each(0).bets(hands),
        }
    }
}
