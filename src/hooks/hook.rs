//! The hooks, and whatever answers them.

use std::fmt;

use super::{Fact, Scene};
use crate::cards::Generator;
use crate::table::{Move, Moves, Odds, Offers, Stakes, Verdict, Wager};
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
    Swap,
    SideBet,
    Settle,
    Stakes,
    Stake,
    BankPasses,
    PlayingCount,
    BettingCount,
}

impl Hook {
    pub const OF_GAMES: [Hook; 6] =
        [Hook::Offers, Hook::Opening, Hook::Outright, Hook::Moves, Hook::DealerHits, Hook::Showdown];
    pub const OF_STRATEGIES: [Hook; 3] = [Hook::Decide, Hook::Bet, Hook::Accept];
    /// These are asked only where something calls for them, such as `SWITCH`. Anywhere else a script
    /// may have a function of the same name for its own ends.
    pub const ON_DEMAND: [Hook; 8] = [
        Hook::Swap,
        Hook::SideBet,
        Hook::Settle,
        Hook::Stakes,
        Hook::Stake,
        Hook::BankPasses,
        Hook::PlayingCount,
        Hook::BettingCount,
    ];
    /// In the order of [`Purpose`](crate::table::Purpose).
    pub const OF_COUNTS: [Hook; 2] = [Hook::PlayingCount, Hook::BettingCount];
    pub const COUNT: usize = 17;

    /// Those whose names always mean a hook.
    pub fn always_asked() -> impl Iterator<Item = Hook> + Clone {
        Hook::OF_GAMES.into_iter().chain(Hook::OF_STRATEGIES)
    }

    pub fn all() -> impl Iterator<Item = Hook> + Clone {
        Hook::always_asked().chain(Hook::ON_DEMAND)
    }

    pub fn name(self) -> &'static str {
        [
            "offers",
            "opening",
            "outright",
            "moves",
            "dealer_hits",
            "showdown",
            "decide",
            "bet",
            "accept",
            "swap",
            "side_bet",
            "settle",
            "stakes",
            "stake",
            "bank_passes",
            "playing_count",
            "betting_count",
        ][self as usize]
    }

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Hook::Decide | Hook::Stake => &["hand", "table"],
            Hook::Bet | Hook::PlayingCount | Hook::BettingCount => &["table"],
            Hook::Swap => &["first", "second", "table"],
            Hook::SideBet => &["name", "table"],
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
    /// With the odds that insurance pays.
    Offers(Offers, Odds),
    Verdict(Option<Verdict>),
    Moves(Moves),
    Flag(bool),
    /// The banker may hit or stand, and this says whether the house hits.
    AtWill(bool),
    Stakes(Stakes),
    Move(Move),
    Units(u32),
    Count(i16),
    Wager(Wager),
}

/// Something that answers hooks.
pub trait Script {
    /// Runs a hook, and adds to `reads` each fact that it reads, once, in the order first read.
    fn call(&mut self, hook: Hook, scene: &Scene, reads: &mut Vec<Fact>) -> Result<Answer>;

    /// Where a hook is written.
    fn place_of(&self, hook: Hook) -> Option<Place>;

    /// What one unit of stake can win or lose at most under the script's verdicts.
    fn longest_odds(&self) -> f64;

    /// How many of Rhai's operations the last call took.
    fn operations(&self) -> u64;

    /// Empties the script's memory and gives it its random numbers.
    fn begin_trip(&mut self, choices: Generator);
}
