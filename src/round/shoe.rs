//! Where the cards come from.

use rand::SeedableRng;

use super::{Count, House, Tags};
use crate::cards::{Card, Generator, Shuffle, below};
use crate::text::{Error, Result, plural};

/// How many more cards are shuffled at a time, once those up to the cut card are dealt.
const SETTLE_AHEAD: usize = 8;

/// A shoe and the count of it. Every shuffle starts from id order with a generator of its own, so
/// the n-th shoe of a seed is the same however the ones before it were played.
#[derive(Clone)]
pub struct Shoe {
    cards: Vec<Card>,
    /// `cards[..next]` are dealt, and `cards[next..settled]` are ready to deal.
    next: usize,
    settled: usize,
    round_start: usize,
    /// A shuffle is due between rounds once `next` reaches this.
    due_at: usize,
    supply: Supply,
    count: Count,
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
    Fixed,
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
        Shoe {
            cards: Vec::new(),
            next: 0,
            settled: 0,
            round_start: 0,
            due_at: 0,
            supply,
            count: Count::new(house, tags),
        }
    }

    /// A deck that is dealt as it stands, and never shuffled.
    pub fn fixed(house: &House, tags: Tags, cards: Vec<Card>) -> Shoe {
        let (settled, count) = (cards.len(), Count::new(house, tags));
        Shoe { cards, next: 0, settled, round_start: 0, due_at: usize::MAX, supply: Supply::Fixed, count }
    }

    #[inline]
    pub fn count(&self) -> &Count {
        &self.count
    }

    pub fn retag(&mut self, tags: Tags) {
        self.count = self.count.retagged(tags);
    }

    /// Whether the next round starts with a shuffle.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.next >= self.due_at
    }

    /// Whether a fixed deck has no card left.
    pub fn is_spent(&self) -> bool {
        matches!(self.supply, Supply::Fixed) && self.next == self.cards.len()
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

    fn shuffle(&mut self) {
        self.cards.clear();
        (self.next, self.settled) = (0, 0);
        self.count.reset();
        match &mut self.supply {
            Supply::Shuffled { fresh, cut, shuffles, shuffle, from } => {
                self.cards.extend_from_slice(fresh);
                (*shuffle, *from, self.due_at) = (Shuffle::new(shuffles), 0, (*cut).max(1));
                self.settled = shuffle.settle(&mut self.cards, *cut + SETTLE_AHEAD);
            }
            Supply::Infinite { rounds, draws, .. } => {
                (*draws, self.due_at) = (Generator::from_rng(rounds), 1)
            }
            Supply::Fixed => {}
        }
    }

    /// Draws a card face up.
    #[inline]
    pub(super) fn draw(&mut self) -> Result<Card> {
        let card = self.draw_hidden()?;
        self.count.see(card);
        Ok(card)
    }

    #[inline]
    pub(super) fn draw_hidden(&mut self) -> Result<Card> {
        if self.next == self.settled {
            self.replenish()?;
        }
        self.next += 1;
        Ok(self.cards[self.next - 1])
    }

    #[inline]
    pub(super) fn turn_up(&mut self, card: Card) {
        self.count.see(card);
    }

    #[cold]
    fn replenish(&mut self) -> Result<()> {
        let len = self.cards.len();
        let held = || plural(len, "card");
        match &mut self.supply {
            Supply::Shuffled { shuffle, from, .. } => {
                if self.next == self.cards.len() {
                    if self.round_start == 0 {
                        return Err(Error::new(format!(
                            "the shoe ran out: one round used all its {}",
                            held()
                        ))
                        .note("play with more decks, as in --set DECKS=2, or end the round sooner"));
                    }
                    self.cards[..self.round_start].iter().for_each(|&card| self.count.forget(card));
                    self.cards.rotate_left(self.round_start);
                    self.next -= self.round_start;
                    (*from, self.round_start, self.due_at) = (self.next, 0, 0);
                    shuffle.restart();
                }
                self.settled =
                    *from + shuffle.settle(&mut self.cards[*from..], self.next - *from + SETTLE_AHEAD);
            }
            Supply::Infinite { deck, draws, .. } => {
                self.cards.extend((0..SETTLE_AHEAD).map(|_| deck[below(draws, deck.len())]));
                self.settled = self.cards.len();
            }
            Supply::Fixed => {
                return Err(Error::new(format!(
                    "the deck ran out after its {}, before the round was over",
                    held()
                ))
                .note("add more cards at the end of the deck"));
            }
        }
        Ok(())
    }
}
