//! Asking a script, and remembering what it said.
//!
//! An answer is looked for in three places: a [`ShapeGrid`] by the two hands' shapes, the hook's decision
//! [`Tree`], and at last the script. Each fills the one before it.

use std::cell::OnceCell;
use std::fmt;

use super::grid::ShapeGrid;
use super::numbered::number;
use super::tree::{Branch, Tree};
use super::{Answer, Fact, HandFact, Hook, Scene, Script};
use crate::table::{Moves, Numbering, Odds, ShapeId, Side, Stakes, Verdicts, Wager};
use crate::text::Result;

/// The most that one hook's tree may take. A count's may take more, for all the states of a shoe.
const MAX_BYTES: usize = 4 << 20;
const MAX_BYTES_OF_COUNT: usize = 16 << 20;

/// A packed wager is a plain bet below this, which is above any table's limit.
const NUMBERED_WAGERS: u32 = 1 << 30;

/// Beside the bit that says whether the dealer hits.
pub const AT_WILL: u32 = 2;

/// Whether answers are remembered. The results are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Caching {
    #[default]
    On,
    Off,
}

/// Why a hook has to be interpreted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlowPath {
    pub hook: Hook,
    pub cause: Slowness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slowness {
    Effect(Fact),
    TooManyToKeep,
    SeldomRepeats,
}

