//! How the bank passes from seat to seat.

use super::{Occupant, Sitting};
use crate::hooks::Rules;
use crate::round::Event;
use crate::table::{Layout, SeatId};
use crate::text::Result;

/// The seat of the first hand that has earned the bank in a round that is over.
pub fn heir(layout: &Layout, rules: &mut Rules) -> Result<Option<SeatId>> {
    for (index, each) in layout.hands.iter().enumerate() {
        if rules.bank_passes(&each.hand, &layout.dealer)? {
            return Ok(Some(layout.spot_of(index).seat));
        }
    }
    Ok(None)
}

impl Sitting {
    /// Whether one of the players holds the bank, and not the house. Only then does the bank pass.
    pub fn bank_can_pass(&self) -> bool {
        self.banker.is_some_and(|seat| self.seats[seat].occupant != Occupant::House)
    }

    /// After a round, gives the bank to the seat of the first hand that has earned it.
    #[inline]
    pub(super) fn pass_the_bank(&mut self) -> Result<()> {
        if !self.bank_can_pass() {
            return Ok(());
        }
        if let Some(heir) = heir(&self.round.layout, &mut self.rules)? {
            self.give_bank(Some(heir));
        }
        self.relieve_a_broke_banker();
        Ok(())
    }

    /// A banker who cannot cover the smallest bet gives the bank to the next seat that can, or else to the house.
    #[inline]
    pub(super) fn relieve_a_broke_banker(&mut self) {
        if let Some(banker) = self.banker.filter(|&seat| self.is_broke(seat)) {
            self.tell_of_shortage(banker, "give up the bank", "the smallest bet");
            let mut later_seats = (1..self.seats.len()).map(|places| (banker + places) % self.seats.len());
            self.give_bank(later_seats.find(|&seat| !self.is_broke(seat)));
        }
    }

    fn give_bank(&mut self, banker: Option<SeatId>) {
        self.banker = banker;
        if let Some(seat) = banker {
            self.round.tell(|| Event::Bank { seat });
        }
    }
}
