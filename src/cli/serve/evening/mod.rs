//! The thread that owns the table.

mod controls;
mod guests;
mod orders;
mod pace;
mod presses;
mod reckoning;
mod relay;
mod screens;
mod seating;
mod sidebar;

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::bulletin::Poster;
use super::errands::{Errands, TableErrand};
use super::keys::TableCode;
use crate::card_table::{Audience, CardTable, Invitation};
use crate::cli::args::ServeArgs;
use crate::cli::recipes::at_the_table;
use crate::cli::repl::opening;
use crate::cli::typeset::wrapped;
use crate::commands::{Manner, Prompt};
use crate::host::{Host, Room, Worker};
use crate::report::{self, Section};
use crate::round::{Event, Occurrence};
use crate::sitting::PlayerId;
use crate::text::{Error, Result};
use guests::Guests;
use pace::Turn;
use relay::Relay;
use screens::RemoteScreen;

/// How often the clocks are looked at while nothing happens.
const TICK: Duration = Duration::from_millis(200);
/// After a step that takes longer than this, the clocks are put back, since no one could be heard during it.
const LONG_STEP: Duration = Duration::from_secs(1);
/// How many notices the phones show at a time.
const MOST_NOTICES: usize = 4;

/// A table that is ready for errands.
pub struct OpenTable {
    pub code: TableCode,
    /// Where a saved table was last served.
    pub port: Option<u16>,
    /// It ends with what the host is told at the end of the evening.
    pub thread: JoinHandle<Result<Vec<Section>>>,
}

pub fn start(args: ServeArgs, errands: Errands, poster: Poster, host: &Host) -> Result<OpenTable> {
    let relay = Arc::new(Relay::new(host.clone(), poster));
    let (opening, opened) = channel();
    let work = move |(): &mut ()| {
        let (table, file) = opening::open(&args.play, true, &Host::new(relay.clone()))?;
        let mut evening = Evening::at(table, &args, relay)?;
        let _ = opening.send((evening.code.clone(), evening.port));
        evening.run(&errands);
        let mut parting_words = evening.close()?;
        parting_words
            .extend(file.get().map(|file| Section::Verbatim(opening::how_to_carry_on("serve", file))));
        Ok(parting_words)
    };
    let mut worker = Worker::start(Room::for_hooks())?;
    let thread = thread::spawn(move || worker.run(work));
    match opened.recv() {
        Ok((code, port)) => Ok(OpenTable { code, port, thread }),
        Err(_) => {
            let ended = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Err(ended.err().expect("only an error keeps a table from opening"))
        }
    }
}

struct Evening {
    /// It carries out the host's commands at the table.
    prompt: Prompt,
    guests: Guests,
    screens: Vec<RemoteScreen>,
    /// Whether some screen may no longer show the table as it stands.
    has_changed: bool,
    /// What has been said in words since the last deal.
    news: Vec<Occurrence<PlayerId>>,
    /// Each person's luck and mistakes, from when they were worked out until the next deal.
    reckoning: Vec<Section>,
    /// How many rounds the host has been told of.
    rounds_told: u64,
    turn: Option<Turn>,
    timer: Option<Duration>,
    gives_hints: bool,
    is_for_one_round: bool,
    is_closed: bool,
    code: TableCode,
    port: Option<u16>,
    relay: Arc<Relay>,
}

impl Evening {
    fn at(mut table: CardTable, args: &ServeArgs, relay: Arc<Relay>) -> Result<Evening> {
        table.keep_secrets_from(Audience::Watchers);
        let saved = table.invitation().cloned();
        let saved_code = saved.as_ref().and_then(|saved| TableCode::parse(&saved.code));
        Ok(Evening {
            prompt: Prompt::at(table, Manner { stakes_in_chips: true, ..Manner::default() })?,
            guests: Guests::of_phones(saved.as_ref().map_or(&[], |saved| &saved.phones)),
            screens: Vec::new(),
            has_changed: true,
            news: Vec::new(),
            reckoning: Vec::new(),
            rounds_told: 0,
            turn: None,
            timer: args.timer,
            gives_hints: saved.as_ref().is_some_and(|saved| saved.gives_hints),
            is_for_one_round: args.play.once,
            is_closed: false,
            code: saved_code.map_or_else(TableCode::random, Ok)?,
            port: saved.map(|saved| saved.port),
            relay,
        })
    }

    fn table(&self) -> &CardTable {
        &self.prompt.table
    }

