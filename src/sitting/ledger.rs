//! Everyone's money.
//!
//! Money only ever moves between the house's account and a seat's account, the pot or the kitty, so all of them always add up to
//! what the seats have bought. A banker's winnings pass through the house's account, and leave it as it was.

use super::Belongings;
use crate::table::{Account, Layout, Money, Party, SeatId, Transfer};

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

impl Funding {
    /// Table stakes if there is a bankroll, and otherwise credit.
    pub fn of(bankroll: Option<Money>) -> Funding {
        bankroll.map_or(Funding::Credit, Funding::TableStakes)
    }

    pub(super) fn bankroll(self) -> Money {
        match self {
            Funding::Credit => Money::ZERO,
            Funding::TableStakes(bankroll) | Funding::ForFun(bankroll) => bankroll,
        }
    }

    pub(super) fn limits_stakes(self) -> bool {
        matches!(self, Funding::TableStakes(_))
    }

    pub(super) fn is_for_money(self) -> bool {
        !matches!(self, Funding::ForFun(_))
    }
}

/// One seat's page of the ledger.
#[derive(Clone, Copy)]
struct LedgerPage {
    account: Account,
    bought: Money,
    /// What the seat has won while the game was not played for money.
    points: Money,
}

#[derive(Clone, Copy)]
struct PotInPlay {
    holds: Money,
    /// The seat that has put the pot up, unless the house has.
    holder: Option<SeatId>,
}

#[derive(Clone)]
pub struct Ledger {
    funding: Funding,
    /// By seat.
    pages: Vec<LedgerPage>,
    house: Money,
    pot: Option<PotInPlay>,
    /// What the kitty holds, once it has been used.
    kitty: Option<Money>,
}

impl Ledger {
    pub(super) fn new(seats: usize, funding: Funding) -> Ledger {
        let bankroll = funding.bankroll();
        let account = Account { bankroll, ..Account::default() };
        let page = LedgerPage { account, bought: bankroll, points: Money::ZERO };
        Ledger { funding, pages: vec![page; seats], house: Money::ZERO, pot: None, kitty: None }
    }

    /// A ledger without a pot, for the seats of these people and a house that has won so much.
    pub(super) fn of_belongings(
        seated: &[Belongings],
        house: Money,
        kitty: Option<Money>,
        funding: Funding,
    ) -> Ledger {
        let page = |each: &Belongings| LedgerPage {
            account: each.account(),
            bought: each.bought,
            points: each.points,
        };
        Ledger { funding, pages: seated.iter().map(page).collect(), house, pot: None, kitty }
    }

    #[inline]
    pub fn account(&self, seat: SeatId) -> &Account {
        &self.pages[seat].account
    }

    /// All that a seat has brought to the table.
    pub fn bought(&self, seat: SeatId) -> Money {
        self.pages[seat].bought
    }

    pub fn points(&self, seat: SeatId) -> Money {
        self.pages[seat].points
    }

    /// What the house has won.
    pub fn house(&self) -> Money {
        self.house
    }

    pub(super) fn is_for_money(&self) -> bool {
        self.funding.is_for_money()
    }

    /// The most that a seat may have at stake in a round, where the table stakes limit that.
    #[inline]
    pub fn limit(&self, seat: SeatId) -> Option<Money> {
        self.funding.limits_stakes().then(|| self.account(seat).bankroll)
    }

    #[inline]
    pub(super) fn limits_stakes(&self) -> bool {
        self.funding.limits_stakes()
    }

    /// Whether a seat may stake this many units.
    #[inline]
    pub fn covers(&self, seat: SeatId, units: u64) -> bool {
        self.limit(seat).is_none_or(|limit| limit >= Money::whole(units))
    }

    #[inline]
    pub fn pot(&self) -> Option<Money> {
        self.pot.map(|pot| pot.holds)
    }

    #[inline]
    pub fn kitty(&self) -> Option<Money> {
        self.kitty
    }

    /// By seat.
    #[inline]
    pub(super) fn bankrolls(&self) -> impl Iterator<Item = Money> {
        self.pages.iter().map(|page| page.account.bankroll)
    }

