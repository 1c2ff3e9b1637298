//! How many rounds have had each net.

use std::collections::BTreeMap;

use serde::Serialize;

/// A game with more nets than this goes without the list.
const MOST_NETS: usize = 10_000;
/// Nets are told apart to so many parts of a unit, which is coarser than their rounding errors.
const PARTS: f64 = 1e8;

/// The rounds that had one result.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct NetCount {
    /// What each of them won or lost, in units.
    pub net: f64,
    /// How many.
    pub rounds: u64,
}

#[derive(Clone, Debug)]
pub struct Nets {
    /// The bits of the latest net for each hash, with its rounds. This keeps the map out of nearly every round.
    latest: Box<[(u64, u64); 256]>,
    earlier: BTreeMap<i64, u64>,
}

impl Default for Nets {
    fn default() -> Nets {
        Nets { latest: Box::new([(0, 0); _]), earlier: BTreeMap::new() }
    }
}

impl Nets {
    #[inline(always)]
    pub fn enter(&mut self, net: f64, rounds: u64) {
        let bits = net.to_bits();
        let slot = &mut self.latest[(bits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize];
        if slot.0 == bits {
            slot.1 += rounds;
        } else {
            let replaced = std::mem::replace(slot, (bits, rounds));
            self.set_aside(replaced);
        }
    }

    #[cold]
    fn set_aside(&mut self, (bits, rounds): (u64, u64)) {
        self.count((f64::from_bits(bits) * PARTS).round() as i64, rounds);
    }

    fn count(&mut self, parts: i64, rounds: u64) {
        if rounds > 0 && self.earlier.len() <= MOST_NETS {
            *self.earlier.entry(parts).or_default() += rounds;
        }
    }

    pub fn add(&mut self, other: Nets) {
        other.latest.into_iter().for_each(|slot| self.set_aside(slot));
        other.earlier.into_iter().for_each(|(parts, rounds)| self.count(parts, rounds));
    }

    /// From the largest loss to the largest win.
    pub fn listed(&self) -> Vec<NetCount> {
        let mut all = Nets::default();
        all.add(self.clone());
        if all.earlier.len() > MOST_NETS {
            return Vec::new();
        }
        all.earlier
            .into_iter()
            .map(|(parts, rounds)| NetCount { net: parts as f64 / PARTS, rounds })
            .collect()
    }
}
