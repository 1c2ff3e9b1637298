//! Counterfactual regret minimisation: improves the two strategies in turn, each against the other's latest.
//!
//! In each sweep, an option's regret grows by its value less its node's value. The next strategy plays each option
//! in proportion to its regret, if that is above 0. If hitting is worth 0.3 and standing 0.1, and the strategy is
//! half and half, then the node is worth 0.2 and the regrets change by +0.1 and −0.1.
//!
//! Early sweeps know little, so their regrets fade. Before sweep `t` adds to them, a regret above 0 is multiplied by
//! `t^1.5 / (t^1.5 + 1)`, and any other is halved.
//!
//! The strategies of single sweeps swing about, and it is their mean that settles. Sweep `t` counts `t²` in it.

use super::payoffs::Payoffs;
use super::tree::DecisionTree;
use super::{Bounds, Effort};
use crate::host::{Host, Progress};
use crate::text::Result;

/// The search stops once the bounds are this close.
const CLOSE_ENOUGH: f64 = 4e-5;
const SWEEPS_BETWEEN_CHECKS: usize = 20;
/// A game is too large if the effort does not cover this many sweeps.
pub const FEWEST_SWEEPS: f64 = 60.0;
/// What one option costs in a sweep, against one multiplication of the payoffs.
pub const WORK_OF_AN_OPTION: f64 = 30.0;
/// A node that a side's own play avoids still gets this weight in the mean, so that it has a sound strategy.
const LEAST_WEIGHT: f64 = 1e-6;

/// One side's search. All its lists are by option.
struct RegretSearch<'a> {
    tree: &'a DecisionTree,
    strategy: Vec<f64>,
    weights: Vec<f64>,
    regrets: Vec<f64>,
    sum: Vec<f64>,
}

/// Makes shares in proportion to the amounts that are above 0, or equal shares if there are none.
#[inline]
fn share_out(amounts: &[f64], shares: &mut [f64]) {
    let total: f64 = amounts.iter().map(|amount| amount.max(0.0)).sum();
    for (share, amount) in shares.iter_mut().zip(amounts) {
        *share = if total > 0.0 { amount.max(0.0) / total } else { 1.0 / amounts.len() as f64 };
    }
}

fn strategy_from(amounts: &[f64], tree: &DecisionTree) -> Vec<f64> {
    let mut strategy = vec![0.0; amounts.len()];
    for options in tree.nodes().map(|node| tree.options(node)) {
        share_out(&amounts[options.clone()], &mut strategy[options]);
    }
    strategy
}

impl RegretSearch<'_> {
    fn new(tree: &DecisionTree) -> RegretSearch<'_> {
        let regrets = vec![0.0; tree.replies.len()];
        let strategy = strategy_from(&regrets, tree);
        let weights = tree.weights(&strategy);
        RegretSearch { tree, sum: weights.clone(), strategy, weights, regrets }
    }

    fn improve(&mut self, mut payoffs: Vec<f64>, sweep: usize) {
        let RegretSearch { tree, strategy, regrets, .. } = self;
        let age = sweep as f64 * (sweep as f64).sqrt();
        let kept = age / (age + 1.0);
        tree.back_up(&mut payoffs, |options, values| {
            if let [only] = values {
                return *only;
            }
            let shares = &mut strategy[options.clone()];
            let regrets = &mut regrets[options];
            let mean: f64 = shares.iter().zip(values).map(|(share, value)| share * value).sum();
            for (regret, value) in regrets.iter_mut().zip(values) {
                *regret = *regret * if *regret > 0.0 { kept } else { 0.5 } + value - mean;
            }
            share_out(regrets, shares);
            mean
        });
        self.weights = self.tree.weights(&self.strategy);
        let counts = (sweep * sweep) as f64;
        for ((sum, weight), share) in self.sum.iter_mut().zip(&self.weights).zip(&self.strategy) {
            *sum += counts * (weight + LEAST_WEIGHT * share);
        }
    }
}

/// The punter's strategy and the banker's, with the exact best reply to each as the bounds.
pub fn minimise(
    trees: &[DecisionTree; 2],
    payoffs: &Payoffs,
    effort: Effort,
    host: &Host,
) -> Result<([Vec<f64>; 2], Bounds)> {
    let options = trees.iter().map(|tree| tree.replies.len()).sum::<usize>() as f64;
    let most_sweeps = (effort.0 / (payoffs.work() + WORK_OF_AN_OPTION * options)).min(20_000.0) as usize;
    let mut searches = trees.each_ref().map(RegretSearch::new);
    let mut sweep = 0;
    loop {
        sweep += 1;
        host.check_interrupt()?;
        host.progress(Progress::Solved(sweep as u64, most_sweeps as u64));
        for side in [0, 1] {
            let against_the_other = payoffs.of(side, &searches[1 - side].weights);
            searches[side].improve(against_the_other, sweep + 1);
        }
        let is_last = sweep >= most_sweeps;
        if is_last || sweep % SWEEPS_BETWEEN_CHECKS == 0 {
            let means = searches.each_ref().map(|search| strategy_from(&search.sum, search.tree));
            let [punters_best, bankers_best] = [0, 1].map(|side| {
                trees[side].best_reply(&mut payoffs.of(side, &trees[1 - side].weights(&means[1 - side])))
            });
            // Where the bounds meet, rounding could put them in the wrong order.
            let bounds = Bounds { low: punters_best.min(-bankers_best), high: punters_best };
            if is_last || bounds.high - bounds.low <= CLOSE_ENOUGH {
                return Ok((means, bounds));
            }
        }
    }
}
