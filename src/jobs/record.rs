//! The record of one round.

use serde::Serialize;

use super::trace::TraceLine;
use crate::cards::{Card, Seed};
use crate::sitting::{DealerHand, HandMoney, Payment, SideBet, Sitting, whole_or_half};
use crate::table::{Money, Outcome, SeatId, Side};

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

/// Makes a list hold one item for each source, by writing over the items that it has. A `blank` item is added where
/// it has too few.
fn write_over<T, S>(
    list: &mut Vec<T>,
    sources: impl IntoIterator<Item = S>,
    blank: impl Fn() -> T,
    write: impl Fn(&mut T, S),
) {
    let mut written = 0;
    for source in sources {
        if written == list.len() {
            list.push(blank());
        }
        write(&mut list[written], source);
        written += 1;
    }
    list.truncate(written);
}

fn write_cards(names: &mut Vec<String>, cards: &[Card]) {
    write_over(names, cards, String::new, |name, card| card.name().clone_into(name));
}

impl PlayedHand {
    fn blank() -> PlayedHand {
        PlayedHand {
            cards: Vec::new(),
            total: 0.0,
            stake: 0,
            free_stake: 0,
            outcome: Outcome::Push,
            reason: String::new(),
            net: 0.0,
            rides: None,
            spot: 0,
        }
    }

    /// Writes those of a seat's hands that are decided. All their cards are face up.
    fn write_all(hands: &mut Vec<PlayedHand>, sitting: &Sitting, seat: SeatId) {
        let layout = sitting.layout();
        let rules = sitting.rules();
        let decided = layout.hands_of(seat).filter_map(|(index, hand)| Some((index, hand, hand.verdict?)));
        write_over(hands, decided, PlayedHand::blank, |played, (index, hand, verdict)| {
            let HandMoney { stake, free_stake, won, rides } = sitting.money_of_hand(index);
            let verdict = rules.verdict(verdict);
            let tally = rules.shapes.get(Side::Player, hand.hand.shape()).tally;
            write_cards(&mut played.cards, hand.hand.cards());
            played.total = rules.shapes.scoring().points(tally.total());
            played.stake = stake;
            played.free_stake = free_stake;
            played.outcome = verdict.outcome;
            (*verdict.reason).clone_into(&mut played.reason);
            played.net = won.units();
            played.rides = rides;
            played.spot = layout.spot_at_seat(hand.spot);
        });
    }
}

impl Deal {
    /// The record for one seat of the round that has just ended.
    pub(crate) fn of(sitting: &Sitting, seat: SeatId, seed: Option<Seed>) -> Deal {
        let mut deal = Deal::blank(seed);
        deal.write(sitting, seat);
        deal
    }

    /// A record that has no round [written](Deal::write) in it yet.
    pub(crate) fn blank(seed: Option<Seed>) -> Deal {
        Deal {
            format: FORMAT,
            seed: seed.map(|seed| seed.0),
            round: None,
            trip: None,
            bet: 0,
            net: 0.0,
            hands: Vec::new(),
            dealer: DealerHand::default(),
            side_bets: Vec::new(),
            moves: Vec::new(),
            others: Vec::new(),
            pot: None,
            payments: Vec::new(),
            kitty: None,
            trace: Vec::new(),
        }
    }

    /// Becomes the record for one seat of the round that has just ended. It keeps its memory, which makes a long log quick.
    pub(crate) fn write(&mut self, sitting: &Sitting, seat: SeatId) {
        let layout = sitting.layout();
        let net_of = |seat| (layout.net(seat) + layout.net_of_payments(seat)).units();
        self.bet = layout.spots_of(seat).fold(0, |sum, spot| spot.bet.saturating_add(sum));
        self.net = net_of(seat);
        PlayedHand::write_all(&mut self.hands, sitting, seat);
        self.write_dealer(sitting);
        self.side_bets = sitting.view_of_side_bets(seat);

        let labels = &sitting.house().labels;
        let replies = sitting.round().replies.iter().filter(|(of, _)| *of == seat);
        write_over(&mut self.moves, replies, String::new, |word, &(_, reply)| {
            (*labels.our_word(reply)).clone_into(word)
        });

        let others = layout.seats_in_play().filter(|&other| other != seat);
        let blank = || OtherSeat { name: String::new(), hands: Vec::new(), net: 0.0 };
        write_over(&mut self.others, others, blank, |written, other| {
            written.name.clone_from(&sitting.seats()[other].name);
            PlayedHand::write_all(&mut written.hands, sitting, other);
            written.net = net_of(other);
        });

        self.pot = layout.pot_after().map(Money::units);
        self.payments = Payment::all_on(layout);
        self.kitty = layout.kitty_after().map(Money::units);
    }

    /// Once a round is over, all the dealer's cards are face up.
    fn write_dealer(&mut self, sitting: &Sitting) {
        let hand = &sitting.layout().dealer;
        let shapes = &sitting.rules().shapes;
        let dealer = &mut self.dealer;
        write_cards(&mut dealer.cards, hand.cards());
        dealer.faces.clear();
        dealer.faces.extend(hand.cards().iter().copied().map(Some));
        dealer.tally = shapes.get(Side::Dealer, hand.shape()).tally;
        dealer.total = shapes.scoring().points(dealer.tally.total());
        dealer.soft = dealer.tally.soft();
    }

    /// Marks it as this round of a simulation whose trips have this length.
    pub(crate) fn number(&mut self, round: Option<u64>, trip: u64) {
        self.round = round;
        self.trip = round.map(|round| round.div_ceil(trip));
    }
}
