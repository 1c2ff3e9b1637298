//! What happens between rounds: the bank passes, the pot is renewed, and the cards may be shuffled.

use super::{Occupant, Sitting};
use crate::hooks::{AfterRound, AskedHand, Rules, TableUse};
use crate::round::Event;
use crate::table::{Layout, Money, SeatId};
use crate::text::Result;

/// The seat of the first hand that has earned the bank in a round that is over.
pub fn heir(layout: &Layout, rules: &mut Rules) -> Result<Option<SeatId>> {
    for index in (0..layout.hands.len()).filter(|&index| !layout.hands[index].has_folded()) {
        if rules.bank_passes(AskedHand::at(layout, index), &layout.dealer)? {
            return Ok(Some(layout.hands[index].seat));
        }
    }
    Ok(None)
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

    /// The punters' seats in the order of play. It starts after the banker's seat, or else at the lead, and wraps round.
    #[inline(always)]
    pub fn order_of_play(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        let first = self.banker.map_or(self.lead, |banker| banker + 1);
        let seats = self.seats.len();
        let punters = seats - usize::from(self.banker.is_some());
        (first..first + punters).map(move |seat| if seat < seats { seat } else { seat - seats })
    }

    /// Whether nothing but the cards is carried over from earlier rounds. That is, no stake rides, any pot is new, the
    /// kitty and the game's memory are empty, and the bank and the lead are back where they began.
    #[inline]
    pub fn stands_as_at_first(&self) -> bool {
        let TableUse { reads_number, plays_by_number, .. } = self.rules.table_use;
        let passes_by_number = self.bank_can_pass() && (self.rules.has_after_round || reads_number);
        let counts_rounds = self.ledger.pot().is_some() || plays_by_number || passes_by_number;
        let is_first_banker = self.banker == self.first_banker || self.banker.is_none();
        let holds_nothing =
            self.ledger.kitty().is_none_or(|kitty| kitty == Money::ZERO) && self.memory.keys() == 0;
        is_first_banker
            && self.lead == 0
            && holds_nothing
            && (self.rounds_dealt == 0 || !counts_rounds)
            && self.seats.iter().all(|seat| seat.riding.is_empty())
    }

    /// Passes the bank and the lead and shuffles, as the game wants after the round that has been settled.
    #[inline]
    pub(super) fn close_round(&mut self, after: Option<&AfterRound>) -> Result<()> {
        let heir = if self.bank_can_pass() { heir(&self.round.layout, &mut self.rules)? } else { None };
        if after.is_some_and(|after| after.shuffles) {
            self.shoe.leave();
        }
        if after.is_some_and(|after| after.passes_lead) && self.banker.is_none() {
            self.lead = (self.lead + 1) % self.seats.len();
        }
        match heir {
            Some(heir) => self.pass_bank_to(Some(heir)),
            None if after.is_some_and(|after| after.passes_bank) => self.pass_bank_on(),
            None => {}
        }
        self.relieve_a_broke_bank();
        Ok(())
    }

    /// The bank passes on if the pot, or else the banker's bankroll, cannot cover the smallest bet.
    #[inline(always)]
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
    pub(super) fn pass_bank_on(&mut self) {
        let next = self.order_of_play().chain(self.banker).find(|&seat| self.can_take_bank(seat));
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
