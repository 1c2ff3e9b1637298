//! People who keep their seats, but take no part in the next round.

use super::{PlayerId, Sitting};
use crate::table::SeatId;

impl Sitting {
    /// Between rounds, says who sits out from now on. If the banker is one of them, the bank passes on.
    pub fn let_sit_out(&mut self, people: &[PlayerId]) {
        for seat in &mut self.seats {
            seat.sits_out = people.contains(&seat.id);
        }
        if let Some(banker) = self.seat_that_banks().filter(|&seat| self.seats[seat].sits_out) {
            self.notice(format!("{} sits out, and so gives up the bank.", self.seats[banker].name));
            self.pass_bank_on();
        }
    }

    pub(super) fn can_take_bank(&self, seat: SeatId) -> bool {
        !self.is_broke(seat) && !self.seats[seat].sits_out
    }
}
