//! The banker's tree: the raise, the rest of the deal, and the draw against each hand that the punter can show.
//!
//! The banker has the same hands to choose on whatever the punter shows. So the hands are listed once, as a
//! [`BankerDrawing`], and the tree has a copy of them, a [`BankerBlock`], for each thing that the banker can see.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::hands::{InView, MOST_CARDS, Sample, check_reads};
use super::tree::{DecisionTree, TreeNode};
use super::{OrderedSet, too_large, unsolvable};
use crate::hooks::Hook;
use crate::solve::classes::{ClassId, Signature, signature};
use crate::solve::kinds::{Kind, Pile};
use crate::solve::stock::Stock;
use crate::solve::{Attempt, Solver};
use crate::table::{DealStep, Move, Reply, Side, Step};
use crate::text::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockId {
    /// The banker raises or passes. In a game with no raise, passing is the only option.
    Raise(InView),
    /// The deal is over, and `opening` is asked. Each node has one option.
    Dealt(InView),
    /// The punter has stood.
    Draws(InView),
}

/// The banker's nodes for one thing seen. They are in the order of `hands`, which leave out the face-up cards.
pub struct BankerBlock {
    pub first: TreeNode,
    pub hands: Arc<OrderedSet<Pile>>,
}

/// The hole cards that can go with some face-up cards.
pub struct Holes {
    pub piles: Arc<OrderedSet<Pile>>,
    /// For each pile, whether `opening` lets play go on. It is known once any hand has gone on.
    pub goes_on: Option<Vec<bool>>,
}

/// Every hand that the dealer can come to hold against a class of the punter's hands.
#[derive(Default, PartialEq)]
pub struct BankerDrawing {
    pub upcards: Pile,
    /// A hand that is made by a draw, and must then stand, is left out. Its payoff goes with that draw.
    pub hands: Vec<BankerHand>,
    /// One hand of each class that `showdown` tells apart.
    pub finals: Vec<Pile>,
}

#[derive(PartialEq)]
pub struct BankerHand {
    pub pile: Pile,
    /// Its class, if it may stand.
    pub stands: Option<ClassId>,
    /// What each card would make of it, if it may draw.
    pub draws: Option<Vec<(Kind, Next)>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    /// A place in [`BankerDrawing::hands`].
    Hand(usize),
    Final(ClassId),
}

impl BankerDrawing {
    pub fn options(&self) -> usize {
        self.hands
            .iter()
            .map(|hand| usize::from(hand.stands.is_some()) + usize::from(hand.draws.is_some()))
            .sum()
    }
}

/// A [`BankerDrawing`] while it is being listed.
struct DrawingBuilder<'a> {
    drawing: BankerDrawing,
    met: FxHashMap<Pile, Next>,
    classes: OrderedSet<Signature>,
    punter: &'a Sample,
    stock: &'a Stock,
}

impl DrawingBuilder<'_> {
    fn list(&mut self, pile: Pile, is_dealt: bool, solver: &mut Solver) -> Attempt<Next> {
        const MOST_HANDS: usize = 100_000;
        if let Some(&known) = self.met.get(&pile) {
            return Ok(known);
        }
        if pile.len() > MOST_CARDS || self.met.len() > MOST_HANDS {
            return Err(too_large().into());
        }
        let Solver { oracle, classes, .. } = solver;
        let dealer = Sample::of_dealer(self.drawing.upcards, pile, oracle);
        let out = self.drawing.upcards + pile;
        let hands = [self.punter.witness(), dealer.witness()];
        let choice = oracle.steer(Hook::DealerHits, hands, |rules, hand, dealer| rules.draw(hand, dealer))?;
        check_reads(Hook::DealerHits, [self.punter, &dealer], oracle)?;
        classes.cover(Hook::DealerHits, &oracle.reads)?;

        let mut hand = BankerHand { pile, stands: None, draws: None };
        if choice.at_will || !choice.by_house {
            let compared = signature(classes.compared(Side::Dealer), Side::Dealer, dealer.witness(), oracle);
            let (class, is_new) = self.classes.insert_full(compared);
            if is_new {
                self.drawing.finals.push(pile);
            }
            hand.stands = Some(class);
        }
        if choice.at_will || choice.by_house {
            let stock = self.stock;
            let draw = |kind| Ok((kind, self.list(pile + Pile::one(kind), false, solver)?));
            hand.draws = Some(stock.kinds_left(out).map(draw).collect::<Attempt<_>>()?);
        }
        let next = match hand {
            BankerHand { stands: Some(class), draws: None, .. } if !is_dealt => Next::Final(class),
            _ => {
                self.drawing.hands.push(hand);
                Next::Hand(self.drawing.hands.len() - 1)
            }
        };
        self.met.insert(pile, next);
        Ok(next)
    }
}

