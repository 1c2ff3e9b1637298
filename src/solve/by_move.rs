//! One value for each move.

use std::ops::{Index, IndexMut};

use crate::table::Move;

/// Few hands have actions, so the room for those is made only when one is set.
#[derive(Clone, Default)]
pub struct ByMove<T> {
    /// Insurance is only ever offered, so its place keeps the default.
    common: [T; Move::ALL.len()],
    actions: Option<Box<[T; Move::MAX_ACTIONS]>>,
}

impl<T: Copy> ByMove<T> {
    pub fn map<U>(&self, change: impl Fn(T) -> U) -> ByMove<U> {
        ByMove {
            common: self.common.map(&change),
            actions: self.actions.as_ref().map(|actions| Box::new(actions.map(&change))),
        }
    }
}

impl<T: Copy + Default> FromIterator<(Move, T)> for ByMove<T> {
    fn from_iter<I: IntoIterator<Item = (Move, T)>>(values: I) -> ByMove<T> {
        let mut all = ByMove::default();
        for (of, value) in values {
            all[of] = value;
        }
        all
    }
}

impl<T> Index<Move> for ByMove<T> {
    type Output = T;

    #[inline]
    fn index(&self, of: Move) -> &T {
        match of.action() {
            None => &self.common[of.index()],
            Some(place) => {
                self.actions.as_ref().map_or(&self.common[Move::Insure.index()], |actions| &actions[place])
            }
        }
    }
}

impl<T: Default> IndexMut<Move> for ByMove<T> {
    #[inline]
    fn index_mut(&mut self, of: Move) -> &mut T {
        match of.action() {
            None => &mut self.common[of.index()],
            Some(place) => &mut self.actions.get_or_insert_default()[place],
        }
    }
}
