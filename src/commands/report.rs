//! The prompt as a program sees it: one report for each line that it gives.

use serde::Serialize;
use serde_json::Value;

use super::{Command, Prompt, Response};
use crate::jobs::{Deal, FORMAT};
use crate::round::Event;
use crate::sitting::{DealerHand, HandInPlay, SeatView, View};
use crate::table::{Money, Question};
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
    pub others: Vec<SeatView>,
    /// As far as it is face up.
    pub dealer: DealerHand,
    /// The seat that holds the bank, if one does.
    pub banker: Option<usize>,
    /// What the pot holds now, if the game has a pot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pot: Option<f64>,
    /// What the kitty holds now, once it has been used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kitty: Option<f64>,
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

impl Prompt {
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
                .note("give `auto` again for more rounds, or use `sim`"));
        }
        let response = self.obey(command)?;
        while self.is_on_auto() {
            self.play_on()?;
        }
        Ok(response)
    }

    pub fn report(&mut self, response: Result<Response>) -> Report {
        let (news, house) = (self.take_news(), &self.matchup().game.house);
        let View { seat, mut seats, mut dealer, ask, scorer, .. } = self.view();
        let SeatView { name, mut hands, bankroll, .. } = seats.remove(seat);
        let drilled = self.exercise().map(|exercise| (&exercise.hand[..], &exercise.face_up[..]));
        if let Some((hand, face_up)) = drilled.or(self.count_drill().map(|drill| (drill.cards(), &[][..]))) {
            (hands, dealer) =
                (vec![HandInPlay::face_up(hand, &scorer)], DealerHand::showing(face_up, house, &scorer));
        }
        let replies = self.question().map(Question::replies).or(self.count_drill().map(|_| Vec::new()));
        let asks = replies.map(|replies| Asks {
            seat,
            name,
            hand: ask.map_or(0, |ask| ask.hand),
            moves: replies.into_iter().map(|reply| house.labels.ours(reply)).collect(),
            playing_count: self.exercise().and_then(|exercise| exercise.playing_count),
        });
        Report {
            format: FORMAT,
            events: news.events.into_iter().filter(|event| !matches!(event, Event::Forced { .. })).collect(),
            hands,
            others: seats,
            dealer,
            banker: self.sitting().banker(),
            pot: self.sitting().ledger().pot().map(Money::units),
            kitty: self.sitting().ledger().kitty().map(Money::units),
            asks,
            round: (news.round_ended && ask.is_none()).then(|| Deal::of(self.sitting(), seat, None)),
            bankroll,
            result: response.as_ref().ok().and_then(|response| response.to_json(house)),
            is_last: matches!(response, Ok(Response::Quit)),
            error: response.err().map(|error| error.in_one_line()),
        }
    }
}
