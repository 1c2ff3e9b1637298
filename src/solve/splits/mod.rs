//! The value of splitting.
//!
//! Each split hand is played on its own cards, so what the others draw after their second cards
//! tells nothing about it and can be left in the shoe. Only the second cards matter, since they
//! decide how many hands there are. [`plays`] picks the moves of the split hands, and [`patterns`]
//! then writes the split's value as a weighted sum of the values of single hands.

mod patterns;
mod plays;

use super::graph::{HandState, NodeId};
use super::kinds::{Kind, Pile};
use super::pass::{Chooser, ValuedHand};
use super::shown::ShownStart;
use super::stock::runs_out;
use super::subgame::Subgame;
use super::{Attempt, Halt, Solver, refusal};
use crate::hooks::{Fact, Player};
use crate::table::{MAX_HANDS, Marks, Move, MoveEffect, Shape, Side, Stake};
use crate::text::listed;

/// A split hand before its second card.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct WaitingHand {
    kept: Kind,
    stake: Stake,
    origin: ShownStart,
}

/// One split, being worked out.
struct PairSplit {
    parted: [Kind; 2],
    /// Its two hands; the first to be played is last.
    queue: [WaitingHand; 2],
    /// The round's splits, with this one, and the place of its first hand among the round's hands.
    splits: u8,
    index: u8,
    /// The cards of the hand that is split, with its discards; the number of those; and its marks.
    out: Pile,
    discards: u32,
    marks: Marks,
}

/// The most that a hand holds, in cards and in points.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    cards: usize,
    points: u32,
}

