//! Remembers the plain bets of one seat that depend on nothing but the betting count.

use super::totals::Counts;
use crate::table::{Count, Purpose, SeatId, Shoe, Wager};
use crate::text::Result;

const TABLED_COUNTS: usize = 256;

pub struct Bets {
    seat: SeatId,
    /// From `-TABLED_COUNTS / 2` up.
    by_count: [Option<u32>; TABLED_COUNTS],
    /// Whether every bet so far has been one of those.
    pub go_by_count: bool,
    /// The strategy is not asked, and every bet is 1.
    pub is_flat: bool,
}

fn place(count: i32) -> usize {
    (count + TABLED_COUNTS as i32 / 2) as usize
}

impl Bets {
    pub fn new(seat: SeatId) -> Bets {
        Bets { seat, by_count: [None; TABLED_COUNTS], go_by_count: true, is_flat: false }
    }

    /// The seat's counts after this many more cards, and its bet if that is known to follow.
    #[inline(always)]
    pub fn known(&self, shoe: &Shoe, ahead: usize) -> Result<(Counts, Option<u32>)> {
        let count = Count::new(shoe, &[], self.seat).after(ahead);
        let counts = match shoe.counter(self.seat) {
            Some(counter) if counter.own.is_some() => {
                [count.wanted_for(Purpose::Betting)?, count.true_count()]
            }
            Some(_) => [count.true_count(); 2],
            None => [0; 2],
        };
        Ok((counts, self.at(counts[0])))
    }

    /// The bet at a betting count, if that is known to follow.
    #[inline(always)]
    pub fn at(&self, count: i32) -> Option<u32> {
        if self.is_flat { Some(1) } else { self.by_count.get(place(count)).copied().flatten() }
    }

    pub fn remember(&mut self, count: i32, wager: &Wager) {
        if let (Some(known), &Wager::Each(bet), true) =
            (self.by_count.get_mut(place(count)), wager, self.go_by_count)
        {
            *known = Some(bet);
        }
    }
}
