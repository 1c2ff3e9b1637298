//! One round, as a state machine with no memory of other rounds.

mod dealer;
mod event;
mod forced;
mod machine;
mod occurrence;
mod outline;
mod pot;
mod table_stakes;
mod telling;

pub use event::Event;
pub use machine::{Ask, Round, Want};
pub use occurrence::Occurrence;
pub use outline::Outline;
use pot::pay_from_pot;
