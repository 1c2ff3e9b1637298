//! What the host does at the real table, and what the phones are told of it.

use std::time::Instant;

use super::Evening;
use super::guests::Intent;
use crate::cli::serve::errands::{Order, OrderOutcome};
use crate::commands::{Command, Response};
use crate::report::{self, Section, word};
use crate::request::is_person;
use crate::round::Event;
use crate::sitting::{Occupant, YOU, is_same_name, possessive};
use crate::text::{Error, Result};

fn said(sentence: impl Into<String>) -> Vec<Section> {
    vec![Section::Note(sentence.into())]
}

impl Evening {
    pub(super) fn take_order(&mut self, order: Order, now: Instant) -> Result<OrderOutcome> {
        self.has_changed |= !matches!(order, Order::Describe);
        let said = match order {
            Order::Open(port) => {
                self.port = Some(port);
                Vec::new()
            }
            Order::Describe => Vec::new(),
            Order::Command(command) => self.relay.clone().for_the_host(|| self.obey(command))?,
            Order::Hints(are_on) => {
                self.gives_hints = are_on;
                let sentence = if are_on { "Hints are on." } else { "Hints are off." };
                self.tell_phones(sentence);
                said(sentence)
            }
            Order::Free(name) => said(self.free_seat(&name, now)?),
            Order::HandOver(name) => said(self.hand_over(&name, now)?),
            Order::Who => self.roll_call(),
            Order::Close => {
                self.is_closed = true;
                Vec::new()
            }
        };
        Ok(OrderOutcome { said, table: self.table().saved() })
    }

    fn obey(&mut self, command: Command) -> Result<Vec<Section>> {
        let response = match command {
            Command::Stats => return Ok(self.reckon()),
            Command::Deal if !self.table().is_in_a_round() => {
                self.change_seats();
                self.deal().map(|()| Response::Nothing)
            }
            Command::Deal => Err(Error::usage("this round is not over")
                .note("`auto` lets the strategy finish the turn of whoever is asked")),
            Command::Auto(rounds) => self.autoplay(rounds).map(|()| Response::Nothing),
            Command::Hint | Command::Count => {
                self.check_shows_no_secret().and_then(|()| self.prompt.obey(command))
            }
            Command::Why | Command::Example(_) => self.prompt.obey(command),
            Command::Rename(old, new) => self.rename(&old, &new),
            Command::Seats(entries) => self.change(Command::Seats(self.with_people(entries))),
            // The terminal has no seat, so a bet with no name is everyone's, and not that of whoever is asked.
            Command::Bet(None, _) | Command::Side(_, None, _) if self.table().is_in_a_round() => {
                Err(Error::usage("during a round, say whose bet it is")
                    .note("write the name before the amount"))
            }
            command => self.change(command),
        }?;
        Ok(report::prompt::response(&response, &self.prompt))
    }

    /// A hint and a count go by all the cards that the seat that is asked has seen.
    fn check_shows_no_secret(&self) -> Result<()> {
        let (sitting, seat) = (self.table().sitting(), self.prompt.seat());
        if !sitting.has_secret(seat) {
            return Ok(());
        }
        let whose = possessive(&sitting.seats()[seat].name);
        Err(Error::usage(format!("that would tell something of {whose} hidden cards"))
            .note("wait until the round is over; `hints on` lets people ask for hints on their phones"))
    }

    fn autoplay(&mut self, rounds: u64) -> Result<()> {
        if !self.table().is_in_a_round() {
            self.change_seats();
            self.prepare_round()?;
        }
        self.prompt.obey(Command::Auto(rounds))?;
        while self.prompt.is_on_auto() {
            self.prompt.play_on()?;
            self.take_record();
        }
        Ok(())
    }

    fn rename(&mut self, old: &str, new: &str) -> Result<Response> {
        let (old, new) = (old.trim_start_matches('@'), new.trim_start_matches('@'));
        if is_same_name(new, YOU) || !is_same_name(old, new) && self.guests.named(new).is_some() {
            return Err(Error::usage(format!("the name {new} is taken")).note("choose another name"));
        }
        let response = self.change(Command::Rename(old.to_owned(), new.to_owned()))?;
        if let Some(guest) = self.guests.named_mut(old) {
            new.clone_into(&mut guest.name);
        }
        Ok(response)
    }

    /// People seat themselves, so a list that names only bots leaves the people where they are.
    fn with_people(&self, entries: Vec<String>) -> Vec<String> {
        if entries.iter().any(|entry| is_person(entry)) {
            return entries;
        }
        let table = self.table().latest();
        let people = (0..table.seats.len()).map(|seat| table.entry_of(seat)).filter(|entry| is_person(entry));
        people.chain(entries.into_iter().filter(|entry| entry != "none")).collect()
    }

    /// Carries out a command that changes the table, and tells the phones.
    fn change(&mut self, command: Command) -> Result<Response> {
        let for_phones = match &command {
            Command::Seed(_) => {
                Some("The host has started afresh, with a new shoe and new bankrolls.".to_owned())
            }
            Command::Deck(Some(_)) => Some("The host has fixed the order of the cards.".to_owned()),
            _ => None,
        };
        let help = match &command {
            Command::Set(change) => {
                self.table().latest().setting_of(change).map(|setting| setting.help.clone())
            }
            _ => None,
        };
        let before = self.table().latest().game.clone();
        let response = self.prompt.obey(command);
        // A change of game leaves what it has said with the prompt.
        for event in self.prompt.take_news().events {
            if let Event::Notice { text } = event {
                self.tell_everyone(text);
            }
        }
        let Response::Said(mut sentences) = response? else { return Ok(Response::Nothing) };
        sentences.extend(help.filter(|help| !help.is_empty()).map(|help| format!(" {help}")));
        self.tell_phones(for_phones.unwrap_or_else(|| sentences.replace('\n', " ")));
        // No one is dealt in under rules that they have not seen.
        if !self.table().latest().game.is_same(&before) {
            self.guests.unready_all();
        }
        Ok(Response::Said(sentences))
    }

    fn roll_call(&self) -> Vec<Section> {
        let sitting = self.table().sitting();
        let asked = sitting.ask().map(|ask| ask.seat);
        let mut rows = vec![vec![word("seat"), word("is")]];
        for (seat, each) in sitting.seats().iter().enumerate().filter(|(_, each)| each.name != YOU) {
            let state = match self.badge(each.id) {
                _ if each.occupant != Occupant::Person => "a bot".to_owned(),
                Some(badge) => badge,
                None if asked == Some(seat) => "asked".to_owned(),
                None if asked.is_some() => "playing".to_owned(),
                None => "not ready".to_owned(),
            };
            rows.push(vec![word(&each.name), word(state)]);
        }
        rows.extend(
            self.guests.with_intent(Intent::Join).map(|guest| vec![word(&guest.name), word("joining")]),
        );
        if rows.len() == 1 { said("No one has sat down yet.") } else { vec![Section::Table(rows)] }
    }
}
