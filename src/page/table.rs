//! The page's sitting: it obeys commands, and keeps what is to outlast it.

use serde::Serialize;

use super::Text;
use super::kept::{Kept, Saver};
use super::listener::Fault;
use super::screen::{Errand, Pause, Screen, SideOffer};
use crate::card_table::CardSupply;
use crate::cards::{CardList, Seed};
use crate::commands::{COMMANDS, Command, Manner, Prompt, Response};
use crate::host::Host;
use crate::report::{Section, prompt as words, word};
use crate::request::Request;
use crate::script::{Role, built_ins, script_name};
use crate::text::{Error, Result, plural};

/// The commands that need a terminal and its files.
const LEFT_OUT: [&str; 4] = ["edit", "save", "reload", "quit"];

pub struct Table {
    prompt: Prompt,
    saver: Saver,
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
        Ok(Table { side_bets: side_bets_for(&game, &prompt, host), prompt, saver })
    }

    pub fn change(&mut self, game: Request, host: &Host) -> Result<Screen> {
        let response = self.prompt.change_script(game.clone())?;
        self.side_bets = side_bets_for(&game, &self.prompt, host);
        let said = words::response(&response, &self.prompt);
        Ok(self.screen(said))
    }

    /// Shows the table to the person whom it waits for.
    pub fn hand_over(&mut self) -> Screen {
        self.prompt.hand_over();
        self.screen(Vec::new())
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
        self.carry_out(line).unwrap_or_else(|error| {
            let mut screen = self.screen(Vec::new());
            screen.fault = Some(Fault::of(&error));
            screen
        })
    }

    fn carry_out(&mut self, line: &str) -> Result<Screen> {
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
        let mut screen = self.screen(Vec::new());
        screen.errand = Some(errand);
        Ok(screen)
    }

    fn play(&mut self, command: Command) -> Result<Screen> {
        let many_rounds = if let Command::Auto(rounds @ 2..) = command { Some(rounds) } else { None };
        let response = self.prompt.obey_fully(command);
        if many_rounds.is_some() {
            self.prompt.skip_untold_play();
        }
        let response = response?;
        let said = match (&response, many_rounds) {
            (Response::Help, _) => vec![help()],
            (_, Some(rounds)) => {
                let played = Section::Note(format!(
                    "The strategy has played {}. The sitting so far:",
                    plural(rounds as usize, "round")
                ));
                [vec![played], words::response(&self.prompt.obey(Command::Stats)?, &self.prompt)].concat()
            }
            _ => words::response(&response, &self.prompt),
        };
        let Response::Drilled(_) = response else { return Ok(self.screen(said)) };
        let mut screen = self.screen(Vec::new());
        screen.pause = Some(Pause { hands: None, said, button: "next" });
        Ok(screen)
    }

    pub fn screen(&mut self, said: Vec<Section>) -> Screen {
        let mut screen = Screen::of(&mut self.prompt);
        screen.side_bets = self.side_bets.clone();
        screen.saved = self.saver.text_of(&self.prompt.table);
        screen.unreadable = self.saver.unreadable.take();
        screen.said.extend(said);
        screen
    }
}
