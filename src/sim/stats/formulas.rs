//! The formulas that all the figures share.

/// How many standard errors make a 95% interval.
pub const Z95: f64 = 1.959_964;

/// With fewer blocks than this their spread says little, so it is not allowed to narrow an interval.
pub const FEW_BLOCKS: u64 = 30;

pub fn ratio(numerator: f64, denominator: f64) -> f64 {
    if denominator == 0.0 { 0.0 } else { numerator / denominator }
}

pub fn variance(sum: f64, squares: f64, count: u64) -> f64 {
    ratio(squares - ratio(sum * sum, count as f64), count.saturating_sub(1) as f64).max(0.0)
}

/// What to add to the sum of the squares of some nets, for a prize that has come up seldom or never.
///
/// A prize of `W` that comes up `k` times adds `k·W²` to that sum, so a run that happens to miss the prize
/// looks far steadier than the game is. Counting four prizes more keeps the coverage of the interval at 95%
/// whatever the chance of the prize: with `k = 0` the interval reaches `1.96·√4 = 3.9` prizes, and a run that
/// should have had that many has none only 2% of the time. The allowance fades to nothing as the sum grows to
/// `100·W²`, by when the run speaks for itself.
pub fn allowance_for_prize(prize: f64, squares: f64) -> f64 {
    const PRIZES_ADDED: f64 = 4.0;
    const PRIZES_TRUSTED: f64 = 100.0;
    PRIZES_ADDED * (prize * prize - squares / PRIZES_TRUSTED).max(0.0)
}

/// In 19 runs out of 20, the SD of this many blocks is at least this share of the true SD. That is √(χ²/k) at the
/// 5th percentile for k degrees of freedom, by the approximation of Wilson and Hilferty (1931).
pub fn least_share_of_spread(blocks: u64) -> f64 {
    const Z_OF_ONE_TAIL: f64 = 1.645;
    let variance = 2.0 / (9.0 * (blocks - 1) as f64);
    (1.0 - variance - Z_OF_ONE_TAIL * variance.sqrt()).powf(1.5)
}
