//! A game's questions.

use std::rc::Rc;
use std::sync::Arc;

use super::memo::Memos;
use super::packing;
use super::{
    AfterRound, AskedHand, Caching, Fact, Feature, Features, HandFact, HandView, Hook, Journal, RoundView,
    Scene, Script, SideRules, SlowPath, TableUse, Trace,
};
use crate::cards::Card;
use crate::table::{
    Hand, House, Layout, Moves, Odds, Offers, Payout, Scorer, ShapeId, Shapes, Stake, Stakes, Verdict,
    VerdictId,
};
use crate::text::{Place, Result};

/// What `dealer_hits` or `dealer_calls` says for one hand, or what `dealer_raises` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BankersChoice {
    /// Whether the house hits, calls or raises.
    pub by_house: bool,
    /// Whether whoever holds the bank may do otherwise.
    pub at_will: bool,
}

/// One thread's copy of a game.
pub struct Rules {
    pub house: Arc<House>,
    pub shapes: Shapes,
    /// When set, collects the facts that each question reads.
    pub trace: Option<Trace>,
    /// The side bets that are on offer at the table.
    pub side_bets: Vec<SideRules>,
    pub has_after_round: bool,
    pub has_calls: bool,
    pub has_offers: bool,
    pub table_use: TableUse,
    pub caching: Caching,
    memos: Memos,
}

impl Rules {
    pub fn new(house: Arc<House>, script: Box<dyn Script>, scorer: Scorer, caching: Caching) -> Rules {
        let drivers = [Hook::Moves, Hook::DealerHits].map(|hook| script.place_of(hook));
        let shapes = Shapes::new(scorer, drivers);
        let mut memos = Memos::new(script, caching);
        memos.asks_about_busts = house.actions.iter().any(|(_, action)| action.discard > 0);
        Rules {
            caching,
            house,
            shapes,
            trace: None,
            side_bets: Vec::new(),
            has_after_round: memos.script.defines(Hook::AfterRound),
            has_calls: memos.script.defines(Hook::DealerCalls),
            has_offers: memos.script.replaces(Hook::Offers),
            table_use: memos.script.table_use(),
            memos,
        }
    }

