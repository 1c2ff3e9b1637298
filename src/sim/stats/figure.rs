//! Figures that are worked out from sums, and their standard errors.
//!
//! A figure `f` carries its slope `∂f/∂m` for each measure `m` that is summed. A block of shoes moves
//! it by about `r = Σ slope(m) · block(m)`, and blocks are independent, so over `B` of them its variance
//! is `B/(B−1) · Σ r²`. For a mean `R = Σy / Σx`, that is `r = (y − R·x) / Σx`: the usual ratio
//! estimator for cluster samples. For a difference, each block's two `r` are subtracted first.

use std::ops::{Div, Mul, Sub};

/// One of the sums of a [`Block`].
#[derive(Clone, Copy)]
pub enum Measure {
    Net,
    Rounds,
    Wagered,
    /// Of the rounds' nets.
    Squares,
    Luck,
    /// The parts of the net and of the luck that are on side bets.
    SideNet,
    SideLuck,
}

/// One simulator's rounds from some whole shoes, by [`Measure`].
pub type Block = [f64; 7];

#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    pub value: f64,
    slopes: Block,
}

impl Figure {
    pub fn sum(totals: &Block, of: Measure) -> Figure {
        let mut slopes = Block::default();
        slopes[of as usize] = 1.0;
        Figure { value: totals[of as usize], slopes }
    }

    pub fn constant(value: f64) -> Figure {
        Figure { value, ..Figure::default() }
    }

    pub fn slope(&self, by: Measure) -> f64 {
        self.slopes[by as usize]
    }

    /// How far a block moves it.
    pub fn residual(&self, block: &Block) -> f64 {
        self.slopes.iter().zip(block).map(|(slope, measure)| slope * measure).sum()
    }

    /// A figure with this value, whose slopes are those of two others, each with a weight.
    fn mixed(value: f64, [(one, weight), (other, others_weight)]: [(Figure, f64); 2]) -> Figure {
        let slopes = std::array::from_fn(|by| one.slopes[by] * weight + other.slopes[by] * others_weight);
        Figure { value, slopes }
    }
}

impl Sub for Figure {
    type Output = Figure;

    fn sub(self, other: Figure) -> Figure {
        Figure::mixed(self.value - other.value, [(self, 1.0), (other, -1.0)])
    }
}

impl Mul for Figure {
    type Output = Figure;

    fn mul(self, other: Figure) -> Figure {
        Figure::mixed(self.value * other.value, [(self, other.value), (other, self.value)])
    }
}

/// Anything divided by 0 is 0.
impl Div for Figure {
    type Output = Figure;

    fn div(self, other: Figure) -> Figure {
        if other.value == 0.0 {
            return Figure::default();
        }
        let value = self.value / other.value;
        Figure::mixed(value, [(self, other.value.recip()), (other, -value / other.value)])
    }
}
