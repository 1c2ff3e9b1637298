//! A cache of those bets of one strategy that depend on nothing but the betting count.

use crate::table::{Count, Purpose, SeatId, Shoe, Wager};
use crate::text::Result;

const CACHED_COUNTS: usize = 256;

pub struct KnownBets {
    /// From a count of `-CACHED_COUNTS / 2` upwards.
    by_count: [Option<u32>; CACHED_COUNTS],
    /// Whether every bet so far has depended on the betting count alone.
    pub go_by_count: bool,
    /// Whether every bet is 1, so that the strategy is not asked.
    pub is_flat: bool,
    /// The strategy's answer for the next round, if it has been asked already. Asking again would repeat its effects.
    pub next: Option<Result<Wager>>,
}

impl Default for KnownBets {
    fn default() -> KnownBets {
        KnownBets { by_count: [None; CACHED_COUNTS], go_by_count: true, is_flat: false, next: None }
    }
}

fn index_of(count: i32) -> usize {
    (count + CACHED_COUNTS as i32 / 2) as usize
}

/// A seat's betting count between rounds, after this many more cards. It is 0 for a seat that keeps no count.
#[inline(always)]
pub fn betting_count(seat: SeatId, shoe: &Shoe, ahead: usize) -> Result<i32> {
    if shoe.counter(seat).is_none() {
        return Ok(0);
    }
    Count::new(shoe, &[], seat).after(ahead).wanted_for(Purpose::Betting)
}

impl KnownBets {
    /// The bet at a betting count, if it is known.
    #[inline(always)]
    pub fn at(&self, count: i32) -> Option<u32> {
        if self.is_flat { Some(1) } else { self.by_count.get(index_of(count)).copied().flatten() }
    }

    pub(super) fn remember(&mut self, count: i32, wager: &Wager, goes_by_count: bool) {
        self.go_by_count &= goes_by_count;
        if let (Some(known), &Wager::Each(bet), true) =
            (self.by_count.get_mut(index_of(count)), wager, self.go_by_count)
        {
            *known = Some(bet);
        }
    }
}
