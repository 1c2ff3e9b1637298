//! Where the cards come from.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use rand::SeedableRng;

use super::{Counter, House, SeatId, Tags};
use crate::cards::{Card, Generator, Rank, Shuffle, below};
use crate::text::{Error, Result, plural};

/// How many more cards are shuffled at a time for each hand, once those up to the cut card are dealt.
const SETTLE_AHEAD: usize = 8;

/// A shoe and its running counts. Every shuffle starts from id order with a generator of its own,
/// so the n-th shoe of a seed is the same however the ones before it were played.
///
/// A shuffled shoe never runs out. If it empties within a round, it goes on with its discards. If every card
/// is on the table, it goes on with a second set of the game's cards, which is put away after the round.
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
    /// How many cards are in play, dealt or not. That is more than a full shoe once fresh cards have been added.
    size: i32,
    /// By seat, for those who count.
    counters: Vec<Option<Counted>>,
    /// How many of the cards dealt have been taken off, and how many of each card that leaves.
    left: RefCell<(usize, [i32; Card::IDS])>,
    /// How many cards are put aside after a shuffle, and how many of `cards` were.
    burn: usize,
    burnt: usize,
    settle_ahead: usize,
    /// The next shuffle readies no more cards than this, since few more are expected to be dealt.
    expected: Option<usize>,
    pub(super) full: Rc<Contents>,
}

#[derive(Clone)]
struct Counted {
    counter: Counter,
    /// The sum of the tags before each card that is ready to deal, and after the last.
    sums: Vec<i32>,
}

/// What the game's full shoe holds.
pub(super) struct Contents {
    decks: u32,
    ranks: Vec<Rank>,
    /// Deck after deck; one deck of an infinite shoe.
    in_order: Vec<Card>,
    of_card: [i32; Card::IDS],
    pub per_deck: i32,
    cards: i32,
}

impl Contents {
    fn of(house: &House) -> Rc<Contents> {
        let in_order = house.shoe();
        let mut of_card = [0; Card::IDS];
        for card in &in_order {
            of_card[card.id()] += 1;
        }
        let cards = in_order.len() as i32;
        let per_deck = cards / house.decks.max(1) as i32;
        Rc::new(Contents {
            decks: house.decks,
            ranks: house.ranks.clone(),
            in_order,
            of_card,
            per_deck,
            cards,
        })
    }

    fn are_of(&self, house: &House) -> bool {
        self.decks == house.decks && self.ranks == house.ranks
    }
}

#[derive(Clone)]
enum Supply {
    /// `shuffle` is at work on `pile[from..]`, which is all of it until the shoe turns over.
    Shuffled {
        pile: Vec<Card>,
        cut: usize,
        shuffles: Generator,
        shuffle: Shuffle,
        from: usize,
    },
    Infinite {
        rounds: Generator,
        draws: Generator,
    },
    Fixed,
}

impl Supply {
    fn shuffled(house: &House, full: &Contents, generator: Generator) -> Supply {
        if house.is_infinite() {
            return Supply::Infinite { draws: generator.clone(), rounds: generator };
        }
        // The allowance keeps a share such as 0.7 of 10 cards from rounding up to 8.
        let cut = (house.penetration * f64::from(full.cards) - 1e-9).ceil() as usize;
        let shuffle = Shuffle::new(&mut generator.clone());
        Supply::Shuffled { pile: full.in_order.clone(), cut, shuffle, shuffles: generator, from: 0 }
    }
}

impl Shoe {
    pub fn shuffled(house: &House, generator: Generator) -> Shoe {
        let full = Contents::of(house);
        Shoe::new(house, Supply::shuffled(house, &full, generator), full)
    }

    /// Becomes what [`Shoe::shuffled`] gives. That is quicker if the game's cards are the same as before.
    pub fn renew(&mut self, house: &House, generator: Generator) {
        let full = if self.full.are_of(house) { self.full.clone() } else { Contents::of(house) };
        let mut cards = std::mem::take(&mut self.cards);
        let mut counters = std::mem::take(&mut self.counters);
        cards.clear();
        counters.clear();
        *self = Shoe { cards, counters, ..Shoe::new(house, Supply::shuffled(house, &full, generator), full) };
    }

    /// A deck that is dealt as it stands, and never shuffled.
    pub fn fixed(house: &House, cards: Vec<Card>) -> Shoe {
        Shoe { cards, due_at: usize::MAX, ..Shoe::new(house, Supply::Fixed, Contents::of(house)) }
    }

    fn new(house: &House, supply: Supply, full: Rc<Contents>) -> Shoe {
        Shoe {
            cards: Vec::new(),
            next: 0,
            round_start: 0,
            due_at: 0,
            supply,
            is_infinite: house.is_infinite(),
            size: full.cards,
            counters: Vec::new(),
            left: RefCell::new((0, full.of_card)),
            burn: house.burn,
            burnt: 0,
            settle_ahead: SETTLE_AHEAD * house.seats * house.hands,
            expected: None,
            full,
        }
    }

