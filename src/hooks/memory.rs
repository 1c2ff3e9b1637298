//! What a strategy carries from one call of a hook to the next: the values that it remembers, and its lots.
//!
//! A call only reads this state, and lists its [`Effects`]. The effects are done after the call, and done again
//! whenever the call's answer is taken from the cache.

use std::cell::{Cell, RefCell};

use super::{Fact, Scene};
use crate::cards::{Generator, Seed, Stream, fraction};

/// A draw that has only a few results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lot {
    /// Gives 1 with this chance, and otherwise 0. The chance is kept as bytes, so that a [`Fact`] stays small.
    Chance([u8; 8]),
    /// Gives one of the numbers below this one.
    Pick(u16),
}

impl Lot {
    /// The result that a random number from 0 up to 1 stands for.
    #[inline]
    pub fn result(self, random: f64) -> u16 {
        match self {
            Lot::Chance(chance) => (random < f64::from_ne_bytes(chance)).into(),
            Lot::Pick(results) => (random * f64::from(results)) as u16,
        }
    }

    pub fn results(self) -> u16 {
        if let Lot::Pick(results) = self { results } else { 2 }
    }

    pub fn chance_of(self, result: usize) -> f64 {
        let Lot::Chance(chance) = self else { return f64::from(self.results()).recip() };
        let chance = f64::from_ne_bytes(chance);
        let of_one = if chance > 0.0 { chance.min(1.0) } else { 0.0 };
        if result == 1 { of_one } else { 1.0 - of_one }
    }
}

/// What one call of a hook does besides answering.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effects {
    /// How many random numbers the call has used.
    pub lots: usize,
    /// The number of each key that the call has written, with the code of the value.
    pub writes: Vec<(u16, u64)>,
}

pub struct Memory {
    /// By the number of a key, the code of its value. The script gives out the numbers and the codes.
    values: [Cell<u64>; Memory::KEYS],
    /// No key from this number on has been written.
    unwritten_from: Cell<usize>,
    /// Whether the script holds keys that have no number. Only the script can then tell when its memory is full.
    pub is_crowded: Cell<bool>,
    /// The effects of the call that is under way.
    pub pending: RefCell<Effects>,
    generator: RefCell<Generator>,
    /// Random numbers that have been made ahead of their use, and how many of those are used.
    random: RefCell<Vec<f64>>,
    used: Cell<usize>,
}

impl Default for Memory {
    fn default() -> Memory {
        Memory {
            values: [const { Cell::new(Memory::NOTHING) }; _],
            unwritten_from: Cell::new(0),
            is_crowded: Cell::new(false),
            pending: RefCell::default(),
            generator: RefCell::new(Seed(0).generator(Stream::Choices, 0)),
            random: RefCell::default(),
            used: Cell::new(0),
        }
    }
}

impl Memory {
    /// The most keys that a strategy may hold.
    pub const KEYS: usize = 1000;
    /// The value of a key that has not been written.
    pub const NOTHING: u64 = 0;

    pub fn begin_trip(&self, choices: Generator) {
        self.values[..self.unwritten_from.take()].iter().for_each(|value| value.set(Memory::NOTHING));
        self.is_crowded.set(false);
        self.generator.replace(choices);
        self.random.borrow_mut().clear();
        self.used.set(0);
    }

    #[inline]
    pub fn value(&self, key: u16) -> u64 {
        self.values[usize::from(key)].get()
    }

    #[inline]
    pub fn write(&self, key: u16, value: u64) {
        self.values[usize::from(key)].set(value);
        self.unwritten_from.update(|first| first.max(usize::from(key) + 1));
    }

    /// The random number that comes after so many more. Looking does not use it up.
    #[inline]
    pub fn random(&self, ahead: usize) -> f64 {
        let known = self.random.borrow().get(self.used.get() + ahead).copied();
        known.unwrap_or_else(|| self.make_random(ahead))
    }

    #[cold]
    fn make_random(&self, ahead: usize) -> f64 {
        const BATCH: usize = 256;
        let mut random = self.random.borrow_mut();
        let mut generator = self.generator.borrow_mut();
        let used = self.used.take();
        random.resize_with(used + ahead + BATCH, || fraction(&mut generator));
        random.drain(..used);
        random[ahead]
    }

    #[inline]
    pub fn use_lots(&self, lots: usize) {
        self.used.set(self.used.get() + lots);
    }

    #[inline]
    pub(super) fn apply(&self, effects: &Effects) {
        self.use_lots(effects.lots);
        effects.writes.iter().for_each(|&(key, value)| self.write(key, value));
    }

    /// A fact of the memory, or else of the scene.
    #[inline(always)]
    pub fn read(&self, fact: Fact, scene: &Scene) -> i64 {
        match fact {
            Fact::Recall(key) => self.value(key).cast_signed(),
            Fact::Lot(nth, lot) => match scene.table.and_then(|table| table.supposed_lots) {
                Some(results) => results.get(usize::from(nth)).map_or(0, |&result| result.into()),
                None => lot.result(self.random(nth.into())).into(),
            },
            _ => scene.read(fact),
        }
    }
}
