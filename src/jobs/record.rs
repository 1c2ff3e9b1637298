//! The record of one round.

use serde::Serialize;

use super::FORMAT;
use crate::cards::{Card, Seed};
use crate::round::Table;
use crate::table::{Hand, Outcome, Payout, PlayerHand, SeatId};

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
}

/// A seat that the record is not about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OtherSeat {
    /// Its strategy's, or its person's.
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
    /// Its score, less any half.
    #[serde(skip)]
    pub total: u32,
    /// Its score.
    #[serde(rename = "total", serialize_with = "points")]
    pub points: f64,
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
    /// Which of the seat's opening hands it comes from, from 0.
    pub spot: usize,
}

/// The dealer's hand at the end of a round.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DealerHand {
    /// In the order drawn.
    pub cards: Vec<String>,
    /// Its score, less any half.
    #[serde(skip)]
    pub total: u32,
    /// Its score.
    #[serde(rename = "total", serialize_with = "points")]
    pub points: f64,
}

/// A bet beside the hands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideBet {
    /// `"insurance"`, or the side bet's.
    pub name: String,
    /// What it cost.
    pub stake: f64,
    /// What it won or lost.
    pub net: f64,
    /// Why, if the side bet's script gave a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Writes a score or a count as a whole number, unless it has a half.
pub fn points<S: serde::Serializer>(points: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if points.fract() == 0.0 {
        serializer.serialize_i64(*points as i64)
    } else {
        serializer.serialize_f64(*points)
    }
}

fn names(hand: &Hand) -> Vec<String> {
    hand.cards().iter().map(Card::to_string).collect()
}

impl Deal {
    /// For a round that is over.
    pub(crate) fn of(table: &Table, you: SeatId, seed: Option<Seed>) -> Deal {
        let (layout, rules) = (&table.round.layout, &table.rules);
        let points =
            |hand: &Hand| rules.house.scoring.points(rules.house.scoring.tally(hand.cards()).total());
        let played = |(_, each): (usize, &PlayerHand)| {
            let (verdict, bet) = (rules.verdict(each.verdict?), layout.spots[each.spot].bet);
            Some(PlayedHand {
                cards: names(&each.hand),
                total: points(&each.hand) as u32,
                points: points(&each.hand),
                stake: u64::from(each.stake.whole()) * u64::from(bet),
                free_stake: u64::from(each.stake.free) * u64::from(bet),
                outcome: verdict.outcome,
                reason: verdict.reason.to_string(),
                net: rules.payout(each.verdict?, each.stake).on_bet(bet).units(),
                spot: layout.spot_at_seat(each.spot),
            })
        };
        let hands_of = |seat| layout.hands_of(seat).filter_map(played).collect();
        let others = table
            .names
            .iter()
            .enumerate()
            .filter(|&(seat, _)| seat != you && layout.spots_of(seat).next().is_some());
        let others = others.map(|(seat, name)| OtherSeat {
            name: name.clone(),
            hands: hands_of(seat),
            net: layout.net(seat).units(),
        });
        let side_bets = layout.side_stakes_of(you).map(|side| {
            let side_bet = &rules.side_bets[side.side_bet];
            let reason = side.verdict.map(|id| side_bet.verdict(id).reason.to_string());
            SideBet {
                name: side_bet.name.clone(),
                stake: side.stake.into(),
                net: side.payout.on_bet(side.stake).units(),
                reason,
            }
        });
        let insurance = layout.spots_of(you).filter_map(|spot| {
            let [stake, net] =
                [Payout::INSURANCE_STAKE.times(spot.insurance?.multiple.into()), spot.insurance?.payout]
                    .map(|each| each.on_bet(spot.bet).units());
            Some(SideBet { name: "insurance".to_owned(), stake, net, reason: None })
        });
        Deal {
            format: FORMAT,
            seed: seed.map(|seed| seed.0),
            round: None,
            trip: None,
            bet: layout.spots_of(you).fold(0, |sum, spot| spot.bet.saturating_add(sum)),
            net: layout.net(you).units(),
            hands: hands_of(you),
            others: others.collect(),
            dealer: DealerHand {
                cards: names(&layout.dealer),
                total: points(&layout.dealer) as u32,
                points: points(&layout.dealer),
            },
            side_bets: insurance.chain(side_bets).collect(),
            moves: table
                .round
                .replies_of(you)
                .into_iter()
                .map(|reply| rules.house.labels.ours(reply))
                .collect(),
        }
    }

    /// As this round of a simulation whose trips have this length.
    pub(crate) fn numbered(self, round: Option<u64>, trip: u64) -> Deal {
        Deal { round, trip: round.map(|round| round.div_ceil(trip)), ..self }
    }
}
