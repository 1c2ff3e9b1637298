//! What a seat is asked in a round, and what it may reply.

use std::fmt;
use std::str::FromStr;

use super::{Move, Moves};
use crate::text::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Offer(Move),
    /// There are at least two.
    Move(Moves),
    /// Whether to swap the second cards of this hand and the next.
    Switch,
}

/// It displays and parses as the word that a person types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reply {
    /// A move made, or an offer taken.
    Move(Move),
    Decline,
    Switch,
    Keep,
}

impl Question {
    /// All that may be replied.
    pub fn replies(self) -> Vec<Reply> {
        match self {
            Question::Offer(offer) => vec![Reply::Move(offer), Reply::Decline],
            Question::Switch => vec![Reply::Switch, Reply::Keep],
            Question::Move(moves) => moves.iter().map(Reply::Move).collect(),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Move(made) => made.fmt(f),
            Reply::Decline => f.pad("decline"),
            Reply::Switch => f.pad("switch"),
            Reply::Keep => f.pad("keep"),
        }
    }
}

impl FromStr for Reply {
    type Err = Error;

    fn from_str(text: &str) -> Result<Reply> {
        match text.trim().to_lowercase().as_str() {
            "decline" => Ok(Reply::Decline),
            "switch" => Ok(Reply::Switch),
            "keep" => Ok(Reply::Keep),
            _ => text.parse().map(Reply::Move),
        }
    }
}
