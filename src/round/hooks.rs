//! Asking a script, and remembering what it said.
//!
//! An answer is looked for in three places: a [`Grid`] by the two hands' shapes, the hook's decision
//! [`Tree`], and at last the script. Each fills the one before it.

use std::fmt;

use super::grid::Grid;
use super::tree::{Link, Tree};
use super::verdict::Verdicts;
use super::{Fact, HandFact, Move, Moves, Offers, Scene, ShapeId, Side, Verdict};
use crate::cards::Generator;
use crate::text::{Place, Result};

/// The most that one hook's tree may take.
const MAX_BYTES: usize = 4 << 20;

/// A question for a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hook {
    Offers,
    Opening,
    Outright,
    Moves,
    DealerHits,
    Showdown,
    Decide,
    Bet,
    Accept,
}

impl Hook {
    pub const OF_GAMES: [Hook; 6] =
        [Hook::Offers, Hook::Opening, Hook::Outright, Hook::Moves, Hook::DealerHits, Hook::Showdown];
    pub const OF_STRATEGIES: [Hook; 3] = [Hook::Decide, Hook::Bet, Hook::Accept];
    pub const COUNT: usize = 9;

    pub fn all() -> impl Iterator<Item = Hook> + Clone {
        Hook::OF_GAMES.into_iter().chain(Hook::OF_STRATEGIES)
    }

    #[inline(always)]
    fn is_of_strategies(self) -> bool {
        self as usize >= Hook::OF_GAMES.len()
    }

    pub fn name(self) -> &'static str {
        ["offers", "opening", "outright", "moves", "dealer_hits", "showdown", "decide", "bet", "accept"]
            [self as usize]
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Hook::Decide => &["hand", "table"],
            Hook::Bet => &["table"],
            Hook::Accept => &["offer", "hand", "table"],
            _ => &["hand", "dealer"],
        }
    }
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a hook said, already checked to be of the kind that the hook must give.
#[derive(Clone, Debug)]
pub enum Answer {
    Offers(Offers),
    Verdict(Option<Verdict>),
    Moves(Moves),
    Flag(bool),
    Move(Move),
    Bet(u32),
}

/// Something that answers hooks.
pub trait Script {
    /// Runs a hook, and adds to `reads` each fact that it reads, once, in the order first read.
    fn call(&mut self, hook: Hook, scene: &Scene, reads: &mut Vec<Fact>) -> Result<Answer>;

    /// Where a hook is written.
    fn place_of(&self, hook: Hook) -> Option<Place>;

    /// Empties the script's memory and gives it its random numbers.
    fn begin_trip(&mut self, choices: Generator);
}

/// Whether answers are remembered. The results are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Recall {
    #[default]
    Remember,
    Interpret,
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
    /// How far the two shapes alone lead into the tree. A cell is a [`Link`] above eight bits that
    /// tell the question apart (the legal moves, or the offer).
    grid: Grid<u32>,
    tree: Tree,
    /// How often the script was called, and why one of its answers was not kept.
    calls: u64,
    slowness: Option<Slowness>,
}

/// A script with its remembered answers, each packed into a number.
pub struct Hooks {
    pub script: Box<dyn Script>,
    pub verdicts: Verdicts,

    recall: Recall,
    memos: [Memo; Hook::COUNT],
}

impl Hooks {
    pub fn new(script: Box<dyn Script>, recall: Recall) -> Hooks {
        Hooks { script, verdicts: Verdicts::default(), recall, memos: Default::default() }
    }

    /// The hooks whose answers are not kept, or that have been called more than `calls` times.
    pub fn slow_paths(&self, calls: u64) -> Vec<SlowPath> {
        let slow = |(hook, memo): (Hook, &Memo)| {
            let cause = memo.slowness.or((memo.calls > calls).then_some(Slowness::SeldomRepeats))?;
            Some(SlowPath { hook, cause })
        };
        Hook::all().zip(&self.memos).filter_map(slow).collect()
    }

    pub fn forget_shapes(&mut self) {
        self.memos.iter_mut().for_each(|memo| memo.grid = Grid::default());
    }

