//! The best play of both sides, where a banker chooses and one punter plays against the bank.
//!
//! Each side has something to hide, so the best plays are an *equilibrium*: two strategies, which may mix their
//! plays at random, such that neither side gains by changing its own. The method is discounted CFR (Brown and
//! Sandholm, *Solving Imperfect-Information Games via Discounted Regret Minimization*, 2019).
//!
//! # The formula
//!
//! Each side has a [`tree`] of its own, in which a node is all that the side knows and an option is one reply.
//! A strategy gives each option a *weight*: the product of the chances of the side's own replies on the way
//! there, summed over the orders in which its cards can come. The cards' chances are left out of the weights,
//! because they depend on both hands. With weights `x` for the punter and `y` for the banker, a round is worth
//!
//! ```text
//! value = Σ x[i] · y[j] · chance(the cards of both hands, in one order) · net(i, j)
//! ```
//!
//! to the punter, where the sum is over the pairs of options that end a round. [`payoffs`] holds those terms.
//!
//! # An example
//!
//! The punter holds a good or a bad card, each half the time, and stakes 1 or 2. Say that the banker wins the
//! stake if the banker stands against a bad card or draws against a good one, and otherwise loses it. A punter
//! who stakes 2 only on good cards is read every time, and loses 1.5 a round. A punter who stakes alike on both
//! cards loses nothing, since the banker is then right half the time. A banker who tosses a coin also holds
//! the punter to 0. The two bounds meet, so the game is worth 0.
//!
//! # The order of the work
//!
//! 1. [`punter`] lists the punter's hands by asking the hooks, and [`banker`] lists the banker's.
//! 2. [`regret`] improves the two strategies in turn, until the bounds are close or the work is spent.
//! 3. [`play`] follows the result at a table, and prices the replies there.

mod banker;
mod hands;
mod payoffs;
mod play;
mod punter;
mod regret;
mod tree;

use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::kinds::Kinds;
use super::shown::Shown;
use super::{Solver, refusal};
use crate::hooks::{Feature, Player, Settles};
use crate::host::Progress;
use crate::table::House;
use crate::text::{Error, Result};
use banker::{BankerBlock, BlockId};
pub use play::{ChartedChoice, Knowledge};
use punter::PunterSituation;
use tree::DecisionTree;

/// The features that this method has been shown to handle.
const HANDLED: &[Feature] = &[
    Feature::StakeStep,
    Feature::RaiseStep,
    Feature::Pot,
    Feature::Actions,
    Feature::HiddenCards,
    // A seat that banks counts among the hands. The equilibrium is that of the banker and one punter.
    Feature::SeveralHands,
    // These change neither the play of a round nor what its main bet is paid.
    Feature::AfterRound,
    Feature::SideBet(Settles::OnTheDeal),
    Feature::SideBet(Settles::AtTheEnd),
];

type OrderedSet<T> = indexmap::IndexSet<T, FxBuildHasher>;

/// The punter's value under the best play of both sides lies between these two.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// What the punter's strategy gets against the banker's best reply to it.
    pub low: f64,
    /// What the punter's best reply gets against the banker's strategy.
    pub high: f64,
}

impl Bounds {
    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }
}

/// How many multiplications the search may take. The limit is on work and not on time, so that every machine
/// finds the same strategies.
#[derive(Clone, Copy)]
pub struct Effort(f64);

impl Effort {
    /// Several seconds' work.
    pub const FULL: Effort = Effort(1.2e10);
    /// Less than a second's work, for a figure that nobody has asked for.
    pub const BRIEF: Effort = Effort(1.5e9);
}

/// One side's strategy, and what its replies are worth against the other side's.
struct SideSolution {
    tree: DecisionTree,
    /// By option: its chance at its node, and its weight.
    strategy: Vec<f64>,
    weights: Vec<f64>,
    /// By option: what this side gets from there on with its best replies, times the node's `chances`.
    values: Vec<f64>,
    /// By node: the chance that the cards and the other side lead there, for a weight of 1.
    chances: Vec<f64>,
}

