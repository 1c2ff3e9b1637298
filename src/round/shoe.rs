//! Where the cards come from.

use std::cell::RefCell;

use rand::SeedableRng;

use super::{Count, Dealt, House, Tags};
use crate::cards::{Card, Generator, Rank, Shuffle, below};
use crate::text::{Error, Result, plural};

/// How many more cards are shuffled at a time, once those up to the cut card are dealt.
const SETTLE_AHEAD: usize = 8;

/// A shoe and its running count. Every shuffle starts from id order with a generator of its own,
/// so the n-th shoe of a seed is the same however the ones before it were played.
#[derive(Clone)]
pub struct Shoe {
    /// `cards[..next]` are dealt, and the rest are ready to deal.
    cards: Vec<Card>,
    next: usize,
    round_start: usize,
    /// A shuffle is due between rounds once `next` reaches this.
    due_at: usize,
    supply: Supply,
    /// A bit for each of the round's cards that is face down, with their number and their tags' sum.
    holes: u32,
    hole_cards: u32,
    hole_tags: i32,
    /// For a player who counts.
    tags: Option<Tags>,
    /// The sum of the tags before each card that is ready to deal, and after the last.
    sums: Vec<i32>,
    /// How many of the first cards have been counted by rank, and those counts.
    by_rank: RefCell<(usize, [i32; Rank::COUNT])>,
    pub(super) full: Contents,
}

/// What the game's full shoe holds.
#[derive(Clone)]
pub(super) struct Contents {
    pub of_rank: [i32; Rank::COUNT],
    pub per_deck: i32,
    pub cards: i32,
}

#[derive(Clone)]
enum Supply {
    /// `shuffle` is at work on `pile[from..]`, which is all of it until the shoe turns over.
    Shuffled {
        fresh: Vec<Card>,
        pile: Vec<Card>,
        cut: usize,
        shuffles: Generator,
        shuffle: Shuffle,
        from: usize,
    },
    Infinite {
        deck: Vec<Card>,
        rounds: Generator,
        draws: Generator,
    },
    Fixed {
        stands_for_infinite: bool,
    },
}

impl Shoe {
    pub fn shuffled(house: &House, tags: Tags, generator: Generator) -> Shoe {
        let fresh = house.shoe();
        let supply = if house.is_infinite() {
            Supply::Infinite { deck: fresh, draws: generator.clone(), rounds: generator }
        } else {
            // The allowance keeps a share such as 0.7 of 10 cards from rounding up to 8.
            let cut = (house.penetration * fresh.len() as f64 - 1e-9).ceil() as usize;
            let shuffle = Shuffle::new(&mut generator.clone());
            Supply::Shuffled { pile: fresh.clone(), fresh, cut, shuffle, shuffles: generator, from: 0 }
        };
        Shoe::new(house, tags, supply)
    }

    /// A deck that is dealt as it stands, and never shuffled.
    pub fn fixed(house: &House, tags: Tags, cards: Vec<Card>) -> Shoe {
        let supply = Supply::Fixed { stands_for_infinite: house.is_infinite() };
        let mut shoe = Shoe { cards, due_at: usize::MAX, ..Shoe::new(house, tags, supply) };
        shoe.recount();
        shoe
    }

    fn new(house: &House, tags: Tags, supply: Supply) -> Shoe {
        let (decks, per_deck) = (house.decks.max(1) as i32, 4 * house.ranks.len() as i32);
        let mut full = Contents { of_rank: [0; Rank::COUNT], per_deck, cards: decks * per_deck };
        house.ranks.iter().for_each(|rank| full.of_rank[rank.index()] = 4 * decks);
        let mut shoe = Shoe {
            cards: Vec::new(),
            next: 0,
            round_start: 0,
            due_at: 0,
            supply,
            holes: 0,
            hole_cards: 0,
            hole_tags: 0,
            tags: None,
            sums: Vec::new(),
            by_rank: RefCell::default(),
            full,
        };
        shoe.retag(tags);
        shoe
    }

