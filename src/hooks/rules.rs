//! A game's questions.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::memo::{AT_WILL, Memos};
use super::{
    AfterRound, Caching, Fact, Feature, Features, HandFact, HandView, Hook, Journal, Scene, Script,
    SideRules, SlowPath, TableView, Trace,
};
use crate::table::{Hand, House, Moves, Odds, Offers, Payout, Shapes, Stake, Stakes, Verdict, VerdictId};
use crate::text::{Place, Result};

/// What `dealer_hits` says for one hand, or what `dealer_raises` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BankersChoice {
    /// Whether the house hits, or raises.
    pub by_house: bool,
    /// Whether whoever holds the bank may do otherwise.
    pub at_will: bool,
}

impl BankersChoice {
    #[inline(always)]
    fn of(packed: u32) -> BankersChoice {
        BankersChoice { by_house: packed & 1 == 1, at_will: packed & AT_WILL != 0 }
    }
}

fn after_round(packed: u32) -> AfterRound {
    AfterRound { passes_bank: packed & 1 != 0, shuffles: packed & 2 != 0 }
}

/// One thread's copy of a game.
pub struct Rules {
    pub house: Arc<House>,
    pub shapes: Shapes,
    /// When set, collects the facts that each question reads.
    pub trace: Option<Trace>,

    /// Those that are on offer at the table.
    pub side_bets: Vec<SideRules>,
    pub has_after_round: bool,
    memos: Memos,
}

impl Rules {
    pub fn new(house: Arc<House>, script: Box<dyn Script>, caching: Caching) -> Rules {
        let drivers = [Hook::Moves, Hook::DealerHits].map(|hook| script.place_of(hook));
        let (shapes, memos) = (Shapes::new(house.scoring, drivers), Memos::new(script, caching));
        Rules {
            house,
            shapes,
            trace: None,
            side_bets: Vec::new(),
            has_after_round: memos.script.defines(Hook::AfterRound),
            memos,
        }
    }

    #[inline(always)]
    pub fn offers<'a, H: Into<HandView<'a>>>(&mut self, hand: H, face_up: H) -> Result<Offers> {
        self.ask(Hook::Offers, hand.into(), face_up.into()).map(Offers)
    }

    pub fn stakes<'a, H: Into<HandView<'a>>>(&mut self, hand: H, face_up: H) -> Result<Stakes> {
        self.ask(Hook::Stakes, hand.into(), face_up.into()).map(|number| self.memos.stakes[number as usize])
    }

    pub fn bank_passes<'a, H: Into<HandView<'a>>>(&mut self, hand: H, dealer: H) -> Result<bool> {
        Ok(self.ask(Hook::BankPasses, hand.into(), dealer.into())? != 0)
    }

    /// Has the game's script and the side bets' scripts write their answers in a journal.
    pub fn keep_journal(&mut self, journal: &Journal) {
        let of_side_bets = self.side_bets.iter_mut().map(|side_bet| &mut side_bet.memos);
        of_side_bets.chain([&mut self.memos]).for_each(|memos| memos.journal = Some(journal.clone()));
    }

    /// What one unit of stake can win or lose at most on a hand.
    pub fn longest_odds(&self) -> f64 {
        self.memos.longest_odds()
    }

    pub fn odds_of_insurance(&self, offers: Offers) -> Odds {
        self.memos.odds[offers.odds()]
    }

    /// A side bet's verdict, and what each unit staked on it wins.
    #[inline]
    pub fn settle<'a, H: Into<HandView<'a>>>(
        &mut self,
        side_bet: usize,
        hand: H,
        dealer: H,
    ) -> Result<(Option<VerdictId>, Payout)> {
        let (hand, dealer, trace) = (hand.into(), dealer.into(), self.trace.as_ref());
        self.side_bets[side_bet].settle(&Scene { shapes: &self.shapes, hand, dealer, table: None, trace })
    }

    /// How a side bet settles, if the facts that `read` gives are known to settle it.
    #[inline]
    pub fn known_settlement(
        &self,
        side_bet: usize,
        read: impl FnMut(Fact) -> Option<i64>,
    ) -> Option<(Option<VerdictId>, Payout)> {
        let rules = &self.side_bets[side_bet];
        Some(rules.settlement(rules.memos.known(Hook::Settle, read)?))
    }

    /// Whether a side bet's verdict on these hands is remembered, and goes by no other facts.
    pub fn settles_by(
        &self,
        side_bet: usize,
        [hand, dealer]: &[Hand; 2],
        only: impl Fn(Fact) -> bool,
    ) -> bool {
        let scene = Scene {
            shapes: &self.shapes,
            hand: hand.into(),
            dealer: dealer.into(),
            table: None,
            trace: None,
        };
        self.side_bets[side_bet].memos.reads_only(Hook::Settle, only, &scene)
    }

