//! The punter's tree, which follows the steps of a round and asks the hooks at each.
//!
//! # Only two stakes matter
//!
//! Say that no hook reads the stake, and that every hand may stake from `a` to `b`. A stake between them is
//! `s = λa + (1 − λ)b`. The banker can meet it by playing as against `a` with the chance `λa/s`, and otherwise as
//! against `b`. Whatever the punter then does is worth `λ` of its value at `a` and `1 − λ` of its value at `b`,
//! which is no more than the better of the two. So the tree has only `a` and `b`. With stakes of 1 to 3, a stake
//! of 2 is met as a stake of 1 a quarter of the time.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::banker::{Bank, BankerBlock, BlockId};
use super::hands::{Holding, MOST_CARDS, Sample, check_reads};
use super::payoffs::{Against, PayoffRow, PayoffTerms};
use super::regret::{FEWEST_SWEEPS, WORK_OF_AN_OPTION};
use super::tree::{DecisionTree, TreeNode};
use super::{Effort, Equilibrium, OrderedSet, too_large, unsolvable};
use crate::hooks::{Hook, Player};
use crate::solve::classes::Signature;
use crate::solve::kinds::Pile;
use crate::solve::oracle::Oracle;
use crate::solve::stakes::opening_marks;
use crate::solve::stock::runs_out;
use crate::solve::{Attempt, Halt, Solver, refusal};
use crate::table::{
    DealStep, HandChange, House, Marks, Move, MoveEffect, Moves, MovingHand, Question, Reply, Side, Stake,
    Stakes, Step,
};
use crate::text::{Error, Recipe, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PunterSituation {
    Stake(Holding),
    /// The deal is over, and `opening` is asked. The node has one option.
    Dealt(Holding),
    /// `outright` is asked, and then the punter moves. A hand that is over has one option.
    Turn(Holding),
}

/// Both trees, with the terms between them.
pub struct BothTrees {
    pub tree: DecisionTree,
    pub situations: OrderedSet<PunterSituation>,
    pub stakes: Vec<u16>,
    pub banker: DecisionTree,
    pub blocks: FxHashMap<BlockId, BankerBlock>,
    pub terms: PayoffTerms,
}

/// A reply, the nodes that can follow it, and the rounds that end with it: their block, their row, and what the
/// row is multiplied by.
type ListedOption = (Reply, Vec<TreeNode>, Option<(BlockId, PayoffRow, f64)>);

struct Builder<'a> {
    solver: &'a mut Solver,
    house: Arc<House>,
    tree: DecisionTree,
    situations: OrderedSet<PunterSituation>,
    /// The situations whose nodes wait for their children.
    unfinished: FxHashSet<PunterSituation>,
    terms: PayoffTerms,
    /// Places in [`PayoffTerms::nets`]: of each class of the punter's hands against each drawing, and of a net of 1
    /// wherever play goes on.
    showdowns: FxHashMap<(usize, Signature), usize>,
    ones: FxHashMap<Pile, usize>,
    /// Whether the tree has only the least and the greatest stake.
    has_two_stakes: bool,
    legal_stakes: FxHashSet<Stakes>,
    stakes: BTreeSet<u16>,
    /// What one sweep may still cost.
    work_left: f64,
}

pub fn list(solver: &mut Solver, effort: Effort) -> Attempt<BothTrees> {
    let house = solver.oracle.rules.house.clone();
    if let Some((before, after)) = house.cards_around(DealStep::Raise) {
        if before.contains(&Step::Player) || after.contains(&Step::Up) {
            let why = "the raise follows a face-up card of the punter's, or comes before one of the banker's";
            return Err(unsolvable(why).into());
        }
        if house.pot.is_some() {
            return Err(unsolvable("the game has both a raise and a pot").into());
        }
    }
    let stakes_only_multiply = solver.detail().stakes_only_multiply();
    let mut builder = Builder::new(solver, stakes_only_multiply, effort);
    let mut roots = builder.deal(Holding::default(), 0)?;
    if builder.has_two_stakes && builder.legal_stakes.len() > 1 {
        builder = Builder::new(solver, false, effort);
        roots = builder.deal(Holding::default(), 0)?;
    }
    let Builder { mut tree, situations, terms, stakes, solver, .. } = builder;
    tree.roots = roots;
    let (banker, blocks) = terms.bank.tree(solver)?;
    Ok(BothTrees { tree, situations, stakes: stakes.into_iter().collect(), banker, blocks, terms })
}

