//! Hands in play. Hands that agree on everything but their very cards share a [`Shape`], and
//! shapes are numbered, so drawing a card and recalling an answer are each one table look-up.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::Held;
use crate::cards::{Card, Scoring, Tally};
use crate::text::{Error, Result};

const MAX_CARDS: usize = 128;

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
}

#[derive(Default)]
struct Numbered {
    shapes: Vec<Shape>,
    numbers: FxHashMap<Shape, ShapeId>,
    /// The shape after drawing each rank. The empty hand stands for "not met yet".
    next: Vec<[ShapeId; 16]>,
}

impl Shapes {
    pub fn new(scoring: Scoring) -> Shapes {
        let mut shapes = Shapes { scoring, sides: Default::default() };
        for side in [Side::Player, Side::Dealer] {
            shapes.number(side, Shape { tally: Tally::EMPTY, marks: Marks::default() });
        }
        shapes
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

    #[inline]
    pub fn after(&mut self, side: Side, id: ShapeId, card: Card) -> Result<ShapeId> {
        match self.sides[side as usize].next[id.index()][card.rank().index()] {
            ShapeId(0) => self.meet(side, id, card),
            known => Ok(known),
        }
    }

    #[cold]
    fn meet(&mut self, side: Side, id: ShapeId, card: Card) -> Result<ShapeId> {
        let Shape { tally, marks } = *self.get(side, id);
        if tally.len() >= MAX_CARDS {
            let hook = if side == Side::Player { "moves" } else { "dealer_hits" };
            return Err(Error::new(format!("the round never ends: a hand has drawn {MAX_CARDS} cards"))
                .note(format!("see that `{hook}` stops the drawing, or that VALUES lets a hand bust")));
        }
        let next = self.number(side, Shape { tally: self.scoring.add(tally, card.rank()), marks });
        self.sides[side as usize].next[id.index()][card.rank().index()] = next;
        Ok(next)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Hand {
    cards: ArrayVec<Card, MAX_CARDS>,
    shape: ShapeId,
}

impl Hand {
    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    #[inline]
    pub fn held(&self) -> Held<'_> {
        Held { cards: &self.cards, shape: self.shape }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.cards.clear();
        self.shape = ShapeId::default();
    }

    #[inline]
    pub(super) fn take(&mut self, card: Card, side: Side, shapes: &mut Shapes) -> Result<()> {
        self.shape = shapes.after(side, self.shape, card)?;
        self.cards.push(card);
        Ok(())
    }

    /// Changes the marks of a player's hand.
    pub(super) fn mark(&mut self, shapes: &mut Shapes, change: impl FnOnce(&mut Marks)) {
        let mut shape = *shapes.get(Side::Player, self.shape);
        change(&mut shape.marks);
        self.shape = shapes.number(Side::Player, shape);
    }
}