    #[inline(always)]
    pub fn offers<'a>(
        &mut self,
        hand: impl Into<AskedHand<'a>>,
        face_up: impl Into<HandView<'a>>,
    ) -> Result<Offers> {
        self.ask(Hook::Offers, hand.into(), face_up.into()).map(Offers)
    }

    #[inline(always)]
    pub fn stakes<'a>(
        &mut self,
        hand: impl Into<AskedHand<'a>>,
        face_up: impl Into<HandView<'a>>,
    ) -> Result<Stakes> {
        let packed = self.ask(Hook::Stakes, hand.into(), face_up.into())?;
        Ok(self.memos.packer.stakes(packed))
    }

    #[inline(always)]
    pub fn bank_passes<'a>(
        &mut self,
        hand: impl Into<AskedHand<'a>>,
        dealer: impl Into<HandView<'a>>,
    ) -> Result<bool> {
        Ok(self.ask(Hook::BankPasses, hand.into(), dealer.into())? != 0)
    }

    /// Has the game's script and the side bets' scripts write their answers in a journal.
    pub fn keep_journal(&mut self, journal: &Journal) {
        for memos in self.all_memos() {
            memos.journal = Some(journal.clone());
        }
    }

    /// Gives each verdict the number that it has under another copy of these rules, so that the two can share a fast
    /// path. No round may be on the table.
    pub fn number_verdicts_as(&mut self, other: &Rules) {
        self.memos.number_verdicts_as(&other.memos);
        for (own, others) in self.side_bets.iter_mut().zip(&other.side_bets) {
            own.memos.number_verdicts_as(&others.memos);
        }
    }

    /// The memos of the side bets and of the game.
    fn all_memos(&mut self) -> impl Iterator<Item = &mut Memos> {
        self.side_bets.iter_mut().map(|side_bet| &mut side_bet.memos).chain([&mut self.memos])
    }

    /// What one unit of stake can win or lose at most on a hand.
    pub fn longest_odds(&self) -> f64 {
        self.memos.longest_odds()
    }

    pub fn odds_of_insurance(&self, offers: Offers) -> Odds {
        self.memos.packer.odds_of_insurance(offers)
    }

    /// A side bet's verdict, and what each unit staked on it wins.
    #[inline]
    pub fn settle<'a, H: Into<HandView<'a>>>(
        &mut self,
        side_bet: usize,
        hand: H,
        dealer: H,
    ) -> Result<(Option<VerdictId>, Payout)> {
        let scene = Scene::of_game(&self.shapes, hand.into(), dealer.into(), self.trace.as_ref());
        self.side_bets[side_bet].settle(&scene)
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
        let scene = Scene::of_game(&self.shapes, hand.into(), dealer.into(), None);
        self.side_bets[side_bet].memos.reads_only(Hook::Settle, only, &scene)
    }

    /// Asks `opening`, `outright` or `showdown`. The last always gives a verdict.
    #[inline(always)]
    pub fn judge<'a>(
        &mut self,
        hook: Hook,
        hand: impl Into<AskedHand<'a>>,
        dealer: impl Into<HandView<'a>>,
    ) -> Result<Option<VerdictId>> {
        self.ask(hook, hand.into(), dealer.into()).map(packing::verdict)
    }

    #[inline(always)]
    pub fn moves<'a>(
        &mut self,
        hand: impl Into<AskedHand<'a>>,
        face_up: impl Into<HandView<'a>>,
    ) -> Result<Moves> {
        self.ask(Hook::Moves, hand.into(), face_up.into()).map(Moves)
    }

    #[inline(always)]
    pub fn dealer_hits<'a>(
        &mut self,
        hand: impl Into<AskedHand<'a>>,
        dealer: impl Into<HandView<'a>>,
    ) -> Result<bool> {
        Ok(self.draw(hand, dealer)?.by_house)
    }

    #[inline(always)]
    pub fn draw<'a>(
        &mut self,
        hand: impl Into<AskedHand<'a>>,
        dealer: impl Into<HandView<'a>>,
    ) -> Result<BankersChoice> {
        self.ask(Hook::DealerHits, hand.into(), dealer.into()).map(packing::bankers_choice)
    }

    pub fn call<'a>(&mut self, hand: AskedHand<'a>, dealer: &'a Hand) -> Result<BankersChoice> {
        self.ask(Hook::DealerCalls, hand, dealer.into()).map(packing::bankers_choice)
    }

    /// The question is about no punter's hand, so `nothing` only says which table it is put at.
    #[inline(always)]
    pub fn raise<'a>(
        &mut self,
        nothing: impl Into<AskedHand<'a>>,
        dealer: impl Into<HandView<'a>>,
    ) -> Result<BankersChoice> {
        self.ask(Hook::DealerRaises, nothing.into(), dealer.into()).map(packing::bankers_choice)
    }

    /// What the game wants done after the round on this layout, if it has the hook for that.
    #[inline]
    pub fn after_round(&mut self, layout: &Layout) -> Result<Option<Rc<AfterRound>>> {
        if !self.has_after_round {
            return Ok(None);
        }
        let packed = self.ask(Hook::AfterRound, AskedHand::none_at(layout), (&layout.dealer).into())?;
        Ok(Some(self.memos.packer.after_round(packed)))
    }

    /// The most that one of the game's payments may be, in units.
    pub fn largest_payment(&self) -> f64 {
        if self.table_use.pays { self.memos.largest_payment() } else { 0.0 }
    }

    /// The features that the game and its side bets give a table.
    pub fn features(&self) -> Features {
        let defined = Hook::OF_GAMES.into_iter().filter(|&hook| self.memos.script.defines(hook));
        let of_game = defined.fold(Features::of_house(&self.house), Features::with_hook);
        let of_game = of_game.with_if(self.table_use.pays, Feature::Payments);
        self.side_bets
            .iter()
            .fold(of_game, |features, side_bet| features.with(Feature::SideBet(side_bet.settles)))
    }

    pub fn place_of(&self, hook: Hook) -> Option<Place> {
        self.memos.script.place_of(hook)
    }

    /// Whether the game has any rule by which the bank passes.
    pub fn may_pass_the_bank(&self) -> bool {
        let has_a_rule = self.house.pot.is_some()
            || self.table_use.passes_bank
            || self.memos.script.defines(Hook::BankPasses);
        has_a_rule && self.house.has_dealer()
    }

    #[inline(always)]
    fn ask(&mut self, hook: Hook, hand: AskedHand, dealer: HandView) -> Result<u32> {
        match self.memos.tabled(hook, hand.view.shape, dealer.shape) {
            Some(answer) => Ok(answer),
            None => {
                // A view that was passed whole would be written to memory for every question, however it was answered.
                let (layout, place) = hand.place.unzip();
                let cards = [hand.view.cards, dealer.cards];
                self.look_further(hook, cards, [hand.view.shape, dealer.shape], layout, place.flatten())
            }
        }
    }

    /// The cards and the shapes are by side. `hand` is the place of the player's hand in the layout.
    #[inline(never)]
    fn look_further(
        &mut self,
        hook: Hook,
        cards: [&[Card]; 2],
        shapes: [ShapeId; 2],
        layout: Option<&Layout>,
        hand: Option<usize>,
    ) -> Result<u32> {
        let round = layout.map(|layout| RoundView { layout, hand, hook, verdicts: None });
        let [player, dealer] = [0, 1].map(|side| HandView { cards: cards[side], shape: shapes[side] });
        let scene = Scene::of_game(&self.shapes, player, dealer, self.trace.as_ref());
        self.memos.ask(hook, &Scene { round: round.as_ref(), ..scene }, 0)
    }

    #[inline(always)]
    pub fn verdict(&self, id: VerdictId) -> &Verdict {
        self.memos.packer.verdicts.get(id)
    }

    #[inline(always)]
    pub fn payout(&self, id: VerdictId, stake: Stake) -> Payout {
        self.memos.packer.verdicts.payout(id, stake)
    }

    /// All that a hook has been seen to read of the shapes of the player's hands.
    pub fn facts_of_hands(&self, hook: Hook) -> &[HandFact] {
        self.memos.facts_of_hands(hook)
    }

    pub fn number(&mut self, verdict: Verdict) -> VerdictId {
        self.memos.packer.verdicts.number(verdict)
    }

    /// Between rounds, bounds the memory of a game that has endless verdicts.
    #[inline]
    pub fn forget_passing_verdicts(&mut self) {
        self.memos.packer.verdicts.forget_passing();
        for side_bet in &mut self.side_bets {
            side_bet.memos.packer.verdicts.forget_passing();
        }
    }

    /// Between rounds, starts numbering shapes afresh if there are too many. Returns whether it did,
    /// in which case every player must forget them too.
    #[inline(always)]
    pub fn forget_shapes_if_many(&mut self) -> bool {
        let are_many = self.shapes.are_many();
        if are_many {
            self.shapes.forget();
            self.all_memos().for_each(Memos::forget_shapes);
        }
        are_many
    }

    pub fn slow_paths(&self, calls: u64) -> Vec<SlowPath> {
        let of_side_bets = self.side_bets.iter().map(|side_bet| &side_bet.memos);
        of_side_bets.chain([&self.memos]).flat_map(|memos| memos.slow_paths(calls)).collect()
    }

    /// How often the game and the side bets have been asked a question whose answer was not remembered.
    pub fn script_calls(&self) -> u64 {
        self.memos.calls() + self.side_bets.iter().map(|side_bet| side_bet.memos.calls()).sum::<u64>()
    }
}
