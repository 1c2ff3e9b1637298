//! The table as one seat sees it. The text, the JSON and the page are all drawn from a [`View`], and a view
//! holds no card that is hidden from its seat, so none of them can show one.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Payment, Sitting};
use crate::cards::{Card, Tally};
use crate::round::Ask;
use crate::table::{House, Marks, Money, Outcome, Payout, PlayerHand, Scorer, SeatId, Side, Step};

#[derive(Clone, Debug)]
pub struct View {
    /// The seat whose view it is.
    pub seat: SeatId,
    /// All the seats, in their order round the table.
    pub seats: Vec<SeatView>,
    pub dealer: DealerHand,
    pub banker: Option<SeatId>,
    /// The seat that plays first, where no seat holds the bank.
    lead: SeatId,
    pub payments: Vec<Payment>,
    pub scorer: Scorer,
    /// The question that the round waits on. Its `hand` is the hand's index among those of its seat.
    pub ask: Option<Ask>,
}

/// One seat, as far as its cards may be seen.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeatView {
    /// The name of the seat's strategy, or of its person.
    pub name: String,
    /// In the order of play.
    pub hands: Vec<HandInPlay>,
    /// In units.
    pub bankroll: f64,
    #[serde(skip)]
    pub(crate) side_bets: Vec<SideBet>,
    /// What the seat has won on its bets. It is 0 until the round is over.
    #[serde(skip)]
    pub(crate) net: Money,
}

/// A hand that may not be decided yet.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct HandInPlay {
    /// The cards that may be seen, in the order drawn, as in `"10S"`.
    pub cards: Vec<String>,
    /// The score of those cards.
    #[serde(serialize_with = "whole_or_half")]
    pub total: f64,
    /// Whether one of those cards counts its higher value.
    pub soft: bool,
    /// Whether the hand is two cards of the same value.
    pub pair: bool,
    /// All that rides on the hand.
    pub stake: u64,
    /// The part of the stake that is free.
    pub free_stake: u64,
    /// Whether the hand won, once it is decided.
    pub outcome: Option<Outcome>,
    /// Why, in the game's words.
    pub reason: Option<String>,
    /// What the hand won or lost.
    pub net: Option<f64>,
    /// The units that ride on as the next bet, if the hand's stake rides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rides: Option<u64>,
    /// Which of the seat's opening hands it comes from, from 0.
    pub spot: usize,
    /// Every card of the hand. A card that is face down is `None`.
    #[serde(skip)]
    pub(crate) faces: Vec<Option<Card>>,
    /// Of the cards that may be seen.
    #[serde(skip)]
    pub(crate) tally: Tally,
    #[serde(skip)]
    pub(crate) bet: u32,
    /// What the hand won or lost for each unit of its bet.
    #[serde(skip)]
    pub(crate) payout: Payout,
    /// What the hand won or lost, less anything that the pot could not pay.
    #[serde(skip)]
    pub(crate) won: Money,
    /// Whether the hand waited for the dealer to play.
    #[serde(skip)]
    pub(crate) stood: bool,
}

/// What one hand has at stake, in units, and what has come of that.
pub struct HandMoney {
    pub stake: u64,
    pub free_stake: u64,
    /// What the hand has won or lost, less anything that the pot could not pay.
    pub won: Money,
    /// The units that ride on as the next bet, if the hand's stake rides.
    pub rides: Option<u64>,
}

/// The dealer's cards that may be seen.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct DealerHand {
    /// In the order drawn.
    pub cards: Vec<String>,
    /// Their score.
    #[serde(serialize_with = "whole_or_half")]
    pub total: f64,
    /// Whether one of them counts its higher value.
    pub soft: bool,
    /// Every card of the hand. A card that is face down is `None`.
    #[serde(skip)]
    pub(crate) faces: Vec<Option<Card>>,
    /// Of the cards that may be seen.
    #[serde(skip)]
    pub(crate) tally: Tally,
}

/// A bet beside the hands.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideBet {
    /// `"insurance"`, or the name of the side bet.
    pub name: String,
    /// What it cost.
    pub stake: f64,
    /// What it won or lost.
    pub net: f64,
    /// Why, if the side bet's script gave a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Which of the seat's opening hands it is on, from 0.
    #[serde(skip)]
    pub(crate) spot: usize,
    /// The net, exactly.
    #[serde(skip)]
    pub(crate) won: Money,
}

