//! A game's six questions.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::grid::Grid;
use super::hooks::Hooks;
use super::turn::Packed;
use super::{
    Dealt, Holding, Hook, House, Moves, Offers, Payout, Recall, Scene, Script, ShapeId, Shapes, SlowPath,
    Stake, Trace, Verdict, VerdictId,
};
use crate::text::Result;

/// One thread's copy of a game.
pub struct Rules {
    pub house: Arc<House>,
    pub shapes: Shapes,
    /// When set, collects the facts that each question reads.
    pub trace: Option<Trace>,
    /// Whether one and the same player plays every round, so that its choices may be kept here too.
    pub has_one_player: bool,
    /// What comes next for a hand: in its own turn, against the face-up cards; and in the dealer's.
    pub(super) turns: Grid<Packed>,
    pub(super) dealer_turns: Grid<Packed>,
    pub(super) deals_as_usual: bool,
    hooks: Hooks,
}

impl Rules {
    pub fn new(house: Arc<House>, script: Box<dyn Script>, recall: Recall) -> Rules {
        Rules {
            shapes: Shapes::new(
                house.scoring,
                [Hook::Moves, Hook::DealerHits].map(|hook| script.place_of(hook)),
            ),
            deals_as_usual: house.deal == Dealt::USUAL,
            house,
            trace: None,
            has_one_player: false,
            turns: Grid::default(),
            dealer_turns: Grid::default(),
            hooks: Hooks::new(script, recall),
        }
    }

    #[inline(always)]
    pub fn offers<'a, H: Holding<'a>>(&mut self, hand: H, face_up: H) -> Result<Offers> {
        self.ask(Hook::Offers, hand, face_up).map(Offers)
    }

    /// Asks `opening`, `outright` or `showdown`. The last always gives a verdict.
    #[inline(always)]
    pub fn judge<'a, H: Holding<'a>>(&mut self, hook: Hook, hand: H, dealer: H) -> Result<Option<VerdictId>> {
        Ok(NonZeroU32::new(self.ask(hook, hand, dealer)?).map(VerdictId))
    }

    #[inline(always)]
    pub fn moves<'a, H: Holding<'a>>(&mut self, hand: H, face_up: H) -> Result<Moves> {
        Ok(Moves(self.ask(Hook::Moves, hand, face_up)? as u8))
    }

    #[inline(always)]
    pub fn dealer_hits<'a, H: Holding<'a>>(&mut self, hand: H, dealer: H) -> Result<bool> {
        Ok(self.ask(Hook::DealerHits, hand, dealer)? != 0)
    }

    #[inline(always)]
    fn ask<'a, H: Holding<'a>>(&mut self, hook: Hook, hand: H, dealer: H) -> Result<u32> {
        match self.hooks.tabled(hook, hand.shape(), dealer.shape(), 0) {
            Some(answer) => Ok(answer),
            None => self.look_further(hook, hand, dealer),
        }
    }

    #[cold]
    #[inline(never)]
    fn look_further<'a, H: Holding<'a>>(&mut self, hook: Hook, hand: H, dealer: H) -> Result<u32> {
        let (hand, dealer) = (hand.held(), dealer.held());
        let scene = Scene { shapes: &self.shapes, hand, dealer, seat: None, trace: self.trace.as_ref() };
        self.hooks.ask(hook, &scene, 0)
    }

    /// Whether the answer is known to be the same for all hands of these two shapes.
    pub(super) fn is_settled(&self, hook: Hook, (hand, dealer): (ShapeId, ShapeId)) -> bool {
        self.hooks.tabled(hook, hand, dealer, 0).is_some()
    }

    pub fn verdict(&self, id: VerdictId) -> &Verdict {
        self.hooks.verdicts.get(id)
    }

    #[inline]
    pub fn payout(&self, id: VerdictId, stake: Stake) -> Payout {
        self.hooks.verdicts.payout(id, stake)
    }

    /// Between rounds, starts numbering shapes afresh if there are too many. Returns whether it did,
    /// in which case every player must forget them too.
    pub fn forget_shapes_if_many(&mut self) -> bool {
        let are_many = self.shapes.are_many();
        if are_many {
            self.shapes.forget();
            self.hooks.forget_shapes();
            (self.turns, self.dealer_turns) = Default::default();
        }
        are_many
    }

    pub fn slow_paths(&self, calls: u64) -> Vec<SlowPath> {
        self.hooks.slow_paths(calls)
    }
}
