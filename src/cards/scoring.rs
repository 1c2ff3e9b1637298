//! What cards are worth, and what a hand of them comes to.

use super::{Card, Rank};

/// What a rank counts: `high`, or `low` where `high` would bust the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Worth {
    pub high: u8,
    pub low: u8,
}

/// A game's card values and target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    worths: [Worth; Rank::COUNT],
    target: u8,
}

/// All that the score of a hand, and of any hand drawn from it, depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    /// Bit `t` is set if the cards can count `t`, for totals up to the target.
    reachable: u128,
    lowest: u32,
    len: u16,
    /// The value of the only card of a one-card hand, else 0.
    lone: u8,
    pair: bool,
}

impl Default for Scoring {
    fn default() -> Scoring {
        let worths = std::array::from_fn(|index| match (index as u8 + 1).min(10) {
            1 => Worth { high: 11, low: 1 },
            pips => Worth { high: pips, low: pips },
        });
        Scoring { worths, target: 21 }
    }
}

impl Scoring {
    /// The most that a target or a card's value may be: a tally keeps one bit for each total.
    pub const MAX: u8 = 127;

    pub fn set_worth(&mut self, rank: Rank, worth: Worth) {
        self.worths[rank.index()] = worth;
    }

    pub fn set_target(&mut self, target: u8) {
        self.target = target;
    }

    pub fn target(&self) -> u32 {
        self.target.into()
    }

    pub fn worth(&self, rank: Rank) -> Worth {
        self.worths[rank.index()]
    }

    /// The higher value: an ace is 11.
    pub fn value(&self, card: Card) -> u8 {
        self.worth(card.rank()).high
    }

    pub fn add(&self, tally: Tally, rank: Rank) -> Tally {
        let Worth { high, low } = self.worth(rank);
        let up_to_target = u128::MAX >> (Scoring::MAX - self.target);
        Tally {
            reachable: (tally.reachable << low | tally.reachable << high) & up_to_target,
            lowest: tally.lowest + u32::from(low),
            len: tally.len.saturating_add(1),
            lone: if tally.len == 0 { high } else { 0 },
            pair: tally.len == 1 && tally.lone == high,
        }
    }

    pub fn tally(&self, cards: &[Card]) -> Tally {
        cards.iter().fold(Tally::EMPTY, |tally, card| self.add(tally, card.rank()))
    }
}

impl Tally {
    pub const EMPTY: Tally = Tally { reachable: 1, lowest: 0, len: 0, lone: 0, pair: false };

    /// The highest total that is not over the target, or else the lowest.
    pub fn total(&self) -> u32 {
        self.reachable.checked_ilog2().unwrap_or(self.lowest)
    }

    /// The total with every card at its lower value.
    pub fn lowest(&self) -> u32 {
        self.lowest
    }

    pub fn soft(&self) -> bool {
        self.total() > self.lowest
    }

    pub fn busted(&self) -> bool {
        self.reachable == 0
    }

    pub fn pair(&self) -> bool {
        self.pair
    }

    pub fn len(&self) -> usize {
        self.len.into()
    }

    /// Two cards that make the target. Whether they come from a split is the caller's concern.
    pub fn natural(&self, scoring: &Scoring) -> bool {
        self.len == 2 && self.total() == scoring.target()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_card, seeded};

    /// Tries both values of every card.
    fn brute_force(scoring: &Scoring, cards: &[Card]) -> (u32, bool, bool) {
        let sum = |choice: u32| -> u32 {
            let worths = cards.iter().map(|card| scoring.worth(card.rank())).enumerate();
            worths
                .map(|(at, worth)| u32::from(if choice >> at & 1 == 1 { worth.high } else { worth.low }))
                .sum()
        };
        match (0..1 << cards.len()).map(sum).filter(|&total| total <= scoring.target()).max() {
            Some(total) => (total, total > sum(0), false),
            None => (sum(0), false, true),
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn scoring_agrees_with_brute_force_over_both_values_of_each_card(
            cards in prop::collection::vec(any_card(), 0..9),
            changes in prop::collection::vec((any_card(), 0..15u8, 0..12u8), 0..4),
            target in prop_oneof![Just(21), 1..=Scoring::MAX],
        ) {
            let mut scoring = Scoring::default();
            scoring.set_target(target);
            for (card, low, gap) in changes {
                scoring.set_worth(card.rank(), Worth { high: low + gap, low });
            }
            let tally = scoring.tally(&cards);
            prop_assert_eq!((tally.total(), tally.soft(), tally.busted()), brute_force(&scoring, &cards));
        }
    }
}
