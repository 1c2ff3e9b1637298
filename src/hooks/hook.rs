//! The hooks, and whatever answers them.

use std::fmt;

use super::{Fact, Scene};
use crate::cards::Generator;
use crate::table::{Move, Moves, Offers, Verdict};
use crate::text::{Place, Result};

/// A question for a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hook {
    Offers,
    Opening,
    Outright,
    Moves,
    DealerHits,
    Showdown,
    Decide,
    Bet,
    Accept,
}

impl Hook {
    pub const OF_GAMES: [Hook; 6] =
        [Hook::Offers, Hook::Opening, Hook::Outright, Hook::Moves, Hook::DealerHits, Hook::Showdown];
    pub const OF_STRATEGIES: [Hook; 3] = [Hook::Decide, Hook::Bet, Hook::Accept];
    pub const COUNT: usize = 9;

    pub fn all() -> impl Iterator<Item = Hook> + Clone {
        Hook::OF_GAMES.into_iter().chain(Hook::OF_STRATEGIES)
    }

    pub fn name(self) -> &'static str {
        ["offers", "opening", "outright", "moves", "dealer_hits", "showdown", "decide", "bet", "accept"]
            [self as usize]
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Hook::Decide => &["hand", "table"],
            Hook::Bet => &["table"],
            Hook::Accept => &["offer", "hand", "table"],
            _ => &["hand", "dealer"],
        }
    }
}

impl fmt::Display for Hook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a hook said, already checked to be of the kind that the hook must give.
#[derive(Clone, Debug)]
pub enum Answer {
    Offers(Offers),
    Verdict(Option<Verdict>),
    Moves(Moves),
    Flag(bool),
    Move(Move),
    Bet(u32),
}

/// Something that answers hooks.
pub trait Script {
    /// Runs a hook, and adds to `reads` each fact that it reads, once, in the order first read.
    fn call(&mut self, hook: Hook, scene: &Scene, reads: &mut Vec<Fact>) -> Result<Answer>;

    /// Where a hook is written.
    fn place_of(&self, hook: Hook) -> Option<Place>;

    /// Empties the script's memory and gives it its random numbers.
    fn begin_trip(&mut self, choices: Generator);
}
