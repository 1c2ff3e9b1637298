//! What happens between rounds: the bank passes, the pot is renewed, and the cards may be shuffled.

use super::{Occupant, Sitting};
use crate::hooks::{AfterRound, Rules, TableView};
use crate::round::Event;
use crate::table::{Account, Count, Layout, Money, SeatId, Shoe};
use crate::text::Result;

/// The seat of the first hand that has earned the bank in a round that is over.
pub fn heir(layout: &Layout, rules: &mut Rules) -> Result<Option<SeatId>> {
    for (index, each) in layout.hands.iter().enumerate().filter(|(_, each)| !each.has_folded()) {
        if rules.bank_passes(&each.hand, &layout.dealer)? {
            return Ok(Some(layout.spot_of(index).seat));
        }
    }
    Ok(None)
}

/// What the game wants done after a round that is over.
#[inline]
pub fn after_round(layout: &Layout, shoe: &Shoe, rules: &mut Rules) -> Result<AfterRound> {
    if !rules.has_after_round {
        return Ok(AfterRound::default());
    }
    let account = Account::default();
    let mut table = TableView::new(Count::new(shoe, &[], 0), &account);
    table.take_bank(layout);
    table.pot = layout.pot_after().unwrap_or_default();
    table.round_number = layout.number;
    rules.after_round(&layout.dealer, &table)
}

impl Sitting {
    /// The seat that holds the bank, if one of the players does and not the house.
    pub fn seat_that_banks(&self) -> Option<SeatId> {
        self.banker.filter(|&seat| self.seats[seat].occupant != Occupant::House)
    }

    /// The bank passes only while one of the players holds it.
    pub fn bank_can_pass(&self) -> bool {
        self.seat_that_banks().is_some()
    }

    /// The punters' seats in the order of play, which starts after the banker's seat and wraps round.
    #[inline]
    pub fn order_of_play(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        let first = self.banker.map_or(0, |banker| banker + 1);
        (first..self.seats.len()).chain(0..self.banker.unwrap_or(0))
    }

    /// Whether nothing but the cards is carried over from earlier rounds: no stake rides, any pot is new, and a bank
    /// that passes is back where it began.
    #[inline]
    pub fn stands_as_at_first(&self) -> bool {
        let counts_rounds = self.ledger.pot().is_some() || self.bank_can_pass() && self.rules.has_after_round;
        let is_first_banker = self.banker == self.first_banker || self.banker.is_none();
        is_first_banker
            && (self.rounds_dealt == 0 || !counts_rounds)
            && self.seats.iter().all(|seat| seat.riding.is_empty())
    }

    /// Asks the game what follows the round that has been settled, and does that.
    #[inline]
    pub(super) fn close_round(&mut self) -> Result<()> {
        let heir = if self.bank_can_pass() { heir(&self.round.layout, &mut self.rules)? } else { None };
        let after = after_round(&self.round.layout, &self.shoe, &mut self.rules)?;
        if after.shuffles {
            self.shoe.leave();
        }
        match heir {
            Some(heir) => self.pass_bank_to(Some(heir)),
            None if after.passes_bank => self.pass_bank_on(),
            None => {}
        }
        self.relieve_a_broke_bank();
        Ok(())
    }

    /// The bank passes on if the pot, or else the banker's bankroll, cannot cover the smallest bet.
    #[inline]
    pub(super) fn relieve_a_broke_bank(&mut self) {
        if let Some(banker) = self.banker.filter(|&seat| self.is_broke(seat)) {
            self.tell_of_shortage(banker, 0, "give up the bank", "the smallest bet");
            self.pass_bank_on();
        } else if self.ledger.pot().is_some_and(|pot| pot < Money::whole(self.rules.house.min_bet.into())) {
            self.pass_bank_on();
        }
    }

    /// The bank goes to the next seat that can cover the smallest bet, or else to the house. Where the house holds the
    /// bank, the house only starts a new pot.
    fn pass_bank_on(&mut self) {
        let next = self.order_of_play().chain(self.banker).find(|&seat| !self.is_broke(seat));
        self.pass_bank_to(if self.bank_can_pass() { next } else { self.banker });
    }

    fn pass_bank_to(&mut self, banker: Option<SeatId>) {
        if let Some(left) = self.ledger.close_pot() {
            let holder = self.seat_that_banks().map_or("the house", |seat| &self.seats[seat].name);
            self.round.tell(|| {
                let text = if left == Money::ZERO {
                    "The pot is empty.".to_owned()
                } else {
                    format!("The pot of {left} goes to {holder}.")
                };
                Event::Notice { text }
            });
        }
        self.give_bank(banker);
        if let Some(seat) = self.seat_that_banks() {
            self.round.tell(|| Event::Bank { seat });
        }
    }

    /// Whoever held the bank takes what is left of the pot, and the new banker puts one up.
    pub(super) fn give_bank(&mut self, banker: Option<SeatId>) {
        self.ledger.close_pot();
        self.banker = banker;
        self.rounds_dealt = 0;
        self.open_pot();
    }

    /// In a game that has a pot, the banker puts one up, as far as the banker's bankroll goes.
    pub(super) fn open_pot(&mut self) {
        let Some(pot) = self.rules.house.pot.map(|pot| Money::whole(pot.into())) else { return };
        let limit = self.seat_that_banks().and_then(|seat| self.ledger.limit(seat));
        self.ledger.open_pot(limit.map_or(pot, |limit| limit.clamp(Money::ZERO, pot)), self.banker);
    }
}
