//! A seat's result so far.

use serde::Serialize;

use crate::table::Money;

/// One seat's rounds at one game.
#[derive(Serialize)]
pub struct Stats {
    /// The name of the seat.
    pub name: String,
    pub game: String,
    pub wins: u64,
    pub losses: u64,
    pub pushes: u64,
    pub net: Money,
    pub bankroll: Option<Money>,
    pub pot: Option<Money>,
    /// Nothing before the first round, or if the game cannot be solved.
    #[serde(flatten)]
    pub breakdown: Option<Breakdown>,
    /// Once the coach has gone by the strategy.
    pub graded: Option<Graded>,
    /// Every seat, the highest net first, if there are several.
    pub standings: Vec<Standing>,
}

/// How many of a person's moves and bets were the strategy's.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Graded {
    pub right: usize,
    pub asked: usize,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub net: Money,
    pub bankroll: Option<Money>,
    /// Whether the seat holds the bank now.
    pub banks: bool,
    /// For a person, where the game can be solved.
    pub mistakes: Option<usize>,
}

/// A net, split into its parts, in units.
#[derive(Clone, Default, Serialize)]
pub struct Breakdown {
    pub edge: f64,
    pub mistakes: usize,
    /// What the mistakes cost.
    pub cost: f64,
    pub side_bets: f64,
    /// The net of the rounds as banker.
    pub bank: f64,
    pub luck: f64,
    /// The decisions whose cost is in `luck`.
    pub unpriced: usize,
}