    /// Enters a payment of the game's, as a part of the round that has just been settled.
    pub(super) fn transfer(&mut self, transfer: &Transfer) {
        for party in [transfer.from, transfer.to] {
            let net = transfer.net_of(party);
            match party {
                Party::Seat(seat) => self.add_to_round(seat, 0, net),
                Party::Kitty => {
                    *self.kitty.get_or_insert_default() += net;
                    self.house = self.house - net;
                }
                Party::Bank | Party::House => {}
            }
        }
    }

    /// A seat's bankroll, with the pot if the seat has put that up.
    #[inline]
    pub fn worth(&self, seat: SeatId) -> Money {
        let bankroll = self.account(seat).bankroll;
        match self.pot {
            Some(pot) if pot.holder == Some(seat) && self.is_for_money() => bankroll + pot.holds,
            _ => bankroll,
        }
    }

    pub(super) fn buy_in(&mut self, seat: SeatId, amount: Money) {
        self.pages[seat].account.bankroll += amount;
        self.pages[seat].bought += amount;
    }

    /// Enters the payouts of a round that is over.
    #[inline(always)]
    pub(super) fn settle_round(&mut self, layout: &Layout) {
        let mut on_spots = Money::ZERO;
        let mut last_seat = None;
        for spot in &layout.spots {
            if last_seat != Some(spot.seat) {
                self.open_round(spot.seat);
                last_seat = Some(spot.seat);
            }
            let net = spot.net();
            on_spots += net;
            self.add_to_round(spot.seat, spot.bet, net);
        }
        let mut on_the_side = Money::ZERO;
        for side in &layout.side_stakes {
            let net = side.payout.on_bet(side.stake);
            on_the_side += net;
            self.add_to_round(layout.spots[side.spot].seat, 0, net);
        }
        if let Some(banker) = layout.banker {
            self.settle(banker, 0, Money::ZERO - on_spots - on_the_side);
        }
        if layout.pot.is_some() {
            self.add_to_pot(Money::ZERO - on_spots);
        }
    }

    /// Enters a round in which a seat had this bet and this net.
    #[inline(always)]
    pub(super) fn settle(&mut self, seat: SeatId, bet: u32, net: Money) {
        self.open_round(seat);
        self.add_to_round(seat, bet, net);
    }

    /// Starts the entry of a seat's latest round.
    #[inline(always)]
    fn open_round(&mut self, seat: SeatId) {
        let account = &mut self.pages[seat].account;
        account.last_bet = 0;
        account.last_net = Money::ZERO;
    }

    /// Adds a bet and its net to the entry of a seat's latest round.
    #[inline(always)]
    fn add_to_round(&mut self, seat: SeatId, bet: u32, net: Money) {
        self.pay(seat, net);
        let page = &mut self.pages[seat];
        page.account.last_bet = page.account.last_bet.max(bet);
        page.account.last_net += net;
        if !self.funding.is_for_money() {
            page.points += net;
        }
    }

    /// Moves an amount from the house to a seat, or back if it is below zero.
    #[inline(always)]
    pub(super) fn pay(&mut self, seat: SeatId, amount: Money) {
        if self.is_for_money() {
            self.pages[seat].account.bankroll += amount;
            self.house = self.house - amount;
        }
    }

    /// Has a seat, or else the house, put up a pot.
    pub(super) fn open_pot(&mut self, amount: Money, holder: Option<SeatId>) {
        self.put_back_pot(Money::ZERO, holder);
        self.add_to_pot(amount);
    }

    /// Puts a pot on the table that has been paid for already.
    pub(super) fn put_back_pot(&mut self, holds: Money, holder: Option<SeatId>) {
        self.pot = Some(PotInPlay { holds, holder });
    }

    /// Moves an amount into the pot from whoever has put the pot up, or back if the amount is below zero.
    #[inline]
    fn add_to_pot(&mut self, amount: Money) {
        let Some(pot) = &mut self.pot else { return };
        pot.holds += amount;
        self.house = self.house - amount;
        if let Some(holder) = pot.holder {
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
}
