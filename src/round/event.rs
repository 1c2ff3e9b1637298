//! What happens at a table, in order.

use serde::Serialize;

use crate::table::Outcome;

/// One thing that happened. A seat is numbered from 0 in the order of play, and a hand by its place
/// among that seat's hands at the time. Cards are written rank first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The shoe is shuffled.
    #[non_exhaustive]
    Shuffle {
        /// It ran out within a round, and went on with its discards.
        discards: bool,
        /// The discards ran out too, or there were none, so the round went on with a second set of cards.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        fresh_cards: bool,
    },
    /// A bet is made.
    #[non_exhaustive]
    Bet {
        /// The seat.
        seat: usize,
        /// In units.
        bet: u32,
    },
    /// A card is dealt.
    #[non_exhaustive]
    Card {
        /// The seat, or nothing for the dealer.
        seat: Option<usize>,
        /// The hand, or nothing for the dealer.
        hand: Option<usize>,
        /// Nothing if it is dealt face down, unless to the seat that is told.
        card: Option<String>,
    },
    /// A card that was dealt face down is turned up.
    #[non_exhaustive]
    Turn {
        /// The seat, or nothing for the dealer.
        seat: Option<usize>,
        /// The card.
        card: String,
    },
    /// A seat replies to a question.
    #[non_exhaustive]
    Move {
        /// The seat.
        seat: usize,
        /// The hand.
        hand: usize,
        /// The word, such as `hit` or `decline`.
        #[serde(rename = "move")]
        word: String,
        /// The same in the game's own words, such as `twist`.
        label: String,
        /// The strategy that chose it, unless a person did.
        by: Option<String>,
    },
    /// A hand makes its only legal move, other than to stand. Only people are told of this.
    #[doc(hidden)]
    #[non_exhaustive]
    Forced { seat: usize, label: String },
    /// A hand is decided.
    #[non_exhaustive]
    Verdict {
        /// The seat.
        seat: usize,
        /// The hand.
        hand: usize,
        /// Whether it won.
        outcome: Outcome,
        /// Why, in the game's words.
        reason: String,
    },
    /// A side bet is paid, or lost.
    #[non_exhaustive]
    SideBet {
        /// The seat.
        seat: usize,
        /// The name of the side bet.
        name: String,
        /// What it won or lost.
        net: f64,
    },
    /// The game moves money after a round, apart from the bets.
    #[non_exhaustive]
    Payment {
        /// Who pays: a seat's name, `"house"` or `"kitty"`.
        from: String,
        /// Who is paid, likewise.
        to: String,
        /// In units.
        amount: f64,
        /// Why, in the game's words.
        reason: String,
    },
    /// The bank passes, from the next round on.
    #[non_exhaustive]
    Bank {
        /// The seat that gets the bank.
        seat: usize,
    },
    /// The coach speaks of the reply that follows.
    #[non_exhaustive]
    Coach {
        /// What it says.
        text: String,
    },
    /// Anything else that a person would be told.
    #[non_exhaustive]
    Notice {
        /// What is said.
        text: String,
    },
}