    fn run(&mut self, errands: &Errands) {
        while !self.is_closed {
            let errand = match errands.waiting.recv_timeout(TICK) {
                Ok(errand) => Some(errand),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let started = Instant::now();
            errands.activity.set(Some(started));
            self.step(errand, started);
            errands.activity.set(None);
            if started.elapsed() > LONG_STEP {
                self.put_clocks_back(started.elapsed());
            }
        }
    }

    /// An errand is answered only once the screens have been sent what came of it.
    fn step(&mut self, errand: Option<TableErrand>, now: Instant) {
        match errand {
            Some(TableErrand::Guest { phone, press, answer }) => {
                let outcome = self.take_press(phone.as_ref(), press, now);
                self.follow_up(now);
                // The phone may have gone.
                let _ = answer.send(outcome);
            }
            Some(TableErrand::Host { order, answer }) => {
                let outcome = self.take_order(order, now);
                self.follow_up(now);
                let _ = answer.send(outcome);
            }
            Some(TableErrand::Watch { phone, outbox }) => {
                self.guests.hear_from(phone.as_ref(), now);
                self.screens.push(RemoteScreen::new(phone, outbox));
                self.follow_up(now);
            }
            Some(TableErrand::Here(phone)) => {
                self.guests.hear_from(Some(&phone), now);
                self.follow_up(now);
            }
            None => self.follow_up(now),
        }
    }

    /// Does whatever need wait for no one, and tells everyone.
    fn follow_up(&mut self, now: Instant) {
        self.take_attendance(now);
        self.play_on(now);
        self.is_closed |= self.is_for_one_round && self.table().rounds_ended() > 0;
        if self.has_changed {
            self.keep_invitation();
            self.take_record();
        }
        self.update_screens();
    }

    fn keep_invitation(&mut self) {
        let Some(port) = self.port else { return };
        let invitation = Invitation {
            code: self.code.to_string(),
            port,
            gives_hints: self.gives_hints,
            phones: self.guests.phones(),
        };
        self.prompt.table.set_invitation(invitation);
    }

    /// The cards and the moves reach the screens through their drawings. This takes what is said in words.
    fn take_record(&mut self) {
        for occurrence in self.prompt.table.take_record() {
            if let Occurrence::Open(Event::Notice { text }) = &occurrence {
                self.tell_host(text);
            }
            let told = occurrence.as_told_to(occurrence.only_hearer());
            if matches!(told, Some(Event::Notice { .. } | Event::Coach { .. } | Event::Shuffle { .. })) {
                self.add_news(occurrence);
            }
        }
        if !self.table().is_in_a_round() {
            self.relay.pass_remarks_on();
        }
        if self.rounds_told < self.table().rounds_ended() {
            self.rounds_told = self.table().rounds_ended();
            self.news
                .retain(|each| !matches!(each, Occurrence::Open(Event::Shuffle { discards: false, .. })));
            let bankrolls = report::prompt::bankrolls(&self.prompt).unwrap_or_default();
            self.tell_host(&format!("Round {} is over. {bankrolls}", self.rounds_told));
        }
    }

    /// Only what everyone is told pushes older news out. Otherwise that would show that someone was told a secret.
    fn add_news(&mut self, occurrence: Occurrence<PlayerId>) {
        self.news.push(occurrence);
        let is_open = |each: &Occurrence<PlayerId>| matches!(each, Occurrence::Open(_));
        if self.news.iter().filter(|each| is_open(each)).count() > MOST_NOTICES
            && let Some(oldest) = self.news.iter().position(is_open)
        {
            self.news.remove(oldest);
        }
    }

    fn tell_phones(&mut self, text: impl Into<String>) {
        self.add_news(Occurrence::Open(Event::Notice { text: text.into() }));
        self.has_changed = true;
    }

    fn tell_everyone(&mut self, text: impl Into<String>) {
        self.prompt.table.notice(text);
        self.has_changed = true;
    }

    fn tell_host(&self, text: &str) {
        self.relay.poster.post(&wrapped("", text));
    }

    fn complain_to_host(&self, error: &Error) {
        self.relay.poster.post(&error.worded(at_the_table).to_string());
    }

    /// Returns the last standings, as the host is told them.
    fn close(&mut self) -> Result<Vec<Section>> {
        self.is_closed = true;
        self.prompt.table.call_round_off();
        self.has_changed = true;
        self.take_record();
        self.update_screens();
        let relay = self.relay.clone();
        let standings = relay.for_the_host(|| self.reckon());
        self.update_screens();
        self.prompt.table.finish_saving()?;
        Ok(standings)
    }
}