pub struct Equilibrium {
    pub bounds: Bounds,
    punter: SideSolution,
    banker: SideSolution,
    /// In the order of the punter's nodes.
    situations: OrderedSet<PunterSituation>,
    blocks: FxHashMap<BlockId, BankerBlock>,
    /// By the punter's option: what the rounds that end there are worth against the banker's strategy.
    payoffs: Vec<f64>,
    /// The stakes that the punter's tree has, from the least.
    stakes: Vec<u16>,
    kinds: Kinds,
    house: Arc<House>,
}

fn unsolvable(why: impl std::fmt::Display) -> Error {
    refusal(format!("the banker's best play cannot be solved: {why}"))
}

fn too_large() -> Error {
    unsolvable("the game has too many hands")
}

impl Solver {
    /// Solves the first round of a shoe, between a banker and one punter with one hand.
    pub fn equilibrium(&mut self, effort: Effort) -> Result<Equilibrium> {
        let found = self.find_equilibrium(effort);
        self.host.progress(Progress::Finished);
        found
    }

    /// Whether the full effort would find an equilibrium. Telling that takes a small part of the work.
    pub fn can_find_equilibrium(&mut self) -> bool {
        let listed = self.list_both_trees(Effort::FULL);
        self.host.progress(Progress::Finished);
        listed.is_ok()
    }

    fn list_both_trees(&mut self, effort: Effort) -> Result<punter::BothTrees> {
        if let Some(feature) = self.features.first_beyond(HANDLED) {
            return Err(unsolvable(format!("the game has {feature}")));
        }
        self.host.progress(Progress::Solved(0, 1));
        self.refining(|solver| {
            solver.begin(Shown::default(), false);
            solver.oracle.pace(0, 1);
            punter::list(solver, effort)
        })
    }

    fn find_equilibrium(&mut self, effort: Effort) -> Result<Equilibrium> {
        let listing = self.list_both_trees(effort)?;
        let punter::BothTrees { tree, situations, stakes, banker, blocks, mut terms } = listing;
        let trees = [tree, banker];
        let payoffs = terms.payoffs(&trees, &blocks)?;
        let (strategies, bounds) = regret::minimise(&trees, &payoffs, effort, &self.host)?;

        let weights = [0, 1].map(|side| trees[side].weights(&strategies[side]));
        let direct = [0, 1].map(|side| payoffs.of(side, &weights[1 - side]));
        drop(payoffs);
        // A node's chance is its value in a game in which every round pays 1 to both sides.
        terms.pay_one_for_every_round();
        let every_round = terms.payoffs(&trees, &blocks)?;
        let mut sides = trees.into_iter().zip(strategies).enumerate().map(|(side, (tree, strategy))| {
            let mut ends: Vec<f64> =
                every_round.of(side, &weights[1 - side]).iter().map(|it| it.abs()).collect();
            tree.best_reply(&mut ends);
            let chances = tree.nodes().map(|node| tree::largest(&ends[tree.options(node)])).collect();
            let mut values = direct[side].clone();
            tree.best_reply(&mut values);
            SideSolution { tree, strategy, weights: weights[side].clone(), values, chances }
        });
        let [punter, banker] = [(); 2].map(|()| sides.next().expect("there are two sides"));
        let [payoffs, _] = direct;
        let kinds = self.detail().kinds.clone();
        let house = self.oracle.rules.house.clone();
        Ok(Equilibrium { bounds, punter, banker, situations, blocks, payoffs, stakes, kinds, house })
    }

    /// The exact value of a punter's strategy against the banker of an equilibrium that this solver has just found.
    pub fn value_against(&mut self, equilibrium: &Equilibrium, strategy: &mut dyn Player) -> Result<f64> {
        punter::value_of(strategy, equilibrium, self)
    }
}
