//! Standard output and standard error, the progress bar, Ctrl-C and Ctrl-Z.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anstream::ColorChoice;
use anstyle::{AnsiColor, Style};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::recipes::at_a_shell;
use super::typeset::wrapped;
use crate::host::{Host, Listener, Progress};
use crate::text::{Error, ErrorKind, printable};

pub const WIDTH: usize = 80;

/// Work that ends sooner than this shows no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Ctrl-C sets this, to ask the work to stop.
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether the next Ctrl-C ends the program.
static CTRL_C_ENDS: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Whether the terminal says that it understands no escape codes.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Left to itself, `anstream` colours even a dumb terminal where `CI` or `CLICOLOR` is set.
pub fn keep_a_dumb_terminal_plain() {
    if is_dumb() {
        ColorChoice::Never.write_global();
    }
}

/// Whether output goes to a terminal that may be drawn on.
pub fn is_fancy() -> bool {
    io::stdout().is_terminal() && anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Prints a result. Colour is dropped where it is not wanted, and a closed pipe ends the program.
pub fn say(text: impl std::fmt::Display) {
    write_out(&format!("{text}\n"));
}

pub fn write_out(text: &str) {
    write_to(anstream::stdout().lock(), text);
}

pub fn say_json_line(record: &impl serde::Serialize) {
    let mut lines = JsonLines::default();
    lines.add(record);
    lines.say();
}

/// Lines of JSON that have yet to be written. The same memory serves again and again.
#[derive(Default)]
pub struct JsonLines(Vec<u8>);

impl JsonLines {
    pub fn add(&mut self, record: &impl serde::Serialize) {
        serde_json::to_writer(&mut self.0, record)
            .expect("a record's keys are text, and memory takes any line");
        self.0.push(b'\n');
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    /// Hands the lines to `write`, and forgets them.
    pub fn write_with<T>(&mut self, write: impl FnOnce(&[u8]) -> T) -> T {
        let written = write(&self.0);
        self.0.clear();
        written
    }

    /// Prints the lines. They have no colour to drop, so this is quicker than [`say`].
    pub fn say(&mut self) {
        self.write_with(|lines| write_to(io::stdout().lock(), lines));
    }
}

fn write_to(mut out: impl Write, text: impl AsRef<[u8]>) {
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(fault) if fault.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        Err(fault) => {
            complain(&Error::new(format!("cannot write the results: {fault}")));
            std::process::exit(1)
        }
    }
}

/// Shows lines for a moment, and rubs them out. Ctrl-C cuts the wait short.
pub fn flash(lines: &str, time: Duration) {
    let height = lines.lines().count();
    let fits = terminal_size::terminal_size()
        .is_none_or(|(columns, rows)| usize::from(columns.0) >= WIDTH && usize::from(rows.0) > height);
    if fits && !STOP.load(Ordering::Relaxed) {
        say(lines);
        std::thread::sleep(time);
        write_out(&format!("\x1b[{height}A\x1b[J"));
    }
}

/// Clears the screen and its scrollback. A dumb terminal can only scroll its lines away.
pub fn clear_screen() {
    let text = if is_dumb() { "\n".repeat(200) } else { "\x1b[H\x1b[2J\x1b[3J".to_owned() };
    write_to(io::stdout().lock(), &text);
}

pub fn say_json(record: &impl serde::Serialize) {
    say(serde_json::to_string_pretty(record).unwrap_or_default());
}

/// Prints what is not a result. If even that fails, there is no one left to tell.
pub fn aside(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

pub fn complain(error: &Error) {
    match error.kind() {
        ErrorKind::Interrupted => aside("Interrupted."),
        _ => aside(headed(&error.worded(at_a_shell).to_string(), RED)),
    }
}

/// A terminal would break a long line in mid-word. Source lines and commands to copy are left whole.
fn folded(line: &str) -> String {
    let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
    match rest.strip_prefix("= ") {
        _ if line.contains('│') || line.contains(": vingtun ") => line.to_owned(),
        Some(note) => wrapped(&format!("{indent}= "), note),
        None => wrapped(indent, rest),
    }
}

fn headed(report: &str, style: Style) -> String {
    let fold = |line| if io::stderr().is_terminal() { folded(line) } else { line.to_owned() };
    let report = report.lines().map(fold).collect::<Vec<_>>().join("\n");
    report
        .split_once(':')
        .map_or_else(|| report.to_owned(), |(head, rest)| format!("{}:{rest}", paint(style.bold(), head)))
}

/// A script's text, line by line, with nothing in it that could steer the terminal.
pub fn harmless(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Runs `wait`, during which Ctrl-C ends the program unless a person is typing at it.
pub fn idly<T>(wait: impl FnOnce() -> T) -> T {
    static IS_TYPED_AT: LazyLock<bool> = LazyLock::new(|| io::stdin().is_terminal());
    CTRL_C_ENDS.store(!*IS_TYPED_AT, Ordering::Relaxed);
    let result = wait();
    CTRL_C_ENDS.store(false, Ordering::Relaxed);
    STOP.store(false, Ordering::Relaxed);
    result
}

/// Says whether this thread, and the threads that it starts, may receive the signal of Ctrl-Z.
///
/// The line editor restores the terminal, sends that signal to the process, and at once takes the terminal
/// back for editing. That works only if the editor's own thread receives the signal, and so stops before it
/// goes on. Otherwise the shell undoes the editor's settings, and `fg` comes back to a plain terminal.
pub fn receive_ctrl_z(is_received: bool) {
    #[cfg(unix)]
    {
        let signals = nix::sys::signal::SigSet::from(nix::sys::signal::Signal::SIGTSTP);
        // These calls fail only if they are given a signal that does not exist.
        let _ = if is_received { signals.thread_unblock() } else { signals.thread_block() };
    }
    #[cfg(not(unix))]
    let _ = is_received;
}

/// A panic within Rhai is caught and reported as the script's error, so it needs no report here.
pub fn hush_panics_in_scripts() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.location().is_none_or(|at| !at.file().contains("rhai-")) {
            report(panic);
        }
    }));
}

