//! Everyone's money.
//!
//! Money only ever moves between the house's account and a seat's account or the pot, so all of them always add up to
//! what the seats brought with them. A banker's winnings pass through the house's account, and leave it as it was.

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
    /// The pot, with the seat that has put it up unless the house has.
    pot: Option<(Money, Option<SeatId>)>,
}

impl Funding {
    /// Table stakes if there is a bankroll, and otherwise credit.
    pub fn of(bankroll: Option<Money>) -> Funding {
        bankroll.map_or(Funding::Credit, Funding::TableStakes)
    }

    pub(super) fn limits_stakes(self) -> bool {
        matches!(self, Funding::TableStakes(_))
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
    pub(super) fn new(seats: usize, funding: Funding) -> Ledger {
        Ledger {
            funding,
            accounts: vec![funding.new_account(); seats],
            absent: BTreeMap::new(),
            house: Money::ZERO,
            pot: None,
        }
    }

    /// The ledger once the seats of these names have changed to those. A newcomer gets a new account. The pot must have been taken.
    pub(super) fn reseated(&self, before: &[String], now: &[String], funding: Funding) -> Ledger {
        let mut absent = self.absent.clone();
        absent.extend(before.iter().map(|name| name.to_lowercase()).zip(self.accounts.iter().copied()));
        let accounts = now
            .iter()
            .map(|name| absent.remove(&name.to_lowercase()).unwrap_or(funding.new_account()))
            .collect();
        Ledger { funding, accounts, absent, house: self.house, pot: None }
    }

    #[inline]
    pub fn account(&self, seat: SeatId) -> &Account {
        &self.accounts[seat]
    }

    /// The most that a seat may have at stake in a round, where the table stakes limit that.
    #[inline]
    pub fn limit(&self, seat: SeatId) -> Option<Money> {
        self.funding.limits_stakes().then(|| self.accounts[seat].bankroll)
    }

    /// Whether a seat may stake this many units.
    #[inline]
    pub fn covers(&self, seat: SeatId, units: u64) -> bool {
        self.limit(seat).is_none_or(|limit| limit >= Money::whole(units))
    }

    /// Enters a round in which a seat had this bet and this net.
    #[inline]
    pub(super) fn settle(&mut self, seat: SeatId, bet: u32, net: Money) {
        self.pay(seat, net);
        self.accounts[seat].last_bet = bet;
        self.accounts[seat].last_net = net;
    }

    /// Moves an amount from the house to a seat, or back if it is below zero.
    #[inline]
    pub(super) fn pay(&mut self, seat: SeatId, amount: Money) {
        if !matches!(self.funding, Funding::ForFun(_)) {
            self.accounts[seat].bankroll += amount;
            self.house = self.house - amount;
        }
    }

    #[inline]
    pub fn pot(&self) -> Option<Money> {
        self.pot.map(|pot| pot.0)
    }

    /// A seat's bankroll, with the pot if the seat has put that up.
    #[inline]
    pub fn worth(&self, seat: SeatId) -> Money {
        match self.pot {
            Some((pot, Some(holder))) if holder == seat => self.accounts[seat].bankroll + pot,
            _ => self.accounts[seat].bankroll,
        }
    }

    /// Has a seat, or else the house, put up a pot.
    pub(super) fn open_pot(&mut self, amount: Money, holder: Option<SeatId>) {
        self.pot = Some((Money::ZERO, holder));
        self.add_to_pot(amount);
    }

    /// Moves an amount into the pot from whoever has put the pot up, or back if the amount is below zero.
    #[inline]
    pub(super) fn add_to_pot(&mut self, amount: Money) {
        let Some((pot, holder)) = self.pot else { return };
        self.pot = Some((pot + amount, holder));
        self.house = self.house - amount;
        if let Some(holder) = holder {
            self.pay(holder, Money::ZERO - amount);
        }
    }

    /// Gives what is left of the pot to whoever put it up, and returns how much that is.
    pub(super) fn close_pot(&mut self) -> Option<Money> {
        let left = self.pot()?;
        self.add_to_pot(Money::ZERO - left);
        self.pot = None;
        Some(left)
    }

    /// What the house has won, and the sum of all the accounts with the house's.
    #[cfg(test)]
    pub fn house_and_total(&self) -> [Money; 2] {
        let accounts = self.accounts.iter().chain(self.absent.values());
        [
            self.house,
            accounts.fold(self.house + self.pot().unwrap_or_default(), |sum, account| sum + account.bankroll),
        ]
    }
}
