//! A sitting, as the page draws it.

use serde::Serialize;

use super::Text;
use super::listener::Fault;
use crate::cards::{CardList, Seed};
use crate::commands::{COMMANDS, Command, Prompt, Response};
use crate::host::Host;
use crate::report::{DrawnTable, Section, prompt as words, word};
use crate::request::Request;
use crate::table::{Labels, Money, Question, Reply};
use crate::text::{Error, Result};

const BANKROLL: f64 = 1000.0;

/// The page has controls for these, which would not follow a command.
const LEFT_OUT: [&str; 7] = ["edit", "save", "game", "set", "rules", "reload", "quit"];

/// All that the page shows of the table.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Screen {
    description: String,
    /// There are none between rounds, unless a round has just ended.
    hands: Option<DrawnTable>,
    ending: Vec<Section>,
    said: Vec<Section>,
    fault: Option<Fault>,
    prompt: Option<String>,
    choices: Vec<Choice>,
    bankroll: Option<String>,
    bet: u32,
    is_coached: bool,
}

/// A button, with the line that it types.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    word: String,
    line: String,
    key: Option<char>,
}

pub fn sit(game: Request, deck: Option<Text>, seed: u64, host: &Host) -> Result<Prompt> {
    let deck = deck.and_then(|deck| deck.source()).map(CardList::of_deck_file).transpose()?;
    Prompt::open(game, deck, Seed(seed), Money::nearest(BANKROLL), host)
}

pub fn change(prompt: &mut Prompt, game: Request) -> Result<Screen> {
    let response = prompt.change_script(game)?;
    let said = words::response(&response, prompt);
    Ok(screen(prompt, Ok(said)))
}

/// A command that fails may still have changed the table, so its fault is a part of the screen.
pub fn obey(prompt: &mut Prompt, line: &str) -> Screen {
    let response = Command::parse(line, prompt).and_then(|command| match command {
        Command::Game(_)
        | Command::Strategy(None)
        | Command::Set(_)
        | Command::Rules
        | Command::Reload
        | Command::Edit(_)
        | Command::Save(_)
        | Command::Quit => Err(Error::usage(format!("`{}` is for a terminal", line.trim()))
            .note("here the game is chosen from the list, and changed under Rules")),
        command => prompt.obey_fully(command),
    });
    let said = response.map(|response| match response {
        Response::Help => vec![help()],
        response => words::response(&response, prompt),
    });
    screen(prompt, said)
}

fn help() -> Section {
    let is_offered =
        |command: &(&str, &str)| command.0.split(' ').next().is_some_and(|name| !LEFT_OUT.contains(&name));
    let rows = [("command", "")].into_iter().chain(COMMANDS).filter(is_offered);
    Section::Table(rows.map(|(usage, meaning)| vec![word(usage), word(meaning)]).collect())
}

pub fn screen(prompt: &mut Prompt, said: Result<Vec<Section>>) -> Screen {
    let (news, fault) = (prompt.take_news(), said.as_ref().err().map(Fault::of));
    let mut said = [words::events(&news.events, prompt), said.unwrap_or_default()].concat();
    let (hands, ending) = match words::asked(prompt) {
        Some((hands, notes)) => {
            said.extend(notes);
            (Some(hands), Vec::new())
        }
        None if news.round_ended => (
            Some(DrawnTable::of(&prompt.view(), &prompt.matchup.game.house)),
            words::ending(&news.events, prompt),
        ),
        None => (None, Vec::new()),
    };
    Screen {
        description: prompt.matchup.game.lineage.description(),
        hands,
        ending,
        said,
        fault,
        prompt: words::question(prompt, false),
        choices: prompt.question().map(|question| choices(question, prompt.labels())).unwrap_or_default(),
        bankroll: words::bankrolls(prompt),
        bet: prompt.sitting.seats[prompt.seat()].bet,
        is_coached: prompt.is_coached(),
    }
}

fn choices(question: Question, labels: &Labels) -> Vec<Choice> {
    let choice = |reply: Reply| Choice {
        word: words::choice(reply, question, labels),
        line: labels.ours(reply),
        key: words::key(reply, question, labels),
    };
    question.replies().into_iter().map(choice).collect()
}