/// A shell leaves a loop only if the program died of the signal. It shows that as status 130.
pub fn end_as_interrupted() -> ! {
    let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    std::process::exit(130)
}

/// The first Ctrl-C asks the work to stop. A second one, for work that does not, ends the program.
/// With `prints_aside`, what a line of Rhai prints is kept out of standard output.
pub fn host(prints_aside: bool) -> Host {
    // Without a handler, Ctrl-C simply ends the program.
    let _ = flag::register_conditional_default(SIGINT, CTRL_C_ENDS.clone())
        .and_then(|_| flag::register(SIGINT, CTRL_C_ENDS.clone()))
        .and_then(|_| flag::register(SIGINT, STOP.clone()));
    Host::new(Arc::new(Terminal {
        prints_aside,
        shows_progress: io::stderr().is_terminal(),
        state: Mutex::default(),
    }))
}

struct Terminal {
    prints_aside: bool,
    shows_progress: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    started: Option<Instant>,
    bar: Option<ProgressBar>,
    warned: HashSet<String>,
}

impl Terminal {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn above_bar(&self, print: impl FnOnce()) {
        match &self.state().bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

/// The rate and the time left go by all the work so far, part of which was done before the bar showed.
fn bar_style(template: &str) -> ProgressStyle {
    let rate = |bar: &ProgressState| bar.pos().max(1) as f64 / bar.elapsed().as_secs_f64();
    ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("rate", move |bar: &ProgressState, out: &mut dyn std::fmt::Write| {
            write!(out, "{}", HumanCount(rate(bar) as u64)).unwrap_or_default()
        })
        .with_key("left", move |bar: &ProgressState, out: &mut dyn std::fmt::Write| {
            let seconds = bar.len().unwrap_or(0).saturating_sub(bar.pos()) as f64 / rate(bar);
            write!(out, "{:#}", HumanDuration(Duration::from_secs(seconds.min(1e12) as u64)))
                .unwrap_or_default()
        })
}

impl Listener for Terminal {
    fn print(&self, text: &str) {
        if self.prints_aside { self.remark(text) } else { self.above_bar(|| say(harmless(text))) }
    }

    fn remark(&self, text: &str) {
        self.above_bar(|| aside(harmless(text)));
    }

    fn warn(&self, warning: &Error) {
        let report = warning.worded(at_a_shell).as_warning();
        if self.state().warned.insert(report.clone()) {
            self.above_bar(|| aside(headed(&report, YELLOW)));
        }
    }

    fn progress(&self, progress: Progress) {
        if !self.shows_progress {
            return;
        }
        let mut state = self.state();
        let (done, all, template) = match progress {
            Progress::Rounds(done, all) => {
                (done, all, "{bar:28} {percent:>3}%  {rate} rounds/s  {left} left")
            }
            Progress::Solved(done, all) => (done, all, "solving {bar:28} {percent:>3}%  {left} left"),
            Progress::Learnt(done, all) => {
                (done, all, "learning {bar:28} {percent:>3}%  at most {left} left")
            }
            Progress::Finished => {
                state.started = None;
                if let Some(bar) = state.bar.take() {
                    bar.finish_and_clear();
                }
                return;
            }
        };
        let elapsed = state.started.get_or_insert_with(Instant::now).elapsed();
        if elapsed > BAR_DELAY {
            let new_bar = || {
                ProgressBar::new(all)
                    .with_style(bar_style(template))
                    .with_elapsed(elapsed)
                    .with_position(done)
            };
            let bar = state.bar.get_or_insert_with(new_bar);
            bar.set_position(done.max(bar.position()));
        }
    }

    fn is_interrupted(&self) -> bool {
        STOP.load(Ordering::Relaxed)
    }
}
