//! All that the page shows of the table.

use std::collections::BTreeMap;

use maud::{Markup, html};
use serde::Serialize;

use super::controls;
use super::listener::Fault;
use crate::commands::{Prompt, Topic};
use crate::felt::{self, Drawing, DrillQuestion, Nicknames, Seen};
use crate::report::{Section, markup};
use crate::request::entry_of_person;
use crate::round::Event;
use crate::sitting::{Occupant, PlayerId, is_same_name};
use crate::table::SeatId;
use crate::trainer::{Coaching, Drilled, Standing};

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screen {
    description: String,
    drawing: Drawing,
    is_in_a_round: bool,
    /// The answer to a command that was typed.
    said: Vec<Section>,
    fault: Option<Fault>,
    /// Something that was typed, and that the page's own controls are to do.
    errand: Option<Errand>,
    has_bets: bool,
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

/// What a command or a press adds to the next screen.
#[derive(Default)]
pub struct Aftermath {
    pub said: Vec<Section>,
    pub fault: Option<Fault>,
    pub errand: Option<Errand>,
    /// What is said on the felt, such as a hint.
    pub note: Markup,
    pub drilled: Option<(DrillQuestion, Drilled)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Errand {
    Choose { game: String },
    Set { name: String, value: String },
    ShowRules,
}

/// A button that starts a drill, with the line that it types.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillOffer {
    words: &'static str,
    line: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatControl {
    /// As the command `seats` takes it.
    entry: String,
    /// As the other commands take it.
    name: String,
    /// As the felt has it.
    nickname: String,
    is_person: bool,
    side_stakes: BTreeMap<String, u32>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SideOffer {
    pub name: &'static str,
    pub summary: String,
}

impl DrillOffer {
    pub fn of(topic: Topic) -> DrillOffer {
        match topic {
            Topic::CloseCalls => DrillOffer { words: "Drill close decisions", line: "drill" },
            Topic::Count(_) => DrillOffer { words: "Drill the count", line: "drill count" },
            Topic::Indices => DrillOffer { words: "Drill the index plays", line: "drill indices" },
        }
    }
}

/// The seats of the next round, without a strategy that only holds the bank.
fn seats(prompt: &Prompt) -> Vec<SeatControl> {
    let table = prompt.latest();
    let names = Nicknames::at(prompt.sitting());
    let control = |seat: SeatId| {
        let (name, strategy) = &table.seats[seat];
        let seated = prompt.sitting().seats().iter().find(|each| each.name == *name);
        let stake = |side_bet: &str| seated.map_or(0, |seat| seat.side_stake(side_bet));
        SeatControl {
            entry: table.entry_of(seat),
            name: name.clone(),
            nickname: if seated.is_some() || strategy.is_none() { names.of(name) } else { "A new bot" }
                .to_owned(),
            is_person: strategy.is_none(),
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

/// Whose cards the shared screen shows, what is said to that person, and the controls.
struct Sharing {
    viewer: Option<PlayerId>,
    events: Vec<Event>,
    controls: Markup,
}

impl Sharing {
    fn of(prompt: &mut Prompt) -> Sharing {
        if let Some(parting) = prompt.take_parting() {
            let viewer = Some(prompt.sitting().seats()[parting.view.seat].id);
            return Sharing { viewer, events: parting.events, controls: controls::after_a_turn() };
        }
        let events = prompt.take_news().events;
        let sitting = prompt.sitting();
        if let Some(name) = prompt.awaited_person() {
            return Sharing { viewer: None, events, controls: controls::before_a_turn(name) };
        }
        if let Some((person, to)) = prompt.table.awaited_reply() {
            return Sharing {
                viewer: Some(person),
                events,
                controls: controls::in_a_turn(&prompt.table, person, to),
            };
        }
        let viewer = (sitting.people().count() == 1).then(|| sitting.seats()[sitting.you()].id);
        Sharing { viewer, events, controls: controls::between_rounds(&prompt.table) }
    }
}

fn drawing(prompt: &mut Prompt, seen: &mut Seen, outcome: &Aftermath) -> Drawing {
    let Sharing { viewer, events, controls } = Sharing::of(prompt);
    let sitting = prompt.sitting();
    let drawing = match (&outcome.drilled, DrillQuestion::of(prompt)) {
        (Some((question, drilled)), _) => {
            question.draw(sitting, Some(drilled)).with_controls(controls::in_a_drill(question, sitting, true))
        }
        (None, Some(question)) => {
            question.draw(sitting, None).with_controls(controls::in_a_drill(&question, sitting, false))
        }
        (None, None) => Drawing::of(&prompt.table, viewer, seen, &|_| None).with_controls(controls),
    };
    drawing.with_notes(html! { (markup::sections(&felt::news(&prompt.table, &events))) (outcome.note) })
}

impl Screen {
    pub fn of(prompt: &mut Prompt, seen: &mut Seen, outcome: Aftermath) -> Screen {
        let drawing = drawing(prompt, seen, &outcome);
        let house = &prompt.matchup().game.house;
        Screen {
            description: prompt.matchup().game.lineage.description(),
            drawing,
            is_in_a_round: prompt.table.is_in_a_round(),
            said: outcome.said,
            fault: outcome.fault,
            errand: outcome.errand,
            has_bets: house.bets,
            standings: felt::standings(&prompt.table, Standing::all_at(prompt.sitting())),
            seats: seats(prompt),
            absent: absent(prompt),
            bank: house.has_dealer().then(|| bank(prompt).unwrap_or_else(|| "none".to_owned())),
            coaching: prompt.table.coaching(),
            ..Screen::default()
        }
    }
}
