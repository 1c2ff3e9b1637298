//! How a hand ends.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{MAX_HANDS, Odds, Payout, Stake};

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
}

/// A verdict's number in one [`Verdicts`], counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VerdictId(pub std::num::NonZeroU32);

impl VerdictId {
    /// How many verdicts keep their numbers. A game that writes the cards into its reasons has
    /// more; the rest share a few numbers in turn, each good until the end of its round.
    pub const LASTING: usize = 1 << 14;

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    pub fn lasts(self) -> bool {
        self.index() < VerdictId::LASTING
    }
}

/// More verdicts than any one round gives.
const PASSING: usize = MAX_HANDS * MAX_HANDS;

/// The verdicts that a game has given so far.
#[derive(Default)]
pub struct Verdicts {
    entries: Vec<Priced>,
    numbers: FxHashMap<Verdict, VerdictId>,
    passing: usize,
}

/// A verdict, with what it pays on each unit of stake.
struct Priced {
    on_paid: Payout,
    on_free: Payout,
    verdict: Verdict,
}

impl Verdicts {
    pub fn number(&mut self, verdict: Verdict) -> VerdictId {
        if let Some(&id) = self.numbers.get(&verdict) {
            return id;
        }
        let mut index = self.numbers.len();
        if index == VerdictId::LASTING {
            index += self.passing % PASSING;
            self.passing += 1;
        }
        let id = VerdictId(std::num::NonZeroU32::MIN.saturating_add(index as u32));
        if id.lasts() {
            self.numbers.insert(verdict.clone(), id);
        }
        let (on_paid, on_free) = match verdict.outcome {
            Outcome::Win => (verdict.odds.won(), verdict.odds.won()),
            Outcome::Lose => (verdict.odds.lost(), Payout::ZERO),
            Outcome::Push => (Payout::ZERO, Payout::ZERO),
        };
        let entry = Priced { on_paid, on_free, verdict };
        match self.entries.get_mut(index) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
        id
    }

    pub fn get(&self, id: VerdictId) -> &Verdict {
        &self.entries[id.index()].verdict
    }

    #[inline]
    pub fn payout(&self, id: VerdictId, stake: Stake) -> Payout {
        let entry = &self.entries[id.index()];
        entry.on_paid.times(stake.paid.into()) + entry.on_free.times(stake.free.into())
    }
}