    #[inline]
    pub fn count(&self) -> Count<'_> {
        Count(self)
    }

    /// Counts the same cards by other tags.
    pub fn retag(&mut self, tags: Tags) {
        self.tags = Some(tags).filter(|&tags| tags != Tags::default() && !self.is_infinite());
        self.recount();
        self.hole_tags = self.facing(true).map(|card| tags[card.rank().index()]).sum();
    }

    /// Counting ahead, all in one go, is quicker than counting each card as it is dealt.
    fn recount(&mut self) {
        self.by_rank.take();
        self.sums.clear();
        if let Some(tags) = &self.tags {
            let mut sum = 0;
            self.sums.push(sum);
            self.sums.extend(self.cards.iter().map(|card| {
                sum += tags[card.rank().index()];
                sum
            }));
        }
    }

    /// This round's cards that are face down, or else those that are not.
    fn facing(&self, down: bool) -> impl Iterator<Item = Card> {
        let is_hole = |place: u32| self.holes.checked_shr(place).is_some_and(|holes| holes & 1 == 1);
        self.on_table()
            .iter()
            .zip(0..)
            .filter(move |&(_, place)| is_hole(place) == down)
            .map(|(&card, _)| card)
    }

    #[inline(always)]
    pub(super) fn running_count(&self) -> i32 {
        self.sums.get(self.next).map_or(0, |dealt| dealt - self.hole_tags)
    }

    /// The cards that have been shown since the shuffle.
    pub(super) fn shown(&self) -> impl Iterator<Item = Card> {
        self.cards[..self.round_start].iter().copied().chain(self.facing(false))
    }

    /// Each card of the earlier rounds is counted once, when it is first asked about.
    pub(super) fn shown_of(&self, rank: Rank) -> i32 {
        let (counted, by_rank) = &mut *self.by_rank.borrow_mut();
        self.cards[*counted..self.round_start].iter().for_each(|card| by_rank[card.rank().index()] += 1);
        *counted = self.round_start;
        by_rank[rank.index()] + self.facing(false).filter(|card| card.rank() == rank).count() as i32
    }

    #[inline]
    pub(super) fn cards_shown(&self) -> usize {
        self.next - self.hole_cards as usize
    }

    #[inline]
    pub(super) fn is_infinite(&self) -> bool {
        matches!(self.supply, Supply::Infinite { .. } | Supply::Fixed { stands_for_infinite: true })
    }

    /// Whether the next round starts with a shuffle.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.next >= self.due_at
    }

    /// Whether a fixed deck has no card left.
    pub fn is_spent(&self) -> bool {
        matches!(self.supply, Supply::Fixed { .. }) && self.next == self.cards.len()
    }

    /// Whether the shoe emptied within this round, and went on with its discards.
    pub fn has_turned_over(&self) -> bool {
        matches!(self.supply, Supply::Shuffled { from: 1.., .. })
    }

    /// What is left of a fixed deck.
    pub fn undealt(&self) -> &[Card] {
        &self.cards[self.next..]
    }

    /// The cards of this round so far, in the order dealt.
    pub fn on_table(&self) -> &[Card] {
        &self.cards[self.round_start..self.next]
    }

    #[inline]
    pub(super) fn begin_round(&mut self) {
        if self.is_due() {
            self.shuffle();
        }
        self.round_start = self.next;
    }

    #[inline(never)]
    fn shuffle(&mut self) {
        self.cards.clear();
        self.next = 0;
        match &mut self.supply {
            Supply::Shuffled { fresh, pile, cut, shuffles, shuffle, from } => {
                pile.copy_from_slice(fresh);
                (*shuffle, *from, self.due_at) = (Shuffle::new(shuffles), 0, (*cut).max(1));
                let settled = shuffle.settle(pile, *cut + SETTLE_AHEAD);
                self.cards.extend_from_slice(&pile[..settled]);
            }
            Supply::Infinite { rounds, draws, .. } => {
                (*draws, self.due_at) = (Generator::from_rng(rounds), 1)
            }
            Supply::Fixed { .. } => {}
        }
        self.recount();
    }

    /// The opening cards, one for each of `deal`.
    #[inline(always)]
    pub(super) fn open(&mut self, deal: &[Dealt]) -> Result<&[Card]> {
        while self.cards.get(self.next..).is_none_or(|ready| ready.len() < deal.len()) {
            self.replenish(deal.len())?;
        }
        let cards = &self.cards[self.next..][..deal.len()];
        self.next += deal.len();
        self.holes = deal.iter().rev().fold(0, |holes, &whom| holes << 1 | u32::from(whom == Dealt::Hole));
        self.hole_cards = self.holes.count_ones();
        if let Some(tags) = &self.tags {
            let holes = cards.iter().zip(deal).filter(|dealt| *dealt.1 == Dealt::Hole);
            self.hole_tags = holes.map(|(card, _)| tags[card.rank().index()]).sum();
        }
        Ok(cards)
    }

    /// Draws a card face up.
    #[inline(always)]
    pub(super) fn draw(&mut self) -> Result<Card> {
        while self.next >= self.cards.len() {
            self.replenish(1)?;
        }
        let card = self.cards[self.next];
        self.next += 1;
        Ok(card)
    }

    #[inline(always)]
    pub(super) fn turn_up_holes(&mut self) {
        (self.holes, self.hole_cards, self.hole_tags) = (0, 0, 0);
    }

    /// Makes this many more cards ready to deal.
    #[cold]
    #[inline(never)]
    fn replenish(&mut self, wanted: usize) -> Result<()> {
        match &mut self.supply {
            Supply::Shuffled { pile, shuffle, from, .. } => {
                let (len, count) = (pile.len(), self.next + wanted.max(SETTLE_AHEAD) - *from);
                let settled = *from + shuffle.settle(&mut pile[*from..], count);
                self.cards.clear();
                self.cards.extend_from_slice(&pile[..settled]);
                if self.next + wanted <= len {
                    self.recount();
                    return Ok(());
                }
                if self.next - self.round_start + wanted > len {
                    return Err(Error::new(format!(
                        "the shoe ran out: one round used all its {}",
                        plural(len, "card")
                    ))
                    .note("play with more decks, as in --set DECKS=2, or end the round sooner"));
                }
                // The discards go behind the last cards, to be shuffled.
                pile.rotate_left(self.round_start);
                (*from, self.next) = (len - self.round_start, self.next - self.round_start);
                (self.round_start, self.due_at) = (0, 0);
                shuffle.restart();
                self.replenish(wanted)
            }
            Supply::Infinite { deck, draws, .. } => {
                self.cards.extend((0..wanted.max(SETTLE_AHEAD)).map(|_| deck[below(draws, deck.len())]));
                Ok(())
            }
            Supply::Fixed { .. } => {
                self.next = self.cards.len();
                Err(Error::new(format!(
                    "the deck ran out after its {}, before the round was over",
                    plural(self.next, "card")
                ))
                .note("add more cards at the end of the deck"))
            }
        }
    }
}
