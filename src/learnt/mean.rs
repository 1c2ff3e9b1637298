//! The mean of some samples, with its standard error.

/// The variance that is supposed before any sample, in squared bets. It counts as one sample, so that a few equal
/// samples do not pass for a sure result.
const SUPPOSED_VARIANCE: f64 = 1.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Samples {
    /// The number of samples. One that has faded counts as less than 1.
    weight: f64,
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
    pub fn add(&mut self, sample: f64) {
        self.weight += 1.0;
        self.sum += sample;
        self.squares += sample * sample;
    }

    pub fn weight(self) -> f64 {
        self.weight
    }

    pub fn mean(self) -> f64 {
        if self.weight > 0.0 { self.sum / self.weight } else { 0.0 }
    }

    pub fn estimate(self) -> NoisyMean {
        let spread = (self.squares - self.sum * self.mean()).max(0.0) + SUPPOSED_VARIANCE;
        NoisyMean { mean: self.mean(), variance: spread / (self.weight + 1.0).powi(2) }
    }

    /// As if each sample had been so much larger.
    pub fn shifted(self, by: f64) -> Samples {
        let squares = self.squares + 2.0 * by * self.sum + self.weight * by * by;
        Samples { sum: self.sum + self.weight * by, squares, ..self }
    }

    pub fn negated(self) -> Samples {
        Samples { sum: -self.sum, ..self }
    }

    /// As if each sample had only this share of its weight.
    pub fn faded(self, share: f64) -> Samples {
        Samples { weight: share * self.weight, sum: share * self.sum, squares: share * self.squares }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(samples: &[f64]) -> Samples {
        let mut all = Samples::default();
        samples.iter().for_each(|&sample| all.add(sample));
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
