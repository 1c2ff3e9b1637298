//! A hand's cards, and its shape.

use super::shapes::MAX_CARDS;
use super::{Marks, ShapeId, Shapes, Side};
use crate::cards::{Card, Rank, Suit};
use crate::text::Result;

#[derive(Clone, Copy, Debug)]
pub struct Hand {
    shape: ShapeId,
    /// The shape that a game's own `score` last gave it. Any card or move since then has changed its shape.
    scored: ShapeId,
    len: u8,
    cards: [Card; MAX_CARDS],
}

impl Default for Hand {
    #[inline]
    fn default() -> Hand {
        Hand {
            shape: ShapeId::default(),
            scored: ShapeId::default(),
            len: 0,
            cards: [Card::new(Rank::ACE, Suit::Spades); MAX_CARDS],
        }
    }
}

impl Hand {
    /// For cards whose shape is known.
    pub fn of(cards: &[Card], shape: ShapeId) -> Hand {
        let mut hand = Hand { shape, len: cards.len() as u8, ..Hand::default() };
        hand.cards[..cards.len()].copy_from_slice(cards);
        hand
    }

    #[inline(always)]
    pub fn cards(&self) -> &[Card] {
        // This cannot panic, so the compiler drops it wherever only the shape turns out to be needed.
        &self.cards[..MAX_CARDS.min(self.len.into())]
    }

    #[inline(always)]
    pub fn shape(&self) -> ShapeId {
        self.shape
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.shape = ShapeId::default();
        self.scored = ShapeId::default();
        self.len = 0;
    }

    #[inline(always)]
    pub fn take(&mut self, card: Card, side: Side, shapes: &mut Shapes) -> Result<()> {
        // No shape follows one of `MAX_CARDS` cards, so there is room.
        self.shape = shapes.after(side, self.shape, card)?;
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
        Ok(())
    }

    /// Has the game's own `score` count the hand as it is now.
    pub fn score(&mut self, side: Side, shapes: &mut Shapes) -> Result<()> {
        if self.shape != self.scored {
            let marks = shapes.get(side, self.shape).marks;
            self.shape = shapes.scored(side, self.cards(), marks)?;
            self.scored = self.shape;
        }
        Ok(())
    }

    /// Changes the marks of a player's hand.
    #[inline(always)]
    pub fn mark(&mut self, shapes: &mut Shapes, change: impl FnOnce(Marks) -> Marks) {
        let marks = change(shapes.get(Side::Player, self.shape).marks);
        self.shape = shapes.marked(self.shape, marks);
    }
}
