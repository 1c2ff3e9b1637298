//! How finely hands are told apart. It starts at the values of their cards, in any order, and
//! grows only as far as the hooks are seen to look.

use super::kinds::Kinds;
use super::refusal;
use super::shown::Origin;
use crate::cards::{Card, Rank};
use crate::hooks::{Fact, HandFact, Hook};
use crate::table::{House, Marks, Side};
use crate::text::{Error, Result};

/// A hand's order is packed at four bits a card.
const MAX_ORDERED: usize = 16;

/// Which cards of a hand keep their places: all of a hand of up to `whole` cards, and the `first`
/// few of a longer one.
#[derive(Clone, Copy, Debug, Default)]
struct Order {
    whole: usize,
    first: usize,
}

/// One real hand, standing for all that the [`Detail`] takes for the same.
#[derive(Clone, Copy)]
pub struct Witness<'a> {
    pub cards: &'a [Card],
    pub shape: crate::table::ShapeId,
    /// How many leading cards are in their true places.
    pub ordered: usize,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Detail {
    pub kinds: Kinds,
    apart: Vec<Rank>,
    orders: [Order; 2],
    /// Whether a split hand's `splits` matters after its second card, and after its turn.
    late_splits: bool,
    pub final_splits: bool,
    pub index: bool,
    /// The last read that made hands much more numerous.
    costliest: Option<(Hook, Fact)>,
}

impl Detail {
    pub fn new(house: &House) -> Detail {
        Detail {
            kinds: Kinds::new(house, &[]),
            apart: Vec::new(),
            orders: Default::default(),
            late_splits: false,
            final_splits: false,
            index: false,
            costliest: None,
        }
    }

    #[inline]
    pub fn ordered(&self, side: Side, len: usize) -> usize {
        let order = self.orders[side as usize];
        if len <= order.whole { len } else { order.first.min(len) }
    }

    /// The marks with all that no hook has looked at made the same.
    #[inline]
    pub fn blurred(&self, marks: Marks, len: usize) -> Marks {
        let splits = if len > 2 && !self.late_splits { marks.splits.min(1) } else { marks.splits };
        Marks { splits, index: if self.index { marks.index } else { 0 }, ..marks }
    }

    /// Returns whether that is news.
    pub fn keep_order_of_two_cards(&mut self) -> bool {
        let order = &mut self.orders[Side::Player as usize];
        let is_news = order.whole < 2;
        order.whole = order.whole.max(2);
        is_news
    }

    /// Whether the fact is the same for every hand that the witness stands for, suits aside.
    pub fn settles(&self, fact: HandFact, hand: Witness) -> bool {
        !self.lacks_place(fact, hand) && self.lacking_ranks(fact, hand).is_empty()
    }

    fn lacks_place(&self, fact: HandFact, hand: Witness) -> bool {
        let unordered = &hand.cards[hand.ordered..];
        let is_unordered = |place: u8| (hand.ordered..hand.cards.len()).contains(&place.into());
        fact.place().is_some_and(is_unordered)
            && unordered.iter().any(|&card| self.kinds.of(card) != self.kinds.of(unordered[0]))
    }

    fn lacking_ranks(&self, fact: HandFact, hand: Witness) -> Vec<Rank> {
        let holds_kind_of =
            |rank| hand.cards.iter().any(|&card| self.kinds.of(card) == self.kinds.of_rank(rank));
        match fact {
            HandFact::CountOfRank(rank) if self.kinds.is_shared(rank) && holds_kind_of(rank) => vec![rank],
            HandFact::RankAt(place) => {
                let card =
                    hand.cards.get(usize::from(place)).filter(|card| self.kinds.is_shared(card.rank()));
                card.map_or(Vec::new(), |&card| self.kinds.ranks(self.kinds.of(card)).collect())
            }
            _ => Vec::new(),
        }
    }

    /// Grows to cover what a hook read of these hands, and returns whether it had to.
    pub fn cover(
        &mut self,
        hook: Hook,
        reads: &[Fact],
        hands: [Witness; 2],
        is_split: bool,
        house: &House,
    ) -> Result<bool> {
        let mut grown = false;
        for &read in reads {
            let Fact::Hand(side, fact) = read else { continue };
            let hand = hands[side as usize];
            let flag = match fact {
                _ if side == Side::Dealer => None,
                HandFact::Index => Some(&mut self.index),
                _ if !is_split => None,
                HandFact::Splits if matches!(hook, Hook::DealerHits | Hook::Showdown) => {
                    Some(&mut self.final_splits)
                }
                HandFact::Splits if hand.cards.len() > 2 => Some(&mut self.late_splits),
                _ => None,
            };
            grown |= flag.is_some_and(|flag| !std::mem::replace(flag, true));
            if let Some(place) = fact.place().filter(|_| self.lacks_place(fact, hand)) {
                self.costliest = Some((hook, read));
                let last = reads
                    .iter()
                    .filter_map(|other| {
                        if let Fact::Hand(of, fact) = other {
                            fact.place().filter(|_| *of == side)
                        } else {
                            None
                        }
                    })
                    .max();
                self.keep_order(side, last.unwrap_or(place).into(), hand.cards.len())?;
                grown = true;
            }
            for rank in self.lacking_ranks(fact, hand) {
                self.apart.push(rank);
                grown = true;
            }
        }
        if grown {
            self.kinds = Kinds::new(house, &self.apart);
        }
        Ok(grown)
    }

    fn keep_order(&mut self, side: Side, last_place: usize, len: usize) -> Result<()> {
        let order = &mut self.orders[side as usize];
        match len {
            _ if last_place < 2 && len > 3 => order.first = order.first.max(last_place + 1),
            ..=MAX_ORDERED => order.whole = order.whole.max(len),
            _ => return Err(self.too_large()),
        }
        Ok(())
    }

    pub fn too_large(&self) -> Error {
        match self.costliest {
            Some((hook, fact)) => refusal(format!("the game is too large to solve: `{hook}` reads `{fact}`, so every order of the cards is another hand"))
                .note("ask `hand.count(\"7\")` instead of looking at each card, or look only at short hands: `hand.len == 3 && …`"),
            None => refusal("the game is too large to solve: it has too many hands").note("a lower TARGET, a shorter DEAL or fewer small cards make fewer"),
        }
    }
}
