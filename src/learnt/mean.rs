//! The weighted mean of some samples, with its standard error.

/// The variance that is supposed before any sample, in squared bets. It counts as one sample, so that a few equal
/// samples do not pass for a sure result.
const SUPPOSED_VARIANCE: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Samples {
    weights: f64,
    squared_weights: f64,
    /// Each sample is multiplied by its weight in both of these.
    sum: f64,
    squares: f64,
}

/// A mean, and the square of its standard error.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoisyMean {
    pub mean: f64,
    pub variance: f64,
}

impl NoisyMean {
    pub fn se(self) -> f64 {
        self.variance.sqrt()
    }

    /// How much is lost, on average, by trusting the sign of the mean. That is se × L(z), where z = |mean| / se and L is
    /// the normal loss function, φ(z) − z × (1 − Φ(z)). Here L(z) is taken as 0.4 × exp(−1.2z − 0.36z²). For example, a
    /// mean of 0.01 with a standard error of 0.01 has z = 1, and loses 0.01 × 0.084.
    pub fn expected_loss(self) -> f64 {
        let z = self.mean.abs() / self.se();
        if z.is_finite() { self.se() * 0.4 * (-1.2 * z - 0.36 * z * z).exp() } else { 0.0 }
    }
}

impl Samples {
    #[inline]
    pub fn add(&mut self, sample: f64, weight: f64) {
        self.weights += weight;
        self.squared_weights += weight * weight;
        self.sum += weight * sample;
        self.squares += weight * sample * sample;
    }

    /// How many samples of equal weight would tell as much: (Σw)² / Σw². Weights of 1, 1 and 4 count as 36 / 18 = 2.
    pub fn count(self) -> f64 {
        if self.weights > 0.0 { self.weights * self.weights / self.squared_weights } else { 0.0 }
    }

    pub fn mean(self) -> f64 {
        if self.weights > 0.0 { self.sum / self.weights } else { 0.0 }
    }

    pub fn estimate(self) -> NoisyMean {
        let mean = self.mean();
        let count = self.count();
        let of_one = if count > 0.0 { (self.squares / self.weights - mean * mean).max(0.0) } else { 0.0 };
        NoisyMean { mean, variance: (count * of_one + SUPPOSED_VARIANCE) / (count + 1.0).powi(2) }
    }

    /// As if each sample had been so much larger.
    pub fn shifted(self, by: f64) -> Samples {
        let squares = self.squares + 2.0 * by * self.sum + self.weights * by * by;
        Samples { sum: self.sum + self.weights * by, squares, ..self }
    }

    pub fn negated(self) -> Samples {
        Samples { sum: -self.sum, ..self }
    }

    /// As if only this share of the samples had been taken.
    pub fn faded(self, share: f64) -> Samples {
        let [weights, squared_weights, sum, squares] =
            [self.weights, self.squared_weights, self.sum, self.squares].map(|total| share * total);
        Samples { weights, squared_weights, sum, squares }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(samples: &[f64]) -> Samples {
        let mut all = Samples::default();
        samples.iter().for_each(|&sample| all.add(sample, 2.0));
        all
    }

    #[test]
    fn shifting_the_sums_is_shifting_each_sample() {
        assert_eq!(of(&[1.0, -2.0, 4.0]).shifted(0.5), of(&[1.5, -1.5, 4.5]));
    }

    #[test]
    fn the_expected_loss_is_near_the_tabled_normal_loss() {
        for (z, tabled) in [(0.0, 0.3989), (0.5, 0.1978), (1.0, 0.0833), (2.0, 0.0085), (3.0, 0.00038)] {
            let loss = NoisyMean { mean: z, variance: 1.0 }.expected_loss();
            assert!((loss / tabled - 1.0).abs() < 0.15, "{z}: {loss}");
        }
    }
}
