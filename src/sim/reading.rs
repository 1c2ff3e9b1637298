//! One entrant's sums, read as they are or with the luck taken out.

use super::figure::{Figure, Measure};
use super::totals::{RoundSums, Sheet};

/// How many standard errors make a 95% interval.
pub const Z95: f64 = 1.959_964;

/// With fewer blocks than this their spread says little, so it is not allowed to narrow an interval.
pub(super) const FEW_BLOCKS: u64 = 30;

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub sheet: &'a Sheet,
    pub is_adjusted: bool,
}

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

impl<'a> Reading<'a> {
    pub fn plain(sheet: &'a Sheet) -> Reading<'a> {
        Reading { sheet, is_adjusted: false }
    }

    /// A sheet that has no luck on it reads the same either way.
    pub fn adjusted(sheet: &'a Sheet) -> Reading<'a> {
        Reading { sheet, is_adjusted: sheet.luck != 0.0 }
    }

    /// The one that gives the mean net the narrower interval.
    pub fn narrower(sheet: &'a Sheet) -> Reading<'a> {
        let [plain, adjusted] = [Reading::plain(sheet), Reading::adjusted(sheet)];
        if adjusted.is_adjusted && adjusted.se(adjusted.ev()) < plain.se(plain.ev()) {
            adjusted
        } else {
            plain
        }
    }

    pub fn sum(self, of: Measure) -> Figure {
        Figure::sum(&self.sheet.totals(), of)
    }

    fn net(self) -> Figure {
        self.sum(Measure::Net) - if self.is_adjusted { self.sum(Measure::Luck) } else { Figure::default() }
    }

    pub fn ev(self) -> Figure {
        self.net() / self.sum(Measure::Rounds)
    }

    pub fn ev_per_unit(self) -> Figure {
        self.net() / self.sum(Measure::Wagered)
    }

    /// Of one round's net, luck and all.
    pub fn variance(self) -> Figure {
        let (rounds, mean) = (self.sum(Measure::Rounds), Reading::plain(self.sheet).ev());
        let correction = Figure::constant(ratio(rounds.value, rounds.value - 1.0));
        Some((self.sum(Measure::Squares) / rounds - mean * mean) * correction)
            .filter(|variance| variance.value > 0.0)
            .unwrap_or_default()
    }

    /// 10⁶·μ²/σ², or 0 for a player who does not win.
    pub fn score(self) -> Figure {
        let ev = Some(self.ev()).filter(|ev| ev.value > 0.0).unwrap_or_default();
        Figure::constant(1e6) * ev * ev / self.variance()
    }

    /// Whether the nets `x` have so long a tail that the run has not seen enough of it. The spread is
    /// made by about `(Σx²)² / Σx⁴` rounds: 1,000 nets of ±1 give 1,000, but with one of 100 among them
    /// they give 1.2. Flat bets give about a third of all rounds, however short the run.
    pub fn is_skewed(self) -> bool {
        const ENOUGH: f64 = 100.0;
        const ONE_ROUND_IN: f64 = 20.0;
        let RoundSums { squares, fourth_powers, wins, losses, .. } = self.sheet.sums;
        ratio(squares.powi(2), fourth_powers) < ENOUGH.min((wins + losses) as f64 / ONE_ROUND_IN)
    }

    pub fn se(self, figure: Figure) -> f64 {
        standard_error(&[(self, figure)])
    }

    fn squares(self) -> f64 {
        if self.is_adjusted { self.sheet.adjusted_squares } else { self.sheet.sums.squares }
    }

    /// The variance of the net, if the rounds were independent.
    fn variance_by_rounds(self) -> f64 {
        variance(self.net().value, self.squares(), self.sheet.rounds) * self.sheet.rounds as f64
    }

    /// The variance of the net that the rounds so far may not show. One part is that of the largest prize. Once
    /// the luck is out, so little is left that two more parts matter: a few wrongly valued rounds which happened
    /// not to come up, and the rounding of the values.
    fn hidden_variance(self) -> f64 {
        const UNSEEN_ROUNDS: f64 = 3.0;
        let rounds = UNSEEN_ROUNDS + f64::from(f32::EPSILON) * self.sheet.rounds as f64;
        let of_values = if self.is_adjusted { rounds * rounds * self.variance().value } else { 0.0 };
        allowance_for_prize(self.sheet.largest_prize(), self.squares()) + of_values
    }
}

/// Of one figure, or of the difference between two that come from the same shuffles.
pub fn standard_error(figures: &[(Reading, Figure)]) -> f64 {
    let sum_of = |variance: fn(Reading) -> f64| -> f64 {
        figures.iter().map(|&(reading, figure)| figure.slope(Measure::Net).powi(2) * variance(reading)).sum()
    };
    let residual = |block: usize| {
        let each = figures.iter().map(|(reading, figure)| figure.residual(&reading.sheet.blocks[block]));
        each.reduce(|first, second| first - second).unwrap_or(0.0)
    };
    let sheets = || figures.iter().map(|each| each.0.sheet);
    let squares: f64 = (0..sheets().map(|sheet| sheet.blocks.len()).min().unwrap_or(0))
        .map(|block| residual(block).powi(2))
        .sum();
    let blocks = sheets().map(Sheet::blocks_played).min().unwrap_or(0);
    let by_blocks = ratio(squares * blocks as f64, blocks.saturating_sub(1) as f64);
    let least = if blocks < FEW_BLOCKS { sum_of(|reading| reading.variance_by_rounds()) } else { 0.0 };
    (by_blocks.max(least) + sum_of(|reading| reading.hidden_variance())).sqrt()
}