/// What has been learnt of the banker's side, while the punter's hands are listed.
pub struct Bank {
    pub stock: Stock,
    /// By the face-up cards.
    pub holes: FxHashMap<Pile, Holes>,
    pub drawings: Vec<BankerDrawing>,
    /// By the face-up cards, and by what `dealer_hits` reads of the punter's hand.
    drawing_of: FxHashMap<(Pile, Signature), usize>,
    /// Each way that the deal can end, and each hand that the punter can stand on with its drawing.
    dealt: OrderedSet<InView>,
    stood: indexmap::IndexMap<InView, usize, rustc_hash::FxBuildHasher>,
}

impl Bank {
    pub fn new(stock: Stock) -> Bank {
        let (holes, drawing_of, dealt, stood) = Default::default();
        Bank { stock, holes, drawings: Vec::new(), drawing_of, dealt, stood }
    }

    /// Every order in which so many cards can come, each as its pile.
    fn orders(&self, cards: usize, out: Pile) -> Result<Vec<Pile>> {
        let runs = self.stock.runs(cards, out).ok_or_else(too_large)?;
        Ok(runs.into_iter().map(|(run, _)| Pile::of(run)).collect())
    }

    /// Notes that the deal can end so, and gives the hole cards that the dealer may then have.
    pub fn deal(&mut self, seen: InView, hole_cards: usize) -> Result<&mut Holes> {
        self.dealt.insert(seen.at_first());
        if !self.holes.contains_key(&seen.upcards) {
            let piles = Arc::new(self.orders(hole_cards, seen.upcards)?.into_iter().collect());
            self.holes.insert(seen.upcards, Holes { piles, goes_on: None });
        }
        Ok(self.holes.get_mut(&seen.upcards).expect("the holes have just been listed"))
    }

    /// The hole cards with which play goes on, each with its place among all of them.
    fn holes_in_play(&self, upcards: Pile) -> impl Iterator<Item = (usize, Pile)> {
        let Holes { piles, goes_on } = &self.holes[&upcards];
        piles
            .iter()
            .copied()
            .enumerate()
            .filter(move |&(place, _)| goes_on.as_ref().is_some_and(|all| all[place]))
    }

    /// Notes that the punter can stand on this hand. Returns its drawing, and whether what is seen of it is new.
    pub fn stand(&mut self, seen: InView, punter: &Sample, solver: &mut Solver) -> Attempt<(usize, bool)> {
        let watched = punter.signature(solver.classes.watched(), &solver.oracle);
        let key = (seen.upcards, watched);
        if !self.drawing_of.contains_key(&key) {
            let (met, classes) = Default::default();
            let drawing = BankerDrawing { upcards: seen.upcards, ..BankerDrawing::default() };
            let mut listing = DrawingBuilder { drawing, met, classes, punter, stock: &self.stock };
            for (_, hole) in self.holes_in_play(seen.upcards) {
                listing.list(hole, true, solver)?;
            }
            let same = self.drawings.iter().position(|known| *known == listing.drawing);
            self.drawing_of.insert(key.clone(), same.unwrap_or(self.drawings.len()));
            if same.is_none() {
                self.drawings.push(listing.drawing);
            }
        }
        let drawing = self.drawing_of[&key];
        match self.stood.insert(seen, drawing) {
            Some(other) if other != drawing => {
                Err(unsolvable("whether the banker may draw depends on the punter's hidden cards").into())
            }
            earlier => Ok((drawing, earlier.is_none())),
        }
    }

