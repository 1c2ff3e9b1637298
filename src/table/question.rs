//! What a seat is asked in a round, and what it may reply.

use super::{Move, Moves, Stakes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// There are at least two of these, as of the moves.
    Stake(Stakes),
    Offer(Move),
    /// Whether to swap the second cards of this hand and the next.
    Switch,
    Move(Moves),
    /// Whether the banker hits or stands, with the house's way.
    Bank(Move),
}

/// Its words are in [`Labels`](super::Labels).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reply {
    /// A move made, or an offer taken.
    Move(Move),
    Decline,
    Switch,
    Keep,
    /// So many times the bet.
    Stake(u16),
}

impl Question {
    /// All that may be replied.
    pub fn replies(self) -> Vec<Reply> {
        match self {
            Question::Stake(stakes) => stakes.iter().map(Reply::Stake).collect(),
            Question::Offer(offer) => vec![Reply::Move(offer), Reply::Decline],
            Question::Switch => vec![Reply::Switch, Reply::Keep],
            Question::Move(moves) => moves.iter().map(Reply::Move).collect(),
            Question::Bank(_) => Question::Move(Moves::HIT_OR_STAND).replies(),
        }
    }
}
