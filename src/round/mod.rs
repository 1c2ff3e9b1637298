//! One round, as a state machine with no memory of other rounds.

mod event;
mod machine;
mod outline;
mod pot;
mod table_stakes;

pub use event::Event;
pub use machine::{Ask, Round, Want};
pub use outline::Outline;
pub use pot::pay_from_pot;
