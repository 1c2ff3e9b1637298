//! The page's sitting: it obeys commands, and keeps what is to outlast it.

use serde::Serialize;

use super::Text;
use super::controls::Gesture;
use super::kept::{Kept, Saver};
use super::listener::Fault;
use super::screen::{Aftermath, DrillOffer, Errand, Screen, SideOffer};
use crate::card_table::CardSupply;
use crate::cards::{CardList, Seed};
use crate::commands::{COMMANDS, Command, Manner, Prompt, Response, Typed};
use crate::felt::{self, DrillQuestion, Nicknames, Seen};
use crate::host::Host;
use crate::report::{Section, markup, prompt as words, word};
use crate::request::Request;
use crate::script::{Role, built_ins, script_name};
use crate::table::Money;
use crate::text::{Error, Result, plural};

/// The commands that need a terminal and its files.
const LEFT_OUT: [&str; 4] = ["edit", "save", "reload", "quit"];

pub struct Table {
    prompt: Prompt,
    saver: Saver,
    seen: Seen,
    side_bets: Vec<SideOffer>,
}

/// What the scripts answered in the last round.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Why {
    sections: Vec<Section>,
    /// For each answer of the game's own script: the line where its hook starts, from 1, and the answer in words.
    lines: Vec<(usize, String)>,
}

fn side_bets_for(game: &Request, prompt: &Prompt, host: &Host) -> Vec<SideOffer> {
    let house = &prompt.latest().game.house;
    let scripts =
        built_ins().filter(|script| script.role() == Some(Role::SideBet) && house.bets && house.has_dealer());
    let offer = |name: &'static str| {
        let matchup =
            Request { side_bets: vec![name.to_owned()], ..game.clone() }.matchup(&host.muted()).ok()?;
        Some(SideOffer { name, summary: matchup.side_bets[0].lineage.description() })
    };
    scripts.filter_map(|script| offer(script.name)).collect()
}

fn help() -> Section {
    let is_offered =
        |command: &(&str, &str)| command.0.split(' ').next().is_some_and(|name| !LEFT_OUT.contains(&name));
    let rows = [("command", "")].into_iter().chain(COMMANDS).filter(is_offered);
    Section::Table(rows.map(|(usage, meaning)| vec![word(usage), word(meaning)]).collect())
}

impl Table {
    pub fn sit(game: Request, deck: Option<Text>, seed: Seed, kept: &Kept, host: &Host) -> Result<Table> {
        let deck = deck.and_then(|deck| deck.source()).map(CardList::of_deck_file).transpose()?;
        let (table, saver) = kept.open(&game, &CardSupply::new(deck, seed), host)?;
        let prompt = Prompt::at(
            table,
            Manner { explains_changes: false, stakes_in_chips: true, guards_secrets: true },
        )?;
        Ok(Table { side_bets: side_bets_for(&game, &prompt, host), prompt, saver, seen: Seen::default() })
    }

    pub fn drills(&mut self) -> Vec<DrillOffer> {
        self.prompt.fitting_drills().into_iter().map(DrillOffer::of).collect()
    }

    pub fn change(&mut self, game: Request, host: &Host) -> Result<Screen> {
        self.prompt.change_script(game.clone())?;
        self.side_bets = side_bets_for(&game, &self.prompt, host);
        let outcome = self.note_of_waiting_change();
        Ok(self.screen(outcome))
    }

    fn note_of_waiting_change(&self) -> Aftermath {
        if !self.prompt.table.has_waiting_change() {
            return Aftermath::default();
        }
        noted(Section::Note("The change starts with the next round.".to_owned()))
    }

    pub fn why(&mut self) -> Result<Why> {
        let response = self.prompt.obey(Command::Why)?;
        let script = script_name(&self.prompt.matchup().game.lineage.files()[0].source);
        let trace = if let Response::Why(trace) = &response { &trace[..] } else { &[] };
        let own = trace.iter().filter(|each| each.script == script);
        let lines = own.filter_map(|each| {
            Some((each.line?, format!("{} gave {} for {}", each.hook, each.answer, each.cards)))
        });
        Ok(Why { lines: lines.collect(), sections: words::response(&response, &self.prompt) })
    }

    /// A command that fails may still have changed the table, so its fault is a part of the screen.
    pub fn obey(&mut self, line: &str) -> Screen {
        let failed = |error| Aftermath { fault: Some(Fault::of(&error)), ..Aftermath::default() };
        let outcome = self.carry_out(line).unwrap_or_else(failed);
        self.screen(outcome)
    }

    pub fn adjust(&mut self, line: &str) -> Screen {
        let obeyed = Command::parse(line, &self.prompt).and_then(|command| self.prompt.obey(command));
        let outcome = obeyed.map_or_else(|error| refused(&error), |_| self.note_of_waiting_change());
        self.screen(outcome)
    }

