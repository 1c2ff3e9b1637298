//! What can be typed at the table. A [`Prompt`] takes [`Command`]s, carries them out on a sitting, and gives
//! [`Response`]s and events. It never prints, so the terminal, `play --json`, the library and the page share it.

mod betting;
mod changes;
mod command;
mod edges;
mod playing;
mod report;
mod response;
mod studying;

#[cfg(feature = "cli")]
pub use command::split_words;
pub use command::{COMMANDS, Command, names as command_names};
pub use report::{Asks, Report};
pub use response::{CountNow, Response};

use edges::Edges;

use crate::cards::{Card, CardList, Generator, Seed, Stream};
use crate::host::Host;
use crate::host::files::Readings;
use crate::jobs::runner;
use crate::request::{Matchup, Request};
use crate::round::Event;
use crate::script::{Console, GameScript};
use crate::sitting::{Sitting, View};
use crate::table::{Labels, Money, Question, SeatId};
use crate::text::{Error, Result};
use crate::trainer::{Coach, Coaching, Drill, Exercise};

pub struct Prompt {
    pub sitting: Sitting,
    /// The table that is being played.
    pub matchup: Matchup,
    /// A table that waits for the round to end.
    waiting: Option<Matchup>,
    /// The request that the prompt was opened with, and all the changes since.
    request: Request,
    /// The files that the request was loaded from, as they were then.
    readings: Readings,
    /// Whether a change is explained, with a setting's help and the edge before and after. Programs have no use for that.
    pub explains_changes: bool,
    /// The last rules whose edges were worked out, with those edges.
    known_edges: Option<(GameScript, Option<Edges>)>,
    /// For each reply of the last round, whether a strategy gave it.
    by_strategy: Vec<bool>,
    /// A fixed deck, in the order that it is dealt.
    deck: Option<CardList>,
    seed: Seed,
    bankroll: Money,
    /// How many shoes have been put aside for a new one.
    shoes: u64,
    /// How many more rounds the strategy is to finish.
    auto_rounds: u64,
    /// The one seat that `auto` plays for, once a seat has been asked. `auto N` plays for every seat.
    auto_seat: Option<SeatId>,
    is_auto_for_one_seat: bool,
    /// The person who was last given the keyboard in this round.
    at_keyboard: Option<SeatId>,
    /// Whether a round has ended since the news was last taken.
    round_ended: bool,
    /// What has been said about who plays, so that nothing is said twice in a row.
    notes_told: Vec<String>,
    coach: Coach,
    drill: Option<Drill>,
    /// Runs the lines that are Rhai.
    pub console: Console,
    /// For drills, and for the seeds of simulations.
    chance: Generator,
    host: Host,
}

/// What has happened since the news was last taken.
pub struct News {
    pub events: Vec<Event>,
    /// Whether the round on the table has just ended.
    pub round_ended: bool,
}

impl Prompt {
    pub fn open(
        request: Request,
        deck: Option<CardList>,
        seed: Seed,
        bankroll: Money,
        host: &Host,
    ) -> Result<Prompt> {
        let (matchup, readings) = Readings::of(|| request.matchup(host));
        let matchup = matchup?;
        matchup.deck(deck.clone())?;
        let mut prompt = Prompt {
            sitting: sitting_of(&matchup, host)?,
            // Another strategy, loaded later, does not change the game.
            request: Request { games: vec![matchup.game_name.clone()], ..request },
            matchup,
            waiting: None,
            readings,
            explains_changes: false,
            known_edges: None,
            by_strategy: Vec::new(),
            deck,
            seed,
            bankroll,
            shoes: 0,
            auto_rounds: 0,
            auto_seat: None,
            is_auto_for_one_seat: false,
            at_keyboard: None,
            round_ended: false,
            notes_told: Vec::new(),
            coach: Coach::default(),
            drill: None,
            console: Console::new(seed, runner, host)?,
            chance: seed.generator(Stream::Script, 1),
            host: host.clone(),
        };
        prompt.console.follow(&prompt.matchup.game)?;
        prompt.start_afresh(seed);
        Ok(prompt)
    }

