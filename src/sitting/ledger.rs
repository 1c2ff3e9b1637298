//! Everyone's money.
//!
//! Money only ever moves between a seat's account and the house's, so the accounts always add up to what the
//! seats brought with them. A banker's winnings pass through the house's account, and leave it as it was.

use std::collections::BTreeMap;

use crate::table::{Account, Money, SeatId};

/// What each seat starts with, and whether that limits its bets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Funding {
    /// Each seat starts with nothing, and may lose any amount.
    Credit,
    /// Each seat starts with this bankroll, and may stake only what its bankroll covers.
    TableStakes(Money),
    /// Each seat has this bankroll, but the game is not played for money, so no money changes hands.
    ForFun(Money),
}

pub struct Ledger {
    funding: Funding,
    /// By seat.
    accounts: Vec<Account>,
    /// The accounts of those who have left the table, by their names in lower case.
    absent: BTreeMap<String, Account>,
    house: Money,
}

impl Funding {
    /// Table stakes if there is a bankroll, and otherwise credit.
    pub fn of(bankroll: Option<Money>) -> Funding {
        bankroll.map_or(Funding::Credit, Funding::TableStakes)
    }

    fn new_account(self) -> Account {
        match self {
            Funding::Credit => Account::default(),
            Funding::TableStakes(bankroll) | Funding::ForFun(bankroll) => {
                Account { bankroll, ..Account::default() }
            }
        }
    }
}

impl Ledger {
    pub fn new(seats: usize, funding: Funding) -> Ledger {
        Ledger {
            funding,
            accounts: vec![funding.new_account(); seats],
            absent: BTreeMap::new(),
            house: Money::ZERO,
        }
    }

    /// The ledger once the seats of these names have changed to those. A newcomer gets a new account.
    pub(super) fn reseated(&self, before: &[String], now: &[String], funding: Funding) -> Ledger {
        let mut absent = self.absent.clone();
        absent.extend(before.iter().map(|name| name.to_lowercase()).zip(self.accounts.iter().copied()));
        let accounts = now
            .iter()
            .map(|name| absent.remove(&name.to_lowercase()).unwrap_or(funding.new_account()))
            .collect();
        Ledger { funding, accounts, absent, house: self.house }
    }

    #[inline]
    pub fn account(&self, seat: SeatId) -> &Account {
        &self.accounts[seat]
    }

    /// The most that a seat may have at stake in a round, where the table stakes limit that.
    #[inline]
    pub fn limit(&self, seat: SeatId) -> Option<Money> {
        matches!(self.funding, Funding::TableStakes(_)).then(|| self.accounts[seat].bankroll)
    }

    /// Whether a seat may stake this many units.
    #[inline]
    pub fn covers(&self, seat: SeatId, units: u64) -> bool {
        self.limit(seat).is_none_or(|limit| limit >= Money::whole(units))
    }

    /// Enters a round in which a seat had this bet and this net.
    #[inline]
    pub fn settle(&mut self, seat: SeatId, bet: u32, net: Money) {
        self.pay(seat, net);
        (self.accounts[seat].last_bet, self.accounts[seat].last_net) = (bet, net);
    }

    /// Moves an amount from the house to a seat, or back if it is below zero.
    #[inline]
    pub fn pay(&mut self, seat: SeatId, amount: Money) {
        if !matches!(self.funding, Funding::ForFun(_)) {
            self.accounts[seat].bankroll += amount;
            self.house = self.house - amount;
        }
    }

    /// What the house has won, and the sum of all the accounts with the house's.
    #[cfg(test)]
    pub fn house_and_total(&self) -> [Money; 2] {
        let accounts = self.accounts.iter().chain(self.absent.values());
        [self.house, accounts.fold(self.house, |sum, account| sum + account.bankroll)]
    }
}
