//! How finely hands are told apart. It starts at the values of their cards, in any order, and
//! grows only as far as the hooks are seen to look.

use super::kinds::Kinds;
use super::reads::HandRead;
use super::refusal;
use super::shown::ShownStart;
use crate::cards::{Card, CardSet};
use crate::hooks::{Aspect, HandFact, Hook, Rules};
use crate::table::{Hand, House, Marks, Side, first_places};
use crate::text::{Error, Result};

/// A hand's order is packed at four bits a card.
const MAX_ORDERED: usize = 16;

/// Which cards of a hand keep their places: all of a hand of up to `whole` cards, and the `first`
/// few of a longer one.
#[derive(Clone, Copy, Debug, Default)]
struct KeptOrder {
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
    pub origin: ShownStart,
}

#[derive(Clone, Debug)]
pub struct Detail {
    pub kinds: Kinds,
    apart: Vec<CardSet>,
    orders: [KeptOrder; 2],
    /// Whether a split hand's `splits` matters after its second card, and after its turn.
    late_splits: bool,
    pub final_splits: bool,
    pub index: bool,
    /// Whether the stake that was chosen in the deal matters. Until it does, every hand is played
    /// for one bet, and its value is multiplied.
    multiple: bool,
    /// The last thing that made hands much more numerous, in words, and how to do without it.
    costliest: Option<(String, &'static str)>,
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
            multiple: !house.has_stakes(),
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
        let marks = Marks { splits, index: if self.index { marks.index } else { 0 }, ..marks };
        match self.scale(marks) {
            1 => marks,
            scale => Marks { multiple: 1, stake: marks.stake / scale, ..marks },
        }
    }

    /// How many times the value of its blurred self a hand is worth.
    #[inline]
    pub fn scale(&self, marks: Marks) -> u16 {
        if self.multiple { 1 } else { marks.multiple }
    }

    /// Whether the stake that is chosen in the deal changes nothing but the size of the result.
    pub fn stakes_only_multiply(&self) -> bool {
        !self.multiple
    }

    /// For a hand whose last cards are to be discarded. Returns whether that is news.
    pub fn keep_order_of_all(&mut self, hand: Witness) -> Result<bool> {
        let len = hand.cards.len();
        let last = hand.cards.len() - 1;
        let is_news = self.lacks_place(HandFact::ValueAt(last as u8), hand);
        if is_news {
            self.costliest = Some((
                "an action discards the last cards of a hand".to_owned(),
                "in `moves`, allow it only to short hands: `hand.len <= 3`",
            ));
            self.keep_order(Side::Player, last, len)?;
        }
        Ok(is_news)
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
        !self.lacks_place(fact, hand) && self.lacking_sets(fact, hand).is_empty()
    }

    /// Whether the fact goes by the place of a card that this hand does not keep in its place.
    fn lacks_place(&self, fact: HandFact, hand: Witness) -> bool {
        let reads_unordered = match fact.aspect() {
            Aspect::ScoreWithout(down) => {
                down & first_places(hand.cards.len()) & !first_places(hand.ordered) != 0
            }
            Aspect::WorthAt(place) | Aspect::RankAt(place) | Aspect::SuitAt(place) => {
                (hand.ordered..hand.cards.len()).contains(&place.into())
            }
            Aspect::Size
            | Aspect::Score
            | Aspect::Marks
            | Aspect::ScoreAndMarks
            | Aspect::Worths
            | Aspect::CountOfRank(_)
            | Aspect::CountOfCard(_)
            | Aspect::Suits => false,
        };
        let unordered = &hand.cards[hand.ordered..];
        reads_unordered && unordered.iter().any(|&card| self.kinds.of(card) != self.kinds.of(unordered[0]))
    }

    /// The cards that would have to be set apart from others of their kind.
    fn lacking_sets(&self, fact: HandFact, hand: Witness) -> Vec<CardSet> {
        let counted = |set| {
            let is_lacking = hand.cards.iter().any(|&card| self.kinds.straddles(card, set));
            if is_lacking { vec![set] } else { Vec::new() }
        };
        match fact.aspect() {
            Aspect::CountOfRank(rank) => counted(CardSet::Rank(rank)),
            Aspect::CountOfCard(card) => counted(CardSet::One(card)),
            Aspect::RankAt(place) => match hand.cards.get(usize::from(place)) {
                Some(&card) if self.kinds.straddles(card, CardSet::Rank(card.rank())) => {
                    let alike = self.kinds.cards(self.kinds.of(card));
                    alike.iter().map(|card| CardSet::Rank(card.rank())).collect()
                }
                _ => Vec::new(),
            },
            // The oracle asks about each way that the suits can fall.
            Aspect::SuitAt(_) | Aspect::Suits => Vec::new(),
            // The cards of a kind have one worth.
            Aspect::Size
            | Aspect::Score
            | Aspect::Marks
            | Aspect::ScoreAndMarks
            | Aspect::ScoreWithout(_)
            | Aspect::Worths
            | Aspect::WorthAt(_) => Vec::new(),
        }
    }

