//! What is on a table: the shoe, hands, seats, money, moves and verdicts. Nothing here knows a rule
//! of any game.

mod actions;
mod count;
mod cover;
mod deal;
mod effect;
mod game_memory;
mod hand;
mod house;
mod labels;
mod layout;
mod money;
mod moves;
mod payments;
mod question;
mod scorer;
mod shapes;
mod shoe;
mod stakes;
mod surroundings;
mod verdict;
mod wager;

pub use actions::{Action, Actions};
pub use count::{Count, Counter, Hidden, OwnCounts, Purpose, Tags};
pub use cover::{Cover, Pot};
pub use deal::{DealStep, Step};
pub use effect::{HandChange, MoveEffect, MovingHand};
pub use game_memory::{GameMemory, Reminder, code_of_text};
pub use hand::Hand;
pub use house::House;
pub use labels::Labels;
pub use layout::{Insurance, Layout, MAX_HANDS, PlayerHand, SeatId, SideStake, Spot};
pub use money::{Account, Money, Odds, Payout, Stake};

pub use moves::{Move, Moves, Offers};
pub use payments::{Party, Transfer, net_of};
pub use question::{CallChoice, Question, Reply};
pub use scorer::{OwnScore, Scorer};
pub use shapes::{Marks, Shape, ShapeId, Shapes, Side, face_up, first_places};
pub use shoe::Shoe;
pub use stakes::Stakes;
pub use surroundings::Surroundings;
pub use verdict::{Outcome, Verdict, VerdictId, Verdicts};
pub use wager::Wager;

/// Gives each distinct item a number, in the order that the items are met.
pub type Numbering<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
