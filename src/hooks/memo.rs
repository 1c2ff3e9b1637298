//! Asking a script, and remembering what it said.
//!
//! A hook is a pure function of the facts that it reads. So an answer holds again wherever those facts have the same
//! values. An answer is looked for in three places: a [`ShapeGrid`] by the two hands' shapes, the hook's decision
//! [`Tree`], and at last the script. Each fills the one before it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::grid::ShapeGrid;
use super::memory::{Effects, Memory};
use super::packing::{Packed, Packer, has_effects};
use super::slow_path::{SlowPath, Slowness};
use super::tree::{Branch, Tree};
use super::{Answer, Asker, Fact, HandFact, Hook, RoundView, Scene, Script};
use crate::cards::Card;
use crate::table::{Moves, ShapeId, Side};
use crate::text::{Place, Result};

/// The most that one hook's tree may take. A count's may take more, for all the states of a shoe.
const MAX_BYTES: usize = 4 << 20;
const MAX_BYTES_OF_COUNT: usize = 16 << 20;

/// An answer that writes more keys than this is not cached.
const MAX_WRITES: usize = 64;

/// Whether answers are remembered. The results are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Caching {
    #[default]
    On,
    Off,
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

/// How far the two shapes alone lead into a hook's tree.
#[derive(Clone, Copy, Default)]
struct Foothold {
    branch: Branch,
    /// The number that tells the question from others about the same shapes: the legal moves, or the offer.
    question: u32,
}

/// One hook's remembered answers.
#[derive(Default)]
struct Memo {
    grid: ShapeGrid<Foothold>,
    tree: Tree,
    /// How often the script has been called.
    calls: u64,
    /// Why one of its answers was not kept.
    slowness: Option<Slowness>,
}

/// A script with its remembered answers, each [packed](super::packing) into a number.
pub struct Memos {
    pub script: Box<dyn Script>,
    pub memory: Rc<Memory>,
    pub journal: Option<Journal>,
    pub packer: Packer,
    /// Whether `moves` is asked about a bust hand, which may be able to discard.
    pub asks_about_busts: bool,
    /// Whether any call of the script has read the bankroll.
    pub has_read_bankroll: bool,
    longest_odds: OnceCell<f64>,
    largest_payment: OnceCell<f64>,
    caching: Caching,
    memos: [Memo; Hook::COUNT],
}

impl Memos {
    pub fn new(script: Box<dyn Script>, caching: Caching) -> Memos {
        Memos {
            memory: script.memory(),
            script,
            journal: None,
            packer: Packer::default(),
            asks_about_busts: false,
            has_read_bankroll: false,
            longest_odds: OnceCell::new(),
            largest_payment: OnceCell::new(),
            caching,
            memos: Default::default(),
        }
    }

    /// The hooks whose answers are not kept, or that have been called more than `calls` times.
    pub fn slow_paths(&self, calls: u64) -> Vec<SlowPath> {
        let slow_path = |(hook, memo): (Hook, &Memo)| match memo.slowness {
            Some(cause) => Some(SlowPath { hook, cause }),
            None if memo.calls > calls => Some(SlowPath { hook, cause: Slowness::SeldomRepeats }),
            None => None,
        };
        Hook::all().zip(&self.memos).filter_map(slow_path).collect()
    }

    /// How often the script has been called.
    pub fn calls(&self) -> u64 {
        self.memos.iter().map(|memo| memo.calls).sum()
    }

    pub fn longest_odds(&self) -> f64 {
        *self.longest_odds.get_or_init(|| self.script.longest_odds())
    }

    pub fn largest_payment(&self) -> f64 {
        *self.largest_payment.get_or_init(|| self.script.largest_payment())
    }

    pub fn facts_of_hands(&self, hook: Hook) -> &[HandFact] {
        self.memos[hook as usize].grid.facts_of_hands()
    }

    #[cold]
    pub fn forget_shapes(&mut self) {
        for memo in &mut self.memos {
            memo.grid = ShapeGrid::default();
        }
    }

    /// Gives each verdict the number that it has with another copy of the script. This forgets every answer.
    pub fn number_verdicts_as(&mut self, other: &Memos) {
        self.memos = Default::default();
        self.packer.verdicts = other.packer.verdicts.clone();
    }

    /// The answer of a game's hook, if the shapes alone are known to settle it.
    #[inline(always)]
    pub fn tabled(&self, hook: Hook, hand: ShapeId, dealer: ShapeId) -> Option<u32> {
        self.memos[hook as usize].grid.get(hand, dealer).branch.answer()
    }

    /// The answer, if the facts that `read` gives are known to settle it. Its effects are not done.
    #[inline(always)]
    pub fn known(&self, hook: Hook, read: impl FnMut(Fact) -> Option<i64>) -> Option<u32> {
        let tree = &self.memos[hook as usize].tree;
        tree.follow(tree.root(), read).answer()
    }

    /// Does the effects of an answer that is [known](Memos::known), and gives the plain answer. It does nothing unless
    /// that answer `is_wanted`.
    #[inline(always)]
    pub fn repeat_if(&self, packed: u32, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        if !has_effects(packed) {
            return is_wanted(packed).then_some(packed);
        }
        let (answer, effects) = self.packer.answer_and_effects(packed);
        if self.memory.is_crowded.get() || !is_wanted(*answer) {
            return None;
        }
        self.memory.apply(effects);
        Some(*answer)
    }

    /// Whether the answer in this scene is known to depend on no other facts, and to have no effects.
    pub fn reads_only(&self, hook: Hook, only: impl Fn(Fact) -> bool, scene: &Scene) -> bool {
        let answer = self.known(hook, |fact| only(fact).then(|| scene.read(fact)));
        answer.is_some_and(|answer| !has_effects(answer))
    }

