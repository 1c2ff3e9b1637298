//! `vingtun play`: a table, a coach and a Rhai console behind one prompt.

mod coach;
mod command;
mod completion;
mod drill;
mod input;
mod playing;
mod sitting;
mod studying;

use coach::Coach;
use command::Command;
use drill::Drill;
use input::Input;
use sitting::Sitting;

use super::args::PlayArgs;
use super::report::wrapped;
use super::terminal::{BOLD, complain, paint, say};
use crate::cards::{Generator, Seed, Stream};
use crate::host::Host;
use crate::jobs::runner;
use crate::script::{Console, built_ins};
use crate::text::{Error, Result, printable};

struct Session {
    sitting: Sitting,
    console: Console,
    coach: Coach,
    drill: Option<Drill>,
    /// For drills, and for the seeds of simulations.
    chance: Generator,
    host: Host,
}

pub fn play(args: &PlayArgs, host: &Host) -> Result<()> {
    let seed = args.deck.seed.unwrap_or_else(Seed::random);
    let mut session = Session {
        sitting: Sitting::new(args.table.choice(&[]), args.deck.list()?, seed, args.bankroll, host)?,
        console: Console::new(seed, runner, host)?,
        coach: Coach::default(),
        drill: None,
        chance: seed.generator(Stream::Script, 1),
        host: host.clone(),
    };
    session.console.follow(&session.sitting.matchup.game)?;
    let mut input = Input::open();
    if args.once {
        session.deal()?;
    } else {
        say(session.greeting());
    }
    while !args.once || session.sitting.question().is_some() {
        let Some(line) = input.read(&session)? else {
            let unfinished =
                || Error::new("the input ended before the round did").note("give a move for each choice");
            return if args.once { Err(unfinished()) } else { Ok(()) };
        };
        match Command::parse(&line, &session).and_then(|command| session.obey(command)) {
            Ok(std::ops::ControlFlow::Break(())) => break,
            Ok(std::ops::ControlFlow::Continue(())) => {}
            Err(error) if args.once && session.sitting.question().is_none() => return Err(error),
            Err(error) => complain(&error),
        }
    }
    Ok(())
}

impl Session {
    fn greeting(&self) -> String {
        let current = &self.sitting.matchup.game_name;
        let others: Vec<&str> = built_ins()
            .filter(|script| script.is_playable_game() && script.name != current)
            .map(|script| script.name)
            .collect();
        let first = format!(
            "This is {}. Type {} or press Enter to play; {} lists the commands.",
            paint(BOLD, printable(current)),
            paint(BOLD, "deal"),
            paint(BOLD, "help")
        );
        format!("{first}\n{}", wrapped("", &format!("For another, type game NAME: {}.", others.join(", "))))
    }

    fn obey(&mut self, command: Command) -> Result<std::ops::ControlFlow<()>> {
        match command {
            Command::Quit => return Ok(std::ops::ControlFlow::Break(())),
            Command::Help => say(command::help()),
            Command::Rhai(line) => {
                self.console.run(&line)?.iter().for_each(|value| say(super::terminal::harmless(value)))
            }
            Command::Blank if self.drill.is_some() => self.show_drill(),
            Command::Blank if self.sitting.question().is_some() => self.show_round(),
            Command::Blank | Command::Deal => self.deal()?,
            Command::Answer(answer) if self.drill.is_some() => self.answer_drill(answer)?,
            Command::Answer(answer) => self.answer(answer)?,
            Command::Auto(rounds) => self.auto(rounds)?,
            Command::Bet(units) => self.bet(units)?,
            Command::Game(None) | Command::Strategy(None) => self.show_choices(),
            Command::Game(Some(name)) => self.change_game(name)?,
            Command::Strategy(Some(name)) => self.change_strategy(name)?,
            Command::Set(change) => self.change_setting(change)?,
            Command::Reload => self.change(self.sitting.choice.clone(), "Reloaded.")?,
            Command::Rules => self.show_rules(),
            Command::Count => self.show_count()?,
            Command::Sim(rounds) => self.simulate(rounds)?,
            Command::Stats => self.show_stats()?,
            Command::Hint => self.hint()?,
            Command::Coach(on) => self.switch_coach(on),
            Command::Chart => self.show_chart()?,
            Command::Drill => self.start_drill()?,
            Command::Stop => self.stop_drill(),
        }
        Ok(std::ops::ControlFlow::Continue(()))
    }
}
