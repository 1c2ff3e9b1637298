//! The value of splitting.
//!
//! Each split hand is played on its own cards, so what the others draw after their second cards
//! tells nothing about it and can be left in the shoe. Only the second cards matter, since they
//! decide how many hands there are. Each either is a card that gets split again, which leaves the
//! shoe, or is not; and "is not" is written as "any card" minus each card that is.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::graph::{Footing, NodeId};
use super::pass::{Backdrop, Chooser, Entry};
use super::shown::Origin;
use super::spot::Spot;
use super::stock::{Kind, Pile, runs_out};
use super::{Attempt, Halt, refusal};
use crate::hooks::Player;
use crate::table::{MAX_HANDS, Marks, Move, Side, Stake};

/// A pattern less likely than this cannot change a double-precision result.
const NEGLIGIBLE: f64 = 1e-19;
const MAX_PATTERNS: usize = 500_000;

/// The weight of each hand's value in each backdrop.
type Terms = BTreeMap<Backdrop, BTreeMap<NodeId, f64>>;

/// A split hand before its second card.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Seedling {
    kept: Kind,
    stake: Stake,
    origin: Origin,
}

/// How far a round of split hands has got.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Pattern {
    /// Hands yet to get their second cards; the next is last.
    waiting: Vec<Seedling>,
    splits: u8,
    index: u8,
    out: Pile,
    /// The hand whose value this pattern counts towards, and the card that it kept.
    valued: Option<(NodeId, Kind)>,
}

/// One split, being worked out.
struct Family {
    parted: [Kind; 2],
    first: Pattern,
}

/// The most that a hand holds, in cards and in points.
#[derive(Clone, Copy, Default)]
struct Extent {
    cards: usize,
    points: u32,
}

/// By more than rounding.
fn differ([one, other]: [f64; 2]) -> bool {
    (one - other).abs() > 1e-12
}