    /// `question` tells this question from others that the hook may be asked about the same shapes.
    #[inline(always)]
    pub fn ask(&mut self, hook: Hook, scene: &Scene, question: u32) -> Result<u32> {
        let memo = &self.memos[hook as usize];
        let foothold = memo.grid.get(scene.hand.shape, scene.dealer.shape);
        let answer = if foothold.question == question
            && let Some(known) = memo.tree.follow(foothold.branch, self.reading(scene)).answer()
        {
            known
        } else {
            self.ask_from_root(hook, scene, question)?
        };
        if has_effects(answer) { self.repeat_effects(hook, scene, answer) } else { Ok(answer) }
    }

    /// Reads the facts that a tree asks for, and tells the scene's trace of each.
    #[inline(always)]
    fn reading(&self, scene: &Scene) -> impl Fn(Fact) -> Option<i64> {
        #[inline(always)]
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
        let (answer, effects) = self.packer.answer_and_effects(packed);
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
        let answer = match answer_of_engine(hook, scene, self.asks_about_busts, &mut reads) {
            Some(answer) => Ok(answer),
            None => self.call_script(hook, scene, &mut reads),
        };
        scene.note(&reads);
        self.has_read_bankroll |= reads.contains(&Fact::Bankroll);
        let effects = self.memory.pending.take();
        let packed = self.packer.pack(answer?);
        if self.caching == Caching::On {
            reads.retain(|&fact| fact != Fact::Remember);
            let kept = self.keep(hook, scene, &reads, packed, &effects);
            let memo = &mut self.memos[hook as usize];
            memo.calls += 1;
            memo.slowness = memo.slowness.or(kept.err());
        }
        self.memory.apply(&effects);
        Ok(packed.number)
    }

    fn call_script(&mut self, hook: Hook, scene: &Scene, reads: &mut Vec<Fact>) -> Result<Answer> {
        let round = scene.round.map(|round| RoundView { verdicts: Some(&self.packer.verdicts), ..*round });
        let answer = self.script.call(hook, &Scene { round: round.as_ref(), ..*scene }, reads);
        if let Some(trace) = scene.trace {
            trace.operations.update(|sum| sum + self.script.operations());
        }
        let answer = answer?;
        if let Some(journal) = &self.journal
            && self.script.defines(hook)
        {
            let is_read = |side| reads.iter().any(|fact| matches!(fact, Fact::Hand(of, _) if *of == side));
            let hands =
                [Side::Player, Side::Dealer].map(|side| (scene.side(side).cards.to_vec(), is_read(side)));
            let place = self.script.place_of(hook);
            journal.borrow_mut().push(Answered { hook, place, hands, answer: answer.clone() });
        }
        Ok(answer)
    }

    /// Puts an answer in the hook's tree, or says why it cannot go there.
    fn keep(
        &mut self,
        hook: Hook,
        scene: &Scene,
        reads: &[Fact],
        answer: Packed,
        effects: &Effects,
    ) -> std::result::Result<(), Slowness> {
        match reads.iter().copied().find(|fact| fact.prevents_caching()) {
            Some(Fact::Unnumbered) => return Err(Slowness::TooManyToKeep),
            Some(call) => return Err(Slowness::Uses(call)),
            None => {}
        }
        let tree = &mut self.memos[hook as usize].tree;
        let room = if Hook::OF_COUNTS.contains(&hook) { MAX_BYTES_OF_COUNT } else { MAX_BYTES };
        if !answer.lasts || tree.bytes() >= room || effects.writes.len() > MAX_WRITES {
            return Err(Slowness::TooManyToKeep);
        }
        let with_effects = self.packer.pack_with_effects(answer.number, effects);
        if !with_effects.lasts {
            return Err(Slowness::TooManyToKeep);
        }
        tree.insert(reads, |fact| self.memory.read(fact, scene), with_effects.number);
        Ok(())
    }
}

/// A bust dealer never draws. A hand that has surrendered or ended has no moves, and as a rule nor has a bust hand.
/// Saying so here puts it in the grids with the script's own answers, which spares every round a test.
fn answer_of_engine(
    hook: Hook,
    scene: &Scene,
    asks_about_busts: bool,
    reads: &mut Vec<Fact>,
) -> Option<Answer> {
    let mut holds = |side, fact| {
        reads.push(Fact::Hand(side, fact));
        scene.read(Fact::Hand(side, fact)) != 0
    };
    let bust = (!asks_about_busts).then_some(HandFact::Busted);
    let mut ends_the_turn = bust.into_iter().chain([HandFact::Surrendered, HandFact::Ended]);
    match hook {
        Hook::DealerHits if holds(Side::Dealer, HandFact::Busted) => Some(Answer::Flag(false)),
        Hook::Moves if ends_the_turn.any(|fact| holds(Side::Player, fact)) => {
            Some(Answer::Moves(Moves::NONE))
        }
        _ => None,
    }
}

impl Memo {
    /// Follows the tree for as long as the shapes settle its facts, and notes in the grid how far that has led.
    fn fill_grid(&mut self, scene: &Scene, question: u32) {
        let shows_one_card = scene.dealer.cards.len() <= 1;
        let mut reads = Vec::new();
        let branch = self.tree.follow(self.tree.root(), |fact| {
            // The grid goes by the two shapes that the hook is shown, whoever is asked.
            if !fact.dependence(Asker::Punter).is_settled_by_shapes(shows_one_card) {
                return None;
            }
            match fact {
                Fact::Hand(side, fact) => reads.push((side, fact)),
                Fact::Upcard => reads.push((Side::Dealer, HandFact::Tally)),
                _ => {}
            }
            Some(scene.read(fact))
        });
        self.grid.set(scene, &reads, question, Foothold { branch, question });
    }
}
