//! A hand's cards, and its shape.

use arrayvec::ArrayVec;

use super::shapes::MAX_CARDS;
use super::{Marks, ShapeId, Shapes, Side};
use crate::cards::Card;
use crate::text::Result;

#[derive(Clone, Debug, Default)]
pub struct Hand {
    shape: ShapeId,
    cards: ArrayVec<Card, MAX_CARDS>,
}

impl Hand {
    #[inline(always)]
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    #[inline(always)]
    pub fn shape(&self) -> ShapeId {
        self.shape
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.shape = ShapeId::default();
        self.cards.clear();
    }

    #[inline(always)]
    pub fn take(&mut self, card: Card, side: Side, shapes: &mut Shapes) -> Result<()> {
        // No shape follows one of `MAX_CARDS` cards, so there is room.
        self.shape = shapes.after(side, self.shape, card)?;
        self.cards.push(card);
        Ok(())
    }

    /// Changes the marks of a player's hand.
    #[inline(always)]
    pub(super) fn mark(&mut self, shapes: &mut Shapes, change: impl FnOnce(Marks) -> Marks) {
        let marks = change(shapes.get(Side::Player, self.shape).marks);
        self.shape = shapes.marked(self.shape, marks);
    }
}
