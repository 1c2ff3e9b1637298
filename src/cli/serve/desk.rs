//! The host's prompt.
//!
//! The desk keeps a table of its own, with the real table's rules and seats but none of its cards. All that only studies
//! the game is done there: `sim`, `chart`, a drill, a line of Rhai, the edge after a change. So none of that holds up the
//! phones, and none of it can show a hidden card.

use std::io::{self, IsTerminal};
use std::sync::mpsc::channel;
use std::time::Duration;

use super::address::Entrance;
use super::bulletin::Bulletin;
use super::errands::{Inbox, Order, OrderOutcome, TableErrand};
use super::greeting::tell_address;
use crate::card_table::{CardSupply, CardTable, SavedTable};
use crate::cards::Seed;
use crate::cli::recipes::at_the_table;
use crate::cli::repl::{Input, draw, editing};
use crate::cli::terminal::{complain, idly, say, say_json_line};
use crate::cli::typeset::wrapped;
use crate::commands::{Command, Manner, Prompt, Response};
use crate::host::Host;
use crate::request::Request;
use crate::text::{Error, Result, printable};

/// The commands that only a host has, and what they do.
const HOSTS_COMMANDS: [(&str, &str); 5] = [
    ("who", "List the people, and say whom the table waits for."),
    ("hints on|off", "Let the people ask for hints on their phones."),
    ("free NAME", "Take a person out of their seat. Their money is kept for them."),
    ("hand-over NAME", "Give a seat to the next phone that sits down under this name."),
    ("address", "Show the table's address and its QR code again."),
];

/// How often a desk that takes no commands looks for Ctrl-C.
const GLANCE: Duration = Duration::from_millis(100);

pub struct Desk<'a> {
    /// It sits at the desk's own table.
    prompt: Prompt,
    /// The real table as it was when the desk's own was made from it.
    copied: SavedTable,
    link: TableLink,
    entrance: Entrance,
    bulletin: &'a Bulletin,
    host: &'a Host,
}

struct TableLink(Inbox);

impl TableLink {
    /// Waits for the table's thread to carry an order out.
    fn order(&self, order: Order) -> Result<OrderOutcome> {
        let (answer, answered) = channel();
        // If the table has closed, the errand is dropped, and the answer with it.
        let _ = self.0.errands.send(TableErrand::Host { order, answer });
        answered.recv().unwrap_or_else(|_| Err(Error::new("the table has closed")))
    }

    fn order_and_tell(&self, order: Order) -> Result<SavedTable> {
        let OrderOutcome { said, table } = self.order(order)?;
        draw::tell(said);
        Ok(table)
    }
}

fn copy_of(table: &SavedTable, host: &Host) -> Result<CardTable> {
    CardTable::reopen(table.clone(), Request::default(), CardSupply::new(None, Seed::random()), host)
}

