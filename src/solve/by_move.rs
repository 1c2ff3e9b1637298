//! One value for each move.

use std::ops::{Index, IndexMut};

use crate::table::Move;

#[derive(Clone, Copy)]
pub struct ByMove<T>([T; Move::COUNT]);

impl<T> ByMove<T> {
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> ByMove<U> {
        ByMove(self.0.map(change))
    }
}

impl<T: Copy + Default> Default for ByMove<T> {
    fn default() -> Self {
        ByMove([T::default(); Move::COUNT])
    }
}

impl<T> Index<Move> for ByMove<T> {
    type Output = T;

    #[inline]
    fn index(&self, of: Move) -> &T {
        &self.0[of as usize]
    }
}

impl<T> IndexMut<Move> for ByMove<T> {
    #[inline]
    fn index_mut(&mut self, of: Move) -> &mut T {
        &mut self.0[of as usize]
    }
}
