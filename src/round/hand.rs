//! Hands in play. Hands that agree on everything but their very cards share a [`Shape`], and
//! shapes are numbered, so drawing a card and recalling an answer are each one table look-up.

use rustc_hash::FxHashMap;

use super::{Held, Holding};
use crate::cards::{Card, Rank, Scoring, Suit, Tally};
use crate::text::{Error, Place, Result};

const MAX_CARDS: usize = 128;
/// Where a shape's steps for a paid and a free double are, after those for the ranks.
const AFTER_DOUBLE: usize = Rank::COUNT;
const NO_SECOND_CARD: usize = Rank::COUNT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Player,
    Dealer,
}

/// What has happened to a hand, besides its drawing cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Marks {
    pub splits: u8,
    pub split_from: u8,
    pub index: u8,
    pub doubles: u8,
    pub surrendered: bool,
    pub free: bool,
}

impl Marks {
    pub const NONE: Marks =
        Marks { splits: 0, split_from: 0, index: 0, doubles: 0, surrendered: false, free: false };

    pub fn doubled(self, free: bool) -> Marks {
        Marks { doubles: self.doubles + 1, free: self.free || free, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub tally: Tally,
    pub marks: Marks,
}

/// A shape's number on one side of one [`Shapes`]. The default is the empty hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShapeId(u32);

impl ShapeId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The shapes met so far. The dealer's are numbered apart, which keeps their numbers small.
pub struct Shapes {
    scoring: Scoring,
    sides: [Numbered; 2],
    /// The shapes of fresh hands of one or two cards, by their ranks.
    openings: [[[ShapeId; 16]; 16]; 2],
    /// The shapes that split hands start from, before the card that they keep.
    starts: FxHashMap<Marks, ShapeId>,
    /// For each side, where the hook that lets a hand go on is written.
    drivers: [Option<Place>; 2],
}

#[derive(Default)]
struct Numbered {
    shapes: Vec<Shape>,
    numbers: FxHashMap<Shape, ShapeId>,
    /// The shape after drawing each rank, or doubling. The empty hand stands for "not met yet".
    next: Vec<[ShapeId; 16]>,
}

impl Shapes {
    pub fn new(scoring: Scoring, drivers: [Option<Place>; 2]) -> Shapes {
        let mut shapes = Shapes {
            scoring,
            sides: Default::default(),
            openings: Default::default(),
            starts: Default::default(),
            drivers,
        };
        // Short hands get the first numbers, which keeps the busiest cells of a grid together.
        let cards = || Rank::all().map(|rank| Card::new(rank, Suit::Spades));
        for side in [Side::Player, Side::Dealer] {
            shapes.of(side, &[], Marks::NONE);
            for only in cards() {
                shapes.openings[side as usize][only.rank().index()][NO_SECOND_CARD] =
                    shapes.of(side, &[only], Marks::NONE);
            }
            for two in cards().flat_map(|first| cards().map(move |second| [first, second])) {
                shapes.openings[side as usize][two[0].rank().index()][two[1].rank().index()] =
                    shapes.of(side, &two, Marks::NONE);
            }
        }
        shapes
    }

    /// Whether they take more than about 20 MB.
    pub(super) fn are_many(&self) -> bool {
        self.sides.iter().map(|side| side.shapes.len()).sum::<usize>() > 100_000
    }

    pub(super) fn forget(&mut self) {
        *self = Shapes::new(self.scoring, self.drivers.clone());
    }

    /// Points the error of a hand that never ends at the hook that let it go on.
    #[cold]
    pub(super) fn blame(&self, side: Side, error: Error) -> Error {
        error.at(self.drivers[side as usize].clone())
    }

    pub fn scoring(&self) -> &Scoring {
        &self.scoring
    }

    #[inline]
    pub fn get(&self, side: Side, id: ShapeId) -> &Shape {
        &self.sides[side as usize].shapes[id.index()]
    }

    pub fn number(&mut self, side: Side, shape: Shape) -> ShapeId {
        let Numbered { shapes, numbers, next } = &mut self.sides[side as usize];
        *numbers.entry(shape).or_insert_with(|| {
            shapes.push(shape);
            next.push(Default::default());
            ShapeId(shapes.len() as u32 - 1)
        })
    }

    pub fn of(&mut self, side: Side, cards: &[Card], marks: Marks) -> ShapeId {
        self.number(side, Shape { tally: self.scoring.tally(cards), marks })
    }

    #[inline(always)]
    fn opening(&mut self, side: Side, cards: &[Card]) -> ShapeId {
        let (first, second) = match cards {
            [only] => (only.rank().index(), NO_SECOND_CARD),
            [first, second] => (first.rank().index(), second.rank().index()),
            _ => return self.of(side, cards, Marks::NONE),
        };
        self.openings[side as usize][first][second]
    }

    #[inline(always)]
    pub fn after(&mut self, side: Side, id: ShapeId, card: Card) -> Result<ShapeId> {
        let known = self.sides[side as usize].next[id.index()][card.rank().index()];
        if known == ShapeId(0) {
            self.meet(side, id, card)?;
            return Ok(self.sides[side as usize].next[id.index()][card.rank().index()]);
        }
        Ok(known)
    }

    #[cold]
    #[inline(never)]
    fn meet(&mut self, side: Side, id: ShapeId, card: Card) -> Result<()> {
        let Shape { tally, marks } = *self.get(side, id);
        if tally.len() >= MAX_CARDS {
            let hook = if side == Side::Player { "moves" } else { "dealer_hits" };
            let error = Error::new(format!("the round never ends: a hand has drawn {MAX_CARDS} cards"))
                .note(format!("see that `{hook}` stops the drawing, or that VALUES lets a hand bust"));
            return Err(self.blame(side, error));
        }
        let next = self.number(side, Shape { tally: self.scoring.add(tally, card.rank()), marks });
        self.sides[side as usize].next[id.index()][card.rank().index()] = next;
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    shape: ShapeId,
    len: u8,
    cards: [Card; MAX_CARDS],
}

impl Default for Hand {
    fn default() -> Hand {
        Hand { shape: ShapeId::default(), len: 0, cards: [Card::new(Rank::ACE, Suit::Spades); MAX_CARDS] }
    }
}

impl<'a> Holding<'a> for &'a Hand {
    #[inline(always)]
    fn shape(self) -> ShapeId {
        self.shape
    }

    #[inline(always)]
    fn held(self) -> Held<'a> {
        Held { cards: self.cards(), shape: self.shape }
    }
}

impl Hand {
    #[inline(always)]
    pub fn cards(&self) -> &[Card] {
        &self.cards[..usize::from(self.len).min(MAX_CARDS)]
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Makes it a fresh hand of these cards.
    #[inline(always)]
    pub(super) fn open(&mut self, cards: &[Card], side: Side, shapes: &mut Shapes) {
        self.shape = shapes.opening(side, cards);
        self.cards[..cards.len()].copy_from_slice(cards);
        self.len = cards.len() as u8;
    }

    #[inline(always)]
    pub(super) fn take(&mut self, card: Card, side: Side, shapes: &mut Shapes) -> Result<()> {
        // No shape follows one of `MAX_CARDS` cards, so the index never wraps.
        self.shape = shapes.after(side, self.shape, card)?;
        self.cards[usize::from(self.len) % MAX_CARDS] = card;
        self.len += 1;
        Ok(())
    }

    /// Starts a player's hand again from the card that it keeps in a split.
    pub(super) fn restart(&mut self, kept: Card, marks: Marks, shapes: &mut Shapes) -> Result<()> {
        self.shape = shapes.starts.get(&marks).copied().unwrap_or_else(|| {
            let start = shapes.of(Side::Player, &[], marks);
            shapes.starts.insert(marks, start);
            start
        });
        self.len = 0;
        self.take(kept, Side::Player, shapes)
    }

    #[inline]
    pub(super) fn double(&mut self, free: bool, shapes: &mut Shapes) {
        let (from, step) = (self.shape.index(), AFTER_DOUBLE + usize::from(free));
        match shapes.sides[Side::Player as usize].next[from][step] {
            ShapeId(0) => self.mark(shapes, |marks| *marks = marks.doubled(free)),
            known => self.shape = known,
        }
        shapes.sides[Side::Player as usize].next[from][step] = self.shape;
    }

    /// Changes the marks of a player's hand.
    #[inline(never)]
    pub(super) fn mark(&mut self, shapes: &mut Shapes, change: impl FnOnce(&mut Marks)) {
        let mut shape = *shapes.get(Side::Player, self.shape);
        change(&mut shape.marks);
        self.shape = shapes.number(Side::Player, shape);
    }
}
