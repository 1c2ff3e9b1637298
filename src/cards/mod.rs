//! Cards, how they score, how they are shuffled, and how people write them down.

mod card;
mod notation;
mod scoring;
mod shuffle;

pub use card::{Card, CardSet, Notation, Rank, Suit};
pub use notation::CardList;
pub use scoring::{OwnTotals, Scoring, Tally, Worth};
pub use shuffle::{Generator, Seed, Shuffle, Stream, below, fraction, shuffle};