/// Writes a score or a count as a whole number, unless it has a half.
pub fn whole_or_half<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        serializer.serialize_i64(*number as i64)
    } else {
        serializer.serialize_f64(*number)
    }
}

impl DealerHand {
    pub(crate) fn of(faces: Vec<Option<Card>>, scorer: &Scorer) -> DealerHand {
        let HandInPlay { cards, total, soft, faces, tally, .. } = HandInPlay::of(faces, Marks::NONE, scorer);
        DealerHand { cards, total, soft, faces, tally }
    }

    /// The dealer's opening hand, with these cards face up and the hole cards face down.
    pub(crate) fn showing(face_up: &[Card], house: &House, scorer: &Scorer) -> DealerHand {
        let mut shown = face_up.iter().copied();
        let steps = house.deal.iter().filter(|step| step.side() == Side::Dealer);
        DealerHand::of(
            steps.map(|&step| if step == Step::Up { shown.next() } else { None }).collect(),
            scorer,
        )
    }
}

impl HandInPlay {
    /// A hand with nothing staked on it.
    pub(crate) fn of(faces: Vec<Option<Card>>, marks: Marks, scorer: &Scorer) -> HandInPlay {
        let mut cards = Vec::with_capacity(faces.len());
        cards.extend(faces.iter().flatten());
        let tally = scorer.tally_in_view(&cards, marks);
        HandInPlay {
            cards: cards.iter().map(|card| card.name().to_owned()).collect(),
            total: scorer.scoring.points(tally.total()),
            soft: tally.soft(),
            pair: tally.pair(),
            faces,
            tally,
            ..HandInPlay::default()
        }
    }

    /// Cards that are all face up, and to which nothing has happened.
    pub(crate) fn face_up(cards: &[Card], scorer: &Scorer) -> HandInPlay {
        HandInPlay::of(cards.iter().copied().map(Some).collect(), Marks::NONE, scorer)
    }
}

impl SeatView {
    /// Whether the seat won the round, lost it or is level. A seat that only watches goes by how its hands would have paid.
    pub(crate) fn result(&self) -> Ordering {
        if !self.hands.is_empty() && self.hands.iter().all(|hand| hand.bet == 0) {
            return self.hands.iter().fold(Payout::ZERO, |sum, hand| sum + hand.payout).cmp(&Payout::ZERO);
        }
        self.net.cmp(&Money::ZERO)
    }
}

impl View {
    /// The seats in the order of play. A banker's comes last.
    pub fn order_of_play(&self) -> impl Iterator<Item = SeatId> + use<> {
        let first = self.banker.map_or(self.lead, |banker| banker + 1);
        (first..self.seats.len()).chain(0..first)
    }

    /// Whether a seat had a hand or the bank in this round.
    pub fn took_part(&self, seat: SeatId) -> bool {
        self.banker == Some(seat) || !self.seats[seat].hands.is_empty()
    }
}

impl Sitting {
    /// The table as someone sees it who has no seat. The `seat` of that view is beyond the last.
    pub fn public_view(&self) -> View {
        self.view(self.seats.len())
    }

    pub fn view(&self, seat: SeatId) -> View {
        let layout = self.layout();
        let house = self.house();
        let scorer = self.rules.shapes.scorer();
        let mut dealer = DealerHand::of(layout.dealer.cards().iter().copied().map(Some).collect(), scorer);
        // A banker may look at their own hole cards.
        if layout.banker != Some(seat) && layout.hidden.iter().any(|hidden| hidden.holder.is_none()) {
            dealer = DealerHand::showing(layout.face_up.cards(), house, scorer);
            dealer.faces.truncate(layout.dealer.cards().len());
        }
        View {
            seat,
            seats: (0..self.seats.len()).map(|each| self.view_of_seat(each, each == seat)).collect(),
            dealer,
            banker: layout.banker,
            lead: layout.surroundings.lead.min(self.seats.len()),
            payments: Payment::all_on(layout),
            scorer: scorer.clone(),
            ask: self.ask().map(|ask| Ask {
                seat: ask.seat,
                hand: layout.index_at_seat(ask.hand),
                question: if ask.seat == seat { ask.question } else { ask.question.as_others_know_it() },
            }),
        }
    }

    /// [`SeatView::result`] for a round that is over. A view is made only for a seat that has watched.
    pub fn result_of(&self, seat: SeatId) -> Ordering {
        let layout = self.layout();
        if layout.spots_of(seat).any(|spot| spot.bet > 0) {
            return layout.net(seat).cmp(&Money::ZERO);
        }
        self.view_of_seat(seat, true).result()
    }

