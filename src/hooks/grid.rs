//! A table with a cell for each two shapes.
//!
//! Shapes that agree on every fact that the hook has been seen to read share a row or a column. So a
//! showdown that compares totals has some 20 rows, though there are thousands of shapes.

use rustc_hash::FxHashMap;

use super::{HandFact, Scene};
use crate::table::{ShapeId, Side};

const MAX_BYTES: usize = 6 << 20;

/// The rows, or the columns. Number 0 is for shapes not met yet, and its cells are never set.
#[derive(Default)]
struct Axis {
    facts: Vec<HandFact>,
    of_shape: Vec<u32>,
    numbers: FxHashMap<Vec<i64>, u32>,
}

/// It grows as cells are set, until it is full. A cell that has not been set holds the default.
#[derive(Default)]
pub struct ShapeGrid<T> {
    axes: [Axis; 2],
    cells: Vec<T>,
    width: usize,
}

impl Axis {
    #[inline(always)]
    fn get(&self, shape: ShapeId) -> usize {
        self.of_shape.get(shape.index()).map_or(0, |&number| number as usize)
    }

    fn number(&mut self, side: Side, scene: &Scene, question: u32) -> usize {
        let shape = scene.side(side).shape;
        if self.get(shape) == 0 {
            let read = |fact: &HandFact| fact.read(&[], scene.shape(side), scene.shapes.scoring());
            let mut values: Vec<i64> = self.facts.iter().map(read).collect();
            if side == Side::Player {
                values.push(question.into());
            }
            let next = self.numbers.len() as u32 + 1;
            let number = *self.numbers.entry(values).or_insert(next);
            self.of_shape.resize(self.of_shape.len().max(shape.index() + 1), 0);
            self.of_shape[shape.index()] = number;
        }
        self.get(shape)
    }
}

impl<T: Copy + Default> ShapeGrid<T> {
    #[inline(always)]
    pub fn get(&self, hand: ShapeId, dealer: ShapeId) -> T {
        let row = self.axes[Side::Player as usize].get(hand);
        let column = self.axes[Side::Dealer as usize].get(dealer);
        self.cells.get(row * self.width + column).copied().unwrap_or_default()
    }

    /// The facts that its rows go by.
    pub fn facts_of_hands(&self) -> &[HandFact] {
        &self.axes[Side::Player as usize].facts
    }

    /// `reads` are the facts that the cell depends on, which the shapes settle. Hands that were first
    /// put different questions get different rows.
    pub fn set(&mut self, scene: &Scene, reads: &[(Side, HandFact)], question: u32, cell: T) {
        for &(side, fact) in reads {
            let axis = &mut self.axes[side as usize];
            if !axis.facts.contains(&fact) {
                *axis = Axis { facts: [&axis.facts[..], &[fact]].concat(), ..Axis::default() };
                self.cells.clear();
            }
        }
        let [row, column] =
            [Side::Player, Side::Dealer].map(|side| self.axes[side as usize].number(side, scene, question));
        if column >= self.width {
            self.width = 2 * column;
            self.cells = Vec::new();
        }
        let len = (row + 1) * self.width;
        if len * size_of::<T>() <= MAX_BYTES {
            self.cells.resize(self.cells.len().max(len), T::default());
            self.cells[row * self.width + column] = cell;
        }
    }
}
