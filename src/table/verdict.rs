//! How a hand ends.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Odds, Payout, Stake};

/// Whether a hand won, from the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// The stake is paid, at the verdict's odds.
    Win,
    /// The stake is taken, at the verdict's odds.
    Lose,
    /// The stake is returned.
    Push,
}

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        ["win", "lose", "push"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reason: Arc<str>,
    pub odds: Odds,
    /// For a push whose stake rides: how many times the stake is bet in the next round. Otherwise 0.
    pub rides: u8,
}

impl Verdict {
    pub fn folded() -> Verdict {
        Verdict { outcome: Outcome::Push, reason: "folds".into(), odds: Odds::EVEN, rides: 0 }
    }
}

/// As a script would write it, but for its odds.
impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.rides {
            0 if self.odds == Odds::EVEN => write!(f, "{}({:?})", self.outcome.name(), self.reason),
            0 => write!(f, "{}({:?}, \"{}\")", self.outcome.name(), self.reason, self.odds),
            1 => write!(f, "ride({:?})", self.reason),
            times => write!(f, "ride({:?}, {times})", self.reason),
        }
    }
}

/// A verdict's number in one [`Verdicts`], counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VerdictId(pub std::num::NonZeroU32);

impl VerdictId {
    /// How many verdicts keep their numbers. A game that writes the cards into its reasons has
    /// more, and each of the rest keeps its number only until the end of its round.
    pub const LASTING: usize = 1 << 14;

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub fn lasts(self) -> bool {
        self.index() < VerdictId::LASTING
    }
}

/// The verdicts that a game has given so far, each with what it pays on a paid unit of stake and on a free one.
#[derive(Clone, Default)]
pub struct Verdicts(IndexMap<Verdict, [Payout; 2], FxBuildHasher>);

impl Verdicts {
    pub fn number(&mut self, verdict: Verdict) -> VerdictId {
        let payouts = match verdict.outcome {
            Outcome::Win => [verdict.odds.won(); 2],
            Outcome::Lose => [verdict.odds.lost(), Payout::ZERO],
            Outcome::Push => [Payout::ZERO; 2],
        };
        VerdictId(std::num::NonZeroU32::MIN.saturating_add(self.0.insert_full(verdict, payouts).0 as u32))
    }

    /// Between rounds, forgets the verdicts whose numbers do not last.
    #[inline]
    pub fn forget_passing(&mut self) {
        if self.0.len() > VerdictId::LASTING {
            self.0.truncate(VerdictId::LASTING);
        }
    }

    #[inline]
    pub fn get(&self, id: VerdictId) -> &Verdict {
        self.0.get_index(id.index()).expect("a verdict keeps its number until the round is over").0
    }

    #[inline]
    pub fn payout(&self, id: VerdictId, stake: Stake) -> Payout {
        let [on_paid, on_free] = self.0[id.index()];
        on_paid.times(stake.paid.into()) + on_free.times(stake.free.into())
    }
}