impl Subgame<'_> {
    /// The value of splitting a hand, with the best play after it or else a strategy's.
    pub fn split(&mut self, hand: NodeId, strategy: Option<&mut dyn Player>) -> Attempt<f64> {
        let key = self.solver.hands.nodes[hand].key;
        let cards = self.solver.hands.witness(hand).cards;
        let parted = [0, 1].map(|place| self.solver.detail().kinds.of(cards[place]));
        let queue = self.part(hand, parted)?;
        let marks = key.state.marks;
        let split = PairSplit {
            parted,
            queue,
            splits: marks.splits + 1,
            index: marks.index,
            out: self.solver.hands.nodes[hand].out,
            discards: key.state.discards[0],
            marks,
        };

        let mut chooser = strategy.map_or(Chooser::AsBefore, Chooser::Strategy);
        self.extent = Extent::default();
        if matches!(chooser, Chooser::AsBefore) && !self.pick_best_plays(&split)? && self.shoe_holds(2) {
            // No hand splits again, so the passes that picked the plays have valued both hands.
            let places = split.queue.iter().rev().zip(split.index..);
            return places
                .map(|(&waiting, index)| {
                    self.start(&split, waiting, split.splits, index).map(|start| self.value(start))
                })
                .sum();
        }

        let (terms, most_hands) = self.patterns(&split, &mut chooser)?;
        let mut value = 0.0;
        self.extent = Extent::default();
        for (others, starts) in terms {
            let valued_hands =
                self.pass(&starts.keys().copied().collect::<Vec<_>>(), others, &mut chooser)?;
            self.inspect(&valued_hands)?;
            value += starts.iter().map(|(&start, weight)| weight * self.value(start)).sum::<f64>();
        }
        if self.shoe_holds(most_hands) { Ok(value) } else { Err(runs_out().into()) }
    }

    /// The two hands that a split makes, the first to be played last.
    fn part(&mut self, hand: NodeId, [kept, moved]: [Kind; 2]) -> Attempt<[WaitingHand; 2]> {
        if kept != moved && self.solver.oracle.detail.keep_order_of_two_cards() {
            return Err(Halt::Refine);
        }
        let legal = self.moves(hand)?;
        let Solver { hands, oracle, .. } = &*self.solver;
        let origin = hands.nodes[hand].key.state.origin;
        let MoveEffect::Splits(stakes) =
            oracle.rules.house.effect_of(Move::Split, legal, || hands.moving(hand))?
        else {
            unreachable!("a split makes two hands")
        };
        let [first, second] = [0, 1].map(|place| {
            oracle
                .shown
                .card(Side::Player, origin, place, &oracle.rules.house)
                .map_or(ShownStart::Deal, ShownStart::Kept)
        });
        Ok([
            WaitingHand { kept: moved, stake: stakes[1], origin: second },
            WaitingHand { kept, stake: stakes[0], origin: first },
        ])
    }

    /// The waiting hand as a hand of the graph, from which a pass can start.
    fn start(&mut self, split: &PairSplit, waiting: WaitingHand, splits: u8, index: u8) -> Attempt<NodeId> {
        let oracle = &mut self.solver.oracle;
        let split_from = oracle.rules.house.scoring.value(oracle.detail.kinds.witness(waiting.kept));

        let marks =
            Marks { splits, index, ..split.marks.split(split_from, waiting.stake, &oracle.rules.house) };
        let state = HandState {
            marks,
            stake: waiting.stake,
            parted: Some(split.parted.map(|kind| kind as u8)),
            owed: 1,
            discards: [0, split.discards],
            origin: waiting.origin,
        };
        Ok(self.solver.hands.number([waiting.kept], state, oracle)?)
    }

    /// The second cards, and the hands that they make, which the rules let split again.
    fn may_resplit(&mut self, start: NodeId, splits: u8, out: Pile) -> Attempt<Vec<(Kind, NodeId)>> {
        let mut found = Vec::new();
        for kind in self.solver.detail().kinds.all().filter(|&kind| self.upcards.stock.left(kind, out) > 0.0)
        {
            let hand = self.solver.hands.after(start, kind, &mut self.solver.oracle)?;
            if self.moves(hand)?.can(Move::Split) && usize::from(splits) + 1 < MAX_HANDS {
                found.push((kind, hand));
            }
        }
        Ok(found)
    }

    /// Checks that the split hands all face the same dealer.
    fn inspect(&mut self, valued_hands: &[ValuedHand]) -> Attempt<()> {
        for valued in valued_hands {
            if let Some(drawing) = valued.stand.map(|stand| self.dealer.drawing_of(stand))
                && *self.drawing_after_splits.get_or_insert(drawing) != drawing
            {
                let watched = self
                    .solver
                    .classes
                    .watched()
                    .iter()
                    .map(|&fact| format!("`{}`", Fact::Hand(Side::Player, fact)));
                let why = format!(
                    "the game cannot be solved: `dealer_hits` reads {}, \
                    so after a split each hand changes how the dealer draws against the others",
                    listed(watched, "and")
                );
                return Err(refusal(why).note("it can be solved if `moves` allows no split").into());
            }
        }
        Ok(())
    }

    /// Whether that many hands and the dealer's surely leave the shoe a card to spare.
    fn shoe_holds(&self, hands: usize) -> bool {
        let stock = &self.upcards.stock;
        let oracle = &self.solver.oracle;
        let hand = self.extent;
        let mut dealer = Extent { cards: self.upcards.hole_cards + self.upcards.cards.len(), points: 0 };
        let lowest =
            |kind| u32::from(oracle.rules.house.scoring.worth(oracle.detail.kinds.witness(kind)).low());
        dealer.points = dealer.cards as u32 * oracle.detail.kinds.all().map(lowest).max().unwrap_or(0);
        self.dealer.finals().for_each(|id| {
            dealer.widen(oracle.rules.shapes.get(Side::Dealer, self.solver.dealers.nodes[id].shape))
        });
        let points: f64 =
            oracle.detail.kinds.all().map(|kind| stock.counts[kind] * f64::from(lowest(kind))).sum::<f64>()
                + f64::from(self.upcards.pile.kinds().map(lowest).sum::<u32>());
        stock.has(hands * hand.cards + dealer.cards - self.upcards.cards.len(), Pile::EMPTY)
            || f64::from(hands as u32 * hand.points + dealer.points) < points
    }
}

impl Extent {
    #[inline]
    pub fn widen(&mut self, shape: &Shape) {
        let discards = shape.marks.discarded;
        self.cards = self.cards.max(shape.tally.len() + usize::from(discards));
        self.points = self
            .points
            .max(shape.tally.lowest() + u32::from(discards) * u32::from(crate::cards::Scoring::MAX));
    }
}
