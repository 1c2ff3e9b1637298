//! What a pot or a bankroll covers. The round and both solvers go by this file alone.

use super::{House, Layout, Marks, Money, Moves, Stakes};

/// How many more times its bet may be put on a hand.
#[derive(Clone, Copy, Debug)]
pub struct Cover(u32);

impl Cover {
    /// What this much spare money covers of a bet. Any amount covers a bet of 0 without end.
    #[inline]
    pub fn of(spare: Money, bet: u32) -> Cover {
        Cover(spare.times(bet))
    }

    /// The legal moves that a hand with these marks can be covered for.
    #[inline]
    pub fn moves(self, legal: Moves, marks: Marks, house: &House) -> Moves {
        let too_dear = legal.iter().filter(|&made| house.cost_of(made, legal, marks) > self.0);
        too_dear.fold(legal, Moves::without)
    }

    /// The legal stakes that are covered, where the bet itself is on the table already. A hand that can have
    /// none of its legal stakes is staked as high as it can be.
    pub fn stakes(self, legal: Stakes) -> Stakes {
        legal.up_to(self.0.saturating_add(1))
    }

    /// A stake after the banker's raise: twice what it was, as far as that is covered.
    pub fn raised_stake(cover: Option<Cover>, stake: u16) -> u16 {
        stake + cover.map_or(stake, |cover| cover.0.min(stake.into()) as u16)
    }

    pub fn is_spent(self) -> bool {
        self.0 == 0
    }
}

/// A pot as one hand faces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pot {
    /// What the pot holds before the payouts.
    holds: Money,
    /// What the other hands have at stake.
    pledged: Money,
    /// The hand's bet.
    bet: u32,
}

impl Pot {
    /// A new pot, which one hand faces alone with the smallest bet. There is none in a game without a pot.
    pub fn fresh(house: &House) -> Option<Pot> {
        let holds = Money::whole(house.pot?.into());
        Some(Pot { holds, pledged: Money::ZERO, bet: house.min_bet })
    }

    /// The pot that this hand of a round faces.
    #[inline(always)]
    pub fn facing(layout: &Layout, hand: usize) -> Option<Pot> {
        let holds = layout.pot?;
        let mut units = 0;
        for (other, each) in layout.hands.iter().enumerate() {
            if other != hand {
                units += u64::from(each.stake.whole()) * u64::from(layout.spots[each.spot].bet);
            }
        }
        let pledged = Money::whole(units);
        Some(Pot { holds, pledged, bet: layout.spot_of(hand).bet })
    }

    /// What is left of the pot while the hand has so many bets at stake.
    #[inline]
    pub fn spare(self, at_stake: u32) -> Money {
        self.holds - self.pledged - Money::of_bets(at_stake, self.bet)
    }

    pub fn cover(self, at_stake: u16) -> Cover {
        Cover::of(self.spare(at_stake.into()), self.bet)
    }

    /// Whether other hands have a stake on the pot.
    pub fn is_shared(self) -> bool {
        self.pledged > Money::ZERO
    }

    /// How many times its bet the hand can be paid, once each other hand has won so many times its stake.
    pub fn most_paid(self, odds_of_others: f64) -> f64 {
        if self.bet == 0 {
            return f64::INFINITY;
        }
        (self.holds.units() - odds_of_others * self.pledged.units()) / f64::from(self.bet)
    }
}
