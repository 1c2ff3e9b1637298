//! A table with a cell for each two shapes.

use crate::table::ShapeId;

const MAX_BYTES: usize = 6 << 20;

/// By the player's shape, then the dealer's. It grows as cells are set, until it is full. A cell
/// that has not been set holds the default.
#[derive(Default)]
pub struct Grid<T> {
    cells: Vec<T>,
    width: usize,
}

impl<T: Copy + Default> Grid<T> {
    #[inline(always)]
    pub fn get(&self, hand: ShapeId, dealer: ShapeId) -> T {
        match self.cells.get(hand.index() * self.width + dealer.index()) {
            Some(&cell) if dealer.index() < self.width => cell,
            _ => {
                std::hint::cold_path();
                T::default()
            }
        }
    }

    pub fn set(&mut self, hand: ShapeId, dealer: ShapeId, cell: T) {
        let rows = self.cells.len().checked_div(self.width).unwrap_or(0).max(hand.index() + 1);
        // An odd width spreads the rows over the processor's cache.
        let width = if dealer.index() < self.width { self.width } else { (dealer.index() * 9 / 8 + 1) | 1 };
        if rows * width * size_of::<T>() > MAX_BYTES {
            return;
        }
        if width > self.width {
            let mut wider = vec![T::default(); rows * width];
            for (new, old) in wider.chunks_mut(width).zip(self.cells.chunks(self.width.max(1))) {
                new[..old.len()].copy_from_slice(old);
            }
            *self = Grid { cells: wider, width };
        }
        self.cells.resize(rows * width, T::default());
        self.cells[hand.index() * width + dealer.index()] = cell;
    }
}
