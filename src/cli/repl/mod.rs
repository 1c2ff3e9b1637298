//! `vingtun play`: reads lines for a [`Prompt`], and draws what comes of them or writes it as JSON.

mod completion;
pub mod draw;
pub mod editing;
mod input;
pub mod opening;
mod secrets;
mod table_file;

use std::io::{self, BufReader, IsTerminal};

pub use input::{Input, Printer};

use super::args::PlayArgs;
use super::recipes::at_the_table;
use super::terminal::{JsonLines, complain, harmless, idly, say};
use crate::commands::{Command, Manner, Prompt, Response};
use crate::host::Host;
use crate::text::{Error, Result};

pub fn play(args: &PlayArgs, host: &Host) -> Result<()> {
    let is_at_a_terminal = !args.json && io::stdin().is_terminal() && io::stdout().is_terminal();
    let (table, file) = opening::open(args, is_at_a_terminal, host)?;
    if args.json {
        let mut prompt = Prompt::at(table, Manner::default())?;
        return for_a_program(&mut prompt).and(prompt.table.finish_saving());
    }
    let manner = Manner { explains_changes: true, stakes_in_chips: true, guards_secrets: is_at_a_terminal };
    let mut prompt = Prompt::at(table, manner)?;
    let played = for_a_person(&mut prompt, args.once, host);
    if file.get().is_some() || prompt.matchup().friend().is_some() && !args.once {
        prompt.skip_untold_play();
        prompt.table.call_round_off();
        draw::farewell(&mut prompt);
    }
    prompt.table.finish_saving()?;
    file.get().inspect(|file| say(harmless(&opening::how_to_carry_on("play", file))));
    played
}

/// Answers each line with a line. Writing costs more than playing does, so an answer is held back while the next line has
/// come already and is a step of play.
fn for_a_program(prompt: &mut Prompt) -> Result<()> {
    const MOST_BYTES_HELD: usize = 32 << 10;
    let mut input = BufReader::new(io::stdin());
    let mut answers = JsonLines::default();
    let mut report = prompt.report(Ok(Response::Nothing));
    loop {
        answers.add(&report);
        let has_next_line = input.buffer().contains(&b'\n');
        if report.is_last || answers.bytes() > MOST_BYTES_HELD || !has_next_line {
            answers.say();
        }
        if report.is_last {
            return Ok(());
        }
        if !has_next_line {
            input::stay_awake_briefly();
        }
        let Some(line) = idly(|| input::line_from(&mut input))? else { return Ok(()) };
        let command = Command::parse(&line, prompt);
        if !matches!(command, Ok(Command::Deal | Command::Reply(_) | Command::Auto(1))) {
            answers.say();
        }
        let response = command.and_then(|command| prompt.obey_fully(command));
        report = prompt.report(response);
    }
}

fn for_a_person(prompt: &mut Prompt, once: bool, host: &Host) -> Result<()> {
    let mut input = Input::open();
    if once {
        obey(prompt, Command::Deal, &mut input, host)?;
    } else {
        draw::greeting(prompt);
        draw::tell(crate::report::prompt::events(&prompt.take_news().events, prompt));
    }
    while !once || prompt.sitting().ask().is_some() {
        let Some(line) = input.read(prompt, host)? else {
            let unfinished =
                || Error::new("the input ended before the round did").note("give a move for each choice");
            return if once { Err(unfinished()) } else { Ok(()) };
        };
        match Command::parse(&line, prompt) {
            Ok(Command::Quit) => break,
            command => match command.and_then(|command| obey(prompt, command, &mut input, host)) {
                Err(error) if once && prompt.sitting().ask().is_none() => return Err(error),
                Err(error) => complain(&error.worded(at_the_table)),
                Ok(()) => {}
            },
        }
    }
    Ok(())
}

/// Draws the table after each move that a strategy makes.
fn obey(prompt: &mut Prompt, command: Command, input: &mut Input, host: &Host) -> Result<()> {
    let was_waiting_for_hand_over = prompt.awaited_person().is_some();
    let is_hurried = matches!(command, Command::Auto(2..));
    let mut response = match command {
        Command::Edit(role) => {
            editing::edit(role, &prompt.latest().clone(), input, host, &mut |change| prompt.obey(change))
        }
        Command::Save(file) => editing::save(&file, prompt),
        command => prompt.obey(command),
    };
    if was_waiting_for_hand_over && response.is_err() {
        return response.map(drop);
    }
    loop {
        // With several people, each step of `auto` could show one of them another's cards.
        while response.is_ok()
            && prompt.is_on_auto()
            && prompt.sitting().ask().is_some()
            && prompt.sitting().people().count() > 1
        {
            response = prompt.play_on().map(|()| Response::Nothing);
        }
        let is_new_turn = prompt.awaited_person().is_some();
        if !secrets::pass_the_keyboard(prompt, input)? {
            draw::response(&response?, prompt);
            return Ok(());
        }
        let news = prompt.take_news();
        draw::tell(crate::report::prompt::events(&news.events, prompt));
        match response? {
            Response::AskAgain if is_new_turn => {}
            response => draw::response(&response, prompt),
        }
        // The last person's reply may be a secret, and then the news has nothing in it.
        if is_new_turn {
            draw::question(prompt);
        } else {
            draw::table(&news, prompt, is_hurried);
        }
        if !prompt.is_on_auto() {
            return Ok(());
        }
        response = prompt.play_on().map(|()| Response::Nothing);
    }
}