    /// Grows to cover what a hook read of these hands, and returns whether it had to.
    pub fn cover(
        &mut self,
        hook: Hook,
        reads: &[HandRead],
        hands: [Witness; 2],
        is_split: bool,
        rules: &Rules,
    ) -> Result<bool> {
        let mut grown = false;
        for &read in reads {
            let hand = hands[read.side as usize];
            if read.side == Side::Player {
                grown |= self.cover_marks(hook, read.fact, hand.cards.len(), is_split);
            }
            if self.lacks_place(read.fact, hand) {
                self.cover_order(hook, read, reads, hand.cards.len())?;
                grown = true;
            }
            for set in self.lacking_sets(read.fact, hand) {
                self.apart.push(set);
                grown = true;
            }
        }
        if grown {
            self.kinds = Kinds::new(&rules.house, &self.apart);
        }
        if self.kinds.all().len() > Kinds::MAX {
            self.apart.clear();
            self.kinds = Kinds::new(&rules.house, &[]);
            return Err(refusal(format!(
                "the game is too large to solve: it tells more than {} kinds of card apart",
                Kinds::MAX
            )));
        }
        Ok(grown)
    }

    /// Stops [blurring](Detail::blurred) the mark that a fact of the player's hand goes by. Returns whether that
    /// is news. Every fact is named, so a new one does not compile until it is known to need no blurred mark.
    fn cover_marks(&mut self, hook: Hook, fact: HandFact, len: usize, is_split: bool) -> bool {
        let is_kept = match fact {
            HandFact::Index => &mut self.index,
            HandFact::Stake => &mut self.multiple,
            HandFact::Splits if is_split && matches!(hook, Hook::DealerHits | Hook::Showdown) => {
                &mut self.final_splits
            }
            HandFact::Splits if is_split && len > 2 => &mut self.late_splits,
            // These go by marks that every hand keeps.
            HandFact::Splits
            | HandFact::Natural
            | HandFact::SplitFrom
            | HandFact::Doubles
            | HandFact::Surrendered
            | HandFact::Free
            | HandFact::Switched
            | HandFact::Did(_)
            | HandFact::Ended
            | HandFact::Unhit
            | HandFact::Raised
            | HandFact::Flipped => return false,
            // These go by the cards alone.
            HandFact::Len
            | HandFact::Total
            | HandFact::Soft
            | HandFact::Busted
            | HandFact::Pair
            | HandFact::Tally
            | HandFact::TallyWithout(_)
            | HandFact::Worths
            | HandFact::Suited
            | HandFact::CountOfRank(_)
            | HandFact::CountOfSuit(_)
            | HandFact::CountOfCard(_)
            | HandFact::ValueAt(_)
            | HandFact::RankAt(_)
            | HandFact::SuitAt(_) => return false,
        };
        !std::mem::replace(is_kept, true)
    }

    /// Keeps in their places the cards that one of these `reads` goes by, in a hand of `len` cards.
    fn cover_order(&mut self, hook: Hook, read: HandRead, reads: &[HandRead], len: usize) -> Result<()> {
        if let Aspect::ScoreWithout(down) = read.fact.aspect() {
            let cause = format!("`{hook}` tells the face-up cards from the hidden ones");
            self.costliest = Some((cause, "fewer face-down cards make fewer hands"));
            let order = &mut self.orders[read.side as usize];
            order.first = order.first.max(down.ilog2() as usize + 1);
            return Ok(());
        }
        let cause = format!("`{hook}` reads {}", read.described(len));
        let mend = "ask `hand.count(\"7\")` instead of looking at each card, \
            or look only at short hands: `hand.len == 3 && …`";
        self.costliest = Some((cause, mend));
        let of_same_hand = reads.iter().filter(|other| other.side == read.side);
        let last_place = of_same_hand.filter_map(|other| other.fact.place()).max().unwrap_or(0);
        self.keep_order(read.side, last_place.into(), len)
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
        match &self.costliest {
            Some((cause, mend)) => refusal(format!(
                "the game is too large to solve: {cause}, so every order of the cards is another hand"
            ))
            .note(*mend),
            None => refusal("the game is too large to solve: it has too many hands")
                .note("a lower TARGET, a shorter DEAL or fewer small cards would make fewer hands"),
        }
    }
}

impl<'a> From<&'a Hand> for Witness<'a> {
    /// For a real hand, whose cards are all in their true places.
    fn from(hand: &'a Hand) -> Witness<'a> {
        Witness {
            cards: hand.cards(),
            shape: hand.shape(),
            ordered: hand.cards().len(),
            origin: ShownStart::Deal,
        }
    }
}
