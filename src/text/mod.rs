//! Text that people wrote: decoding it, and pointing at its faults.

mod error;
mod excerpt;
mod numbers;
mod recipe;
mod source;
mod words;

pub use error::{Error, ErrorKind, Result};
pub use numbers::{fraction, percentage, rounds, signed, typed_count};
pub use recipe::Recipe;
pub use source::{Place, Source};
pub use words::{
    close_to, did_you_mean, grouped, listed, name_of_odd_character, plural, printable, quoted, quoted_name,
};
