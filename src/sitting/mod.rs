//! A table over many rounds, with bets, a coach, drills and a Rhai console. It takes [`Command`]s, and
//! gives [`Event`]s and [`Response`]s. It never prints, so every front end can share it.

mod betting;
mod changes;
mod coach;
mod command;
mod count_drill;
mod drill;
mod event;
mod grading;
mod index_plays;
mod playing;
mod report;
mod response;
mod studying;

pub use command::{COMMANDS, Command, names as command_names};
pub use event::Event;
pub use report::{Asks, DealerView, HandInPlay, OtherSeatInPlay, Report};
pub use response::{CountNow, Response, Standing, Stats};

use std::collections::BTreeMap;

use coach::Coach;
use drill::Drill;

use crate::cards::{CardList, Generator, Seed, Stream};
use crate::hooks::{Caching, Player};
use crate::host::Host;
use crate::jobs::{Matchup, Selection, runner};
use crate::round::{Ask, Table, Want};
use crate::script::Console;
use crate::table::{Labels, Money, Question, SeatId};
use crate::text::Result;

/// How a sitting starts.
#[derive(Clone, Debug)]
pub struct Opening {
    pub selection: Selection,
    /// A fixed deck, in the order that it is dealt.
    pub deck: Option<CardList>,
    pub seed: Seed,
    pub bankroll: Money,
}

pub struct Sitting {
    /// With the changes that have been made since.
    opening: Opening,
    matchup: Matchup,
    /// Rules that wait for the round to end.
    waiting: Option<Matchup>,
    table: Table,
    chairs: Vec<Chair>,
    /// Who is to hold the bank in the next round.
    banker: Option<SeatId>,
    /// How many shoes have been put aside for a new one.
    shoes: u64,
    /// How many more rounds the strategy is to finish.
    auto_rounds: u64,
    news: News,
    /// What has been said about who plays, so that nothing is said twice in a row.
    notes_told: Vec<String>,
    coach: Coach,
    drill: Option<Drill>,
    console: Console,
    /// For drills, and for the seeds of simulations.
    chance: Generator,
    host: Host,
}

/// What a seat keeps between rounds, besides its purse.
struct Chair {
    bet: u32,
    /// The stake on each side bet, by its name, where that is not 1.
    side_stakes: BTreeMap<String, u32>,
    /// Its strategy, from when that is first needed.
    player: Option<Box<dyn Player>>,
}

impl Default for Chair {
    fn default() -> Chair {
        Chair { bet: 1, side_stakes: BTreeMap::new(), player: None }
    }
}

/// What has happened since the news was last taken.
#[derive(Default)]
pub struct News {
    pub events: Vec<Event>,
    /// The round on the table has just ended.
    pub round_ended: bool,
}

impl Sitting {
    pub fn open(opening: Opening, host: &Host) -> Result<Sitting> {
        let matchup = opening.selection.matchup(host)?;
        matchup.deck(opening.deck.clone())?;

        let mut sitting = Sitting {
            table: matchup.table(Caching::On, host)?,
            console: Console::new(opening.seed, runner, host)?,
            chance: opening.seed.generator(Stream::Script, 1),
            chairs: matchup.seats.iter().map(|_| Chair::default()).collect(),
            banker: matchup.bank,
            waiting: None,
            shoes: 0,
            auto_rounds: 0,
            news: News::default(),
            notes_told: Vec::new(),
            coach: Coach::default(),
            drill: None,
            host: host.clone(),
            matchup,
            opening,
        };
        sitting.table.round.events = Some(Vec::new());
        sitting.console.follow(&sitting.matchup.game)?;
        sitting.start_afresh(sitting.opening.seed);
        Ok(sitting)
    }

