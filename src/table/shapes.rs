//! Hands that agree on everything but their very cards share a [`Shape`], and
//! shapes are numbered, so drawing a card and recalling an answer are each one table look-up.

use rustc_hash::FxHashMap;

use crate::cards::{Card, Scoring, Tally};
use crate::text::{Error, Place, Result};

pub(super) const MAX_CARDS: usize = 128;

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
    pub switched: bool,
}

impl Marks {
    pub const NONE: Marks = Marks {
        splits: 0,
        split_from: 0,
        index: 0,
        doubles: 0,
        surrendered: false,
        free: false,
        switched: false,
    };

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// The player's shape that has the tally of another, and these marks.
    marked: FxHashMap<(ShapeId, Marks), ShapeId>,
    /// For each side, where the hook that lets a hand go on is written.
    drivers: [Option<Place>; 2],
}

#[derive(Default)]
struct Numbered {
    shapes: Vec<Shape>,
    numbers: FxHashMap<Shape, ShapeId>,
    /// The shape after drawing each rank. The empty hand stands for "not met yet".
    next: Vec<[ShapeId; 16]>,
}

impl Shapes {
    pub fn new(scoring: Scoring, drivers: [Option<Place>; 2]) -> Shapes {
        let mut shapes = Shapes { scoring, sides: Default::default(), marked: Default::default(), drivers };
        for side in [Side::Player, Side::Dealer] {
            shapes.of(side, &[], Marks::NONE);
        }
        shapes
    }

    /// Whether they take more than about 20 MB.
    pub fn are_many(&self) -> bool {
        self.sides.iter().map(|side| side.shapes.len()).sum::<usize>() > 100_000
    }

    pub fn forget(&mut self) {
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

    #[inline]
    pub(super) fn marked(&mut self, id: ShapeId, marks: Marks) -> ShapeId {
        self.marked.get(&(id, marks)).copied().unwrap_or_else(|| {
            let marked = self.number(Side::Player, Shape { marks, ..*self.get(Side::Player, id) });
            self.marked.insert((id, marks), marked);
            marked
        })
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
