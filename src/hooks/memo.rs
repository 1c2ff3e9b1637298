//! Asking a script, and remembering what it said.
//!
//! An answer is looked for in three places: a [`ShapeGrid`] by the two hands' shapes, the hook's decision
//! [`Tree`], and at last the script. Each fills the one before it.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;

use super::grid::ShapeGrid;
use super::memory::{Effects, Memory};
use super::numbered::number;
use super::tree::{Branch, Tree};
use super::{Answer, Asker, Fact, HandFact, Hook, Scene, Script};
use crate::cards::Card;
use crate::table::{Moves, Numbering, Odds, ShapeId, Side, Stakes, Verdicts, Wager};
use crate::text::{Place, Result};

/// The most that one hook's tree may take. A count's may take more, for all the states of a shoe.
const MAX_BYTES: usize = 4 << 20;
const MAX_BYTES_OF_COUNT: usize = 16 << 20;

/// A packed wager is a plain bet below this, which is above any table's limit.
const NUMBERED_WAGERS: u32 = 1 << 30;

/// From here on, a packed answer is the number of a plain answer with its effects.
const WITH_EFFECTS: u32 = 3 << 29;
/// An answer that writes more keys than this is not cached.
const MAX_WRITES: usize = 64;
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
    Uses(Fact),
    TooManyToKeep,
    SeldomRepeats,
}

