//! A Twenty-One engine.
pub mod cards;
#[cfg(test)]
mod testing;
pub mod text;