    fn view_of_seat(&self, seat: SeatId, is_own: bool) -> SeatView {
        let layout = &self.round.layout;
        let hands = layout.hands_of(seat).map(|(hand, _)| self.view_of_hand(hand, is_own)).collect();
        SeatView {
            name: self.seats[seat].name.clone(),
            hands,
            bankroll: self.ledger.account(seat).bankroll.units(),
            side_bets: self.view_of_side_bets(seat),
            net: if self.is_under_way { Money::ZERO } else { layout.net(seat) },
        }
    }

    fn view_of_hand(&self, index: usize, is_own: bool) -> HandInPlay {
        let layout = self.layout();
        let hand = &layout.hands[index];
        let shapes = &self.rules.shapes;
        let faces = if is_own {
            hand.hand.cards().iter().copied().map(Some).collect()
        } else {
            hand.faces().collect()
        };
        let HandMoney { stake, free_stake, won, rides } = self.money_of_hand(index);
        let verdict = hand.verdict.map(|id| self.rules.verdict(id));
        HandInPlay {
            stake,
            free_stake,
            outcome: verdict.map(|verdict| verdict.outcome),
            reason: verdict.map(|verdict| (*verdict.reason).to_owned()),
            net: verdict.map(|_| won.units()),
            spot: layout.spot_at_seat(hand.spot),
            payout: self.payout_of(hand),
            stood: hand.stood,
            won,
            rides,
            bet: layout.spots[hand.spot].bet,
            ..HandInPlay::of(faces, shapes.get(Side::Player, hand.hand.shape()).marks, shapes.scorer())
        }
    }

    /// It is 0 for a hand that is not decided.
    fn payout_of(&self, hand: &PlayerHand) -> Payout {
        hand.verdict.map_or(Payout::ZERO, |id| self.rules.payout(id, hand.stake))
    }

    /// Takes the hand's place in the layout.
    pub fn money_of_hand(&self, index: usize) -> HandMoney {
        let layout = self.layout();
        let hand = &layout.hands[index];
        let spot = &layout.spots[hand.spot];
        let stake = u64::from(hand.stake.whole()) * u64::from(spot.bet);
        let rides = hand.verdict.map_or(0, |id| self.rules.verdict(id).rides);

        // The pot pays in the order of play, so it is a spot's last winning hands that go short.
        let winnings = |hand: &PlayerHand| self.payout_of(hand).on_bet(spot.bet).max(Money::ZERO);
        let later_hands = layout.hands[index + 1..].iter().filter(|later| later.spot == hand.spot);
        let unpaid = spot.unpaid - later_hands.map(winnings).sum();
        HandMoney {
            stake,
            free_stake: u64::from(hand.stake.free) * u64::from(spot.bet),
            won: self.payout_of(hand).on_bet(spot.bet) - unpaid.clamp(Money::ZERO, winnings(hand)),
            rides: (rides > 0).then_some(stake * u64::from(rides)),
        }
    }

    /// Insurance comes first. A side bet may have seen the hole card, so its result waits for the end of the round.
    pub fn view_of_side_bets(&self, seat: SeatId) -> Vec<SideBet> {
        let layout = &self.round.layout;
        let side_bet = |name: &str, spot, stake: Money, won: Money, reason: Option<String>| {
            let (won, reason) = if self.is_under_way { (Money::ZERO, None) } else { (won, reason) };
            SideBet { name: name.to_owned(), stake: stake.units(), net: won.units(), reason, spot, won }
        };
        let insurance = layout.spots_of(seat).enumerate().filter_map(|(index, spot)| {
            let insurance = spot.insurance?;
            Some(side_bet(
                "insurance",
                index,
                insurance.stake().on_bet(spot.bet),
                insurance.payout.on_bet(spot.bet),
                None,
            ))
        });
        let others = layout.side_stakes_of(seat).map(|side| {
            let rules = &self.rules.side_bets[side.side_bet];
            let reason = side.verdict.map(|id| rules.verdict(id).reason.to_string());
            let stake = Money::whole(side.stake.into());
            side_bet(
                &rules.name,
                layout.spot_at_seat(side.spot),
                stake,
                side.payout.on_bet(side.stake),
                reason,
            )
        });
        insurance.chain(others).collect()
    }
}
