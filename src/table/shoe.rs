//! Where the cards come from.

use std::cell::{RefCell, RefMut};

use rand::SeedableRng;

use super::{Counter, House, SeatId, Tags};
use crate::cards::{Card, Generator, Shuffle, below};
use crate::text::{Error, Recipe, Result, plural};

/// How many more cards are shuffled at a time for each hand, once those up to the cut card are dealt.
const SETTLE_AHEAD: usize = 8;

/// A shoe and its running counts. Every shuffle starts from id order with a generator of its own,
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
    is_infinite: bool,
    /// By seat, for those who count.
    counters: Vec<Option<Counted>>,
    /// How many of the cards dealt have been taken off, and how many of each card that leaves.
    left: RefCell<(usize, [i32; Card::IDS])>,
    /// How many cards are put aside after a shuffle, and how many of `cards` were.
    burn: usize,
    burnt: usize,
    settle_ahead: usize,
    pub(super) full: Contents,
}

#[derive(Clone)]
struct Counted {
    counter: Counter,
    /// The sum of the tags before each card that is ready to deal, and after the last.
    sums: Vec<i32>,
}

/// What the game's full shoe holds.
#[derive(Clone)]
pub(super) struct Contents {
    of_card: [i32; Card::IDS],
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
    Fixed,
}

impl Shoe {
    pub fn shuffled(house: &House, generator: Generator) -> Shoe {
        let fresh = house.shoe();
        let supply = if house.is_infinite() {
            Supply::Infinite { deck: fresh, draws: generator.clone(), rounds: generator }
        } else {
            // The allowance keeps a share such as 0.7 of 10 cards from rounding up to 8.
            let cut = (house.penetration * fresh.len() as f64 - 1e-9).ceil() as usize;
            let shuffle = Shuffle::new(&mut generator.clone());
            Supply::Shuffled { pile: fresh.clone(), fresh, cut, shuffle, shuffles: generator, from: 0 }
        };
        Shoe::new(house, supply)
    }

    /// A deck that is dealt as it stands, and never shuffled.
    pub fn fixed(house: &House, cards: Vec<Card>) -> Shoe {
        Shoe { cards, due_at: usize::MAX, ..Shoe::new(house, Supply::Fixed) }
    }

    fn new(house: &House, supply: Supply) -> Shoe {
        let (decks, deck) = (house.decks.max(1) as i32, house.deck());
        let per_deck = deck.len() as i32;
        let mut full = Contents { of_card: [0; Card::IDS], per_deck, cards: decks * per_deck };
        deck.iter().for_each(|card| full.of_card[card.id()] += decks);
        Shoe {
            cards: Vec::new(),
            next: 0,
            round_start: 0,
            due_at: 0,
            supply,
            is_infinite: house.is_infinite(),
            counters: Vec::new(),
            left: RefCell::new((0, full.of_card)),
            burn: house.burn,
            burnt: 0,
            settle_ahead: SETTLE_AHEAD * house.seats * house.hands,
            full,
        }
    }

    /// Keeps a seat's count, of the cards dealt so far too.
    pub fn count_for(&mut self, seat: SeatId, counter: Option<Counter>) {
        self.counters.resize(self.counters.len().max(seat + 1), None);
        self.counters[seat] = counter.map(|counter| Counted { counter, sums: Vec::new() });
        self.recount();
    }

    /// Stops keeping any seat's count.
    pub fn forget_counts(&mut self) {
        self.counters.clear();
    }

    #[inline]
    pub fn counter(&self, seat: SeatId) -> Option<&Counter> {
        Some(&self.counters.get(seat)?.as_ref()?.counter)
    }

    /// Counting ahead, all in one go, is quicker than counting each card as it is dealt.
    fn recount(&mut self) {
        if self.left.get_mut().0 > 0 {
            *self.left.get_mut() = (0, self.full.of_card);
        }
        for Counted { counter, sums } in self.counters.iter_mut().flatten().filter(|_| !self.is_infinite) {
            let mut sum = 0;
            sums.clear();
            sums.resize(self.burnt + 1, 0);
            sums.extend(self.cards[self.burnt..].iter().map(|&card| {
                sum += counter.tags.steps(card);
                sum
            }));
        }
    }

    /// For a seat that counts: the running count now and after each undealt card, and its tags.
    #[inline]
    pub(super) fn running_counts(&self, seat: SeatId) -> Option<(&[i32], &Tags)> {
        let Counted { counter, sums } = self.counters.get(seat)?.as_ref()?;
        Some((sums.get(self.next..)?, &counter.tags))
    }

    /// The cards that have been dealt since the shuffle. An infinite one loses none.
    #[inline]
    pub fn dealt(&self) -> &[Card] {
        if self.is_infinite { &[] } else { &self.cards[self.burnt..self.next] }
    }