impl fmt::Display for SlowPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` takes the slow path: ", self.hook)?;
        match self.cause {
            Slowness::Effect(effect) => write!(f, "it uses `{effect}`, so its answers cannot be remembered"),
            Slowness::TooManyToKeep => {
                f.write_str("it reads so much that its answers no longer fit in memory")
            }
            Slowness::SeldomRepeats => {
                f.write_str("it reads so much that it is seldom asked the same thing twice")
            }
        }
    }
}

#[derive(Default)]
struct Memo {
    /// How far the two shapes alone lead into the tree. A cell also holds the number that
    /// tells its question from others: the legal moves, or the offer.
    grid: ShapeGrid<(Branch, u32)>,
    tree: Tree,
    /// How often the script was called, and why one of its answers was not kept.
    calls: u64,
    slowness: Option<Slowness>,
}

/// A script with its remembered answers, each packed into a number.
pub struct Memos {
    pub script: Box<dyn Script>,
    pub verdicts: Verdicts,
    wagers: Numbering<Wager>,
    pub odds: Numbering<Odds>,
    pub stakes: Numbering<Stakes>,

    longest_odds: OnceCell<f64>,
    caching: Caching,
    memos: [Memo; Hook::COUNT],
}

impl Memos {
    pub fn new(script: Box<dyn Script>, caching: Caching) -> Memos {
        Memos {
            script,
            verdicts: Verdicts::default(),
            wagers: Numbering::default(),
            odds: Numbering::default(),
            stakes: Numbering::default(),
            longest_odds: OnceCell::new(),
            caching,
            memos: Default::default(),
        }
    }

    /// The hooks whose answers are not kept, or that have been called more than `calls` times.
    pub fn slow_paths(&self, calls: u64) -> Vec<SlowPath> {
        let slow = |(hook, memo): (Hook, &Memo)| {
            let cause = memo.slowness.or((memo.calls > calls).then_some(Slowness::SeldomRepeats))?;
            Some(SlowPath { hook, cause })
        };
        Hook::all().zip(&self.memos).filter_map(slow).collect()
    }

    pub fn longest_odds(&self) -> f64 {
        *self.longest_odds.get_or_init(|| self.script.longest_odds())
    }

    pub fn wager(&self, packed: u32) -> Wager {
        packed
            .checked_sub(NUMBERED_WAGERS)
            .map_or(Wager::Each(packed), |number| self.wagers[number as usize].clone())
    }

    pub fn facts_of_hands(&self, hook: Hook) -> &[HandFact] {
        self.memos[hook as usize].grid.facts_of_hands()
    }

    pub fn forget_shapes(&mut self) {
        self.memos.iter_mut().for_each(|memo| memo.grid = ShapeGrid::default());
    }

    /// The answer, if the shapes alone are known to settle it.
    #[inline(always)]
    pub fn tabled(&self, hook: Hook, hand: ShapeId, dealer: ShapeId, question: u32) -> Option<u32> {
        let (link, asked) = self.memos[hook as usize].grid.get(hand, dealer);
        link.answer().filter(|_| asked == question)
    }

    /// The answer, if the facts that `read` gives are known to settle it.
    #[inline(always)]
    pub fn known(&self, hook: Hook, read: impl FnMut(Fact) -> Option<i64>) -> Option<u32> {
        let tree = &self.memos[hook as usize].tree;
        tree.follow(tree.root(), read).answer()
    }

    /// Whether the answer in this scene is known to depend on no other facts.
    pub fn reads_only(&self, hook: Hook, only: impl Fn(Fact) -> bool, scene: &Scene) -> bool {
        let tree = &self.memos[hook as usize].tree;
        tree.walk(tree.root(), scene, only).answer().is_some()
    }

    #[inline(always)]
    pub fn ask(&mut self, hook: Hook, scene: &Scene, question: u32) -> Result<u32> {
        let memo = &self.memos[hook as usize];
        let (link, asked) = memo.grid.get(scene.hand.shape, scene.dealer.shape);
        if asked == question
            && let Some(answer) = memo.tree.walk(link, scene, noting(scene)).answer()
        {
            return Ok(answer);
        }
        self.ask_from_root(hook, scene, question)
    }

    #[inline(never)]
    fn ask_from_root(&mut self, hook: Hook, scene: &Scene, question: u32) -> Result<u32> {
        let tree = &self.memos[hook as usize].tree;

        let answer = match tree.walk(tree.root(), scene, noting(scene)).answer() {
            Some(answer) => answer,
            None => self.interpret(hook, scene)?,
        };
        // A grid would hide from a trace what the hook reads.
        if scene.trace.is_none_or(|trace| trace.is_beyond_shapes) && self.caching == Caching::On {
            self.memos[hook as usize].fill_grid(scene, question);
        }
        Ok(answer)
    }

    #[cold]
    fn interpret(&mut self, hook: Hook, scene: &Scene) -> Result<u32> {
        let mut reads = Vec::new();
        let answer = match answer_of_engine(hook, scene, &mut reads) {
            Some(answer) => Ok(answer),
            None => {
                let answer = self.script.call(hook, scene, &mut reads);
                if let Some(trace) = scene.trace {
                    trace.operations.update(|sum| sum + self.script.operations());
                }
                answer
            }
        };
        scene.note(&reads);
        let mut lasts = true;
        let packed = match answer? {
            Answer::Offers(offers, odds) => offers.at_odds(number(&mut self.odds, odds, &mut lasts)).0,
            Answer::Verdict(None) => 0,
            Answer::Verdict(Some(verdict)) => {
                let id = self.verdicts.number(verdict);
                lasts = id.lasts();
                id.0.get()
            }
            Answer::Moves(moves) => moves.0,
            Answer::Flag(flag) => flag.into(),
            Answer::AtWill(hits) => AT_WILL | u32::from(hits),
            Answer::Stakes(stakes) => number(&mut self.stakes, stakes, &mut lasts) as u32,
            Answer::Move(chosen) => chosen.index() as u32,
            Answer::Count(count) => count.cast_unsigned().into(),
            Answer::Units(units) | Answer::Wager(Wager::Each(units)) => units.min(NUMBERED_WAGERS - 1),
            Answer::Wager(wager) => NUMBERED_WAGERS + number(&mut self.wagers, wager, &mut lasts) as u32,
        };
        if self.caching == Caching::On {
            let Memo { tree, calls, slowness, .. } = &mut self.memos[hook as usize];
            let effect = reads.iter().copied().find(|fact| fact.is_effect());
            *calls += 1;
            let room = if Hook::OF_COUNTS.contains(&hook) { MAX_BYTES_OF_COUNT } else { MAX_BYTES };
            if effect.is_none() && lasts && tree.bytes() < room {
                tree.insert(&reads, scene, packed);
            } else {
                slowness.get_or_insert(effect.map_or(Slowness::TooManyToKeep, Slowness::Effect));
            }
        }
        Ok(packed)
    }
}

/// Lets a walk of a tree read any fact, and tells the scene's trace of each.
#[inline]
fn noting(scene: &Scene) -> impl Fn(Fact) -> bool {
    |fact| {
        scene.note(&[fact]);
        true
    }
}

/// A bust dealer never draws, and a bust, surrendered or ended hand has no moves. Saying so here puts it
/// in the grids with the script's own answers, which spares every round a test.
fn answer_of_engine(hook: Hook, scene: &Scene, reads: &mut Vec<Fact>) -> Option<Answer> {
    let mut holds = |side, fact| {
        reads.push(Fact::Hand(side, fact));
        scene.read(Fact::Hand(side, fact)) != 0
    };
    match hook {
        Hook::DealerHits if holds(Side::Dealer, HandFact::Busted) => Some(Answer::Flag(false)),
        Hook::Moves
            if [HandFact::Busted, HandFact::Surrendered, HandFact::Ended]
                .into_iter()
                .any(|fact| holds(Side::Player, fact)) =>
        {
            Some(Answer::Moves(Moves::NONE))
        }
        _ => None,
    }
}

impl Memo {
    fn fill_grid(&mut self, scene: &Scene, question: u32) {
        let mut reads = Vec::new();
        let link = self.tree.walk(self.tree.root(), scene, |fact| {
            let is_settled = fact.is_settled_by_shapes(scene.dealer.cards.len() <= 1);
            match fact {
                Fact::Hand(side, fact) if is_settled => reads.push((side, fact)),
                Fact::Upcard if is_settled => reads.push((Side::Dealer, HandFact::Tally)),
                _ => {}
            }
            is_settled
        });
        self.grid.set(scene, &reads, question, (link, question));
    }
}