    /// After `auto`, [`Prompt::play_on`] makes the strategy's moves one at a time.
    pub fn obey(&mut self, command: Command) -> Result<Response> {
        self.auto_rounds = 0;
        self.take_up_waiting_rules()?;
        match command {
            Command::Quit => Ok(Response::Quit),
            Command::Help => Ok(Response::Help),
            Command::Rhai(line) => Ok(self.console.run(&line)?.map_or(Response::Nothing, Response::Value)),
            Command::Blank if self.sitting.ask().is_some() || self.drill.is_some() => Ok(Response::AskAgain),
            Command::TellCount(count) => self.tell_count(count),
            Command::Blank | Command::Deal => self.deal(false).map(|()| Response::Nothing),
            Command::Reply(typed) if self.drill.is_some() => self.reply_to_drill(typed),
            Command::Reply(typed) => self.reply(typed).map(|()| Response::Nothing),
            Command::Auto(rounds) => {
                (self.auto_rounds, self.auto_seat, self.is_auto_for_one_seat) = (rounds, None, rounds == 1);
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
            Command::Reload => self.reload("Reloaded."),
            Command::Why => self.why(),
            Command::Show(name) => self.show(name),
            Command::Edit(_) | Command::Save(_) => {
                Err(Error::usage("`edit` and `save` are for a person at a terminal"))
            }
            Command::Rules => Ok(Response::Rules(self.latest().clone().into())),
            Command::Count => self.count(),
            Command::Sim(rounds) => self.simulate(rounds),
            Command::Stats => self
                .coach
                .stats(self.seat(), &mut self.sitting, &self.matchup, &self.host)
                .map(Response::Stats),
            Command::Hint => self.hint(),
            Command::Coach(coaching) => Ok(self.switch_coach(coaching)),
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
        if !self.matchup.game_settings.written.is_empty() {
            let settings: Vec<String> = self.matchup.overrides.iter().map(ToString::to_string).collect();
            notes.push(format!(
                "With the strategy's `GAME_SETTINGS`, this table has {}.",
                settings.join(", ")
            ));
        }
        for note in notes.iter().filter(|note| !self.notes_told.contains(note)) {
            self.sitting.notice(note);
        }
        self.notes_told = notes;
        let events = self.sitting.take_events();
        let by_strategy =
            |event: &Event| if let Event::Move { by, .. } = event { Some(by.is_some()) } else { None };
        self.by_strategy.extend(events.iter().filter_map(by_strategy));
        self.by_strategy.drain(..self.by_strategy.len().saturating_sub(self.sitting.round().replies.len()));
        News { events, round_ended: std::mem::take(&mut self.round_ended) }
    }

    /// The table with the changes that wait for the round to end.
    pub fn latest(&self) -> &Matchup {
        self.waiting.as_ref().unwrap_or(&self.matchup)
    }

    /// What a round or a drill waits for.
    pub fn question(&self) -> Option<Question> {
        self.exercise().map(|exercise| exercise.question).or(self.sitting.ask().map(|ask| ask.question))
    }

    /// The seat that commands are about: the one that is asked, or else yours.
    pub fn seat(&self) -> SeatId {
        self.sitting.ask().map_or(self.sitting.you(), |ask| ask.seat)
    }

    /// The table as that seat sees it.
    pub fn view(&self) -> View {
        self.sitting.view(self.seat())
    }

    /// The hand that a drill asks about.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.drill.as_ref()?.exercise()
    }

    /// The cards after which a drill asks for the count.
    pub fn cards_to_count(&self) -> Option<&[Card]> {
        self.drill.as_ref()?.cards_to_count()
    }

    pub fn coaching(&self) -> Coaching {
        self.coach.coaching
    }

    pub fn labels(&self) -> &Labels {
        &self.matchup.game.house.labels
    }
}

/// A sitting that keeps its events.
fn sitting_of(matchup: &Matchup, host: &Host) -> Result<Sitting> {
    let mut sitting = matchup.sitting_with_people(host)?;
    sitting.keep_events();
    Ok(sitting)
}