    /// After `auto`, [`Sitting::play_on`] makes the strategy's moves one at a time.
    pub fn obey(&mut self, command: Command) -> Result<Response> {
        self.auto_rounds = 0;
        self.take_up_waiting_rules()?;
        match command {
            Command::Quit => Ok(Response::Quit),
            Command::Help => Ok(Response::Help),
            Command::Rhai(line) => Ok(self.console.run(&line)?.map_or(Response::Nothing, Response::Value)),
            Command::Blank if self.ask().is_some() || self.drill.is_some() => Ok(Response::AskAgain),
            Command::TellCount(count) => self.tell_count(count),
            Command::Blank | Command::Deal => self.deal(false).map(|()| Response::Nothing),
            Command::Reply(typed) if self.drill.is_some() => self.reply_to_drill(typed),
            Command::Reply(typed) => self.reply(typed).map(|()| Response::Nothing),
            Command::Auto(rounds) => {
                self.auto_rounds = rounds;
                self.play_on().map(|()| Response::Nothing)
            }
            Command::Bet(who, units) => self.bet(who.as_deref(), units),
            Command::Side(name, who, units) => self.stake_side_bet(&name, who.as_deref(), units),
            Command::Seats(seats) => self.change_seats(seats),
            Command::Bank(who) => self.change_bank(who),
            Command::Seed(seed) => {
                self.start_afresh(seed);
                Ok(Response::Said(format!("Starting afresh, with the seed {}.", seed.0)))
            }
            Command::Game(None) | Command::Strategy(None) => {
                Ok(Response::Listing(self.latest().clone().into()))
            }
            Command::Game(Some(name)) => self.change_game(name),
            Command::Strategy(Some(name)) => self.change_strategy(name),
            Command::Set(change) => self.change_setting(change),
            Command::Reload => self.change(self.opening.selection.clone(), "Reloaded."),
            Command::Rules => Ok(Response::Rules(self.latest().clone().into())),
            Command::Count => self.count(),
            Command::Sim(rounds) => self.simulate(rounds),
            Command::Stats => self.stats(),
            Command::Hint => self.hint(),
            Command::Coach(goes) => Ok(self.switch_coach(goes)),
            Command::Chart => self.chart(),
            Command::Drill(topic) => self.start_drill(topic),
            Command::Stop => {
                self.stop_drill();
                Ok(Response::Nothing)
            }
        }
    }

    pub fn take_news(&mut self) -> News {
        let mut notes = self.matchup.notes();
        if !self.matchup.game_settings.is_empty() {
            let settings: Vec<String> = self.matchup.overrides.iter().map(ToString::to_string).collect();
            notes.push(format!(
                "With the strategy's `GAME_SETTINGS`, this table has {}.",
                settings.join(", ")
            ));
        }
        for note in &notes {
            if !self.notes_told.contains(note) {
                self.notice(note);
            }
        }
        self.notes_told = notes;
        std::mem::take(&mut self.news)
    }

    /// The game and the strategy that are being played.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// With the changes that wait for the round to end.
    fn latest(&self) -> &Matchup {
        self.waiting.as_ref().unwrap_or(&self.matchup)
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn console(&self) -> &Console {
        &self.console
    }

    /// What the round waits for, if one is under way.
    pub fn ask(&self) -> Option<Ask> {
        if let Want::Reply(ask) = self.table.round.want() { Some(ask) } else { None }
    }

    /// What a round or a drill waits for.
    pub fn question(&self) -> Option<Question> {
        self.exercise().map(|exercise| exercise.question).or(self.ask().map(|ask| ask.question))
    }

    /// The seat that commands are about.
    pub fn seat(&self) -> SeatId {
        self.ask().map_or(self.table.you, |ask| ask.seat)
    }

    /// The seats of the people at the keyboard.
    pub fn people(&self) -> Vec<SeatId> {
        (0..self.chairs.len()).filter(|&seat| self.matchup.seats[seat].is_person()).collect()
    }

    pub fn next_bet(&self) -> u32 {
        self.chairs[self.seat()].bet
    }

    pub fn is_coached(&self) -> bool {
        !matches!(self.coach.goes, coach::Goes::Unheard)
    }

    pub fn labels(&self) -> &Labels {
        &self.matchup.game.house.labels
    }

    fn notice(&mut self, text: impl Into<String>) {
        self.news.events.push(Event::Notice { text: text.into() });
    }
}
