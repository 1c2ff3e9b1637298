//! The record of one round.

use serde::Serialize;

use super::trace::TraceLine;
use crate::cards::Seed;
use crate::sitting::{DealerHand, HandInPlay, Payment, SeatView, SideBet, Sitting, whole_or_half};
use crate::table::{Money, Outcome, SeatId};

/// The version of every JSON record. Fields may be added without changing it.
pub const FORMAT: u32 = 1;

/// One round. Amounts are in betting units, from the player's side; cards are written rank first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Deal {
    format: u32,
    /// What shuffled the shoe, unless the deck was fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Which round of that seed's simulation it is, from 1, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u64>,
    /// Which trip that round is in, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trip: Option<u64>,
    /// The sum of the opening bets.
    pub bet: u32,
    /// What the round won or lost in all.
    pub net: f64,
    /// The player's hands, in the order played.
    pub hands: Vec<PlayedHand>,
    /// The dealer's hand, which is empty in a game with no dealer.
    pub dealer: DealerHand,
    /// Those that were staked, insurance among them.
    pub side_bets: Vec<SideBet>,
    /// Every reply that was given, as a list of moves takes them.
    pub moves: Vec<String>,
    /// The other seats, in the order of play.
    pub others: Vec<OtherSeat>,
    /// What the pot holds after the payouts, before any banker takes it, if the game has a pot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pot: Option<f64>,
    /// The money that the game has moved after the round. It is a part of each `net` but the hands' own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub payments: Vec<Payment>,
    /// What the kitty holds after those payments, once it has been used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kitty: Option<f64>,
    /// Each question that the round put to a script, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) trace: Vec<TraceLine>,
}

/// A seat that the record is not about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OtherSeat {
    /// The name of the seat's strategy, or of its person.
    pub name: String,
    /// In the order played.
    pub hands: Vec<PlayedHand>,
    /// What it won or lost in all.
    pub net: f64,
}

/// One of the player's hands, and how it ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayedHand {
    /// In the order drawn, as in `"10S"`.
    pub cards: Vec<String>,
    /// The score of the cards.
    #[serde(serialize_with = "whole_or_half")]
    pub total: f64,
    /// All that rode on it.
    pub stake: u64,
    /// The part of the stake that was free.
    pub free_stake: u64,
    /// Whether it won.
    pub outcome: Outcome,
    /// Why, in the game's words.
    pub reason: String,
    /// What it won or lost.
    pub net: f64,
    /// The units that ride on as the next bet, if the stake rides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rides: Option<u64>,
    /// Which of the seat's opening hands it comes from, from 0.
    pub spot: usize,
}

impl PlayedHand {
    /// Nothing for a hand that is not decided.
    fn of(hand: HandInPlay) -> Option<PlayedHand> {
        let HandInPlay { cards, total, stake, free_stake, outcome, reason, net, spot, rides, .. } = hand;
        Some(PlayedHand {
            cards,
            total,
            stake,
            free_stake,
            outcome: outcome?,
            reason: reason?,
            net: net?,
            rides,
            spot,
        })
    }
}

impl Deal {
    /// The record for one seat of the round that has just ended.
    pub(crate) fn of(sitting: &Sitting, seat: SeatId, seed: Option<Seed>) -> Deal {
        let mut view = sitting.view(seat);
        let labels = &sitting.house().labels;
        let played = |hands: Vec<HandInPlay>| hands.into_iter().filter_map(PlayedHand::of).collect();
        let other = |SeatView { name, hands, net, net_of_payments, .. }| OtherSeat {
            name,
            hands: played(hands),
            net: (net + net_of_payments).units(),
        };
        let others = view
            .order_of_play()
            .filter(|&other| other != seat)
            .map(|other| view.seats[other].clone())
            .collect::<Vec<_>>();
        let own = view.seats.remove(seat);
        Deal {
            format: FORMAT,
            seed: seed.map(|seed| seed.0),
            round: None,
            trace: Vec::new(),
            pot: sitting.layout().pot_after().map(Money::units),
            trip: None,
            bet: sitting.layout().spots_of(seat).fold(0, |sum, spot| spot.bet.saturating_add(sum)),
            net: (own.net + own.net_of_payments).units(),
            payments: view.payments,
            kitty: sitting.layout().kitty_after().map(Money::units),
            hands: played(own.hands),
            dealer: view.dealer,
            side_bets: own.side_bets,
            moves: sitting.round().replies_of(seat).into_iter().map(|reply| labels.ours(reply)).collect(),
            others: others.into_iter().filter(|each| !each.hands.is_empty()).map(other).collect(),
        }
    }

    /// As this round of a simulation whose trips have this length.
    pub(crate) fn numbered(self, round: Option<u64>, trip: u64) -> Deal {
        Deal { round, trip: round.map(|round| round.div_ceil(trip)), ..self }
    }
}
