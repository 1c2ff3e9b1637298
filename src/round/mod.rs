//! One round, and the table that it is played at. Nothing here knows a rule of any game: a round
//! puts questions to [`Rules`] and to a [`Player`], and scripts answer through [`Script`].

mod count;
mod croupier;
mod facts;
mod grid;
mod hand;
mod hooks;
mod house;
mod money;
mod moves;
mod player;
mod rules;
mod shoe;
mod state;
mod table;
mod tree;
mod turn;
mod verdict;

pub use count::{Count, Tags};
pub use facts::{Fact, HandFact, Held, Holding, Scene, Seat, Trace};
pub use hand::{Hand, Marks, Shape, ShapeId, Shapes, Side};
pub use hooks::{Answer, Hook, Recall, Script, SlowPath};
pub use house::{Dealt, House};
pub use money::{Money, Odds, Payout, Purse, Stake};
pub use moves::{Move, Moves, Offers};
pub use player::{Listed, Player, Question, Strategy};
pub use rules::Rules;
pub use shoe::Shoe;
pub use state::{MAX_HANDS, PlayerHand, Round};
pub use table::Table;
pub use verdict::{Outcome, Verdict, VerdictId};
