//! Answers that are too large to pack, each under a number.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// How many keep their numbers. The rest share one, which is good until the next is given it.
const LASTING: usize = 1 << 14;

pub struct Numbered<T> {
    all: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Numbered { all: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    /// Clears `lasts` if the number will be given to another.
    pub fn number(&mut self, item: T, lasts: &mut bool) -> usize {
        if let Some(&number) = self.numbers.get(&item) {
            return number;
        }
        self.all.truncate(LASTING);
        self.all.push(item.clone());
        *lasts = self.all.len() <= LASTING;
        self.numbers.extend(lasts.then_some((item, self.all.len() - 1)));
        self.all.len() - 1
    }

    pub fn get(&self, number: usize) -> &T {
        &self.all[number]
    }
}
