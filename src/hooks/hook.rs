//! The hooks, and whatever answers them.

use std::fmt;
use std::rc::Rc;

use super::{Fact, Memory, Scene};
use crate::cards::Generator;
use crate::table::{Move, Moves, Odds, Offers, Stakes, Verdict, Wager};
use crate::text::{Place, Result};

/// A question for a script. A script's function that has a hook's name is that hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hook {
    Stakes,
    Offers,
    Opening,
    Outright,
    Moves,
    DealerHits,
    Showdown,
    BankPasses,
    Decide,
    Bet,
    SideBet,
    Stake,
    Accept,
    Swap,
    PlayingCount,
    BettingCount,
    Settle,
}

impl Hook {
    pub const OF_GAMES: [Hook; 8] = {
        use Hook::{BankPasses, DealerHits, Moves, Offers, Opening, Outright, Showdown, Stakes};
        [Stakes, Offers, Opening, Outright, Moves, DealerHits, Showdown, BankPasses]
    };
    pub const OF_STRATEGIES: [Hook; 8] = {
        use Hook::{Accept, Bet, BettingCount, Decide, PlayingCount, SideBet, Stake, Swap};
        [Decide, Bet, SideBet, Stake, Accept, Swap, PlayingCount, BettingCount]
    };

    /// In the order of [`Purpose`](crate::table::Purpose).
    pub const OF_COUNTS: [Hook; 2] = [Hook::PlayingCount, Hook::BettingCount];
    pub const MAX_PARAMETERS: usize = 3;
    pub const COUNT: usize = Hook::Settle as usize + 1;

    /// In the order of the variants.
    pub fn all() -> impl Iterator<Item = Hook> + Clone {
        Hook::OF_GAMES.into_iter().chain(Hook::OF_STRATEGIES).chain([Hook::Settle])
    }

    pub fn named(name: &str) -> Option<Hook> {
        Hook::all().find(|hook| hook.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.signature().0
    }

    pub fn parameters(self) -> &'static [&'static str] {
        self.signature().1
    }

    fn signature(self) -> (&'static str, &'static [&'static str]) {
        const HANDS: &[&str] = &["hand", "dealer"];
        match self {
            Hook::Stakes => ("stakes", HANDS),
            Hook::Offers => ("offers", HANDS),
            Hook::Opening => ("opening", HANDS),
            Hook::Outright => ("outright", HANDS),
            Hook::Moves => ("moves", HANDS),
            Hook::DealerHits => ("dealer_hits", HANDS),
            Hook::Showdown => ("showdown", HANDS),
            Hook::BankPasses => ("bank_passes", HANDS),
            Hook::Decide => ("decide", &["hand", "table"]),
            Hook::Bet => ("bet", &["table"]),
            Hook::SideBet => ("side_bet", &["name", "table"]),
            Hook::Stake => ("stake", &["hand", "table"]),
            Hook::Accept => ("accept", &["offer", "hand", "table"]),
            Hook::Swap => ("swap", &["first", "second", "table"]),
            Hook::PlayingCount => ("playing_count", &["table"]),
            Hook::BettingCount => ("betting_count", &["table"]),
            Hook::Settle => ("settle", HANDS),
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

    /// Whether the script has a function for this hook.
    fn defines(&self, hook: Hook) -> bool;

    /// Where a hook is written.
    fn place_of(&self, hook: Hook) -> Option<Place>;

    /// What one unit of stake can win or lose at most under the script's verdicts.
    fn longest_odds(&self) -> f64;

    /// How many of Rhai's operations the last call took.
    fn operations(&self) -> u64;

    /// The state that the script's calls read, and in which they list their effects.
    fn memory(&self) -> Rc<Memory>;

    /// Empties the script's memory and gives it its random numbers.
    fn begin_trip(&mut self, choices: Generator);
}