    /// Keeps a seat's count, of the cards dealt so far too.
    pub fn count_for(&mut self, seat: SeatId, counter: Option<Counter>) {
        if counter.is_none() && seat >= self.counters.len() {
            return;
        }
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

    #[inline(always)]
    fn recount(&mut self) {
        if self.left.get_mut().0 > 0 {
            self.forget_cards_left();
        }
        if !self.counters.is_empty() && !self.is_infinite {
            self.count_ahead();
        }
    }

    /// Counting ahead, all in one go, is quicker than counting each card as it is dealt.
    #[inline(never)]
    fn count_ahead(&mut self) {
        for Counted { counter, sums } in self.counters.iter_mut().flatten() {
            sums.resize(self.cards.len().max(self.burnt) + 1, 0);
            sums[..=self.burnt].fill(0);
            let mut sum = 0;
            for (after, &card) in sums[self.burnt + 1..].iter_mut().zip(&self.cards[self.burnt..]) {
                sum += counter.tags.steps(card);
                *after = sum;
            }
        }
    }

    #[inline(never)]
    fn forget_cards_left(&mut self) {
        let sets = self.size / self.full.cards;
        *self.left.get_mut() = (0, self.full.of_card.map(|copies| copies * sets));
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

    /// How many cards have not been dealt since the shuffle. Burnt cards are among them.
    #[inline]
    pub(super) fn cards_left(&self) -> i32 {
        self.size - self.dealt().len() as i32
    }

    /// After the cards dealt and some more. It goes on, or back, from where it was last asked.
    pub(super) fn left(&self, ahead: usize) -> RefMut<'_, [i32; Card::IDS]> {
        let (mut counted, mut left) =
            RefMut::map_split(self.left.borrow_mut(), |(counted, left)| (counted, left));
        let wanted = self.dealt().len() + ahead;
        let change = if wanted < *counted { 1 } else { -1 };
        for card in &self.cards[self.burnt..][wanted.min(*counted)..wanted.max(*counted)] {
            left[card.id()] += change;
        }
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

    /// Has the next shuffle ready only about so many cards at first. No card changes.
    pub fn expect_to_deal(&mut self, cards: usize) {
        self.expected = Some(cards);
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

    /// Whether the shoe emptied within this round, and went on with its discards or with fresh cards.
    pub fn has_turned_over(&self) -> bool {
        matches!(self.supply, Supply::Shuffled { from: 1.., .. })
    }

    /// Whether this round has needed more cards than the game's shoe holds.
    pub fn has_fresh_cards(&self) -> bool {
        self.size > self.full.cards
    }

    /// The next cards: all that is left of a fixed deck, and of any other shoe those that are ready.
    #[inline]
    pub fn undealt(&self) -> &[Card] {
        &self.cards[self.next..]
    }

    /// Readies more cards, a few at a time, and shows them to `goes_on` until that says no. It shows none beyond the
    /// first `most` undealt cards. Enough cards for most rounds are then ready after the last that has been shown.
    ///
    /// Each card is shuffled just before it is shown, so the processor can shuffle while `goes_on` waits for memory.
    #[inline(always)]
    pub fn ready_while(&mut self, most: usize, goes_on: impl FnMut(&[Card]) -> bool) {
        let Supply::Shuffled { pile, shuffle, from: 0, .. } = &mut self.supply else { return };
        let shown = shuffle.settle_while(pile, self.next + most.saturating_sub(Shuffle::BATCH - 1), goes_on);
        let settled = shuffle.settle(pile, shown + self.settle_ahead);
        self.cards.extend_from_slice(&pile[self.cards.len()..settled]);
        self.recount();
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
    #[inline(always)]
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
        if self.has_fresh_cards() {
            self.size = self.full.cards;
            self.forget_cards_left();
        }
        match &mut self.supply {
            Supply::Shuffled { pile, cut, shuffles, shuffle, from } => {
                pile.truncate(self.full.in_order.len());
                pile.copy_from_slice(&self.full.in_order);
                *shuffle = Shuffle::new(shuffles);
                *from = 0;
                self.due_at = (*cut).max(self.burn + 1);
                self.burnt = self.burn;
                self.next = self.burn;
                let wanted = self.expected.take().map_or(*cut, |expected| expected.min(*cut));
                let settled = shuffle.settle(pile, wanted.max(self.burn) + self.settle_ahead);
                self.cards.extend_from_slice(&pile[..settled]);
            }
            Supply::Infinite { rounds, draws } => {
                *draws = Generator::from_rng(rounds);
                self.due_at = 1;
                let deck = &self.full.in_order;
                self.cards.extend((0..self.settle_ahead).map(|_| deck[below(draws, deck.len())]));
            }
            Supply::Fixed => {}
        }
        self.recount();
    }

    #[inline(always)]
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
                let len = pile.len();
                let count = self.next + SETTLE_AHEAD - *from;
                let settled = *from + shuffle.settle(&mut pile[*from..], count);
                self.cards.clear();
                self.cards.extend_from_slice(&pile[..settled]);
                if self.next < len {
                    self.recount();
                    return Ok(());
                }
                if self.round_start == 0 {
                    // There are no discards, so fresh cards go behind the last cards, to be shuffled.
                    pile.extend_from_slice(&self.full.in_order);
                    self.size += self.full.cards;
                } else {
                    // The discards go behind the last cards, to be shuffled.
                    pile.rotate_left(self.round_start);
                }
                self.next -= self.round_start;
                *from = self.next;
                self.round_start = 0;
                self.due_at = 0;
                self.burnt = 0;
                shuffle.restart();
                self.forget_cards_left();
                self.replenish()
            }
            Supply::Infinite { draws, .. } => {
                let deck = &self.full.in_order;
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
