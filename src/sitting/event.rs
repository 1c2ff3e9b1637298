//! What happens at a sitting.

use serde::Serialize;

use crate::round::{self, Table};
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
    },
    /// A bet is made.
    #[non_exhaustive]
    Bet {
        /// Whose.
        seat: usize,
        /// In units.
        bet: u32,
    },
    /// A card is dealt.
    #[non_exhaustive]
    Card {
        /// Nothing for the dealer.
        seat: Option<usize>,
        /// Nothing for the dealer.
        hand: Option<usize>,
        /// Nothing if it is dealt face down.
        card: Option<String>,
    },
    /// A card that was dealt face down is turned up.
    #[non_exhaustive]
    Turn {
        /// Nothing for the dealer.
        seat: Option<usize>,
        /// The card.
        card: String,
    },
    /// A seat replies to a question.
    #[non_exhaustive]
    Move {
        /// Whose.
        seat: usize,
        /// For which hand.
        hand: usize,
        /// The word, such as `hit` or `decline`.
        #[serde(rename = "move")]
        word: String,
        /// The strategy that chose it, unless a person did.
        by: Option<String>,
    },
    /// A hand is decided.
    #[non_exhaustive]
    Verdict {
        /// Whose.
        seat: usize,
        /// Which.
        hand: usize,
        /// Whether it won.
        outcome: Outcome,
        /// Why, in the game's words.
        reason: String,
    },
    /// A side bet is paid, or lost.
    #[non_exhaustive]
    SideBet {
        /// Whose.
        seat: usize,
        /// Which.
        name: String,
        /// What it won or lost.
        net: f64,
    },
    /// The bank passes, from the next round on.
    #[non_exhaustive]
    Bank {
        /// To whom.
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

impl Event {
    /// `by` is the strategy that gave the round its last reply, if one did. A card that is dealt
    /// down is told only to its holder, if that person is `alone` at the keyboard.
    pub(super) fn of(
        event: round::Event,
        by: Option<&str>,
        alone: Option<usize>,
        Table { round, rules, .. }: &Table,
    ) -> Event {
        match event {
            round::Event::SideBetPaid(place) => {
                let side = round.layout.side_stakes[place];
                let (seat, name) =
                    (round.layout.spots[side.spot].seat, rules.side_bets[side.side_bet].name.clone());
                Event::SideBet { seat, name, net: side.payout.on_bet(side.stake).units() }
            }
            round::Event::Card { seat, hand, card, is_down } => Event::Card {
                seat: Some(seat),
                hand: Some(hand),
                card: (!is_down || alone == Some(seat)).then(|| card.to_string()),
            },
            round::Event::DealerCard(card) => {
                Event::Card { seat: None, hand: None, card: card.map(|card| card.to_string()) }
            }
            round::Event::Turned(seat, card) => Event::Turn { seat, card: card.to_string() },
            round::Event::Replied { seat, hand, reply } => {
                Event::Move { seat, hand, word: rules.house.labels.ours(reply), by: by.map(String::from) }
            }
            round::Event::Decided { seat, hand, verdict } => {
                let verdict = rules.verdict(verdict);
                Event::Verdict { seat, hand, outcome: verdict.outcome, reason: verdict.reason.to_string() }
            }
        }
    }
}
