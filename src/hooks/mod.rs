//! The questions that a round puts to a game's [`Rules`] and to a [`Player`]: what each may look at,
//! and how its answers are remembered. Scripts answer through [`Script`].

mod dependence;
mod facts;
mod features;
mod grid;
mod hook;
mod listed;
mod memo;
mod memory;
mod own_counts;
mod own_score;
mod packing;
mod player;
mod round_view;
mod rules;
mod scene;
mod script_player;
mod side_bet;
mod slow_path;
mod tree;

pub use dependence::{Asker, Aspect, Dependence, Holder};
pub use facts::{Fact, HandFact};
#[cfg(test)]
pub use facts::{FactName, HandFactName};
pub use features::{Feature, Features};
pub use hook::{AfterRound, Answer, Hook, Script, TableUse};
pub use listed::Listed;
pub use memo::{Answered, Caching, Journal};
pub use memory::{Lot, Memory};
pub use own_counts::CountHooks;
pub use own_score::own_score;
pub use player::{Player, ask};
#[cfg(test)]
pub use round_view::TableFactName;
pub use round_view::{AskedHand, RoundView, TableFact, WhichHand};
pub use rules::{BankersChoice, Rules};
pub use scene::{HandView, Scene, TableView, Trace};
pub use script_player::ScriptPlayer;
pub use side_bet::{Settles, SideRules};
pub use slow_path::SlowPath;
pub use tree::Tree;