    pub fn press(&mut self, gesture: Gesture) -> Screen {
        let outcome = self.follow(gesture).unwrap_or_else(|error| refused(&error));
        self.screen(outcome)
    }

    fn follow(&mut self, gesture: Gesture) -> Result<Aftermath> {
        let prompt = &mut self.prompt;
        match gesture {
            Gesture::GoOn => {}
            Gesture::ShowCards => prompt.hand_over(),
            Gesture::Deal => return self.play(Command::Deal),
            Gesture::EndDrill => return self.play(Command::Stop),
            Gesture::DrillCount { count } => return self.play(Command::TellCount(count)),
            Gesture::DrillReply { choice } => {
                let reply = prompt.exercise().and_then(|each| each.question.replies().get(choice).copied());
                let reply = reply.ok_or_else(|| Error::usage("the drill has gone on"))?;
                return self.play(Command::Reply(Typed::Reply(reply)));
            }
            Gesture::Hint { person, to } => {
                prompt.check_is_handed_over()?;
                return Ok(Aftermath {
                    note: felt::hint(&mut prompt.table, person, to)?,
                    ..Aftermath::default()
                });
            }
            Gesture::Auto { person, to } => {
                prompt.table.question_to(person, to)?;
                return self.play(Command::Auto(1));
            }
            Gesture::BuyIn { person, chips } => {
                let seat =
                    prompt.sitting().seat_of(person).ok_or_else(|| Error::usage("that person has left"))?;
                prompt.table.buy_in(seat, Money::whole(chips))?;
            }
            Gesture::Play(press) => {
                prompt.check_is_handed_over()?;
                let author = press.person();
                let action = press.action(&prompt.table, author)?;
                prompt.table.act(author, action)?;
            }
        }
        Ok(Aftermath::default())
    }

    fn carry_out(&mut self, line: &str) -> Result<Aftermath> {
        let table = self.prompt.latest();
        let errand = match Command::parse(line, &self.prompt)? {
            Command::Game(Some(game)) => Errand::Choose { game },
            Command::Set(change) if table.game.settings.iter().any(|setting| change.names(&setting.name)) => {
                Errand::Set { name: change.name, value: change.value }
            }
            Command::Game(None) | Command::Strategy(None) | Command::Rules(_) => Errand::ShowRules,
            Command::Reload | Command::Edit(_) | Command::Save(_) | Command::Quit => {
                return Err(Error::usage(format!("`{}` is for a terminal", line.trim()))
                    .note("here a script is edited and downloaded under Rules or Strategy"));
            }
            command => return self.play(command),
        };
        Ok(Aftermath { errand: Some(errand), ..Aftermath::default() })
    }

    fn play(&mut self, command: Command) -> Result<Aftermath> {
        if let Command::Auto(rounds @ 2..) = command {
            return self.play_many(rounds);
        }
        let question = DrillQuestion::of(&self.prompt);
        let said = match self.prompt.obey_fully(command)? {
            Response::Help => vec![help()],
            Response::Drilled(drilled) => {
                return Ok(Aftermath { drilled: question.zip(Some(drilled)), ..Aftermath::default() });
            }
            Response::Stats(mut stats) => {
                let names = Nicknames::at(self.prompt.sitting());
                for standing in &mut stats.standings {
                    standing.name = names.of(&standing.name).to_owned();
                }
                words::response(&Response::Stats(stats), &self.prompt)
            }
            response => words::response(&response, &self.prompt),
        };
        Ok(Aftermath { said, ..Aftermath::default() })
    }

    /// The rounds are summed up, and not shown.
    fn play_many(&mut self, rounds: u64) -> Result<Aftermath> {
        let played = self.prompt.obey_fully(Command::Auto(rounds));
        self.prompt.skip_untold_play();
        self.seen = Seen::default();
        played?;
        let mut outcome = self.play(Command::Stats)?;
        let lead =
            format!("The strategy has played {}. The sitting so far:", plural(rounds as usize, "round"));
        outcome.said.insert(0, Section::Note(lead));
        Ok(outcome)
    }

    pub fn screen(&mut self, outcome: Aftermath) -> Screen {
        let mut screen = Screen::of(&mut self.prompt, &mut self.seen, outcome);
        screen.side_bets = self.side_bets.clone();
        screen.saved = self.saver.text_of(&self.prompt.table);
        screen.unreadable = self.saver.unreadable.take();
        screen
    }
}

fn noted(note: Section) -> Aftermath {
    Aftermath { note: markup::sections(&[note]), ..Aftermath::default() }
}

/// A fault in a script is shown with its line. Any other refusal is said on the felt.
fn refused(error: &Error) -> Aftermath {
    if error.has_place() {
        return Aftermath { fault: Some(Fault::of(error)), ..Aftermath::default() };
    }
    noted(felt::refusal(error))
}
