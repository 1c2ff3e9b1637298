//! Where the cards come from.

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
    /// `cards[..next]` are dealt, and `cards[next..settled]` are ready to deal.
    cards: Vec<Card>,
    next: usize,
    settled: usize,
    round_start: usize,
    /// A shuffle is due between rounds once `next` reaches this.
    due_at: usize,
    supply: Supply,
    /// A bit for each of the round's cards that is face down, with their number and their tags' sum.
    holes: u32,
    hole_cards: usize,
    hole_tags: i32,
    /// Sixteen wide, so that any rank's four bits are in bounds.
    tags: [i32; 16],
    pub(super) running: i32,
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
    /// `shuffle` is at work on `cards[from..]`, which is all of them until the shoe turns over.
    Shuffled {
        fresh: Vec<Card>,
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
            Supply::Shuffled { fresh, cut, shuffle, shuffles: generator, from: 0 }
        };
        Shoe::new(house, tags, supply)
    }

    /// A deck that is dealt as it stands, and never shuffled.
    pub fn fixed(house: &House, tags: Tags, cards: Vec<Card>) -> Shoe {
        let supply = Supply::Fixed { stands_for_infinite: house.is_infinite() };
        Shoe { settled: cards.len(), cards, due_at: usize::MAX, ..Shoe::new(house, tags, supply) }
    }

    fn new(house: &House, tags: Tags, supply: Supply) -> Shoe {
        let (decks, per_deck) = (house.decks.max(1) as i32, 4 * house.ranks.len() as i32);
        let mut full = Contents { of_rank: [0; Rank::COUNT], per_deck, cards: decks * per_deck };
        house.ranks.iter().for_each(|rank| full.of_rank[rank.index()] = 4 * decks);
        let mut shoe = Shoe {
            cards: Vec::new(),
            next: 0,
            settled: 0,
            round_start: 0,
            due_at: 0,
            supply,
            holes: 0,
            hole_cards: 0,
            hole_tags: 0,
            tags: [0; 16],
            running: 0,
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
        if !self.is_infinite() {
            self.tags[..Rank::COUNT].copy_from_slice(&tags);
            self.recount();
        }
    }

    fn recount(&mut self) {
        let tag = |card: Card| self.tags[card.rank().index()];
        let hole_tags = self.face_down().map(tag).sum();
        self.running = self.cards[..self.next].iter().copied().map(tag).sum::<i32>() - hole_tags;
        self.hole_tags = hole_tags;
    }

    fn face_down(&self) -> impl Iterator<Item = Card> {
        self.on_table()
            .iter()
            .zip(0..u32::BITS)
            .filter(|(_, place)| self.holes >> place & 1 == 1)
            .map(|(&card, _)| card)
    }

    /// How many of a rank have been shown since the shuffle.
    pub(super) fn shown(&self, rank: Rank) -> usize {
        self.cards[..self.next].iter().filter(|card| card.rank() == rank).count()
            - self.face_down().filter(|card| card.rank() == rank).count()
    }

    #[inline]
    pub(super) fn cards_shown(&self) -> usize {
        self.next - self.hole_cards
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
        (self.next, self.settled, self.running) = (0, 0, 0);
        match &mut self.supply {
            Supply::Shuffled { fresh, cut, shuffles, shuffle, from } => {
                self.cards.extend_from_slice(fresh);
                (*shuffle, *from, self.due_at) = (Shuffle::new(shuffles), 0, (*cut).max(1));
                self.settled = shuffle.settle(&mut self.cards, *cut + SETTLE_AHEAD);
            }
            Supply::Infinite { rounds, draws, .. } => {
                (*draws, self.due_at) = (Generator::from_rng(rounds), 1)
            }
            Supply::Fixed { .. } => {}
        }
    }

    /// The opening cards, one for each of `deal`.
    #[inline(always)]
    pub(super) fn open(&mut self, deal: &[Dealt]) -> Result<&[Card]> {
        if self.next + deal.len() > self.settled {
            self.replenish(deal.len())?;
        }
        let cards = &self.cards[self.next..][..deal.len()];
        self.next += deal.len();
        (self.holes, self.hole_cards, self.hole_tags) = (0, 0, 0);
        for (place, (card, &whom)) in cards.iter().zip(deal).enumerate() {
            let tag = self.tags[card.rank().index()];
            if whom == Dealt::Hole {
                (self.holes, self.hole_cards, self.hole_tags) =
                    (self.holes | 1 << place, self.hole_cards + 1, self.hole_tags + tag);
            } else {
                self.running += tag;
            }
        }
        Ok(cards)
    }

    /// Draws a card face up.
    #[inline(always)]
    pub(super) fn draw(&mut self) -> Result<Card> {
        if self.next >= self.settled {
            self.replenish(1)?;
        }
        let card = self.cards[self.next];
        self.next += 1;
        self.running += self.tags[card.rank().index()];
        Ok(card)
    }

    #[inline(always)]
    pub(super) fn turn_up_holes(&mut self) {
        self.running += self.hole_tags;
        (self.holes, self.hole_cards, self.hole_tags) = (0, 0, 0);
    }

    /// Makes this many more cards ready to deal.
    #[cold]
    #[inline(never)]
    fn replenish(&mut self, wanted: usize) -> Result<()> {
        let len = self.cards.len();
        match &mut self.supply {
            Supply::Shuffled { shuffle, from, .. } => {
                self.settled = *from
                    + shuffle.settle(&mut self.cards[*from..], self.next - *from + wanted.max(SETTLE_AHEAD));
                if self.next + wanted <= len {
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
                self.cards.rotate_left(self.round_start);
                (*from, self.next) = (len - self.round_start, self.next - self.round_start);
                (self.round_start, self.due_at) = (0, 0);
                shuffle.restart();
                self.recount();
                self.replenish(wanted)
            }
            Supply::Infinite { deck, draws, .. } => {
                self.cards.extend((0..wanted.max(SETTLE_AHEAD)).map(|_| deck[below(draws, deck.len())]));
                self.settled = self.cards.len();
                Ok(())
            }
            Supply::Fixed { .. } => {
                self.next = len;
                Err(Error::new(format!(
                    "the deck ran out after its {}, before the round was over",
                    plural(len, "card")
                ))
                .note("add more cards at the end of the deck"))
            }
        }
    }
}