/// The punter's hand, and the dealer's face-up cards.
fn samples(holding: Holding, oracle: &mut Oracle) -> [Sample; 2] {
    [Sample::of_punter(holding, oracle), Sample::of_dealer(holding.seen.upcards, Pile::EMPTY, oracle)]
}

fn splits_refusal() -> Error {
    unsolvable("a hand may split").advise("forbid splitting, as in", Recipe::setting("MAX_HANDS", 1))
}

fn stake_of(holding: Holding) -> Stake {
    Stake { paid: holding.seen.marks.stake, free: 0 }
}

impl Builder<'_> {
    fn new(solver: &mut Solver, has_two_stakes: bool, effort: Effort) -> Builder<'_> {
        let (situations, unfinished, showdowns, ones, legal_stakes, stakes) = Default::default();
        Builder {
            house: solver.oracle.rules.house.clone(),
            terms: PayoffTerms::new(Bank::new(solver.shoe())),
            tree: DecisionTree::new(),
            work_left: effort.0 / FEWEST_SWEEPS,
            solver,
            situations,
            unfinished,
            showdowns,
            ones,
            has_two_stakes,
            legal_stakes,
            stakes,
        }
    }

    fn spend(&mut self, work: f64) -> Result<()> {
        self.work_left -= work;
        if self.work_left < 0.0 { Err(too_large()) } else { self.solver.host.check_interrupt() }
    }

    /// The nodes that can come next, once so many steps of the deal are over.
    fn deal(&mut self, holding: Holding, step: usize) -> Attempt<Vec<TreeNode>> {
        let mut nodes = Vec::new();
        match self.house.deal_steps.get(step) {
            None => nodes.push(self.node(PunterSituation::Dealt(holding))?),
            Some(DealStep::Stake) => nodes.push(self.node(PunterSituation::Stake(holding))?),
            Some(DealStep::Raise) => {
                for marks in opening_marks(holding.seen.marks.multiple, &self.solver.oracle) {
                    nodes.extend(self.deal(holding.with_marks(marks), step + 1)?);
                }
            }
            Some(DealStep::Card(Step::Hole)) => return self.deal(holding, step + 1),
            Some(DealStep::Card(Step::Up)) => {
                for kind in self.next_kinds(holding)? {
                    nodes.extend(self.deal(holding.with_upcard(kind), step + 1)?);
                }
            }
            Some(DealStep::Card(Step::Player | Step::Down)) => {
                for kind in self.next_kinds(holding)? {
                    nodes.extend(self.deal(holding.with_card(kind, &self.house), step + 1)?);
                }
            }
        }
        Ok(nodes)
    }

    fn next_kinds(&mut self, holding: Holding) -> Result<Vec<usize>> {
        let stock = &self.terms.bank.stock;
        if !stock.has(self.house.dealt(Step::Hole) + 1, holding.out()) {
            return Err(runs_out());
        }
        let kinds: Vec<usize> = stock.kinds_left(holding.out()).collect();
        self.spend(if holding.len() < MOST_CARDS { 4.0 * kinds.len() as f64 } else { f64::INFINITY })?;
        Ok(kinds)
    }

    /// The nodes that can come next, once the hand has drawn so many cards.
    fn draw(&mut self, holding: Holding, cards: u8) -> Attempt<Vec<TreeNode>> {
        if cards == 0 {
            return Ok(vec![self.node(PunterSituation::Turn(holding))?]);
        }
        let mut nodes = Vec::new();
        for kind in self.next_kinds(holding)? {
            nodes.extend(self.draw(holding.with_card(kind, &self.house), cards - 1)?);
        }
        Ok(nodes)
    }

    fn node(&mut self, situation: PunterSituation) -> Attempt<TreeNode> {
        if let Some(known) = self.situations.get_index_of(&situation) {
            return Ok(known);
        }
        if !self.unfinished.insert(situation) || self.unfinished.len() > 2 * MOST_CARDS {
            return Err(unsolvable("a hand can make the same move again and again").into());
        }
        // BothTrees a node takes as long as some sweeps of it.
        self.spend(10.0 * WORK_OF_AN_OPTION)?;
        let branches = match situation {
            PunterSituation::Stake(holding) => self.stakes(holding)?,
            PunterSituation::Dealt(holding) => vec![self.opening(holding)?],
            PunterSituation::Turn(holding) => self.turn(holding)?,
        };
        for (reply, children, ending) in branches {
            let option = self.tree.add_option(reply, children);
            if let Some((block, row, times)) = ending {
                self.terms.add(option, block, row, times);
            }
        }
        self.unfinished.remove(&situation);
        self.situations.insert(situation);
        Ok(self.tree.end_node())
    }

    fn stakes(&mut self, holding: Holding) -> Attempt<Vec<ListedOption>> {
        let oracle = &mut self.solver.oracle;
        let hands = samples(holding, oracle);
        let legal = oracle.stakes(hands.each_ref().map(Sample::witness))?;
        check_reads(Hook::Stakes, hands.each_ref(), oracle)?;
        self.legal_stakes.insert(legal);
        let ends = [legal.iter().find(|&multiple| multiple > 0), legal.iter().last()];
        let next_step = self.house.deal_steps.iter().take_while(|&&step| step != DealStep::Stake).count() + 1;
        let mut branches = Vec::new();
        for multiple in legal.iter() {
            if multiple == 0 {
                branches.push((Reply::FOLD, Vec::new(), None));
            } else if !self.has_two_stakes || ends.contains(&Some(multiple)) {
                self.stakes.insert(multiple);
                let staked = holding.with_marks(Marks::staked(multiple));
                branches.push((Reply::Stake(multiple), self.deal(staked, next_step)?, None));
            }
        }
        Ok(branches)
    }

    /// A hand's later nodes forget which cards it was dealt. So every hand that goes on must do so against the same
    /// hole cards.
    fn opening(&mut self, holding: Holding) -> Attempt<ListedOption> {
        let oracle = &mut self.solver.oracle;
        let upcards = holding.seen.upcards;
        let [hand, face_up] = samples(holding, oracle);
        let offers =
            oracle.steer(Hook::Offers, [hand.witness(), face_up.witness()], |rules, hand, dealer| {
                rules.offers(hand, dealer)
            })?;
        check_reads(Hook::Offers, [&hand, &face_up], oracle)?;
        if let Some(offer) = offers.first() {
            return Err(unsolvable(format!("the punter may {offer} before the play")).into());
        }
        let holes = self.terms.bank.deal(holding.seen, self.house.dealt(Step::Hole))?;
        let mut nets = Vec::new();
        for &hole in holes.piles.iter() {
            let dealer = Sample::of_dealer(upcards, hole, oracle);
            let verdict = oracle.judge(Hook::Opening, hand.witness(), dealer.witness())?;
            check_reads(Hook::Opening, [&hand, &dealer], oracle)?;
            nets.push((verdict.goes_on == 0.0).then(|| verdict.net(stake_of(holding))));
        }
        let goes_on: Vec<bool> = nets.iter().map(Option::is_none).collect();
        let is_played = goes_on.contains(&true);
        if is_played && *holes.goes_on.get_or_insert_with(|| goes_on.clone()) != goes_on {
            return Err(unsolvable(
                "which of the banker's cards make `opening` end the round depends on the punter's cards",
            )
            .into());
        }
        self.spend(FEWEST_SWEEPS * nets.len() as f64)?;
        let row =
            PayoffRow { against: Against::Holes(upcards), nets: self.terms.nets.len(), out: holding.out() };
        self.terms.nets.push(nets);
        let children = if is_played { self.draw(holding, 0)? } else { Vec::new() };
        Ok((Reply::Pass, children, Some((BlockId::Dealt(holding.seen.at_first()), row, 1.0))))
    }

    fn turn(&mut self, holding: Holding) -> Attempt<Vec<ListedOption>> {
        let oracle = &mut self.solver.oracle;
        let hands = samples(holding, oracle);
        let witnesses = hands.each_ref().map(Sample::witness);
        let verdict = oracle.judge(Hook::Outright, witnesses[0], witnesses[1])?;
        check_reads(Hook::Outright, hands.each_ref(), oracle)?;
        if verdict.goes_on == 0.0 {
            return Ok(vec![self.outright(holding, verdict.net(stake_of(holding)))?]);
        }
        let legal = oracle.moves(witnesses)?;
        if legal.can(Move::Split) {
            // This comes before any other reason, since the user can mend it.
            return Err(splits_refusal().into());
        }
        check_reads(Hook::Moves, hands.each_ref(), oracle)?;
        let legal = if legal == Moves::NONE { legal.with(Move::Stand, false) } else { legal };
        legal.iter().map(|made| self.make(made, legal, holding, &hands[0])).collect()
    }

    fn make(&mut self, made: Move, legal: Moves, holding: Holding, hand: &Sample) -> Attempt<ListedOption> {
        let moving = MovingHand { marks: holding.seen.marks, stake: stake_of(holding), cards: holding.len() };
        let children = match self.house.effect_of(made, legal, || moving)? {
            MoveEffect::Stands => return self.stand(holding, hand),
            MoveEffect::Draws => self.draw(holding, 1)?,
            MoveEffect::Changes(change) => self.change(holding, change)?,
            MoveEffect::Splits(_) => return Err(splits_refusal().into()),
            MoveEffect::Insures => return Err(unsolvable("a hand may be insured").into()),
        };
        Ok((Reply::Move(made), children, None))
    }

    /// The nodes that can come next after a change to the hand.
    fn change(&mut self, holding: Holding, change: HandChange) -> Attempt<Vec<TreeNode>> {
        // A holding tells which cards lie face down by its marks.
        // A game in which an action reveals is refused.
        let HandChange { shows, discards, marks, stake, owed, is_owed_down: _, reveals: _ } = change;
        if discards > 0 {
            return Err(unsolvable("an action discards cards").into());
        }
        if stake.free > 0 {
            return Err(unsolvable("a hand may double for free").into());
        }
        let mut changed = holding.with_marks(marks);
        if shows {
            changed.seen.shown = changed.seen.shown + changed.hidden;
            changed.hidden = Pile::EMPTY;
        }
        self.draw(changed, owed)
    }

    /// A hand that is decided before the banker draws.
    fn outright(&mut self, holding: Holding, net: f64) -> Attempt<ListedOption> {
        let (upcards, PayoffTerms { bank, nets, .. }) = (holding.seen.upcards, &mut self.terms);
        let ones = *self.ones.entry(upcards).or_insert_with(|| {
            let goes_on = bank.holes[&upcards].goes_on.iter().flatten();
            nets.push(goes_on.map(|goes_on| goes_on.then_some(1.0)).collect());
            nets.len() - 1
        });
        self.spend(2.0 * self.terms.nets[ones].len() as f64)?;
        let row = PayoffRow { against: Against::Holes(upcards), nets: ones, out: holding.out() };
        Ok((Reply::Pass, Vec::new(), Some((BlockId::Dealt(holding.seen.at_first()), row, net))))
    }

    fn stand(&mut self, holding: Holding, hand: &Sample) -> Attempt<ListedOption> {
        let seen = holding.as_the_banker_sees_it();
        let (drawing, is_new) = self.terms.bank.stand(seen, hand, self.solver)?;
        let Solver { oracle, classes, .. } = self.solver;
        let key = (drawing, hand.signature(classes.compared(Side::Player), oracle));
        if !self.showdowns.contains_key(&key) {
            let mut nets = Vec::new();
            for &pile in &self.terms.bank.drawings[drawing].finals {
                let dealer = Sample::of_dealer(seen.upcards, pile, oracle);
                nets.push(Some(oracle.judge(Hook::Showdown, hand.witness(), dealer.witness())?.on_paid));
                check_reads(Hook::Showdown, [hand, &dealer], oracle)?;
                classes.cover(Hook::Showdown, &oracle.reads)?;
            }
            self.showdowns.insert(key.clone(), self.terms.nets.len());
            self.terms.nets.push(nets);
        }
        let options = self.terms.bank.drawings[drawing].options() as f64;
        self.spend(options * if is_new { 2.0 + WORK_OF_AN_OPTION } else { 2.0 })?;
        let row =
            PayoffRow { against: Against::Drawing(drawing), nets: self.showdowns[&key], out: holding.out() };
        Ok((Reply::Move(Move::Stand), Vec::new(), Some((BlockId::Draws(seen), row, seen.marks.stake.into()))))
    }
}