impl Spot<'_> {
    /// The value of splitting a hand, with the best play after it or else a strategy's.
    pub fn split(&mut self, hand: NodeId, strategy: Option<&mut dyn Player>) -> Attempt<f64> {
        let (key, cards) = (self.solver.hands.nodes[hand].key, self.solver.hands.witness(hand).cards);
        let parted = [0, 1].map(|place| self.solver.detail().kinds.of(cards[place]));
        let waiting = self.part(hand, parted)?;
        let marks = key.footing.marks;
        let family = Family {
            parted,
            first: Pattern {
                waiting: waiting.into(),
                splits: marks.splits + 1,
                index: marks.index,
                out: key.pile,
                valued: None,
            },
        };

        let mut chooser = strategy.map_or(Chooser::AsBefore, Chooser::Strategy);
        let mut extent = Extent::default();
        if matches!(chooser, Chooser::AsBefore)
            && !self.pick_best_plays(&family, &mut extent)?
            && self.shoe_holds(2, extent)
        {
            let places = family.first.waiting.iter().rev().zip(family.first.index..);
            return places
                .map(|(&seedling, index)| {
                    self.start(&family, seedling, family.first.splits, index).map(|start| self.value(start))
                })
                .sum();
        }

        let (terms, most_hands) = self.patterns(&family, &mut chooser)?;
        let (mut value, mut extent) = (0.0, Extent::default());
        for (backdrop, starts) in terms {
            let entries = self.pass(&starts.keys().copied().collect::<Vec<_>>(), backdrop, &mut chooser)?;
            self.inspect(&entries, &mut extent)?;
            value += starts.iter().map(|(&start, weight)| weight * self.value(start)).sum::<f64>();
        }
        if self.shoe_holds(most_hands, extent) { Ok(value) } else { Err(runs_out().into()) }
    }

    /// The two hands that a split makes, the first to be played last.
    fn part(&mut self, hand: NodeId, [kept, moved]: [Kind; 2]) -> Attempt<[Seedling; 2]> {
        if kept != moved && self.solver.oracle.detail.keep_order_of_two_cards() {
            return Err(Halt::Refine);
        }
        let (Footing { stake, origin, .. }, oracle) =
            (self.solver.hands.nodes[hand].key.footing, &self.solver.oracle);
        let [first, second] = [0, 1].map(|place| {
            oracle
                .shown
                .card(Side::Player, origin, place, &oracle.rules.house)
                .map_or(Origin::Deal, Origin::Kept)
        });
        Ok([
            Seedling {
                kept: moved,
                stake: stake.matched(self.moves(hand)?.is_free(Move::Split)),
                origin: second,
            },
            Seedling { kept, stake, origin: first },
        ])
    }

    fn start(&mut self, family: &Family, seedling: Seedling, splits: u8, index: u8) -> Attempt<NodeId> {
        let oracle = &mut self.solver.oracle;
        let split_from = oracle.rules.house.scoring.value(oracle.detail.kinds.witness(seedling.kept));
        let marks = Marks { splits, split_from, index, free: seedling.stake.free > 0, ..Marks::NONE };
        let footing = Footing {
            marks,
            stake: seedling.stake,
            parted: Some(family.parted.map(|kind| kind as u8)),
            awaits_card: true,
            origin: seedling.origin,
        };
        Ok(self.solver.hands.number([seedling.kept], footing, oracle)?)
    }

    /// The second cards, and the hands that they make, which the rules let split again.
    fn may_resplit(&mut self, start: NodeId, splits: u8, out: Pile) -> Attempt<Vec<(Kind, NodeId)>> {
        let mut found = Vec::new();
        for kind in self.solver.detail().kinds.all().filter(|&kind| self.view.stock.left(kind, out) > 0.0) {
            let hand = self.solver.hands.after(start, kind, &mut self.solver.oracle)?;
            if self.moves(hand)?.can(Move::Split) && usize::from(splits) + 1 < MAX_HANDS {
                found.push((kind, hand));
            }
        }
        Ok(found)
    }

    /// Picks each split hand's plays, knowing its own cards and the pair that was parted. It splits
    /// again where two new hands look better than the one, which is sound only if that leaves the
    /// worth of the other hands as it was. Returns whether any does.
    fn pick_best_plays(&mut self, family: &Family, extent: &mut Extent) -> Attempt<bool> {
        let elsewhere = |kept: Kind| {
            if family.parted.contains(&kept) { family.first.out - Pile::one(kept) } else { family.first.out }
        };
        let mut seedlings: std::collections::BTreeSet<Seedling> =
            family.first.waiting.iter().copied().collect();
        let (mut starts, mut resplits) = (BTreeMap::<Kind, Vec<NodeId>>::new(), Vec::new());
        // A hand that waits its turn, as it is before and after an earlier hand's resplit.
        let (mut pushed_along, mut most_splits) = (Vec::new(), family.first.splits);
        for splits in family.first.splits.. {
            most_splits = splits;
            let known = resplits.len();
            let last_index = if self.solver.detail().index { splits } else { 0 };
            for (seedling, index) in seedlings
                .clone()
                .into_iter()
                .flat_map(|each| (0..=last_index).map(move |index| (each, index)))
            {
                let start = self.start(family, seedling, splits, index)?;
                starts.entry(seedling.kept).or_default().push(start);
                if splits > family.first.splits && (last_index == 0 || index > 1) {
                    let before = self.start(family, seedling, splits - 1, index.saturating_sub(1))?;
                    starts.entry(seedling.kept).or_default().push(before);
                    pushed_along.push([before, start]);
                }
                for (kind, hand) in
                    self.may_resplit(start, splits, elsewhere(seedling.kept) + Pile::one(seedling.kept))?
                {
                    let [second, first] = self.part(hand, [seedling.kept, kind])?;
                    seedlings.insert(second);
                    resplits.push((
                        hand,
                        [
                            self.start(family, first, splits + 1, index)?,
                            self.start(family, second, splits + 1, index + 1)?,
                        ],
                    ));
                }
            }
            if resplits.len() == known {
                break;
            }
        }
        for (kept, starts) in starts {
            self.pick_plays(&starts, elsewhere(kept), family.first.splits..=most_splits, extent)?;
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
    fn pick_plays(
        &mut self,
        starts: &[NodeId],
        elsewhere: Pile,
        splits: RangeInclusive<u8>,
        extent: &mut Extent,
    ) -> Attempt<()> {
        let most = if self.solver.detail().final_splits { *splits.end() } else { *splits.start() };
        let mut with_more = Vec::new();
        // The fewest come last, since the plays picked last are the ones kept.
        for final_splits in (*splits.start()..=most).rev() {
            let entries = self.pass(starts, Backdrop { elsewhere, final_splits }, &mut Chooser::Best)?;
            self.inspect(&entries, extent)?;
            let values: Vec<f64> = starts.iter().map(|&start| self.value(start)).collect();
            if with_more.iter().zip(&values).any(|(&more, &now)| differ([more, now])) {
                self.solver.doubt_best_play()?;
            }
            with_more = values;
        }
        Ok(())
    }

    /// The terms of a split's value, and the most hands that there can be.
    fn patterns(&mut self, family: &Family, chooser: &mut Chooser) -> Attempt<(Terms, usize)> {
        let (mut terms, mut most_hands) = (Terms::new(), 2);
        let mut level = BTreeMap::from([(family.first.clone(), 1.0)]);
        let mut met = 0;
        while !level.is_empty() {
            met += level.len();
            self.solver.spend(if met > MAX_PATTERNS { f64::INFINITY } else { 0.0 })?;
            for (mut pattern, weight) in std::mem::take(&mut level)
                .into_iter()
                .filter(|each: &(Pattern, f64)| each.1.abs() > NEGLIGIBLE)
            {
                if let Some(seedling) = pattern.waiting.pop() {
                    for (next, factor) in self.deal_second_card(family, pattern, seedling, chooser)? {
                        *level.entry(next).or_default() += weight * factor;
                    }
                } else if let Some((start, kept)) = pattern.valued {
                    let final_splits = if self.solver.detail().final_splits { pattern.splits } else { 1 };
                    *terms
                        .entry(Backdrop { elsewhere: pattern.out - Pile::one(kept), final_splits })
                        .or_default()
                        .entry(start)
                        .or_default() += weight;
                    most_hands = most_hands.max(usize::from(pattern.splits) + 1);
                }
            }
        }
        Ok((terms, most_hands))
    }

    fn deal_second_card(
        &mut self,
        family: &Family,
        pattern: Pattern,
        seedling: Seedling,
        chooser: &mut Chooser,
    ) -> Attempt<Vec<(Pattern, f64)>> {
        let start = self.start(family, seedling, pattern.splits, pattern.index)?;
        let played = Pattern { index: pattern.index + 1, ..pattern.clone() };
        let mut next = vec![(played.clone(), 1.0)];
        if pattern.valued.is_none() {
            next.push((Pattern { valued: Some((start, seedling.kept)), ..played.clone() }, 1.0));
        }
        for (kind, hand) in self.may_resplit(start, pattern.splits, pattern.out)? {
            let chosen = if let Chooser::Strategy(player) = chooser {
                self.consult(*player, hand)?
            } else {
                self.choice(hand)
            };
            if chosen == Some(Move::Split) {
                let chance = self.view.stock.chance(kind, pattern.out) * self.goes_on(hand)?;
                // An infinite deck is the same whatever has gone, so its patterns merge.
                let out = if self.view.stock.depletion == 0.0 && family.parted.contains(&kind) {
                    pattern.out
                } else {
                    pattern.out + Pile::one(kind)
                };
                let waiting = [&pattern.waiting[..], &self.part(hand, [seedling.kept, kind])?].concat();
                next.push((Pattern { waiting, splits: pattern.splits + 1, out, ..pattern.clone() }, chance));
                next.push((Pattern { out, ..played.clone() }, -chance));
            }
        }
        Ok(next)
    }

    /// Checks that the split hands all face the same dealer, and notes how large they get.
    fn inspect(&mut self, entries: &[Entry], extent: &mut Extent) -> Attempt<()> {
        for entry in entries {
            extent.widen(
                self.solver.oracle.rules.shapes.get(Side::Player, self.solver.hands.nodes[entry.hand].shape),
            );
            if let Some(drawing) = entry.standing.and_then(|standing| self.dealer.drawing_of(standing))
                && *self.drawing_after_splits.get_or_insert(drawing) != drawing
            {
                let watched = self
                    .solver
                    .classes
                    .watched
                    .iter()
                    .map(|&fact| format!("`{}`", crate::hooks::Fact::Hand(Side::Player, fact)));
                let why = format!(
                    "the game cannot be solved: `dealer_hits` reads {}, so after a split each hand changes how the dealer draws against the others",
                    crate::text::listed(watched, "and")
                );
                return Err(refusal(why).note("it can be solved if `moves` allows no split").into());
            }
        }
        Ok(())
    }

    /// Whether that many hands and the dealer's surely leave the shoe a card to spare.
    fn shoe_holds(&self, hands: usize, hand: Extent) -> bool {
        let (stock, oracle) = (&self.view.stock, &self.solver.oracle);
        let mut dealer = Extent { cards: self.view.hole_cards + self.view.cards.len(), points: 0 };
        let lowest =
            |kind| u32::from(oracle.rules.house.scoring.worth(oracle.detail.kinds.witness(kind).rank()).low);
        dealer.points = dealer.cards as u32 * oracle.detail.kinds.all().map(lowest).max().unwrap_or(0);
        self.dealer.finals().for_each(|id| {
            dealer.widen(oracle.rules.shapes.get(Side::Dealer, self.solver.dealers.nodes[id].shape))
        });
        let points: f64 =
            oracle.detail.kinds.all().map(|kind| stock.counts[kind] * f64::from(lowest(kind))).sum::<f64>()
                + f64::from(self.view.pile.kinds().map(lowest).sum::<u32>());
        stock.has(hands * hand.cards + dealer.cards - self.view.cards.len(), Pile::EMPTY)
            || f64::from(hands as u32 * hand.points + dealer.points) < points
    }
}

impl Extent {
    fn widen(&mut self, shape: &crate::table::Shape) {
        (self.cards, self.points) =
            (self.cards.max(shape.tally.len()), self.points.max(shape.tally.lowest()));
    }
}
