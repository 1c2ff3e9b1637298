//! What one seat knows of the shoe: the cards that it has been shown since the shuffle.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{SeatId, Shoe};
use crate::cards::{Card, CardSet, Rank, Suit};
use crate::text::{Result, signed};

/// What each card adds to the running count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tags {
    /// By [`Card::index`]; in halves, if any is a half.
    steps: [i16; 64],
    pub has_halves: bool,
}

/// What a counter wants a count for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Playing,
    Betting,
}

/// Works out the whole numbers that a counter goes by.
pub type OwnCounts = Rc<dyn Fn(Count, Purpose) -> Result<i32>>;

/// How a seat counts.
#[derive(Clone)]
pub struct Counter {
    pub tags: Tags,
    /// Without them, it goes by the true count.
    pub own: Option<OwnCounts>,
}

impl Tags {
    pub fn new(halves: impl Fn(Card) -> i16) -> Tags {
        let mut tags = Tags { steps: [0; _], has_halves: Card::every().any(|card| halves(card) % 2 != 0) };
        Card::every().for_each(|card| tags.steps[card.index()] = halves(card) >> u8::from(!tags.has_halves));
        tags
    }

    /// What the card adds to [`Count::running`].
    #[inline(always)]
    pub fn steps(&self, card: Card) -> i32 {
        self.steps[card.index() % self.steps.len()].into()
    }

    /// So many steps, as a counter would say it.
    pub fn points(&self, steps: i32) -> f64 {
        f64::from(steps) / if self.has_halves { 2.0 } else { 1.0 }
    }

    pub fn of(&self, card: Card) -> f64 {
        self.points(self.steps(card))
    }

    /// As in "Count +1 for 2 3 4 5 6; 0 for 7 8 9; -1 for 10 J Q K A." A rank whose suits differ is listed card by card.
    pub fn in_words(&self) -> String {
        let mut by_tag: BTreeMap<i32, Vec<String>> = BTreeMap::new();
        for rank in Rank::all().skip(1).chain([Rank::ACE]) {
            let cards = Suit::ALL.map(|suit| Card::new(rank, suit));
            if cards.iter().all(|&card| self.steps(card) == self.steps(cards[0])) {
                by_tag.entry(self.steps(cards[0])).or_default().push(rank.name().to_owned());
                continue;
            }
            for (card, suit) in cards.into_iter().zip(Suit::ALL) {
                by_tag.entry(self.steps(card)).or_default().push(format!("{}{}", rank.name(), suit.symbol()));
            }
        }
        let groups = by_tag.iter().rev();
        let groups =
            groups.map(|(&steps, cards)| format!("{} for {}", signed(self.points(steps)), cards.join(" ")));
        format!("Count {}.", Vec::from_iter(groups).join("; "))
    }
}

/// A card on the table that is face down.
#[derive(Clone, Copy, Debug)]
pub struct Hidden {
    pub card: Card,
    /// The seat that may look at it, unless it is the dealer's.
    pub holder: Option<SeatId>,
}

/// A view of a shoe that tells neither a hidden card nor the order of the cards.
#[derive(Clone, Copy)]
pub struct Count<'a> {
    shoe: &'a Shoe,
    hidden: &'a [Hidden],
    seat: SeatId,
    /// How many more cards the counts take in than have been dealt.
    ahead: usize,
}

impl<'a> Count<'a> {
    #[inline]
    pub fn new(shoe: &'a Shoe, hidden: &'a [Hidden], seat: SeatId) -> Count<'a> {
        Count { shoe, hidden, seat, ahead: 0 }
    }

    /// For the counts after this many more cards.
    #[inline]
    pub fn after(self, ahead: usize) -> Count<'a> {
        Count { ahead: if self.shoe.is_infinite() { 0 } else { ahead }, ..self }
    }

    /// An infinite deck is not changed by what it has dealt, so nothing of it counts.
    #[inline]
    fn hidden(self) -> impl Iterator<Item = Card> {
        self.hidden
            .iter()
            .filter(move |each| !self.shoe.is_infinite() && each.holder != Some(self.seat))
            .map(|hidden| hidden.card)
    }

    pub fn seen(self) -> Vec<Card> {
        let mut seen = self.shoe.dealt().to_vec();
        for card in self.hidden() {
            seen.iter().rposition(|&each| each == card).map(|place| seen.remove(place));
        }
        seen
    }

    /// How many of each card, by id, have not been seen.
    pub fn unseen(self) -> [i32; Card::IDS] {
        let mut unseen = *self.shoe.left(self.ahead);
        self.hidden().for_each(|card| unseen[card.id()] += 1);
        unseen
    }

    pub fn unseen_of(self, cards: CardSet) -> i32 {
        cards.sum(&self.shoe.left(self.ahead))
            + self.hidden().filter(|&card| cards.holds(card)).count() as i32
    }

    #[inline(always)]
    pub fn cards_left(self) -> i32 {
        self.shoe.cards_left() - self.ahead as i32 + self.hidden().count() as i32
    }

    /// See [`Shoe::has_fresh_cards`].
    pub fn has_fresh_cards(self) -> bool {
        self.shoe.has_fresh_cards()
    }

    /// In [steps](Tags::steps).
    #[inline(always)]
    pub fn running(self) -> i32 {
        self.running_counts().0(self.ahead)
    }

    /// After any number of cards more; and whether its steps are halves.
    #[inline(always)]
    fn running_counts(self) -> (impl Fn(usize) -> i32, bool) {
        let (sums, hidden, in_halves) =
            self.shoe.running_counts(self.seat).map_or((&[][..], 0, false), |(sums, tags)| {
                (sums, self.hidden().map(|card| tags.steps(card)).sum(), tags.has_halves)
            });
        (move |ahead| sums.get(ahead).map_or(0, |sum: &i32| sum - hidden), in_halves)
    }

    /// The running count for each deck not yet seen, floored toward −∞.
    #[inline(always)]
    pub fn true_count(self) -> i32 {
        self.true_counts()(0)
    }

    /// The same after any number of cards more. That is quicker than asking afresh for each.
    #[inline(always)]
    pub fn true_counts(self) -> impl Fn(usize) -> i32 {
        let (running, in_halves) = self.running_counts();
        let left = self.cards_left();
        let per_deck = self.shoe.full.per_deck;
        move |more| {
            (running(self.ahead + more) * per_deck)
                .div_euclid((left - more as i32).max(1) << u8::from(in_halves))
        }
    }

    /// The whole number that the seat goes by.
    #[inline(always)]
    pub fn wanted_for(self, purpose: Purpose) -> Result<i32> {
        match self.shoe.counter(self.seat).and_then(|counter| counter.own.as_ref()) {
            Some(own) => own(self, purpose),
            None => Ok(self.true_count()),
        }
    }
}