    /// Builds the tree from its last decisions back to its first.
    pub fn tree(&self, solver: &mut Solver) -> Attempt<(DecisionTree, FxHashMap<BlockId, BankerBlock>)> {
        let mut tree = DecisionTree::new();
        let mut blocks = FxHashMap::default();
        let piles_of =
            |drawing: &BankerDrawing| Arc::new(drawing.hands.iter().map(|hand| hand.pile).collect());
        let piles: Vec<Arc<OrderedSet<Pile>>> = self.drawings.iter().map(piles_of).collect();
        let mut after_the_deal = FxHashMap::<(InView, usize), Vec<TreeNode>>::default();
        for (&seen, &drawing) in &self.stood {
            let block = BankerBlock {
                first: add_draws(&self.drawings[drawing], &mut tree),
                hands: piles[drawing].clone(),
            };
            for (place, hole) in self.holes_in_play(seen.upcards) {
                after_the_deal.entry((seen.at_first(), place)).or_default().extend(block.node(hole));
            }
            blocks.insert(BlockId::Draws(seen), block);
        }
        for &seen in &self.dealt {
            let block =
                BankerBlock { first: tree.nodes().end, hands: self.holes[&seen.upcards].piles.clone() };
            for place in 0..block.hands.len() {
                tree.add_option(Reply::Pass, after_the_deal.remove(&(seen, place)).unwrap_or_default());
                tree.end_node();
            }
            blocks.insert(BlockId::Dealt(seen), block);
        }
        for &seen in self.dealt.iter().filter(|seen| !seen.marks.raised) {
            let block = self.add_raises(seen, &blocks, &mut tree, solver)?;
            blocks.insert(BlockId::Raise(seen), block);
        }
        Ok((tree, blocks))
    }

    fn add_raises(
        &self,
        seen: InView,
        blocks: &FxHashMap<BlockId, BankerBlock>,
        tree: &mut DecisionTree,
        solver: &mut Solver,
    ) -> Attempt<BankerBlock> {
        let house = solver.oracle.rules.house.clone();
        let oracle = &mut solver.oracle;
        let (_, after_the_raise) = house.cards_around(DealStep::Raise).unwrap_or_default();
        let later = after_the_raise.iter().filter(|&&step| step == Step::Hole).count();
        let orders = self.orders(house.dealt(Step::Hole) - later, seen.upcards)?;
        let block =
            BankerBlock { first: tree.nodes().end, hands: Arc::new(orders.iter().copied().collect()) };
        tree.roots.extend(orders.into_iter().filter_map(|pile| block.node(pile)));
        for &pile in block.hands.iter() {
            let dealer = Sample::of_dealer(seen.upcards, pile, oracle);
            oracle.reads.clear();
            let choice = oracle.raise(&dealer.cards)?;
            check_reads(Hook::DealerRaises, [&dealer, &dealer], oracle)?;
            for raises in
                [false, true].into_iter().filter(|&raises| choice.at_will || raises == choice.by_house)
            {
                let marks = if raises { oracle.raised_marks(seen.marks.multiple) } else { seen.marks };
                let dealt = &blocks[&BlockId::Dealt(InView { marks, ..seen })];
                let rest = self.orders(later, seen.upcards + pile)?;
                tree.add_option(
                    Reply::of_raise(raises),
                    rest.into_iter().filter_map(|rest| dealt.node(pile + rest)),
                );
            }
            tree.end_node();
        }
        Ok(block)
    }
}

impl BankerBlock {
    pub fn node(&self, pile: Pile) -> Option<TreeNode> {
        Some(self.first + self.hands.get_index_of(&pile)?)
    }
}

/// Adds a node for each hand, with standing before drawing, and returns the first of the nodes.
fn add_draws(drawing: &BankerDrawing, tree: &mut DecisionTree) -> TreeNode {
    let first = tree.nodes().end;
    for hand in &drawing.hands {
        if hand.stands.is_some() {
            tree.add_option(Reply::Move(Move::Stand), []);
        }
        if let Some(draws) = &hand.draws {
            let node_of = |&(_, next): &(Kind, Next)| {
                if let Next::Hand(place) = next { Some(first + place) } else { None }
            };
            tree.add_option(Reply::Move(Move::Hit), draws.iter().filter_map(node_of));
        }
        tree.end_node();
    }
    first
}
