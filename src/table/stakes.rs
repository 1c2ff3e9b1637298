//! The multiples of the bet that may be staked within the deal.

use std::fmt;

use crate::text::listed;

/// A bit for each multiple. There is at least one, and a multiple of 0 folds the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stakes(pub [u64; 2]);

impl Default for Stakes {
    fn default() -> Stakes {
        Stakes::ONE
    }
}

impl Stakes {
    pub const MAX: u16 = 100;
    pub const ONE: Stakes = Stakes([1 << 1, 0]);

    /// Nothing unless there are some, all from 0 to [`Stakes::MAX`].
    pub fn of(multiples: impl IntoIterator<Item = i64>) -> Option<Stakes> {
        let mut bits = [0; 2];
        for multiple in multiples {
            (0..=Stakes::MAX.into())
                .contains(&multiple)
                .then(|| bits[multiple as usize / 64] |= 1 << (multiple % 64))?;
        }
        (bits != [0; 2]).then_some(Stakes(bits))
    }

    fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    pub fn iter(self) -> impl Iterator<Item = u16> + Clone {
        (self.least()..=self.bits().ilog2() as u16).filter(move |multiple| self.bits() >> multiple & 1 == 1)
    }

    fn least(self) -> u16 {
        self.bits().trailing_zeros() as u16
    }

    /// Those that are no more than `most`. If there are none, `most` itself is staked.
    #[inline]
    pub fn up_to(self, most: u32) -> Stakes {
        let kept = self.bits() & u128::MAX >> 127_u32.saturating_sub(most);
        let bits = if kept == 0 { 1 << most } else { kept };
        Stakes([bits as u64, (bits >> 64) as u64])
    }

    pub fn may_fold(self) -> bool {
        self.least() == 0
    }

    /// The one to stake without asking.
    pub fn forced(self) -> Option<u16> {
        self.bits().is_power_of_two().then(|| self.least())
    }

    /// What the stakes come to at this bet, as in `5, 10 or 25` and `5 to 50 in steps of 5`.
    pub fn in_chips(self, bet: u32) -> String {
        let chips = |multiple: &u16| u64::from(*multiple) * u64::from(bet);
        let steps = if bet > 1 { format!(" in steps of {bet}") } else { String::new() };
        let all: Vec<u16> = self.iter().collect();
        let spans = all.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, _, _, .., last] => vec![format!("{} to {}{steps}", chips(first), chips(last))],
            _ => run.iter().map(|multiple| chips(multiple).to_string()).collect(),
        });
        listed(spans.collect::<Vec<_>>(), "or")
    }

    /// The largest that is not above this, or else the smallest.
    pub fn nearest(self, wanted: u32) -> u16 {
        (self.bits() & u128::MAX >> 127_u32.saturating_sub(wanted))
            .checked_ilog2()
            .map_or(self.least(), |found| found as u16)
    }
}

/// As in `1, 2 or 5` and `1 to 10`.
impl fmt::Display for Stakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_chips(1))
    }
}
