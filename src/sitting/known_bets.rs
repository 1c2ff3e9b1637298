//! A cache of those bets of one strategy that depend on nothing but the betting count.

use crate::table::Wager;

const CACHED_COUNTS: usize = 256;

pub(super) struct KnownBets {
    /// The bet at each count, from a count of `-CACHED_COUNTS / 2` upwards.
    by_count: [Option<u32>; CACHED_COUNTS],
    /// Whether every bet so far has depended on the betting count alone.
    go_by_count: bool,
    /// Whether every bet is 1, so that the strategy is not asked.
    pub is_flat: bool,
}

impl Default for KnownBets {
    fn default() -> KnownBets {
        KnownBets { by_count: [None; CACHED_COUNTS], go_by_count: true, is_flat: false }
    }
}

/// A count that is too far from 0 gets an index beyond the cache.
fn index_of(count: i32) -> usize {
    (count + CACHED_COUNTS as i32 / 2) as usize
}

impl KnownBets {
    /// The bet at a betting count, if it is known.
    #[inline]
    pub fn at(&self, count: i32) -> Option<u32> {
        if self.is_flat { Some(1) } else { self.by_count.get(index_of(count)).copied().flatten() }
    }

    #[inline]
    pub fn go_by_count(&self) -> bool {
        self.go_by_count
    }

    /// Keeps a wager, unless `goes_by_count` says that this one or an earlier one has depended on more than the count.
    #[inline]
    pub fn remember(&mut self, count: i32, wager: &Wager, goes_by_count: impl FnOnce() -> bool) {
        self.go_by_count = self.go_by_count && goes_by_count();
        if self.go_by_count
            && let &Wager::Each(bet) = wager
            && let Some(known) = self.by_count.get_mut(index_of(count))
        {
            *known = Some(bet);
        }
    }
}
