//! Lines from a person at a terminal, or from a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor, ExternalPrinter};

use super::completion::Words;
use crate::cli::files::data_folder;
use crate::cli::terminal::{aside, idly, is_dumb, write_out};
use crate::commands::{Command, Prompt};
use crate::host::Host;
use crate::text::{Error, Result, printable};

const HISTORY_LINES: usize = 1000;
const MAX_COMMAND_BYTES: usize = 1 << 20;

pub struct Input {
    /// Only where both ends are a terminal, since it writes escape codes wherever output goes.
    editor: Option<Editor<Words, FileHistory>>,
    history: Option<PathBuf>,
    /// Lines that were pasted together, and have yet to be obeyed.
    pasted: VecDeque<String>,
    /// The commands that this prompt has beside the usual ones.
    more_commands: Vec<&'static str>,
}

/// Prints a line from any thread.
pub type Printer = Box<dyn FnMut(String) + Send>;

enum Entry {
    Line(String),
    Cancelled,
    End,
}

/// A terminal hands over all that is pasted as one line, which is right only if all of it is Rhai.
fn are_several_commands(text: &str, table: &Prompt) -> bool {
    let is_command = |line| matches!(Command::parse(line, table), Ok(command) if !matches!(command, Command::Rhai(_) | Command::Blank));
    text.trim().contains('\n') && text.lines().any(is_command)
}

fn unreadable(fault: &dyn std::fmt::Display) -> Error {
    Error::new(format!("cannot read the input: {fault}"))
}

fn check_length(command: &[u8]) -> Result<()> {
    if command.len() > MAX_COMMAND_BYTES {
        return Err(Error::new("a command in the input is longer than 1 MiB")
            .note("give one command on each line, and check that the input is what you meant"));
    }
    Ok(())
}

/// A line with no prompt and no editing. `None` is the end of the input.
pub fn line_from(input: impl BufRead) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let mut input = input.take(MAX_COMMAND_BYTES as u64 + 1);
    input.read_until(b'\n', &mut bytes).map_err(|fault| unreadable(&fault))?;
    check_length(&bytes)?;
    let line = String::from_utf8_lossy(&bytes);
    Ok((!bytes.is_empty())
        .then(|| line.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned()))
}

/// Returns once there is more input, or else after a moment. A program that plays sends its next line at once, and to
/// fall asleep and be woken for that line takes longer than to answer it.
pub fn stay_awake_briefly() {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;

        use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

        const LOOKS: usize = 50;
        let stdin = io::stdin();
        for _ in 0..LOOKS {
            if poll(&mut [PollFd::new(stdin.as_fd(), PollFlags::POLLIN)], PollTimeout::ZERO) != Ok(0) {
                return;
            }
            std::thread::yield_now();
        }
    }
}

impl Input {
    pub fn open() -> Input {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .max_history_size(HISTORY_LINES)
            .map(|builder| builder.build());
        let can_edit = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb();
        let mut editor = config.ok().filter(|_| can_edit).and_then(|config| Editor::with_config(config).ok());
        let history = editor.as_mut().and_then(|editor| {
            let folder = data_folder()?;
            std::fs::create_dir_all(&folder).ok()?;
            let path = folder.join("history");
            // Saving would write over a history that could not be read.
            if path.exists() && editor.load_history(&path).is_err() {
                aside(format!("The history in {} cannot be read, so it is left as it is.", path.display()));
                return None;
            }
            Some(path)
        });
        Input { editor, history, pasted: VecDeque::new(), more_commands: Vec::new() }
    }

    pub fn also_complete(&mut self, commands: Vec<&'static str>) {
        self.more_commands = commands;
    }

    /// What it prints goes above a line that is being typed. Without an editor, it goes to standard error.
    pub fn printer(&mut self) -> Printer {
        match self.editor.as_mut().and_then(|editor| editor.create_external_printer().ok()) {
            Some(mut printer) => Box::new(move |line| _ = printer.print(line + "\n")),
            None => Box::new(aside),
        }
    }

    /// A command, or as many lines as a piece of Rhai takes. `None` is the end of the input.
    pub fn read(&mut self, table: &Prompt, host: &Host) -> Result<Option<String>> {
        if let Some(editor) = &mut self.editor {
            editor.set_helper(Some(Words::of(table, &self.more_commands)));
        }
        if host.is_interrupted() {
            self.pasted.clear();
        }
        let mut text = String::new();
        loop {
            match idly(|| self.read_line(if text.is_empty() { "> " } else { ". " }))? {
                Entry::Line(lines) if text.is_empty() && are_several_commands(&lines, table) => {
                    self.pasted.extend(lines.lines().map(String::from));
                    continue;
                }
                Entry::Line(line) => text += &line,
                Entry::Cancelled => {
                    text.clear();
                    continue;
                }
                Entry::End => return Ok(Some(text).filter(|text| !text.is_empty())),
            }
            check_length(text.as_bytes())?;
            if !table.console.is_unfinished(&text) || text.starts_with("set ") {
                self.remember(&text);
                return Ok(Some(text));
            }
            text.push('\n');
        }
    }

    /// The answer to a question, unless the person backs out.
    pub fn ask(&mut self, question: &str) -> Result<Option<String>> {
        Ok(if let Entry::Line(line) = idly(|| self.read_line(question))? {
            Some(line.trim().to_owned())
        } else {
            None
        })
    }

    fn read_line(&mut self, prompt: &str) -> Result<Entry> {
        if let Some(line) = self.pasted.pop_front() {
            write_out(&format!("{prompt}{}\n", printable(&line)));
            return Ok(Entry::Line(line));
        }
        if let Some(editor) = &mut self.editor {
            return match editor.readline(prompt) {
                Ok(line) => Ok(Entry::Line(line)),
                Err(ReadlineError::Eof) => Ok(Entry::End),
                Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => Ok(Entry::Cancelled),
                Err(ReadlineError::Io(fault)) if fault.kind() == io::ErrorKind::InvalidData => {
                    Ok(Entry::Cancelled)
                }
                Err(fault) => Err(unreadable(&fault)),
            };
        }
        if io::stdin().is_terminal() {
            write_out(prompt);
        }
        Ok(line_from(io::stdin().lock())?.map_or(Entry::End, Entry::Line))
    }

    /// Single letters would only bury what is worth recalling.
    fn remember(&mut self, text: &str) {
        if let Some(editor) = self.editor.as_mut().filter(|_| text.trim().len() > 1)
            && editor.add_history_entry(text).is_ok_and(|added| added)
            && self.history.as_ref().is_some_and(|path| editor.append_history(path).is_err())
        {
            self.history = None;
        }
    }
}
