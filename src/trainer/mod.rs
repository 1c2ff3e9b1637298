//! The coach and the drills. They watch a sitting and ask the solver, and no sitting knows of them.

mod coach;
mod count_drill;
mod drill;
mod grading;
mod index_plays;
mod stats;
mod study;

pub use coach::{Coach, Coaching};
pub use count_drill::CountDrill;
pub use drill::{Drill, Drilled, Exercise};
pub use index_plays::index_plays;
pub use stats::{Breakdown, Standing, Stats};
pub use study::{Options, Prices, Study, next_card};
