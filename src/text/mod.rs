//! Text that people wrote: reading it from files, and pointing at its faults.

mod error;
mod excerpt;
mod numbers;
mod source;
mod words;

pub use error::{Error, ErrorKind, Result};
pub use numbers::rounds;
pub use source::{Place, Source, is_same_file, read_bytes, unreadable};
pub use words::{
    close_to, did_you_mean, grouped, listed, name_of_odd_character, plural, printable, quoted, quoted_name,
};
