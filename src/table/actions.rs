//! The moves of a game's own.

use arrayvec::ArrayString;

use super::Move;

/// It shows the hidden cards, adds to the stake, discards, and draws, in that order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// Its word: up to 20 letters.
    pub name: ArrayString<80>,
    /// How many times the stake that was chosen in the deal.
    pub add: u8,
    /// How many of its last cards.
    pub discard: u8,
    pub draw: u8,
    /// Whether it first turns the hand's hidden cards up, and whether it draws face down.
    pub show: bool,
    pub down: bool,
    /// Whether it ends the turn.
    pub ends: bool,
    /// Whether it turns the dealer's hidden cards up.
    pub reveal: bool,
}

impl Action {
    /// Whether it leaves the hand's cards, its stake and its turn as they are. A hand may make such an action only once,
    /// since its turn might otherwise never end.
    pub fn only_marks(&self) -> bool {
        (self.add, self.discard, self.draw, self.ends) == (0, 0, 0, false)
    }
}

/// A game's actions, each with the [`Move`] that stands for it.
#[derive(Clone, Debug, Default)]
pub struct Actions(pub Vec<Action>);

impl Actions {
    pub fn iter(&self) -> impl Iterator<Item = (Move, &Action)> + Clone {
        Move::actions().zip(&self.0)
    }

    pub fn of(&self, made: Move) -> Option<&Action> {
        self.0.get(made.action()?)
    }

    pub fn named(&self, name: &str) -> Option<Move> {
        self.iter().find(|each| each.1.name.eq_ignore_ascii_case(name)).map(|each| each.0)
    }
}
