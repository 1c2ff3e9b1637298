//! One round, as a state machine with no memory of other rounds, and the table that drives it.

mod event;
mod machine;
mod table;

pub use event::Event;
pub use machine::{Ask, Outline, Round, Want};
pub use table::Table;
