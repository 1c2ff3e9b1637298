//! The best play of split hands, and whether they split again.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::{PairSplit, WaitingHand};
use crate::solve::Attempt;
use crate::solve::graph::NodeId;
use crate::solve::kinds::{Kind, Pile};
use crate::solve::pass::{Chooser, OtherHands};
use crate::solve::subgame::Subgame;
use crate::table::Move;

/// By more than rounding.
fn differ([one, other]: [f64; 2]) -> bool {
    (one - other).abs() > 1e-12
}

impl Subgame<'_> {
    /// Picks each split hand's plays, knowing its own cards and the pair that was parted. It splits
    /// again where two new hands look better than the one, which is sound only if that leaves the
    /// worth of the other hands as it was. Returns whether any does.
    pub(super) fn pick_best_plays(&mut self, split: &PairSplit) -> Attempt<bool> {
        let elsewhere = |kept: Kind| {
            if split.parted.contains(&kept) { split.out - Pile::one(kept) } else { split.out }
        };
        let mut waiting_hands: BTreeSet<WaitingHand> = split.queue.iter().copied().collect();
        let mut starts = BTreeMap::<Kind, Vec<NodeId>>::new();
        let mut resplits = Vec::new();
        // A hand that waits its turn, as it is before and after an earlier hand's resplit.
        let mut pushed_along = Vec::new();
        let mut most_splits = split.splits;
        for splits in split.splits.. {
            most_splits = splits;
            let known = resplits.len();
            let last_index = if self.solver.detail().index { splits } else { 0 };
            for (waiting, index) in waiting_hands
                .clone()
                .into_iter()
                .flat_map(|each| (0..=last_index).map(move |index| (each, index)))
            {
                let start = self.start(split, waiting, splits, index)?;
                starts.entry(waiting.kept).or_default().push(start);
                if splits > split.splits && (last_index == 0 || index > 1) {
                    let before = self.start(split, waiting, splits - 1, index.saturating_sub(1))?;
                    starts.entry(waiting.kept).or_default().push(before);
                    pushed_along.push([before, start]);
                }
                for (kind, hand) in
                    self.may_resplit(start, splits, elsewhere(waiting.kept) + Pile::one(waiting.kept))?
                {
                    let [second, first] = self.part(hand, [waiting.kept, kind])?;
                    waiting_hands.insert(second);
                    resplits.push((
                        hand,
                        [
                            self.start(split, first, splits + 1, index)?,
                            self.start(split, second, splits + 1, index + 1)?,
                        ],
                    ));
                }
            }
            if resplits.len() == known {
                break;
            }
        }
        for (kept, starts) in starts {
            self.pick_plays(&starts, elsewhere(kept), split.splits..=most_splits)?;
        }
        let has_choice =
            resplits.iter().any(|&(hand, _)| self.solver.notes.rulings[hand].moves.forced().is_none());
        if has_choice && pushed_along.iter().any(|pair| differ(pair.map(|start| self.value(start)))) {
            self.solver.doubt_best_play()?;
        }
        let mut any = false;
        for (hand, [first, second]) in resplits {
            if self.moves(hand)?.forced().is_some()
                || self.value(first) + self.value(second) > self.value(hand)
            {
                self.choose(hand, Move::Split);
                any = true;
            }
        }
        Ok(any)
    }

    /// Picks the plays of these hands, which should be the same however many splits the round ends with.
    fn pick_plays(&mut self, starts: &[NodeId], elsewhere: Pile, splits: RangeInclusive<u8>) -> Attempt<()> {
        let most = if self.solver.detail().final_splits { *splits.end() } else { *splits.start() };
        let mut with_more = Vec::new();
        // The fewest come last, since the plays picked last are the ones kept.
        for final_splits in (*splits.start()..=most).rev() {
            let valued_hands =
                self.pass(starts, OtherHands { cards: elsewhere, final_splits }, &mut Chooser::Best)?;
            self.inspect(&valued_hands)?;
            let values: Vec<f64> = starts.iter().map(|&start| self.value(start)).collect();
            if with_more.iter().zip(&values).any(|(&more, &now)| differ([more, now])) {
                self.solver.doubt_best_play()?;
            }
            with_more = values;
        }
        Ok(())
    }
}