    /// Asks `opening`, `outright` or `showdown`. The last always gives a verdict.
    #[inline(always)]
    pub fn judge<'a, H: Into<HandView<'a>>>(
        &mut self,
        hook: Hook,
        hand: H,
        dealer: H,
    ) -> Result<Option<VerdictId>> {
        Ok(NonZeroU32::new(self.ask(hook, hand.into(), dealer.into())?).map(VerdictId))
    }

    #[inline(always)]
    pub fn moves<'a, H: Into<HandView<'a>>>(&mut self, hand: H, face_up: H) -> Result<Moves> {
        self.ask(Hook::Moves, hand.into(), face_up.into()).map(Moves)
    }

    #[inline(always)]
    pub fn dealer_hits<'a, H: Into<HandView<'a>>>(&mut self, hand: H, dealer: H) -> Result<bool> {
        Ok(self.draw(hand, dealer)?.by_house)
    }

    #[inline(always)]
    pub fn draw<'a, H: Into<HandView<'a>>>(&mut self, hand: H, dealer: H) -> Result<BankersChoice> {
        self.ask(Hook::DealerHits, hand.into(), dealer.into()).map(BankersChoice::of)
    }

    pub fn raise<'a>(&mut self, dealer: impl Into<HandView<'a>>) -> Result<BankersChoice> {
        self.ask(Hook::DealerRaises, HandView::default(), dealer.into()).map(BankersChoice::of)
    }

    /// `table` shows the round that has just ended.
    pub fn after_round(&mut self, dealer: &Hand, table: &TableView) -> Result<AfterRound> {
        let scene = Scene {
            shapes: &self.shapes,
            hand: HandView::default(),
            dealer: dealer.into(),
            table: Some(table),
            trace: None,
        };
        self.memos.ask(Hook::AfterRound, &scene, 0).map(after_round)
    }

    /// The answer of `after_round`, if the facts that `read` gives are known to settle it.
    #[inline]
    pub fn known_after_round(&self, read: impl FnMut(Fact) -> Option<i64>) -> Option<AfterRound> {
        self.memos.known(Hook::AfterRound, read).map(after_round)
    }

    /// The features that the game and its side bets give a table.
    pub fn features(&self) -> Features {
        let defined = Hook::OF_GAMES.into_iter().filter(|&hook| self.memos.script.defines(hook));
        let of_game = defined.fold(Features::of_house(&self.house), Features::with_hook);
        self.side_bets
            .iter()
            .fold(of_game, |features, side_bet| features.with(Feature::SideBet(side_bet.settles)))
    }

    pub fn place_of(&self, hook: Hook) -> Option<Place> {
        self.memos.script.place_of(hook)
    }

    /// Whether the game has any rule by which the bank passes.
    pub fn may_pass_the_bank(&self) -> bool {
        self.house.pot.is_some() || self.has_after_round || self.memos.script.defines(Hook::BankPasses)
    }

    #[inline(always)]
    fn ask(&mut self, hook: Hook, hand: HandView, dealer: HandView) -> Result<u32> {
        match self.memos.tabled(hook, hand.shape, dealer.shape, 0) {
            Some(answer) => Ok(answer),
            None => self.look_further(hook, hand, dealer),
        }
    }

    #[cold]
    fn look_further(&mut self, hook: Hook, hand: HandView, dealer: HandView) -> Result<u32> {
        let scene = Scene { shapes: &self.shapes, hand, dealer, table: None, trace: self.trace.as_ref() };
        self.memos.ask(hook, &scene, 0)
    }

    pub fn verdict(&self, id: VerdictId) -> &Verdict {
        self.memos.verdicts.get(id)
    }

    #[inline(always)]
    pub fn payout(&self, id: VerdictId, stake: Stake) -> Payout {
        self.memos.verdicts.payout(id, stake)
    }

    /// All that a hook has been seen to read of the shapes of the player's hands.
    pub fn facts_of_hands(&self, hook: Hook) -> &[HandFact] {
        self.memos.facts_of_hands(hook)
    }

    pub fn number(&mut self, verdict: Verdict) -> VerdictId {
        self.memos.verdicts.number(verdict)
    }

    /// Between rounds, bounds the memory of a game that has endless verdicts.
    #[inline]
    pub fn forget_passing_verdicts(&mut self) {
        self.memos.verdicts.forget_passing();
        self.side_bets.iter_mut().for_each(|side_bet| side_bet.memos.verdicts.forget_passing());
    }

    /// Between rounds, starts numbering shapes afresh if there are too many. Returns whether it did,
    /// in which case every player must forget them too.
    pub fn forget_shapes_if_many(&mut self) -> bool {
        let are_many = self.shapes.are_many();
        if are_many {
            self.shapes.forget();
            self.memos.forget_shapes();
            self.side_bets.iter_mut().for_each(|side_bet| side_bet.memos.forget_shapes());
        }
        are_many
    }

    pub fn slow_paths(&self, calls: u64) -> Vec<SlowPath> {
        let of_side_bets = self.side_bets.iter().map(|side_bet| &side_bet.memos);
        of_side_bets.chain([&self.memos]).flat_map(|memos| memos.slow_paths(calls)).collect()
    }
}
