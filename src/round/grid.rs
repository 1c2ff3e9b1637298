//! A table with a cell for each two shapes.

use super::ShapeId;

const MAX_BYTES: usize = 4 << 20;

/// By the player's shape, then the dealer's. It grows as cells are set, until it is full. A cell
/// that has not been set is 0.
#[derive(Default)]
pub struct Grid {
    rows: Vec<Vec<u32>>,
    bytes: usize,
}

impl Grid {
    #[inline(always)]
    pub fn get(&self, hand: ShapeId, dealer: ShapeId) -> u32 {
        match self.rows.get(hand.index()).and_then(|row| row.get(dealer.index())) {
            Some(&cell) => cell,
            None => {
                std::hint::cold_path();
                0
            }
        }
    }

    pub fn set(&mut self, hand: ShapeId, dealer: ShapeId, cell: u32) {
        if self.bytes >= MAX_BYTES {
            return;
        }
        if self.rows.len() <= hand.index() {
            self.rows.resize_with(hand.index() + 1, Vec::new);
        }
        let row = &mut self.rows[hand.index()];
        if row.len() <= dealer.index() {
            self.bytes += size_of::<u32>() * (dealer.index() + 1 - row.len());
            row.resize(dealer.index() + 1, 0);
        }
        row[dealer.index()] = cell;
    }
}
