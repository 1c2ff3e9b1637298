//! Whoever sits in the seat: a script, a chart, the solver or a person.

use std::rc::Rc;

use super::memo::Memos;
use super::{Caching, CountHooks, Fact, Hook, Memory, Scene, Script, SlowPath};
use crate::cards::Generator;
use crate::table::{Counter, Labels, Move, OwnCounts, Purpose, Question, Reply, Tags, Wager};
use crate::text::{Error, Place, Result, listed};

/// A player sees only a [`Scene`], whose dealer is the face-up cards. It must [note](Scene::note) any
/// fact that it goes by beyond the two shapes, or it may not be asked again about those shapes.
pub trait Player {
    /// One of `scene.moves()`.
    fn decide(&mut self, scene: &Scene) -> Result<Move>;

    fn accept(&mut self, _offer: Move, _scene: &Scene) -> Result<bool> {
        Ok(false)
    }

    /// How many times the bet. The nearest that may be staked is taken.
    fn stake(&mut self, _scene: &Scene) -> Result<u32> {
        Ok(1)
    }

    /// Whether to swap the second cards of the scene's hand and [the next](Scene::second).
    fn swap(&mut self, _scene: &Scene) -> Result<bool> {
        Ok(false)
    }

    /// Whether it knows how to hold the bank. If so, `decide` and `raise` are also asked for the banker.
    fn banks(&self) -> bool {
        false
    }

    fn raise(&mut self, houses_way: bool, _scene: &Scene) -> Result<bool> {
        Ok(houses_way)
    }

    /// Before any card is dealt.
    fn bet(&mut self, _scene: &Scene) -> Result<Wager> {
        Ok(Wager::Each(1))
    }

    /// The units for each spot on the scene's side bet.
    fn side_bet(&mut self, _scene: &Scene) -> Result<u32> {
        Ok(1)
    }

    /// Whether it has its own answer to one of the hooks that have a default, such as `bet`.
    fn has(&self, _hook: Hook) -> bool {
        false
    }

    /// Where its script has a hook.
    fn place_of(&self, _hook: Hook) -> Option<Place> {
        None
    }

    /// Whether its last bet holds whenever the betting count is the scene's. If so, it may not be asked again.
    fn bets_by_count(&self, _scene: &Scene) -> bool {
        false
    }

    /// Whether it may go by [the worths of all its cards](super::HandFact::Worths).
    fn goes_by_worths(&self) -> bool {
        false
    }

    /// The count that it keeps, if it keeps one.
    fn counter(&self) -> Option<Counter> {
        None
    }

    /// Where its lots come from, if they can be looked at before they are drawn.
    fn memory(&self) -> Option<&Memory> {
        None
    }

    fn begin_trip(&mut self, _choices: Generator) {}

    /// Checks, once its only round is over, that it has nothing left to say.
    fn finish(&self) -> Result<()> {
        Ok(())
    }

    /// Drops whatever it keeps by the numbers of shapes.
    fn forget_shapes(&mut self) {}

    fn slow_paths(&self, _calls: u64) -> Vec<SlowPath> {
        Vec::new()
    }
}

/// A player that is a script.
pub struct ScriptPlayer {
    memos: Memos,
    tags: Option<Tags>,
    counts: Option<Rc<CountHooks>>,
}

impl ScriptPlayer {
    pub fn new(
        script: Box<dyn Script>,
        tags: Option<Tags>,
        counts: Option<CountHooks>,
        caching: Caching,
    ) -> ScriptPlayer {
        let tags = tags.or(counts.as_ref().map(|_| Tags::new(|_| 0)));
        ScriptPlayer { memos: Memos::new(script, caching), tags, counts: counts.map(Rc::new) }
    }
}

