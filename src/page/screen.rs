//! All that the page shows of the table.

use std::collections::BTreeMap;

use serde::Serialize;

use super::listener::Fault;
use crate::commands::{News, Prompt};
use crate::report::{DrawnTable, Section, prompt as words};
use crate::request::entry_of_person;
use crate::sitting::{Occupant, is_same_name};
use crate::table::{Money, Reply, SeatId};
use crate::trainer::Coaching;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screen {
    description: String,
    /// To be shown with the cards as they were, before the rest of this screen.
    pub pause: Option<Pause>,
    /// The person who must say that they are ready before any card is shown.
    awaited: Option<String>,
    /// There are none between rounds, unless a round has just ended.
    hands: Option<DrawnTable>,
    ending: Vec<Section>,
    pub said: Vec<Section>,
    pub fault: Option<Fault>,
    /// Something that was typed, and that the page's own controls are to do.
    pub errand: Option<Errand>,
    prompt: Option<String>,
    choices: Vec<Choice>,
    is_drill: bool,
    asks_for_count: bool,
    bankroll: Option<String>,
    standings: Option<Section>,
    seats: Vec<SeatControl>,
    /// The people who have left money here, as the command `seats` takes them.
    absent: Vec<String>,
    /// Who holds the bank, as the command `bank` takes it. A game with no dealer has no bank.
    bank: Option<String>,
    /// The built-in side bets that suit the game.
    pub side_bets: Vec<SideOffer>,
    coaching: Coaching,
    /// The table in the form in which it is kept.
    pub saved: String,
    /// Why the kept table could not be opened. Only the first screen of the new table says so.
    pub unreadable: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pause {
    /// The cards to show, unless those that are on show stay.
    pub hands: Option<DrawnTable>,
    pub said: Vec<Section>,
    /// The word on the button that goes on.
    pub button: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Errand {
    Choose { game: String },
    Set { name: String, value: String },
    ShowRules,
}

/// A button, with the line that it types.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    word: String,
    line: String,
    key: Option<char>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatControl {
    /// As the command `seats` takes it.
    entry: String,
    name: String,
    is_person: bool,
    /// Whether the bankroll does not cover the smallest bet.
    is_broke: bool,
    bet: u32,
    side_stakes: BTreeMap<String, u32>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SideOffer {
    pub name: &'static str,
    pub summary: String,
}

/// The seats of the next round, without a strategy that only holds the bank.
fn seats(prompt: &Prompt) -> Vec<SeatControl> {
    let table = prompt.latest();
    let sitting = prompt.sitting();
    let smallest_bet = Money::whole(table.game.house.min_bet.max(1).into());
    let control = |seat: SeatId| {
        let (name, strategy) = &table.seats[seat];
        let place = sitting.seats().iter().position(|each| each.name == *name);
        let seated = place.map(|place| &sitting.seats()[place]);
        let stake = |name: &String| seated.and_then(|seat| seat.side_stakes.get(name)).copied().unwrap_or(1);
        SeatControl {
            entry: table.entry_of(seat),
            name: name.clone(),
            is_person: strategy.is_none(),
            is_broke: place.is_some_and(|place| sitting.ledger().worth(place) < smallest_bet),
            bet: seated.map_or(1, |seat| seat.bet),
            side_stakes: table.side_bets.iter().map(|side| (side.name.clone(), stake(&side.name))).collect(),
        }
    };
    (0..table.seats.len() - usize::from(table.banker().is_some())).map(control).collect()
}

fn absent(prompt: &Prompt) -> Vec<String> {
    let has_seat = |name: &str| prompt.latest().seats.iter().any(|seat| is_same_name(&seat.0, name));
    let accounts = prompt.sitting().accounts();
    let people = accounts.everyone().filter(|each| each.occupant == Occupant::Person);
    people.filter(|each| !has_seat(&each.name)).map(|each| entry_of_person(&each.name)).collect()
}

/// Who holds the bank now. A bot that the bank has passed to has no entry of its own, so the first banker stands for it.
fn bank(prompt: &Prompt) -> Option<String> {
    let is_named = |seat: &SeatId| prompt.sitting().seats()[*seat].occupant != Occupant::Bot;
    prompt
        .sitting()
        .banker()
        .filter(is_named)
        .or(prompt.matchup().bank)
        .map(|seat| prompt.matchup().entry_of(seat))
}

impl Screen {
    pub fn of(prompt: &mut Prompt) -> Screen {
        let parting = prompt.take_parting();
        let News { events, round_ended } = prompt.take_news();
        let house = &prompt.matchup().game.house;
        let mut screen = Screen {
            description: prompt.matchup().game.lineage.description(),
            is_drill: prompt.exercise().is_some() || prompt.cards_to_count().is_some(),
            asks_for_count: prompt.cards_to_count().is_some(),
            bankroll: words::bankrolls(prompt),
            standings: words::standings(prompt),
            seats: seats(prompt),
            absent: absent(prompt),
            bank: house.has_dealer().then(|| bank(prompt).unwrap_or_else(|| "none".to_owned())),
            coaching: prompt.table.coaching(),
            ..Screen::default()
        };
        if let Some(name) = prompt.awaited_person() {
            screen.pause = parting.map(|parting| Pause {
                hands: Some(DrawnTable::of(&parting.view, house)),
                said: words::events(&parting.events, prompt),
                button: "hide my cards",
            });
            return Screen { awaited: Some(name.to_owned()), ..screen };
        }
        screen.said = words::events(&events, prompt);
        if let Some((hands, notes)) = words::asked(prompt) {
            // A drill's notes are about the hand, so they stand beside it.
            (screen.hands, screen.ending) = (Some(hands), notes);
        } else if round_ended {
            (screen.hands, screen.ending) =
                (Some(DrawnTable::of(&prompt.view(), house)), words::ending(&events, prompt));
        }
        screen.prompt = words::question(prompt, false);
        if let Some(question) = prompt.question() {
            let choice = |reply: Reply| Choice {
                word: words::choice(reply, question, prompt),
                line: if let Reply::Stake(1..) = reply {
                    prompt.word(reply)
                } else {
                    house.labels.ours(reply)
                },
                key: words::key(reply, question, prompt),
            };
            screen.choices = question.replies().into_iter().map(choice).collect();
        }
        screen
    }
}
