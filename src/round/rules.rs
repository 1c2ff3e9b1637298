//! A game's six questions.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::hooks::Hooks;
use super::{
    Held, Hook, House, Moves, Offers, Payout, Recall, Scene, Script, Shapes, SlowPath, Stake, Trace, Verdict,
    VerdictId,
};
use crate::text::Result;

/// One thread's copy of a game.
pub struct Rules {
    pub house: Arc<House>,
    pub shapes: Shapes,
    /// When set, collects the facts that each question reads.
    pub trace: Option<Trace>,
    hooks: Hooks,
}

impl Rules {
    pub fn new(house: Arc<House>, script: Box<dyn Script>, recall: Recall) -> Rules {
        Rules { shapes: Shapes::new(house.scoring), house, trace: None, hooks: Hooks::new(script, recall) }
    }

    #[inline(always)]
    pub fn offers(&mut self, hand: Held, face_up: Held) -> Result<Offers> {
        self.ask(Hook::Offers, hand, face_up).map(Offers)
    }

    /// Asks `opening`, `outright` or `showdown`. The last always gives a verdict.
    #[inline(always)]
    pub fn judge(&mut self, hook: Hook, hand: Held, dealer: Held) -> Result<Option<VerdictId>> {
        Ok(NonZeroU32::new(self.ask(hook, hand, dealer)?).map(VerdictId))
    }

    #[inline(always)]
    pub fn moves(&mut self, hand: Held, face_up: Held) -> Result<Moves> {
        Ok(Moves(self.ask(Hook::Moves, hand, face_up)? as u8))
    }

    #[inline(always)]
    pub fn dealer_hits(&mut self, hand: Held, dealer: Held) -> Result<bool> {
        Ok(self.ask(Hook::DealerHits, hand, dealer)? != 0)
    }

    #[inline(always)]
    fn ask(&mut self, hook: Hook, hand: Held, dealer: Held) -> Result<u32> {
        match self.hooks.tabled(hook, hand.shape, dealer.shape, 0) {
            Some(answer) => Ok(answer),
            None => {
                std::hint::cold_path();
                let scene =
                    Scene { shapes: &self.shapes, hand, dealer, seat: None, trace: self.trace.as_ref() };
                self.hooks.ask(hook, &scene, 0)
            }
        }
    }

    pub fn verdict(&self, id: VerdictId) -> &Verdict {
        self.hooks.verdicts.get(id)
    }

    #[inline]
    pub fn payout(&self, id: VerdictId, stake: Stake) -> Payout {
        self.hooks.verdicts.payout(id, stake)
    }

    pub fn slow_paths(&self) -> &[SlowPath] {
        &self.hooks.slow_paths
    }
}