    /// The answer, if the shapes alone are known to settle it.
    #[inline(always)]
    pub fn tabled(&self, hook: Hook, hand: ShapeId, dealer: ShapeId, question: u8) -> Option<u32> {
        let cell = self.memos[hook as usize].grid.get(hand, dealer);
        (cell & 0x100 != 0 && (!hook.is_of_strategies() || cell as u8 == question)).then_some(cell >> 9)
    }

    /// Whether the answer in this scene is known to depend on no other fact.
    pub fn reads_only(&self, hook: Hook, only: Fact, scene: &Scene) -> bool {
        let tree = &self.memos[hook as usize].tree;
        tree.walk(tree.root(), scene, |fact| fact == only).answer().is_some()
    }

    #[inline(always)]
    pub fn ask(&mut self, hook: Hook, scene: &Scene, question: u8) -> Result<u32> {
        let memo = &self.memos[hook as usize];
        let cell = memo.grid.get(scene.hand.shape, scene.dealer.shape);
        if cell as u8 == question
            && let Some(answer) = memo.tree.walk(Link(cell >> 8), scene, |_| true).answer()
        {
            return Ok(answer);
        }
        self.ask_from_root(hook, scene, question)
    }

    #[inline(never)]
    fn ask_from_root(&mut self, hook: Hook, scene: &Scene, question: u8) -> Result<u32> {
        let tree = &self.memos[hook as usize].tree;
        let noted = |fact| {
            scene.note(&[fact]);
            true
        };
        let answer = match tree.walk(tree.root(), scene, noted).answer() {
            Some(answer) => answer,
            None => self.interpret(hook, scene)?,
        };
        // A grid would hide from a trace what the hook reads.
        if scene.trace.is_none() && self.recall == Recall::Remember {
            self.memos[hook as usize].fill_grid(scene, question);
        }
        Ok(answer)
    }

    #[cold]
    fn interpret(&mut self, hook: Hook, scene: &Scene) -> Result<u32> {
        let mut reads = Vec::new();
        let answer = match answer_of_engine(hook, scene, &mut reads) {
            Some(answer) => answer,
            None => self.script.call(hook, scene, &mut reads)?,
        };
        scene.note(&reads);
        let mut lasts = true;
        let packed = match answer {
            Answer::Offers(offers) => offers.0,
            Answer::Verdict(None) => 0,
            Answer::Verdict(Some(verdict)) => {
                let id = self.verdicts.number(verdict);
                lasts = id.lasts();
                id.0.get()
            }
            Answer::Moves(moves) => moves.0.into(),
            Answer::Flag(flag) => flag.into(),
            Answer::Move(chosen) => chosen as u32,
            Answer::Bet(units) => units,
        };
        if self.recall == Recall::Remember {
            let Memo { tree, calls, slowness, .. } = &mut self.memos[hook as usize];
            let effect = reads.iter().copied().find(|fact| fact.is_effect());
            *calls += 1;
            if effect.is_none() && lasts && tree.bytes() < MAX_BYTES {
                tree.insert(&reads, scene, packed);
            } else {
                slowness.get_or_insert(effect.map_or(Slowness::TooManyToKeep, Slowness::Effect));
            }
        }
        Ok(packed)
    }
}

/// A bust dealer never draws, and a bust or surrendered hand has no moves. Saying so here puts it
/// in the grids with the script's own answers, which spares every round a test.
fn answer_of_engine(hook: Hook, scene: &Scene, reads: &mut Vec<Fact>) -> Option<Answer> {
    let mut holds = |side, fact| {
        reads.push(Fact::Hand(side, fact));
        scene.read(Fact::Hand(side, fact)) != 0
    };
    match hook {
        Hook::DealerHits if holds(Side::Dealer, HandFact::Busted) => Some(Answer::Flag(false)),
        Hook::Moves
            if holds(Side::Player, HandFact::Busted) || holds(Side::Player, HandFact::Surrendered) =>
        {
            Some(Answer::Moves(Moves::NONE))
        }
        _ => None,
    }
}

impl Memo {
    fn fill_grid(&mut self, scene: &Scene, question: u8) {
        let link = self.tree.walk(self.tree.root(), scene, |fact| scene.is_settled_by_shapes(fact));
        if link.0 < 1 << 24 {
            self.grid.set(scene.hand.shape, scene.dealer.shape, link.0 << 8 | u32::from(question));
        }
    }
}
