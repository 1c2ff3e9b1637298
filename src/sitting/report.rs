//! A sitting as a program sees it: one report for each line that it gives.

use serde::Serialize;
use serde_json::Value;

use super::{Command, Event, Response, Sitting};
use crate::cards::Card;
use crate::jobs::{Deal, FORMAT};
use crate::table::{Outcome, Question, SeatId};
use crate::text::{Error, Result, grouped};

/// A report holds every event, so the rounds of one `auto` have a limit.
const MOST_AUTO_ROUNDS: u64 = 10_000;

/// The table after a command. It serializes to a line of `play --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    format: u32,
    /// What has happened since the last report, in order.
    pub events: Vec<Event>,
    /// Those of the seat that is asked or, between rounds, those of the last round.
    pub hands: Vec<HandInPlay>,
    /// The other seats, in the order of play.
    pub others: Vec<OtherSeatInPlay>,
    /// As far as it is face up.
    pub dealer: DealerView,
    /// The seat that holds the bank, if one does.
    pub banker: Option<usize>,
    /// Nothing between rounds.
    pub asks: Option<Asks>,
    /// The record of the round that has just ended.
    pub round: Option<Deal>,
    /// In units.
    pub bankroll: f64,
    /// What a command such as `hint`, `sim` or `stats` gave.
    pub result: Option<Value>,
    /// Why the command was refused.
    pub error: Option<String>,
    /// The command was `quit`.
    #[serde(skip)]
    pub is_last: bool,
}

/// A seat that a report is not about.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OtherSeatInPlay {
    /// Its strategy's, or its person's.
    pub name: String,
    /// As far as they are face up.
    pub hands: Vec<HandInPlay>,
    /// In units.
    pub bankroll: f64,
}

/// A hand that may not be decided yet.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HandInPlay {
    /// In the order drawn, as in `"10S"`.
    pub cards: Vec<String>,
    /// Its score.
    #[serde(serialize_with = "crate::jobs::points")]
    pub total: f64,
    /// A card in it counts its higher value.
    pub soft: bool,
    /// It is two cards of the same value.
    pub pair: bool,
    /// All that rides on it.
    pub stake: u64,
    /// The part of the stake that is free.
    pub free_stake: u64,
    /// Whether it won, once it is decided.
    pub outcome: Option<Outcome>,
    /// Why.
    pub reason: Option<String>,
    /// What it won or lost.
    pub net: Option<f64>,
    /// Which of the seat's opening hands it comes from, from 0.
    pub spot: usize,
}

/// The dealer's cards that may be seen.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DealerView {
    /// In the order drawn.
    pub cards: Vec<String>,
    /// Their score.
    #[serde(serialize_with = "crate::jobs::points")]
    pub total: f64,
    /// One of them counts its higher value.
    pub soft: bool,
}

/// A question that waits for a reply.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Asks {
    /// Who is asked, from 0 in the order of play.
    pub seat: usize,
    /// That seat's name: `you`, or a person's.
    pub name: String,
    /// The hand's place in [`Report::hands`].
    pub hand: usize,
    /// The words that may be typed next. There are none where a drill wants the count.
    pub moves: Vec<String>,
    /// In a drill of index plays, the count to play by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playing_count: Option<i32>,
}

impl Sitting {
    /// Obeys a line to its end.
    pub fn report_on(&mut self, line: &str) -> Report {
        let response = Command::parse(line, self).and_then(|command| self.obey_fully(command));
        self.report(response)
    }

    /// With all the rounds of an `auto`.
    pub fn obey_fully(&mut self, command: Command) -> Result<Response> {
        if matches!(command, Command::Auto(rounds) if rounds > MOST_AUTO_ROUNDS) {
            let most = grouped(MOST_AUTO_ROUNDS);
            return Err(Error::usage(format!("`auto` plays at most {most} rounds at a time here"))
                .note("give it again, or use `sim`"));
        }
        let response = self.obey(command)?;
        while self.is_on_auto() {
            self.play_on()?;
        }
        Ok(response)
    }