impl fmt::Display for SlowPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` takes the slow path: ", self.hook)?;
        match self.cause {
            Slowness::Uses(Fact::Random) => f.write_str("it uses `table.random()`, which never gives the same number twice; `table.chance(p)` and `table.pick(list)` are fast"),
Slowness::Uses(call) => write!(f, "it uses `{call}`, so its answers cannot be remembered"),
            Slowness::TooManyToKeep => {
                f.write_str("it reads so much that its answers no longer fit in memory")
            }
            Slowness::SeldomRepeats => {
                f.write_str("it reads so much that it is seldom asked the same thing twice")
            }
        }
    }
}

/// A question that a script has answered.
pub struct Answered {
    pub hook: Hook,
    pub place: Option<Place>,
    /// By side, the cards that the hook was shown, and whether the hook read anything of them.
    pub hands: [(Vec<Card>, bool); 2],
    pub answer: Answer,
}

/// Collects the answers of several scripts, in order. Only answers that are not taken from a cache get there.
pub type Journal = Rc<RefCell<Vec<Answered>>>;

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
    pub memory: Rc<Memory>,
    pub journal: Option<Journal>,
    pub verdicts: Verdicts,
    with_effects: Numbering<(u32, Effects)>,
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
            memory: script.memory(),
            journal: None,
            with_effects: Numbering::default(),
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

    /// The answer, if the facts that `read` gives are known to settle it. Its effects are not done.
    #[inline(always)]
    pub fn known(&self, hook: Hook, read: impl FnMut(Fact) -> Option<i64>) -> Option<u32> {
        let tree = &self.memos[hook as usize].tree;
        tree.follow(tree.root(), read).answer()
    }

    /// Whether the answer in this scene is known to depend on no other facts, and to have no effects.
    pub fn reads_only(&self, hook: Hook, only: impl Fn(Fact) -> bool, scene: &Scene) -> bool {
        let answer = self.known(hook, |fact| only(fact).then(|| scene.read(fact)));
        answer.is_some_and(|answer| answer < WITH_EFFECTS)
    }

    #[inline(always)]
    pub fn ask(&mut self, hook: Hook, scene: &Scene, question: u32) -> Result<u32> {
        let memo = &self.memos[hook as usize];
        let (link, asked) = memo.grid.get(scene.hand.shape, scene.dealer.shape);
        let known =
            if asked == question { memo.tree.follow(link, self.reading(scene)).answer() } else { None };
        let answer = known.map_or_else(|| self.ask_from_root(hook, scene, question), Ok)?;
        if answer < WITH_EFFECTS { Ok(answer) } else { self.repeat_effects(hook, scene, answer) }
    }

    /// Reads the facts that a tree asks for, and tells the scene's trace of each.
    #[inline(always)]
    fn reading(&self, scene: &Scene) -> impl Fn(Fact) -> Option<i64> {
        |fact| {
            scene.note(&[fact]);
            Some(self.memory.read(fact, scene))
        }
    }

    /// Does what the script did when it first gave an answer, and gives the plain answer.
    #[inline]
    fn repeat_effects(&mut self, hook: Hook, scene: &Scene, packed: u32) -> Result<u32> {
        if self.memory.is_crowded.get() {
            return self.interpret(hook, scene);
        }
        let (answer, effects) = &self.with_effects[(packed - WITH_EFFECTS) as usize];
        if !effects.writes.is_empty() {
            scene.note(&[Fact::Remember]);
        }
        self.memory.apply(effects);
        Ok(*answer)
    }

    #[inline(never)]
    fn ask_from_root(&mut self, hook: Hook, scene: &Scene, question: u32) -> Result<u32> {
        let answer = match self.known(hook, self.reading(scene)) {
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
        let mut reads = Vec::with_capacity(8);
        let answer = match answer_of_engine(hook, scene, &mut reads) {
            Some(answer) => Ok(answer),
            None => {
                let answer = self.script.call(hook, scene, &mut reads);
                if let Some(trace) = scene.trace {
                    trace.operations.update(|sum| sum + self.script.operations());
                }
                if let (Some(journal), Ok(answer), true) = (&self.journal, &answer, self.script.defines(hook))
                {
                    let is_read =
                        |side| reads.iter().any(|fact| matches!(fact, Fact::Hand(of, _) if *of == side));
                    let hands = [Side::Player, Side::Dealer]
                        .map(|side| (scene.side(side).cards.to_vec(), is_read(side)));
                    journal.borrow_mut().push(Answered {
                        hook,
                        place: self.script.place_of(hook),
                        hands,
                        answer: answer.clone(),
                    });
                }
                answer
            }
        };
        scene.note(&reads);
        let (effects, mut lasts) = (self.memory.pending.take(), true);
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
            Answer::AfterRound(after) => u32::from(after.passes_bank) | u32::from(after.shuffles) << 1,
            Answer::AtWill(hits) => AT_WILL | u32::from(hits),
            Answer::Stakes(stakes) => number(&mut self.stakes, stakes, &mut lasts) as u32,
            Answer::Move(chosen) => chosen.index() as u32,
            Answer::Count(count) => count.cast_unsigned().into(),
            Answer::Units(units) | Answer::Wager(Wager::Each(units)) => units.min(NUMBERED_WAGERS - 1),
            Answer::Wager(wager) => NUMBERED_WAGERS + number(&mut self.wagers, wager, &mut lasts) as u32,
        };
        if self.caching == Caching::On {
            reads.retain(|&fact| fact != Fact::Remember);
            self.keep(hook, scene, &reads, lasts.then_some(packed), &effects);
        }
        self.memory.apply(&effects);
        Ok(packed)
    }

    /// Puts an answer in the hook's tree, or notes why it cannot go there. An answer whose number does not last is `None`.
    fn keep(&mut self, hook: Hook, scene: &Scene, reads: &[Fact], answer: Option<u32>, effects: &Effects) {
        let Memo { tree, calls, slowness, .. } = &mut self.memos[hook as usize];
        let room = if Hook::OF_COUNTS.contains(&hook) { MAX_BYTES_OF_COUNT } else { MAX_BYTES };
        let obstacle = reads.iter().copied().find(|fact| fact.prevents_caching());
        let mut fits = obstacle.is_none() && tree.bytes() < room && effects.writes.len() <= MAX_WRITES;
        let packed = match answer {
            Some(answer) if fits && *effects != Effects::default() => Some(
                WITH_EFFECTS + number(&mut self.with_effects, (answer, effects.clone()), &mut fits) as u32,
            ),
            plain => plain,
        };
        *calls += 1;
        match (packed, obstacle) {
            (Some(packed), _) if fits => tree.insert(reads, |fact| self.memory.read(fact, scene), packed),
            (_, Some(call @ (Fact::Random | Fact::Print))) => {
                _ = slowness.get_or_insert(Slowness::Uses(call))
            }
            _ => _ = slowness.get_or_insert(Slowness::TooManyToKeep),
        }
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
        let link = self.tree.follow(self.tree.root(), |fact| {
            let is_settled =
                fact.dependence(Asker::Punter).is_settled_by_shapes(scene.dealer.cards.len() <= 1);
            match fact {
                Fact::Hand(side, fact) if is_settled => reads.push((side, fact)),
                Fact::Upcard if is_settled => reads.push((Side::Dealer, HandFact::Tally)),
                _ => {}
            }
            is_settled.then(|| scene.read(fact))
        });
        self.grid.set(scene, &reads, question, (link, question));
    }
}
