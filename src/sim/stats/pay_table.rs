//! How often each line of a side bet's pay table has come up.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::formulas::ratio;
use super::reasons::Reasons;
use crate::hooks::SideRules;
use crate::table::{Outcome, Payout, SideStake};

/// One way that a side bet has ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideLine {
    /// In its script's words, unless it is a plain loss.
    pub reason: Option<String>,
    /// The net of one unit staked.
    pub pays: f64,
    /// How many times the side bet has ended so.
    pub count: u64,
    /// Their share of all the times that the side bet was staked, from 0 to 1.
    pub share: f64,
}

/// Where a line is counted: the index of its payout, and its place among that payout's reasons.
type LinePlace = (usize, usize);

#[derive(Clone, Debug, Default)]
pub struct PayTable {
    by_payout: Vec<(Payout, Reasons)>,
    /// The place of a plain loss, and then the place of each verdict by its number.
    known_places: Vec<Option<LinePlace>>,
}

impl PayTable {
    #[inline]
    pub fn enter(&mut self, side: &SideStake, rules: &SideRules) {
        let number = side.verdict.map_or(0, |verdict| verdict.index() + 1);
        let known = self.known_places.get(number).copied().flatten();
        let (payout, reason) = known.unwrap_or_else(|| self.find_place(number, side, rules));
        self.by_payout[payout].1.enter(reason, 1);
    }

    #[cold]
    fn find_place(&mut self, number: usize, side: &SideStake, rules: &SideRules) -> LinePlace {
        let (outcome, reason) = match side.verdict.map(|id| rules.verdict(id)) {
            Some(verdict) => (verdict.outcome, verdict.reason.clone()),
            None => (Outcome::Lose, Arc::from("")),
        };
        let payout = self.index_of(side.payout);
        let place = (payout, self.by_payout[payout].1.place_of(outcome, &reason));
        if side.verdict.is_none_or(|verdict| verdict.lasts()) {
            self.known_places.resize(self.known_places.len().max(number + 1), None);
            self.known_places[number] = Some(place);
        }
        place
    }

    fn index_of(&mut self, payout: Payout) -> usize {
        self.by_payout.iter().position(|known| known.0 == payout).unwrap_or_else(|| {
            self.by_payout.push((payout, Reasons::default()));
            self.by_payout.len() - 1
        })
    }

    pub fn add(&mut self, other: PayTable) {
        self.known_places.clear();
        for (payout, reasons) in other.by_payout {
            let index = self.index_of(payout);
            self.by_payout[index].1.add(reasons);
        }
    }

    /// The best paid first. `staked` is how many times the side bet has been staked.
    pub fn lines(&self, staked: f64) -> Vec<SideLine> {
        let mut by_payout = Vec::from_iter(&self.by_payout);
        by_payout.sort_by_key(|(payout, _)| Reverse(*payout));
        let mut lines = Vec::new();
        for (payout, reasons) in by_payout {
            lines.extend(reasons.ranked().into_iter().map(|each| SideLine {
                reason: Some(each.reason).filter(|reason| !reason.is_empty()),
                pays: payout.units(),
                count: each.hands,
                share: ratio(each.hands as f64, staked),
            }));
        }
        lines
    }
}