    pub fn report(&mut self, response: Result<Response>) -> Report {
        let (news, seat) = (self.take_news(), self.seat());
        let (layout, ask) = (&self.table.round.layout, self.ask());
        let dealer = if ask.is_some_and(|ask| !matches!(ask.question, Question::Bank(_))) {
            &layout.face_up
        } else {
            &layout.dealer
        };
        let drilled = self.exercise().map(|exercise| (&exercise.hand[..], &exercise.face_up[..]));
        let (hands, dealer) = match drilled.or(self.cards_to_count().map(|cards| (cards, &[][..]))) {
            Some((hand, face_up)) => (vec![self.hand_of(hand)], self.view_of(face_up)),
            None => (self.hands_in_play(seat), self.view_of(dealer.cards())),
        };
        let replies = self.question().map(Question::replies).or(self.cards_to_count().map(|_| Vec::new()));
        let asks = replies.map(|replies| Asks {
            playing_count: self.exercise().and_then(|exercise| exercise.playing_count),
            seat,
            name: self.table.names[seat].clone(),
            hand: ask.map_or(0, |ask| layout.place_at_seat(ask.hand)),
            moves: replies.into_iter().map(|reply| self.labels().ours(reply)).collect(),
        });
        let others =
            self.table.names.iter().enumerate().filter(|other| other.0 != seat).map(|(other, name)| {
                OtherSeatInPlay {
                    name: name.clone(),
                    hands: self.hands_in_play(other),
                    bankroll: self.table.purses[other].bankroll.units(),
                }
            });
        Report {
            others: others.collect(),
            format: FORMAT,
            banker: layout.banker,
            events: news.events,
            hands,
            dealer,
            asks,
            round: (news.round_ended && ask.is_none()).then(|| Deal::of(&self.table, seat, None)),
            bankroll: self.table.purses[seat].bankroll.units(),
            result: response.as_ref().ok().and_then(|response| response.to_json(&self.matchup.game.house)),
            is_last: matches!(response, Ok(Response::Quit)),
            error: response.err().map(|error| error.in_one_line()),
        }
    }

    fn view_of(&self, cards: &[Card]) -> DealerView {
        let tally = self.table.rules.house.scoring.tally(cards);
        DealerView {
            cards: cards.iter().map(Card::to_string).collect(),
            total: self.table.rules.house.scoring.points(tally.total()),
            soft: tally.soft(),
        }
    }

    /// With nothing staked.
    fn hand_of(&self, held: &[Card]) -> HandInPlay {
        let DealerView { cards, total, soft } = self.view_of(held);
        HandInPlay {
            cards,
            total,
            soft,
            pair: self.table.rules.house.scoring.tally(held).pair(),
            stake: 0,
            free_stake: 0,
            outcome: None,
            reason: None,
            net: None,
            spot: 0,
        }
    }

    fn hands_in_play(&self, seat: SeatId) -> Vec<HandInPlay> {
        let (layout, rules) = (&self.table.round.layout, &self.table.rules);
        let hands = layout.hands_of(seat).map(|(_, each)| {
            let (bet, verdict) = (layout.spots[each.spot].bet, each.verdict.map(|id| rules.verdict(id)));
            HandInPlay {
                stake: u64::from(each.stake.whole()) * u64::from(bet),
                free_stake: u64::from(each.stake.free) * u64::from(bet),
                outcome: verdict.map(|verdict| verdict.outcome),
                reason: verdict.map(|verdict| verdict.reason.to_string()),
                net: each.verdict.map(|id| rules.payout(id, each.stake).on_bet(bet).units()),
                spot: layout.spot_at_seat(each.spot),
                ..self.hand_of(&if seat == self.seat() {
                    each.hand.cards().to_vec()
                } else {
                    each.faces().flatten().collect()
                })
            }
        });
        hands.collect()
    }
}