    /// After the cards dealt and some more. It goes on, or back, from where it was last asked.
    pub(super) fn left(&self, ahead: usize) -> RefMut<'_, [i32; Card::IDS]> {
        let ((mut counted, mut left), wanted) = (
            RefMut::map_split(self.left.borrow_mut(), |(counted, left)| (counted, left)),
            self.dealt().len() + ahead,
        );
        let (cards, change) = (&self.cards[self.burnt..], if wanted < *counted { 1 } else { -1 });
        cards[wanted.min(*counted)..wanted.max(*counted)].iter().for_each(|card| left[card.id()] += change);
        *counted = wanted;
        left
    }

    #[inline]
    pub fn is_infinite(&self) -> bool {
        self.is_infinite
    }

    /// Whether the next round starts with a shuffle.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.next >= self.due_at
    }

    /// How many more cards are dealt before a shuffle is due, if none is yet.
    #[inline]
    pub fn cards_to_cut(&self) -> usize {
        self.due_at.saturating_sub(self.next)
    }

    /// From the next shuffle on, has enough cards ready for nearly any round. No card changes.
    pub fn look_further(&mut self) {
        self.settle_ahead += 2 * SETTLE_AHEAD;
    }

    /// After a round, makes a shuffle due. Returns whether that gives a fresher shoe.
    pub fn leave(&mut self) -> bool {
        let can_leave = matches!(self.supply, Supply::Shuffled { .. }) && self.next > self.burnt;
        if can_leave {
            self.due_at = 0;
        }
        can_leave
    }

    /// Whether a fixed deck has no card left.
    pub fn is_spent(&self) -> bool {
        matches!(self.supply, Supply::Fixed) && self.next == self.cards.len()
    }

    /// Whether the shoe emptied within this round, and went on with its discards.
    pub fn has_turned_over(&self) -> bool {
        matches!(self.supply, Supply::Shuffled { from: 1.., .. })
    }

    /// The next cards: all that is left of a fixed deck, and of any other shoe those that are ready.
    #[inline]
    pub fn undealt(&self) -> &[Card] {
        &self.cards[self.next..]
    }

    /// A copy from which all the [`Shoe::undealt`] cards have been dealt.
    #[cold]
    pub fn without_ready_cards(&self) -> Shoe {
        Shoe { next: self.cards.len(), ..self.clone() }
    }

    /// The cards of this round so far, in the order dealt.
    pub fn on_table(&self) -> &[Card] {
        &self.cards[self.round_start..self.next]
    }

    /// Returns whether it shuffled.
    #[inline]
    pub fn begin_round(&mut self) -> bool {
        let was_due = self.is_due();
        if was_due {
            self.shuffle();
        }
        self.round_start = self.next;
        was_due
    }

    #[inline(never)]
    fn shuffle(&mut self) {
        self.cards.clear();
        self.next = 0;
        match &mut self.supply {
            Supply::Shuffled { fresh, pile, cut, shuffles, shuffle, from } => {
                pile.copy_from_slice(fresh);
                (*shuffle, *from, self.due_at) = (Shuffle::new(shuffles), 0, (*cut).max(self.burn + 1));
                (self.burnt, self.next) = (self.burn, self.burn);
                let settled = shuffle.settle(pile, (*cut).max(self.burn) + self.settle_ahead);
                self.cards.extend_from_slice(&pile[..settled]);
            }
            Supply::Infinite { deck, rounds, draws } => {
                (*draws, self.due_at) = (Generator::from_rng(rounds), 1);
                self.cards.extend((0..self.settle_ahead).map(|_| deck[below(draws, deck.len())]));
            }
            Supply::Fixed => {}
        }
        self.recount();
    }

    #[inline]
    pub fn draw(&mut self) -> Result<Card> {
        if self.next >= self.cards.len() {
            self.replenish()?;
        }
        let card = self.cards[self.next];
        self.next += 1;
        Ok(card)
    }

    /// Deals this many of the [`Shoe::undealt`] cards at once.
    #[inline]
    pub fn skip(&mut self, cards: usize) {
        self.next += cards;
    }

    /// The same for the cards of whole rounds, which are then off the table.
    #[inline]
    pub fn skip_rounds(&mut self, cards: usize) {
        self.next += cards;
        self.round_start = self.next;
    }

    /// Makes at least one more card ready to deal.
    #[cold]
    fn replenish(&mut self) -> Result<()> {
        match &mut self.supply {
            Supply::Shuffled { pile, shuffle, from, .. } => {
                let (len, count) = (pile.len(), self.next + SETTLE_AHEAD - *from);
                let settled = *from + shuffle.settle(&mut pile[*from..], count);
                self.cards.clear();
                self.cards.extend_from_slice(&pile[..settled]);
                if self.next < len {
                    self.recount();
                    return Ok(());
                }
                if self.round_start == 0 {
                    return Err(Error::new(format!(
                        "the shoe ran out: one round used all its {}",
                        plural(len, "card")
                    ))
                    .advise("end the round sooner, or play with more decks", Recipe::setting("DECKS", 2)));
                }
                // The discards go behind the last cards, to be shuffled.
                pile.rotate_left(self.round_start);
                (*from, self.next) = (len - self.round_start, self.next - self.round_start);
                (self.round_start, self.due_at, self.burnt) = (0, 0, 0);
                shuffle.restart();
                self.replenish()
            }
            Supply::Infinite { deck, draws, .. } => {
                self.cards.extend((0..SETTLE_AHEAD).map(|_| deck[below(draws, deck.len())]));
                Ok(())
            }
            Supply::Fixed => Err(Error::new(format!(
                "the deck ran out after its {}, before the round was over",
                plural(self.next, "card")
            ))
            .note("add more cards at the end of the deck")),
        }
    }
}