/// Values a strategy by following it through the punter's tree.
struct Follower<'a> {
    strategy: &'a mut dyn Player,
    equilibrium: &'a Equilibrium,
    oracle: &'a mut Oracle,
    values: FxHashMap<TreeNode, f64>,
}

pub fn value_of(strategy: &mut dyn Player, equilibrium: &Equilibrium, solver: &mut Solver) -> Result<f64> {
    let mut follower =
        Follower { strategy, equilibrium, oracle: &mut solver.oracle, values: FxHashMap::default() };
    let value = equilibrium.punter.tree.roots.iter().map(|&root| follower.value(root)).sum::<Attempt<f64>>();
    value.map_err(|halt| match halt {
        Halt::Fail(error) => error,
        Halt::Refine | Halt::Reclassify => refusal(
            "the strategy cannot be solved against the best banker: \
            it reads a rank or a stake that the game does not",
        ),
    })
}

impl Follower<'_> {
    fn value(&mut self, node: TreeNode) -> Attempt<f64> {
        if let Some(&known) = self.values.get(&node) {
            return Ok(known);
        }
        let Equilibrium { punter, payoffs, .. } = self.equilibrium;
        let replies = self.replies(node)?;
        let mut value = 0.0;
        for option in punter.tree.options(node) {
            if let Some((_, share)) = replies.iter().find(|each| each.0 == punter.tree.replies[option]) {
                let later =
                    punter.tree.children(option).map(|child| self.value(child)).sum::<Attempt<f64>>()?;
                value += share * (payoffs[option] + later);
            }
        }
        self.values.insert(node, value);
        Ok(value)
    }

    /// The strategy's reply, with a share of 1. A stake that the tree lacks is shared between its two neighbours.
    fn replies(&mut self, node: TreeNode) -> Attempt<Vec<(Reply, f64)>> {
        let tree = &self.equilibrium.punter.tree;
        let situation @ (PunterSituation::Stake(holding)
        | PunterSituation::Dealt(holding)
        | PunterSituation::Turn(holding)) = self.equilibrium.situations[node];
        if let [only] = tree.replies[tree.options(node)] {
            return Ok(vec![(only, 1.0)]);
        }
        let hands = samples(holding, self.oracle);
        let witnesses = hands.each_ref().map(Sample::witness);
        let (hook, question) = match situation {
            PunterSituation::Stake(_) => (Hook::Stake, Question::Stake(self.oracle.stakes(witnesses)?)),
            _ => (Hook::Decide, Question::Move(self.oracle.moves(witnesses)?)),
        };
        let reply = self.oracle.consult(self.strategy, witnesses, question)?;
        check_reads(hook, hands.each_ref(), self.oracle)?;
        Ok(match reply {
            Reply::Stake(multiple @ 1..) => {
                let neighbours = self.equilibrium.stakes_around(multiple.into()).into_iter();
                neighbours.map(|(stake, share)| (Reply::Stake(stake), share)).collect()
            }
            _ => vec![(reply, 1.0)],
        })
    }
}
