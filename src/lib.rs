//! A Twenty-One engine.
pub mod cards;
pub mod chart;
pub mod host;
pub mod jobs;
pub mod round;
pub mod script;
pub mod sim;
pub mod solve;
pub mod text;
#[cfg(test)]
mod testing;
