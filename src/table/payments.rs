//! The money that a game moves after a round, apart from the bets.

use std::sync::Arc;

use super::{Money, SeatId};

/// One who may pay or be paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Party {
    Seat(SeatId),
    /// The player who holds the bank, or else the house.
    Bank,
    House,
    Kitty,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    pub from: Party,
    pub to: Party,
    pub amount: Money,
    pub reason: Arc<str>,
}

impl Party {
    /// The bank is the seat that holds it, or else the house.
    fn with_banker(self, banker: Option<SeatId>) -> Party {
        if self == Party::Bank { banker.map_or(Party::House, Party::Seat) } else { self }
    }
}

impl Transfer {
    /// What it adds to a party's money. That is below zero for the party that pays.
    pub fn net_of(&self, party: Party) -> Money {
        let amount_if = |is_party: bool| if is_party { self.amount } else { Money::ZERO };
        amount_if(self.to == party) - amount_if(self.from == party)
    }

    /// The transfers that are made when these are asked for, in order. Each is cut to what its payer holds by then, and
    /// one that moves nothing is left out. `limit_of` gives what a seat holds at first, unless the seat plays on credit.
    pub fn as_made(
        asked: &[Transfer],
        kitty: Money,
        banker: Option<SeatId>,
        mut limit_of: impl FnMut(SeatId) -> Option<Money>,
    ) -> Vec<Transfer> {
        let mut made: Vec<Transfer> = Vec::new();
        for each in asked {
            let from = each.from.with_banker(banker);
            let to = each.to.with_banker(banker);
            let held_at_first = match from {
                Party::Seat(seat) => limit_of(seat),
                Party::Kitty => Some(kitty),
                Party::Bank | Party::House => None,
            };
            let held = held_at_first.map(|at_first| at_first + net_of(&made, from));
            let amount = held.map_or(each.amount, |held| held.min(each.amount));
            if amount > Money::ZERO && from != to {
                made.push(Transfer { from, to, amount, reason: each.reason.clone() });
            }
        }
        made
    }
}

/// What these transfers add to a party's money.
#[inline]
pub fn net_of(transfers: &[Transfer], party: Party) -> Money {
    transfers.iter().map(|each| each.net_of(party)).sum()
}