impl Player for ScriptPlayer {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        self.memos.ask(Hook::Decide, scene, scene.moves().0).map(Move::nth)
    }

    fn accept(&mut self, offer: Move, scene: &Scene) -> Result<bool> {
        Ok(self.memos.ask(Hook::Accept, scene, offer.index() as u32)? != 0)
    }

    fn swap(&mut self, scene: &Scene) -> Result<bool> {
        Ok(self.memos.ask(Hook::Swap, scene, 0)? != 0)
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        self.memos.ask(Hook::Stake, scene, 0)
    }

    fn bet(&mut self, scene: &Scene) -> Result<Wager> {
        self.memos.ask(Hook::Bet, scene, 0).map(|packed| self.memos.wager(packed))
    }

    fn side_bet(&mut self, scene: &Scene) -> Result<u32> {
        self.memos.ask(Hook::SideBet, scene, scene.read(Fact::SideBet) as u32)
    }

    fn has(&self, hook: Hook) -> bool {
        self.memos.script.defines(hook)
    }

    fn place_of(&self, hook: Hook) -> Option<Place> {
        self.memos.script.place_of(hook)
    }

    fn bets_by_count(&self, scene: &Scene) -> bool {
        self.memos.reads_only(
            Hook::Bet,
            |fact| fact.is_count_for(Purpose::Betting, self.counts.is_some()),
            scene,
        )
    }

    fn counter(&self) -> Option<Counter> {
        let own =
            |hooks: Rc<CountHooks>| -> OwnCounts { Rc::new(move |count, purpose| hooks.ask(count, purpose)) };
        Some(Counter { tags: self.tags?, own: self.counts.clone().map(own) })
    }

    fn memory(&self) -> Option<&Memory> {
        Some(&self.memos.memory)
    }

    fn begin_trip(&mut self, choices: Generator) {
        self.memos.script.begin_trip(choices);
    }

    fn forget_shapes(&mut self) {
        self.memos.forget_shapes();
    }

    fn slow_paths(&self, calls: u64) -> Vec<SlowPath> {
        let of_counts = self.counts.iter().flat_map(|hooks| hooks.slow_paths(calls));
        self.memos.slow_paths(calls).into_iter().chain(of_counts).collect()
    }
}

/// Puts the question that the scene shows.
#[inline]
pub fn ask(player: &mut dyn Player, question: Question, scene: &Scene) -> Result<Reply> {
    Ok(match question {
        Question::Offer(offer) if player.accept(offer, scene)? => Reply::Move(offer),
        Question::Offer(_) => Reply::Decline,
        Question::Switch if player.swap(scene)? => Reply::Switch,
        Question::Switch => Reply::Keep,
        Question::Raise(way) => Reply::of_raise(player.raise(way, scene)?),
        Question::Stake(stakes) => Reply::Stake(stakes.nearest(player.stake(scene)?)),
        Question::Move(_) | Question::Bank(_) => Reply::Move(player.decide(scene)?),
    })
}

/// A player that gives the replies of a list. It declines an offer, a switch or a raise that is not next.
#[derive(Default)]
pub struct Listed {
    moves: Vec<Reply>,
    made: usize,
    labels: Labels,
}

impl Listed {
    pub fn new(moves: &[Reply], labels: &Labels) -> Listed {
        Listed { moves: moves.to_vec(), made: 0, labels: labels.clone() }
    }

    fn listed(&self, replies: impl IntoIterator<Item = Reply>, joiner: &str) -> String {
        listed(replies.into_iter().map(|reply| self.labels.ours(reply)).collect::<Vec<_>>(), joiner)
    }

    fn misfit(&self, scene: &Scene) -> Error {
        let cards = crate::cards::Notation::RankFirst.cards(scene.hand.cards);
        let hand = if cards.is_empty() { "the hand" } else { &cards };
        Error::new(match self.moves.get(self.made) {
            Some(&next) => format!(
                "move {} is `{}`, which is not legal for {hand}",
                self.made + 1,
                self.labels.ours(next)
            ),
            None => format!("too few moves: {hand} still has a choice to make"),
        })
    }

    /// Moves on if this reply is next.
    fn takes(&mut self, reply: Reply) -> bool {
        let is_next = self.moves.get(self.made) == Some(&reply);
        self.made += usize::from(is_next);
        is_next
    }
}

impl Player for Listed {
    fn finish(&self) -> Result<()> {
        match &self.moves[self.made..] {
            [] => Ok(()),
            left => Err(Error::new(format!(
                "the round ended with moves left over: {}",
                self.listed(left.to_vec(), "and")
            ))
            .note("list only real choices: a hand that busts, or has one legal move, is not asked")),
        }
    }

    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        if let Some(made) = scene.moves().iter().find(|&each| self.takes(Reply::Move(each))) {
            return Ok(made);
        }
        Err(self
            .misfit(scene)
            .note(format!("this hand may {}", self.listed(scene.moves().iter().map(Reply::Move), "or"))))
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        let stakes = scene.table.and_then(|table| table.stakes).unwrap_or(crate::table::Stakes::ONE);
        let taken = stakes.iter().find(|&multiple| self.takes(Reply::Stake(multiple))).map(u32::from);
        taken.ok_or_else(|| self.misfit(scene).note(format!("first list its stake: {stakes}")))
    }

    fn banks(&self) -> bool {
        true
    }

    fn raise(&mut self, _: bool, _: &Scene) -> Result<bool> {
        Ok(!self.takes(Reply::Pass) && self.takes(Reply::Raise))
    }

    fn swap(&mut self, _: &Scene) -> Result<bool> {
        Ok(!self.takes(Reply::Keep) && self.takes(Reply::Switch))
    }

    fn accept(&mut self, offer: Move, _: &Scene) -> Result<bool> {
        Ok(!self.takes(Reply::Decline) && self.takes(Reply::Move(offer)))
    }
}
