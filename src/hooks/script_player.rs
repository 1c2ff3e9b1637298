//! A player that is a script.

use std::rc::Rc;

use super::memo::Memos;
use super::packing;
use super::{Caching, CountHooks, Fact, Hook, Memory, Player, Scene, Script, SlowPath};
use crate::cards::Generator;
use crate::table::{Account, Counter, Move, OwnCounts, Purpose, Tags, Wager};
use crate::text::{Place, Result};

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
        // A strategy with counts of its own counts cards, even if it has no tags.
        let tags = if counts.is_some() { tags.or(Some(Tags::new(|_| 0))) } else { tags };
        ScriptPlayer { memos: Memos::new(script, caching), tags, counts: counts.map(Rc::new) }
    }

    fn is_betting_count(&self, fact: Fact) -> bool {
        fact.is_count_for(Purpose::Betting, self.counts.is_some())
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
        let packed = self.memos.ask(Hook::Bet, scene, 0)?;
        Ok(self.memos.packer.wager(packed))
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
        self.memos.reads_only(Hook::Bet, |fact| self.is_betting_count(fact), scene)
    }

    fn stakes_side_by_count(&self, scene: &Scene) -> bool {
        self.memos.reads_only(
            Hook::SideBet,
            |fact| fact == Fact::SideBet || self.is_betting_count(fact),
            scene,
        )
    }

    fn repeat_bet(&mut self, betting_count: i32, account: &Account) -> Option<u32> {
        let known = self.memos.known(Hook::Bet, |fact| match fact {
            Fact::Recall(key) => Some(self.memos.memory.value(key).cast_signed()),
            Fact::LastNet => Some(account.last_net.as_fact()),
            Fact::LastBet => Some(account.last_bet.into()),
            Fact::Bankroll => Some(account.bankroll.as_fact()),
            Fact::BettingCount => Some(betting_count.into()),
            _ => None,
        })?;
        self.memos.repeat_if(known, packing::is_plain_bet)
    }

    fn may_be_remembered(&self) -> bool {
        true
    }

    fn follows_bankroll(&self) -> bool {
        self.memos.has_read_bankroll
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
