//! A split's value as a weighted sum of the values of single hands, by inclusion–exclusion.
//!
//! Let `F(out)` be the value of what is still to be played, with the cards `out` gone, and
//! `p(k)` the chance that the next card is of kind `k`. A card that nobody looks at changes
//! nothing, so `F(out) = Σ p(k) · F(out + k)` over all kinds. Hence, if `R` holds the kinds of second
//! card with which a hand splits again, the rounds in which it does not are worth
//!
//! ```text
//!  Σ  p(k) · F(out + k)  =  F(out)  −  Σ  p(k) · F(out + k)
//! k∉R                                 k∈R
//! ```
//!
//! That is, "no resplit" is "any card" less each card that resplits, and only those ever have to
//! leave the shoe. One hand is valued at a time, and its own cards are dealt last.
//!
//! # Example
//!
//! Two 8s are split, and one more split is allowed. The next card is an 8 with chance `p`, and the
//! one after an 8 is another with chance `q`. With `j` more 8s gone, let `X[j]` be the value of a hand
//! that starts from an 8 and keeps any second card, and `N[j]` the same with a second 8 counting 0.
//!
//! | Second cards | The first hand, or its two | The second hand, or its two |
//! |---|---|---|
//! | 8, any | `2p·X[1]` | `p·X[1]` |
//! | not 8, 8 | `p·N[1]` | `2(p·X[1] − pq·X[2])` |
//! | not 8, not 8 | `N[0] − p·N[1]` | `N[0] − p·N[1]` |
//!
//! The sum is `2·N[0] − p·N[1] + 5p·X[1] − 2pq·X[2]`. To check it, let every hand win 1, and leave two
//! 8s among ten cards. Then `p = 1/5`, `q = 1/9`, `X[j] = 1`, `N[0] = 4/5` and `N[1] = 8/9`, which gives
//! `107/45`. That is the mean number of hands: three, less the chance `8/10 · 7/9` of no 8 in two cards.

use std::collections::BTreeMap;

use super::{PairSplit, WaitingHand};
use crate::solve::Attempt;
use crate::solve::graph::NodeId;
use crate::solve::kinds::{Kind, Pile};
use crate::solve::pass::{Chooser, OtherHands};
use crate::solve::subgame::Subgame;
use crate::solve::work::Task;
use crate::table::Move;

/// A pattern less likely than this cannot change a double-precision result.
const NEGLIGIBLE: f64 = 1e-19;
const MAX_PATTERNS: usize = 500_000;

/// The weight of each hand's value beside each set of other hands.
pub type SplitTerms = BTreeMap<OtherHands, BTreeMap<NodeId, f64>>;

/// How far a round of split hands has got.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern {
    /// Hands yet to get their second cards; the next is last.
    queue: Vec<WaitingHand>,
    splits: u8,
    index: u8,
    out: Pile,
    /// The hand whose value this pattern counts towards, and the card that it kept.
    valued: Option<(NodeId, Kind)>,
}

impl Subgame<'_> {
    /// The terms of a split's value, and the most hands that there can be.
    pub(super) fn patterns(
        &mut self,
        split: &PairSplit,
        chooser: &mut Chooser,
    ) -> Attempt<(SplitTerms, usize)> {
        let mut terms = SplitTerms::new();
        let mut most_hands = 2;
        let PairSplit { queue, splits, index, out, .. } = *split;
        let first = Pattern { queue: queue.into(), splits, index, out, valued: None };
        let mut level = BTreeMap::from([(first, 1.0)]);
        let mut met = 0;
        while !level.is_empty() {
            met += level.len();
            if met > MAX_PATTERNS {
                return Err(self.solver.detail().too_large().into());
            }
            self.solver.spend(Task::Pattern, level.len())?;
            for (mut pattern, weight) in std::mem::take(&mut level)
                .into_iter()
                .filter(|each: &(Pattern, f64)| each.1.abs() > NEGLIGIBLE)
            {
                if let Some(waiting) = pattern.queue.pop() {
                    for (next, factor) in self.deal_second_card(split, pattern, waiting, chooser)? {
                        *level.entry(next).or_default() += weight * factor;
                    }
                } else if let Some((start, kept)) = pattern.valued {
                    let final_splits = if self.solver.detail().final_splits { pattern.splits } else { 1 };
                    *terms
                        .entry(OtherHands { cards: pattern.out - Pile::one(kept), final_splits })
                        .or_default()
                        .entry(start)
                        .or_default() += weight;
                    most_hands = most_hands.max(usize::from(pattern.splits) + 1);
                }
            }
        }
        Ok((terms, most_hands))
    }

    /// The patterns that follow from one hand's second card, each with the factor on its weight.
    fn deal_second_card(
        &mut self,
        split: &PairSplit,
        pattern: Pattern,
        waiting: WaitingHand,
        chooser: &mut Chooser,
    ) -> Attempt<Vec<(Pattern, f64)>> {
        let start = self.start(split, waiting, pattern.splits, pattern.index)?;
        let played = Pattern { index: pattern.index + 1, ..pattern.clone() };
        // Any card: `F(out)`.
        let mut next = vec![(played.clone(), 1.0)];
        if pattern.valued.is_none() {
            // This is the hand to value. Its pass counts a resplit as 0, so nothing is taken off.
            next.push((Pattern { valued: Some((start, waiting.kept)), ..played.clone() }, 1.0));
        }
        for (kind, hand) in self.may_resplit(start, pattern.splits, pattern.out)? {
            let chosen = if let Chooser::Strategy(player) = chooser {
                self.consult(*player, hand)?
            } else {
                self.choice(hand)
            };
            if chosen == Some(Move::Split) {
                let chance = self.upcards.stock.chance(kind, pattern.out) * self.goes_on(hand)?;
                // An infinite deck is the same whatever has gone, so its patterns merge.
                let out = if self.upcards.stock.depletion == 0.0 && split.parted.contains(&kind) {
                    pattern.out
                } else {
                    pattern.out + Pile::one(kind)
                };
                let queue = [&pattern.queue[..], &self.part(hand, [waiting.kept, kind])?].concat();
                // The resplit itself, and the same card taken off "any card".
                next.push((Pattern { queue, splits: pattern.splits + 1, out, ..pattern.clone() }, chance));
                next.push((Pattern { out, ..played.clone() }, -chance));
            }
        }
        Ok(next)
    }
}
