//! A distribution in bounded memory.

use std::collections::BTreeMap;

const MAX_BINS: usize = 1 << 16;

/// Counts amounts to the hundredth. If they are too many, neighbouring bins are merged.
#[derive(Clone, Debug, Default)]
pub struct Histogram {
    bins: BTreeMap<i64, u64>,
    /// A bin is `2^shift` hundredths wide.
    shift: u32,
}

impl Histogram {
    pub fn enter(&mut self, amount: f64) {
        self.count((amount * 100.0).round() as i64, 1);
    }

    pub fn add(&mut self, other: Histogram) {
        other.bins.into_iter().for_each(|(bin, count)| self.count(bin << other.shift, count));
    }

    fn count(&mut self, hundredths: i64, count: u64) {
        *self.bins.entry(hundredths >> self.shift).or_default() += count;
        while self.bins.len() > MAX_BINS {
            self.shift += 1;
            for (bin, count) in std::mem::take(&mut self.bins) {
                *self.bins.entry(bin >> 1).or_default() += count;
            }
        }
    }

    /// Each bin's lowest amount and its count, in order.
    pub fn bins(&self) -> impl Iterator<Item = (f64, u64)> {
        self.bins.iter().map(|(&bin, &count)| ((bin << self.shift) as f64 / 100.0, count))
    }

    pub fn len(&self) -> u64 {
        self.bins.values().sum()
    }

    /// The least amount that this share of all are at or below (the nearest-rank method).
    pub fn quantile(&self, share: f64) -> f64 {
        let rank = (share * self.len() as f64).ceil() as u64;
        let mut below = 0;
        let reaches = |bin: &(f64, u64)| {
            below += bin.1;
            below >= rank
        };
        self.bins().find(reaches).map_or(0.0, |bin| bin.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_exact_while_the_amounts_are_few() {
        let mut histogram = Histogram::default();
        [15.0, -20.5, 35.0, 40.0, 50.0].into_iter().for_each(|amount| histogram.enter(amount));
        assert_eq!([0.05, 0.5, 0.95].map(|share| histogram.quantile(share)), [-20.5, 35.0, 50.0]);
    }

    #[test]
    fn many_amounts_take_bounded_memory_and_stay_close() {
        let mut histogram = Histogram::default();
        (0..300_000).for_each(|amount| histogram.enter(amount.into()));
        assert!(histogram.bins.len() <= MAX_BINS);
        assert!((histogram.quantile(0.5) - 150_000.0).abs() < 10.0);
    }
}
