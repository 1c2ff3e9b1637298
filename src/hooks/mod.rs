//! The questions that a round puts to a game's [`Rules`] and to a [`Player`]: what each may look at,
//! and how its answers are remembered. Scripts answer through [`Script`].

mod dependence;
mod facts;
mod features;
mod grid;
mod hook;
mod memo;
mod memory;
mod numbered;
mod own_counts;
mod player;
mod rules;
mod scene;
mod side_bet;
mod tree;

pub use dependence::{Asker, Aspect, Dependence, Holder};
pub use facts::{Fact, HandFact};
#[cfg(test)]
pub use facts::{FactName, HandFactName};
pub use features::{Feature, Features};
pub use hook::{AfterRound, Answer, Hook, Script};
pub use memo::{Answered, Caching, Journal, SlowPath};
pub use memory::{Lot, Memory};
pub use own_counts::CountHooks;
pub use player::{Listed, Player, ScriptPlayer, ask};
pub use rules::{BankersChoice, Rules};
pub use scene::{HandView, Scene, TableView, Trace};
pub use side_bet::{Settles, SideRules};
pub use tree::Tree;