impl<'a> Desk<'a> {
    pub fn open(
        inbox: Inbox,
        entrance: Entrance,
        bulletin: &'a Bulletin,
        host: &'a Host,
    ) -> Result<Desk<'a>> {
        let link = TableLink(inbox);
        let copied = link.order(Order::Describe)?.table;
        let manner = Manner { explains_changes: true, stakes_in_chips: true, guards_secrets: false };
        let prompt = Prompt::at(copy_of(&copied, host)?, manner)?;
        Ok(Desk { prompt, copied, link, entrance, bulletin, host })
    }

    pub fn greet(&self, is_for_a_program: bool) {
        let _pause = self.bulletin.pause();
        // A table that cannot be saved says so by itself.
        let _ = self.link.order(Order::Open(self.entrance.address.port()));
        if is_for_a_program {
            return say_json_line(&serde_json::json!({ "url": self.entrance.url() }));
        }
        tell_address(&self.entrance);
        let game = printable(&self.prompt.matchup().game_name);
        say(format!("This is {game}, and you are the host. Type help for the commands."));
    }

    /// Takes commands until the host leaves. If the input ends and no one was typing it, the table is served until Ctrl-C.
    pub fn attend(&mut self, input: Option<Input>) -> Result<()> {
        if let Some(mut input) = input {
            input.also_complete(
                HOSTS_COMMANDS.map(|(usage, _)| usage.split(' ').next().unwrap_or(usage)).into(),
            );
            while let Some(line) = input.read(&self.prompt, self.host)? {
                let _pause = self.bulletin.pause();
                match self.take_line(&line, &mut input) {
                    Ok(Response::Quit) => return Ok(()),
                    Ok(response) => draw::response(&response, &self.prompt),
                    Err(error) => complain(&error.worded(at_the_table)),
                }
            }
            if io::stdin().is_terminal() {
                return Ok(());
            }
        }
        while !self.host.is_interrupted() && self.link.order(Order::Describe).is_ok() {
            std::thread::sleep(GLANCE);
        }
        Ok(())
    }

    /// Ends the evening, unless it has ended by itself.
    pub fn close(self) {
        // The Ctrl-C that ends the evening must not also cut its standings short.
        idly(|| ());
        let _ = self.link.order(Order::Close);
    }

    fn take_line(&mut self, line: &str, input: &mut Input) -> Result<Response> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let word = words.first().map(|word| word.to_lowercase()).unwrap_or_default();
        let usage_of = |word: &str| HOSTS_COMMANDS.iter().find(|each| each.0.split(' ').next() == Some(word));
        let order = match (word.as_str(), words.get(1..).unwrap_or_default()) {
            ("who", []) => Order::Who,
            ("hints", ["on"]) => Order::Hints(true),
            ("hints", ["off"]) => Order::Hints(false),
            ("free", [name]) => Order::Free((*name).to_owned()),
            ("hand-over", [name]) => Order::HandOver((*name).to_owned()),
            ("address", []) => {
                tell_address(&self.entrance);
                return Ok(Response::Nothing);
            }
            ("help", [name]) if let Some((usage, meaning)) = usage_of(name) => {
                return Ok(Response::Said(format!("{usage}: {meaning}")));
            }
            _ if let Some((usage, _)) = usage_of(&word) => {
                return Err(Error::usage(format!("`{}` is not how `{word}` is written", line.trim()))
                    .note(format!("write: {usage}")));
            }
            _ => return self.obey(Command::parse(line, &self.prompt)?, input),
        };
        self.link.order_and_tell(order).map(|_| Response::Nothing)
    }

    fn obey(&mut self, command: Command, input: &mut Input) -> Result<Response> {
        let is_in_a_drill = self.prompt.is_in_a_drill();
        match command {
            Command::Help => {
                draw::response(&Response::Help, &self.prompt);
                say("As the host, you also have:");
                for (usage, meaning) in HOSTS_COMMANDS {
                    say(wrapped(&format!("  {usage:<17}"), meaning));
                }
                Ok(Response::Nothing)
            }
            Command::Blank | Command::Reply(_) | Command::TellCount(_) | Command::Hint if is_in_a_drill => {
                self.study(command)
            }
            Command::Blank => Ok(Response::Nothing),
            Command::Reply(_) | Command::TellCount(_) => {
                Err(Error::usage("the moves are made on the phones")
                    .note("`auto` lets the strategy finish the turn of whoever is asked"))
            }
            Command::Quit | Command::Stop => self.study(command),
            Command::Edit(role) => {
                self.catch_up()?;
                let table = self.prompt.latest().clone();
                editing::edit(role, &table, input, self.host, &mut |change| self.change_rules(change))
            }
            Command::Save(file) => self.catch_up().and_then(|()| editing::save(&file, &self.prompt)),
            Command::Set(_) => self.catch_up().and_then(|()| self.change_rules(command)),
            Command::Reload | Command::Script(_) => self.change_rules(command),
            Command::Game(None)
            | Command::Strategy(None)
            | Command::Rules(_)
            | Command::Show(_)
            | Command::Explain(_)
            | Command::Rhai(_)
            | Command::Sim(_)
            | Command::Chart
            | Command::Drill(_) => self.catch_up().and_then(|()| self.study(command)),
            Command::Deal
            | Command::Auto(_)
            | Command::Bet(..)
            | Command::Side(..)
            | Command::BuyIn(..)
            | Command::Seats(_)
            | Command::Rename(..)
            | Command::Bank(_)
            | Command::Seed(_)
            | Command::Game(Some(_))
            | Command::Strategy(Some(_))
            | Command::Deck(_)
            | Command::Coach(_)
            | Command::Hint
            | Command::Count
            | Command::Stats
            | Command::Why
            | Command::Example(_) => {
                let table = self.link.order_and_tell(Order::Command(command))?;
                self.copy_if_changed(table);
                Ok(Response::Nothing)
            }
        }
    }

    fn study(&mut self, command: Command) -> Result<Response> {
        let response = self.prompt.obey(command);
        let news = self.prompt.take_news();
        draw::tell(crate::report::prompt::events(&news.events, &self.prompt));
        response
    }

    /// Changes the real table, and then works out what the change is worth.
    fn change_rules(&mut self, change: Command) -> Result<Response> {
        let table = self.link.order_and_tell(Order::Command(change))?;
        let before = self.prompt.latest().clone();
        self.copy_if_changed(table);
        Ok(self.prompt.change_of_edge_since(&before).map_or(Response::Nothing, Response::Said))
    }

    fn catch_up(&mut self) -> Result<()> {
        self.link.order(Order::Describe).map(|outcome| self.copy_if_changed(outcome.table))
    }

    /// While a script has a fault, the real table plays on under the old rules, and the desk keeps its old copy.
    fn copy_if_changed(&mut self, table: SavedTable) {
        let rules_and_seats = |table: &SavedTable| {
            (table.game.clone(), table.choices.clone(), table.seats.clone(), table.bank.clone())
        };
        if rules_and_seats(&table) == rules_and_seats(&self.copied)
            && self.prompt.table.edited_file().is_none()
        {
            return;
        }
        if copy_of(&table, self.host).and_then(|copy| self.prompt.move_to(copy)).is_ok() {
            self.copied = table;
        }
    }
}
