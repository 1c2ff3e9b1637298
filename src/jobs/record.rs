//! The record of one round.

use serde::Serialize;

use super::FORMAT;
use crate::cards::{Card, Seed};
use crate::round::Table;
use crate::table::{Hand, Outcome, Payout, SeatId};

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
    /// The opening bet.
    pub bet: u32,
    /// What the round won or lost in all.
    pub net: f64,
    /// The player's hands, in the order played.
    pub hands: Vec<PlayedHand>,
    /// The dealer's hand, which is empty in a game with no dealer.
    pub dealer: DealerHand,
    /// Insurance, if it was taken.
    pub side_bets: Vec<SideBet>,
    /// Every reply that was given, as a list of moves takes them.
    pub moves: Vec<String>,
}

/// One of the player's hands, and how it ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayedHand {
    /// In the order drawn, as in `"10S"`.
    pub cards: Vec<String>,
    /// Its score.
    pub total: u32,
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
}

/// The dealer's hand at the end of a round.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DealerHand {
    /// In the order drawn.
    pub cards: Vec<String>,
    /// Its score.
    pub total: u32,
}

/// A bet beside the hands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideBet {
    /// `"insurance"`.
    pub name: String,
    /// What it cost.
    pub stake: f64,
    /// What it won or lost.
    pub net: f64,
}

impl Deal {
    /// For a round that is over.
    pub(crate) fn of(table: &Table, you: SeatId, seed: Option<Seed>) -> Deal {
        let (layout, rules) = (&table.round.layout, &table.rules);
        let names = |hand: &Hand| hand.cards().iter().map(Card::to_string).collect();
        let total = |hand: &Hand| rules.house.scoring.tally(hand.cards()).total();
        let hands = layout.hands_of(you).filter_map(|(_, each)| {
            let (verdict, bet) = (rules.verdict(each.verdict?), layout.spots[each.spot].bet);
            Some(PlayedHand {
                cards: names(&each.hand),
                total: total(&each.hand),
                stake: u64::from(each.stake.whole()) * u64::from(bet),
                free_stake: u64::from(each.stake.free) * u64::from(bet),
                outcome: verdict.outcome,
                reason: verdict.reason.to_string(),
                net: rules.payout(each.verdict?, each.stake).on_bet(bet).units(),
            })
        });
        let insurance = layout.spots_of(you).filter_map(|spot| {
            let [stake, net] =
                [Payout::INSURANCE_STAKE, spot.insurance?].map(|each| each.on_bet(spot.bet).units());
            Some(SideBet { name: "insurance".to_owned(), stake, net })
        });
        Deal {
            format: FORMAT,
            seed: seed.map(|seed| seed.0),
            round: None,
            trip: None,
            bet: layout.spots_of(you).fold(0, |sum, spot| spot.bet.saturating_add(sum)),
            net: layout.net(you).units(),
            hands: hands.collect(),
            dealer: DealerHand { cards: names(&layout.dealer), total: total(&layout.dealer) },
            side_bets: insurance.collect(),
            moves: table.round.replies_of(you).iter().map(ToString::to_string).collect(),
        }
    }

    /// As this round of a simulation whose trips have this length.
    pub(crate) fn numbered(self, round: Option<u64>, trip: u64) -> Deal {
        Deal { round, trip: round.map(|round| round.div_ceil(trip)), ..self }
    }
}
