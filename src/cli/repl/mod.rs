//! `vingtun play`: reads lines for a [`Sitting`], and draws what comes of them or writes it as JSON.

mod completion;
mod draw;
mod input;

use input::Input;

use super::args::PlayArgs;
use super::recipes::at_the_table;
use super::terminal::{complain, idly, say_json_line};
use crate::cards::Seed;
use crate::host::Host;
use crate::sitting::{Command, Opening, Response, Sitting};
use crate::text::{Error, Result};

pub fn play(args: &PlayArgs, host: &Host) -> Result<()> {
    let opening = Opening {
        selection: args.table.selection(),
        deck: args.deck.list()?,
        seed: args.deck.seed.unwrap_or_else(Seed::random),
        bankroll: args.bankroll,
    };
    let mut sitting = Sitting::open(opening, host)?;
    if args.json { for_a_program(&mut sitting) } else { for_a_person(&mut sitting, args.once, host) }
}

fn for_a_program(sitting: &mut Sitting) -> Result<()> {
    let (mut report, mut next_line) = (sitting.report(Ok(Response::Nothing)), input::Watched::lines());
    loop {
        say_json_line(&report);
        let Some(line) = (if report.is_last { None } else { idly(&mut next_line)? }) else {
            return Ok(());
        };
        report = sitting.report_on(&line);
    }
}

fn for_a_person(sitting: &mut Sitting, once: bool, host: &Host) -> Result<()> {
    let mut input = Input::open();
    if once {
        obey(sitting, Command::Deal)?;
    } else {
        draw::greeting(sitting);
        draw::tell(crate::report::sitting::events(&sitting.take_news().events, sitting));
    }
    while !once || sitting.ask().is_some() {
        let Some(line) = input.read(sitting, host)? else {
            let unfinished =
                || Error::new("the input ended before the round did").note("give a move for each choice");
            return if once { Err(unfinished()) } else { Ok(()) };
        };
        match Command::parse(&line, sitting) {
            Ok(Command::Quit) => break,
            command => match command.and_then(|command| obey(sitting, command)) {
                Err(error) if once && sitting.ask().is_none() => return Err(error),
                Err(error) => complain(&error.worded(at_the_table)),
                Ok(()) => {}
            },
        }
    }
    Ok(())
}

/// Draws the table after each move that a strategy makes.
fn obey(sitting: &mut Sitting, command: Command) -> Result<()> {
    let is_hurried = matches!(command, Command::Auto(2..));
    let mut response = sitting.obey(command);
    loop {
        let news = sitting.take_news();
        draw::tell(crate::report::sitting::events(&news.events, sitting));
        draw::response(&response?, sitting);
        draw::table(&news, sitting, is_hurried);
        if !sitting.is_on_auto() {
            return Ok(());
        }
        response = sitting.play_on().map(|()| Response::Nothing);
    }
}
