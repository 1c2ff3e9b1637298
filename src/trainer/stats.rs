//! A seat's result so far.

use serde::Serialize;

use crate::sitting::{Fortune, PlayerId, Sitting};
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
    /// The seat's marks, once the coach has gone by the strategy.
    pub graded: Option<Graded>,
    /// Everyone who has played at the table, with the highest net first, if there are several.
    pub standings: Vec<Standing>,
}

/// How many of a person's moves and bets were the strategy's.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Graded {
    pub right: usize,
    pub asked: usize,
}

/// How one person or bot stands, over all the games that have been played at the table.
#[derive(Serialize)]
pub struct Standing {
    #[serde(skip)]
    pub player: PlayerId,
    #[serde(skip)]
    pub is_person: bool,
    pub name: String,
    pub net: Money,
    /// In a game that is played for money: all that they have bought, and what they hold with any pot of theirs.
    pub bought: Option<Money>,
    pub bankroll: Option<Money>,
    /// Whether they hold the bank now.
    pub banks: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_left: bool,
    /// For a person at the present game, where that game can be solved.
    pub mistakes: Option<usize>,
}

impl Standing {
    /// The standings of a table, without anyone's mistakes.
    pub fn all_at(sitting: &Sitting) -> Vec<Standing> {
        let is_for_money = sitting.house().bets;
        let standing = |Fortune { id, name, seat, bought, holds, won }| Standing {
            player: id,
            is_person: seat.is_some_and(|seat| sitting.seats()[seat].is_person()),
            name,
            net: won,
            bought: is_for_money.then_some(bought),
            bankroll: is_for_money.then_some(holds),
            banks: seat.is_some() && seat == sitting.banker(),
            has_left: seat.is_none(),
            mistakes: None,
        };
        sitting.accounts().standings().into_iter().map(standing).collect()
    }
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
