//! A good play for any game, found by playing the real round. Nothing here knows a rule or the order of play.
//!
//! The method is policy iteration with rollouts. Rounds are played by the best replies that are known so far. At each
//! choice, every other legal reply is tried too, and the round is played out on the same cards. A [`lesson::Lesson`] keeps
//! what each reply gains against the usual one. After each batch of rounds, a reply that has gained becomes the usual
//! one. Learning stops once the noise is expected to cost little, or once a fixed amount of work is done.

mod chart;
mod choice_point;
mod lesson;
mod mean;
mod play;
mod practice;

pub use choice_point::ChoicePoint;
pub use play::{LearntPlay, LearntPlayer};
pub use practice::learn;
