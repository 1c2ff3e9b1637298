//! The command line: arguments, the REPL, and text, JSON and HTML. It is the only code that prints.

mod args;
mod check;
mod commands;
mod files;
mod lsp;
mod recipes;
mod repl;
mod replacement;
mod scripts;
mod serve;
mod terminal;
mod typeset;
mod values;

use std::process::ExitCode;

use args::Invocation;

use crate::host::{Host, Room, Worker};
use crate::text::{Error, ErrorKind, Result};

/// Runs `vingtun` with this process's arguments. It is public for the binary's sake alone.
pub fn run_command_line() -> ExitCode {
    terminal::hush_panics_in_scripts();
    terminal::keep_a_dumb_terminal_plain();
    let outcome = args::parse().and_then(|command| {
        terminal::receive_ctrl_z(false);
        let host = terminal::host(matches!(&command, Invocation::Play(args) if args.json));
        Worker::start(room_for(&command))?.run(move |()| {
            terminal::receive_ctrl_z(true);
            run(command, &host)
        })
    });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    terminal::complain(&error);
    ExitCode::from(match error.kind() {
        ErrorKind::Input | ErrorKind::Refused => 1,
        ErrorKind::Usage => 2,
        ErrorKind::Interrupted => terminal::end_as_interrupted(),
    })
}

/// Only `run` and the prompts of `play` and `serve` take Rhai that is not a hook.
fn room_for(command: &Invocation) -> Room {
    if matches!(command, Invocation::Play(_) | Invocation::Serve(_) | Invocation::Run(_)) {
        Room::Large
    } else {
        Room::for_hooks()
    }
}

fn run(command: Invocation, host: &Host) -> Result<()> {
    let after = |job| move |error: Error| error.worded(|recipe| recipes::after_job(job, recipe));
    match command {
        Invocation::Play(args) => repl::play(&args, host).map_err(after("play")),
        Invocation::Serve(args) => serve::serve(args, host).map_err(after("serve")),
        Invocation::Deal(args) => commands::deal(&args, host).map_err(after("deal")),
        Invocation::Sim(args) => commands::sim(&args, host),
        Invocation::Solve(args) => commands::solve(&args, host).map_err(after("solve")),
        Invocation::Tune(args) => commands::tune(&args, host).map_err(after("tune")),
        Invocation::Run(args) => scripts::run(&args, host),
        Invocation::List(args) => scripts::list(&args),
        Invocation::Show(args) => scripts::show(&args),
        Invocation::New(args) => scripts::new(&args, host),
        Invocation::Check(args) => check::check(&args, host),
        Invocation::Lsp(_) => lsp::serve(),
        Invocation::Completions(args) => args.print(),
    }
}
