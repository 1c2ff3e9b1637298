//! A side bet's one question.

use super::memo::Memos;
use super::packing;
use super::{Caching, Hook, Scene, Script};
use crate::table::{Odds, Payout, Stake, Verdict, VerdictId};
use crate::text::Result;

/// Which cards a side bet sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settles {
    OnTheDeal,
    AtTheEnd,
}

/// One thread's copy of a side bet.
pub struct SideRules {
    pub name: String,
    pub settles: Settles,
    pub(super) memos: Memos,
}

impl SideRules {
    pub fn new(name: &str, settles: Settles, script: Box<dyn Script>, caching: Caching) -> SideRules {
        SideRules { name: name.to_owned(), settles, memos: Memos::new(script, caching) }
    }

    /// The verdict, and what each unit staked wins. With no verdict it is lost.
    #[inline]
    pub(super) fn settle(&mut self, scene: &Scene) -> Result<(Option<VerdictId>, Payout)> {
        self.memos.ask(Hook::Settle, scene, 0).map(|packed| self.settlement(packed))
    }

    #[inline]
    pub(super) fn settlement(&self, packed: u32) -> (Option<VerdictId>, Payout) {
        match packing::verdict(packed) {
            Some(id) => (Some(id), self.memos.packer.verdicts.payout(id, Stake::ONE)),
            None => (None, Odds::EVEN.lost()),
        }
    }

    /// What one unit of stake can win or lose at most.
    pub fn longest_odds(&self) -> f64 {
        self.memos.longest_odds()
    }

    pub fn verdict(&self, id: VerdictId) -> &Verdict {
        self.memos.packer.verdicts.get(id)
    }
}
