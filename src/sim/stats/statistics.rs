//! One simulator's sums, read as they are or with the luck taken out.

use super::figure::{Figure, Measure};
use super::formulas::{FEW_BLOCKS, allowance_for_prize, ratio, variance};
use super::totals::{RoundSums, Sheet};

/// A view of a sheet that gives its figures.
#[derive(Clone, Copy)]
pub struct Statistics<'a> {
    pub sheet: &'a Sheet,
    pub is_adjusted: bool,
}

impl<'a> Statistics<'a> {
    pub fn plain(sheet: &'a Sheet) -> Statistics<'a> {
        Statistics { sheet, is_adjusted: false }
    }

    /// A sheet that has no luck on it reads the same either way.
    pub fn adjusted(sheet: &'a Sheet) -> Statistics<'a> {
        Statistics { sheet, is_adjusted: sheet.luck != 0.0 }
    }

    /// The one that gives the mean net the narrower interval.
    pub fn narrower(sheet: &'a Sheet) -> Statistics<'a> {
        let [plain, adjusted] = [Statistics::plain(sheet), Statistics::adjusted(sheet)];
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

    /// Side bets are in neither the net nor the bets.
    pub fn ev_per_unit(self) -> Figure {
        let side_luck = if self.is_adjusted { self.sum(Measure::SideLuck) } else { Figure::default() };
        (self.net() - (self.sum(Measure::SideNet) - side_luck)) / self.sum(Measure::Wagered)
    }

    /// Of one round's net, luck and all.
    pub fn variance(self) -> Figure {
        let rounds = self.sum(Measure::Rounds);
        let mean = Statistics::plain(self.sheet).ev();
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
    fn hidden_variance(self, of: Figure) -> f64 {
        const UNSEEN_ROUNDS: f64 = 3.0;
        let rounds = UNSEEN_ROUNDS + f64::from(f32::EPSILON) * self.sheet.rounds as f64;
        let of_values = if self.is_adjusted { rounds * rounds * self.variance().value } else { 0.0 };
        let leaves_out_side_bets = of.slope(Measure::SideNet) != 0.0;
        let prize = if leaves_out_side_bets {
            self.sheet.largest_prize_of_hands()
        } else {
            self.sheet.largest_prize()
        };
        allowance_for_prize(prize, self.squares()) + of_values
    }
}

/// Of one figure, or of the difference between two that come from the same shuffles.
pub fn standard_error(figures: &[(Statistics, Figure)]) -> f64 {
    let sum_of = |variance: fn(Statistics, Figure) -> f64| -> f64 {
        figures
            .iter()
            .map(|&(stats, figure)| figure.slope(Measure::Net).powi(2) * variance(stats, figure))
            .sum()
    };
    let residual = |block: usize| {
        let each = figures.iter().map(|(stats, figure)| figure.residual(&stats.sheet.blocks[block]));
        each.reduce(|first, second| first - second).unwrap_or(0.0)
    };
    let sheets = || figures.iter().map(|each| each.0.sheet);
    let squares: f64 = (0..sheets().map(|sheet| sheet.blocks.len()).min().unwrap_or(0))
        .map(|block| residual(block).powi(2))
        .sum();
    let blocks = sheets().map(Sheet::blocks_played).min().unwrap_or(0);
    let by_blocks = ratio(squares * blocks as f64, blocks.saturating_sub(1) as f64);
    let least = if blocks < FEW_BLOCKS { sum_of(|stats, _| stats.variance_by_rounds()) } else { 0.0 };
    (by_blocks.max(least) + sum_of(|stats, figure| stats.hidden_variance(figure))).sqrt()
}
