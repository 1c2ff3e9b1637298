//! What a typed line asks for.

use super::Prompt;
use super::typed::Typed;
use crate::cards::Seed;
use crate::host::files;
use crate::script::{Override, Role};
use crate::table::{Move, Question, Reply};
use crate::text::{Error, Result, close_to, listed, rounds, typed_count};
use crate::trainer::Coaching;

/// How many cards a count drill shows at a time, as a rule and at most.
pub(super) const CARDS_TO_COUNT: usize = 6;
const MOST_CARDS_TO_COUNT: usize = 20;

/// Each command as it is written, and what it does.
pub const COMMANDS: [(&str, &str); 33] = [
    ("deal", "Start a round. An empty line does the same."),
    ("auto [N]", "Let the strategy finish your turn, or play N rounds for everyone."),
    ("bet [WHO] N", "Bet N units from the next round on."),
    ("side NAME N", "Stake N units on a side bet, as in side 21+3 5."),
    ("buy-in [WHO] N", "Add N units to a bankroll."),
    ("seats WHO…", "Seat people and strategies, as in seats @Ann @Ben basic."),
    ("rename OLD NEW", "Change a person's name, and nothing else."),
    ("bank WHO", "Give the bank to you, Ann, a strategy, or none."),
    ("hint", "Show the exact value of each move, given the cards seen."),
    ("coach on|off", "After a mistake, say what was better and what it cost."),
    ("coach strategy", "Say where you do not play or bet as the strategy would."),
    ("drill", "Practise close decisions."),
    ("drill count [N]", "Practise keeping the count, N cards at a time."),
    ("drill indices", "Practise the strategy's index plays."),
    ("stop", "End a drill."),
    ("chart", "Show a chart of the best move for each total."),
    ("count", "Show the running count, and the counts to play and bet by."),
    ("stats", "Show the standings, and your result split into luck and mistakes."),
    ("game NAME", "Play another game: a built-in one, or a file."),
    ("strategy NAME", "Load the strategy for auto and sim."),
    ("set NAME VALUE", "Change a setting."),
    ("rules [all]", "Show the rules and the game's own settings, or all its settings."),
    ("deck [CARDS]", "Deal from these cards, or from a deck file. Alone, shuffle again."),
    ("example NAME", "Write the last round as a line for a script's EXAMPLES."),
    ("why", "Show what the scripts answered in the last round, and on which lines."),
    ("edit [strategy]", "Open the game's script, or the strategy's, in your editor."),
    ("save FILE", "Write the rules, with what you have set, as a script."),
    ("show [NAME]", "Print the game's script, or another."),
    ("reload", "Read the scripts again."),
    ("sim [N]", "Simulate N rounds, as in sim 100k."),
    ("seed N", "Start afresh: a new shoe, bankroll and statistics."),
    ("help [NAME]", "Show this list, or explain a command, a game, a strategy or a name in a script."),
    ("quit", "Leave the table. Ctrl-D does the same."),
];

/// What a drill practises.
#[derive(Clone, Copy)]
pub enum Topic {
    CloseCalls,
    Indices,
    /// Keeping the count, with how many cards to show at a time.
    Count(usize),
}

/// Which of a game's settings are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SettingsShown {
    /// The settings that not every game has, and any others that have been set.
    Own,
    All,
}

pub enum Command {
    Blank,
    Reply(Typed),
    Seed(Seed),
    Deal,
    Auto(u64),
    /// The bettor's name, if one is given, and the bet.
    Bet(Option<String>, Option<u64>),
    Side(String, Option<String>, u64),
    BuyIn(Option<String>, u64),
    Seats(Vec<String>),
    Rename(String, String),
    Bank(Option<String>),
    Hint,
    Coach(Option<Coaching>),
    Drill(Topic),
    /// The answer in a count drill.
    TellCount(f64),
    Stop,
    Chart,
    Count,
    Stats,
    Game(Option<String>),
    /// Plays on with all else as it is, under this script. `edit` asks for this, and no typed line does.
    Script(String),
    Strategy(Option<String>),
    Set(Override),
    Rules(SettingsShown),
    /// A deck file or a list of cards, or else nothing to have the cards shuffled.
    Deck(Option<String>),
    Example(String),
    Why,
    /// The game or the strategy.
    Edit(Role),
    Save(String),
    Show(Option<String>),
    Reload,
    Sim(u64),
    Help,
    Explain(String),
    Quit,
    Rhai(String),
}

pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    COMMANDS.iter().map(|command| command.0.split(' ').next().unwrap_or_default())
}

impl Command {
    pub fn parse(line: &str, prompt: &Prompt) -> Result<Command> {
        let line = line.trim();
        if prompt.count_drill().is_none() {
            return Command::read(line, prompt);
        }
        if let Some(count) = typed_count(line) {
            return Ok(Command::TellCount(count));
        }
        // Rhai would make 0 of -1/2, and so seem to give the answer.
        match Command::read(line, prompt)? {
            Command::Rhai(_) => Err(Error::usage(format!("`{line}` is not a count"))
                .note("type a number, as in 3 or -1.5; or `stop` to end the drill")),
            command => Ok(command),
        }
    }

    fn read(line: &str, prompt: &Prompt) -> Result<Command> {
        let (first, rest) =
            line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim()));
        let word = first.to_lowercase();
        let is_asked = prompt.question().is_some();
        if let Some(error) = assignment_to_setting(line, prompt) {
            return Err(error);
        }
        // `count += 1` is about a variable, and so is a lone `h` when no move is wanted.
        let goes_on_as_code = rest.starts_with(['=', '+', '*', '(', '[', '<', '>', '!'])
            || ["- ", "-=", "/ ", "/="].iter().any(|start| rest.starts_with(start));
        if goes_on_as_code || prompt.console.knows(line) && !is_asked && !names().any(|name| name == word) {
            return Ok(Command::Rhai(line.to_owned()));
        }
        let asked = prompt.question().map(Question::replies).unwrap_or_default();
        if matches!(asked.first(), Some(Reply::Stake(_)))
            && let Some(stake) = Typed::stake(line)
        {
            return Ok(Command::Reply(stake));
        }
        if is_asked
            && let Some(reply) = prompt.labels().find_reply(line).filter(|reply| asked.contains(reply))
        {
            return Ok(Command::Reply(Typed::Reply(reply)));
        }
        Command::by_first_word(line, &word, rest, prompt)
    }

    /// Reads a line that is no reply. `word` is its first word in lower case, and `rest` is what follows.
    fn by_first_word(line: &str, word: &str, rest: &str, prompt: &Prompt) -> Result<Command> {
        let argument = Some(rest.trim_matches('"')).filter(|rest| !rest.is_empty());
        let named_path = || argument.is_some().then(|| path(rest));
        let words = split_words(&rest.replace(',', " ")).unwrap_or_default();
        let usage = || miswritten(line, word);
        let count = |text: &str| rounds(text).map_err(|advice| usage().note(advice));
        let units = |text: &str| if text == "0" { Ok(0) } else { rounds(text).map_err(|_| usage()) };
        Ok(match (word, argument) {
            ("", _) => Command::Blank,
            ("deal", None) => Command::Deal,
            ("d", None) if prompt.question().is_none() => Command::Deal,
            ("auto" | "a", _) if word.len() > 1 || argument.is_none() => {
                Command::Auto(argument.map_or(Ok(1), count)?)
            }
            ("bet", _) => match rest.rsplit_once(' ') {
                Some((who, bet)) => Command::Bet(Some(who.trim().to_owned()), Some(units(bet)?)),
                None => Command::Bet(None, argument.map(units).transpose()?),
            },
            ("side", Some(_)) => match &words[..] {
                [name, stake] => Command::Side(at_home(name), None, units(stake)?),
                [name, who, stake] => Command::Side(at_home(name), Some(who.clone()), units(stake)?),
                _ => return Err(usage()),
            },
            ("call", Some(who)) if prompt.question().is_some_and(Question::is_for_banker) => {
                Command::Reply(Typed::Reply(Reply::Call(prompt.table.seat_named(who)? as u8)))
            }
            ("side", None) => Command::Game(None),
            ("buy-in" | "buyin", Some(_)) => match rest.rsplit_once(' ') {
                Some((who, amount)) => Command::BuyIn(Some(who.trim().to_owned()), count(amount)?),
                None => Command::BuyIn(None, count(rest)?),
            },
            ("rename", _) => match &words[..] {
                [old, new] => Command::Rename(old.clone(), new.clone()),
                _ => return Err(usage()),
            },
            ("seats", Some(_)) if !words.is_empty() => Command::Seats(words),
            ("bank", Some(who)) => Command::Bank((who != "none").then(|| path(rest))),
            ("seed", Some(seed)) => Command::Seed(Seed(seed.parse().map_err(|_| usage())?)),
            ("hint", None) => Command::Hint,
            ("coach", None) => Command::Coach(None),
            ("coach", Some("off")) => Command::Coach(Some(Coaching::Off)),
            ("coach", Some("on")) => Command::Coach(Some(Coaching::BySolver)),
            ("coach", Some("strategy")) => Command::Coach(Some(Coaching::ByStrategy)),
            ("drill", _) => Command::Drill(drill_topic(&words, usage)?),
            ("stop", None) => Command::Stop,
            ("chart" | "solve", None) => Command::Chart,
            ("count", None) => Command::Count,
            ("stats", None) => Command::Stats,
            ("game" | "games" | "list", _) => Command::Game(named_path()),
            ("strategy", _) => Command::Strategy(named_path()),
            ("set", Some(_)) => {
                let (name, value) = rest.split_once([' ', '=']).ok_or_else(usage)?;
                Command::Set(Override::new(name, value.trim_start_matches([' ', '='])))
            }
            ("rules", None) => Command::Rules(SettingsShown::Own),
            ("rules", Some("all")) | ("set", None) => Command::Rules(SettingsShown::All),
            ("deck" | "example", None) if prompt.console.has_variable(line) => Command::Rhai(line.to_owned()),
            ("deck", None | Some("off")) => Command::Deck(None),
            ("deck", Some(_)) => Command::Deck(Some(path(rest))),
            ("example", _) => Command::Example(argument.unwrap_or("the last round").to_owned()),
            ("why", None) => Command::Why,
            ("edit", None | Some("game")) => Command::Edit(Role::Game),
            ("edit", Some("strategy")) => Command::Edit(Role::Strategy),
            ("save", Some(_)) => Command::Save(path(rest)),
            ("show", _) => Command::Show(named_path()),
            ("reload", None) => Command::Reload,
            ("sim", _) => Command::Sim(argument.map_or(Ok(crate::sim::DEFAULT_ROUNDS), count)?),
            ("help" | "?", None) => Command::Help,
            ("help" | "?", Some(name)) => Command::Explain(name.to_owned()),
            ("quit" | "exit" | "q", None) => Command::Quit,
            _ if names().any(|name| name == word) => return Err(usage()),
            (_, None) => return lone_word(line, word, prompt),
            _ => return other_line(line, word, prompt),
        })
    }
}

/// The error for a line that starts with a command's word, but does not go on as that command does.
fn miswritten(line: &str, word: &str) -> Error {
    let commands = COMMANDS.iter().zip(names()).filter(|(_, name)| *name == word);
    let usages = listed(commands.map(|((usage, _), _)| *usage), "or");
    let usage = if usages.is_empty() { "help" } else { &usages };
    Error::usage(format!("`{line}` is not how `{word}` is written")).note(format!("write: {usage}"))
}

/// Reads the words after `drill`.
fn drill_topic(words: &[String], usage: impl Fn() -> Error) -> Result<Topic> {
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => Ok(Topic::CloseCalls),
        ["indices"] => Ok(Topic::Indices),
        ["count"] => Ok(Topic::Count(CARDS_TO_COUNT)),
        ["count", cards] => match cards.parse() {
            Ok(cards @ 1..=MOST_CARDS_TO_COUNT) => Ok(Topic::Count(cards)),
            _ => Err(usage().note(format!("N is from 1 to {MOST_CARDS_TO_COUNT}"))),
        },
        _ => Err(usage()),
    }
}

/// Splits text into words as a shell would, but a backslash escapes only the characters that Tab completion
/// escapes. Any other backslash is part of a path.
pub fn split_words(text: &str) -> Option<Vec<String>> {
    const ESCAPED: &str = " \t\"'`\\@$><=;|&{(";
    /// Stands in for a plain backslash while the text is split. No path has this character.
    const BACKSLASH: char = '\0';
    let mut protected = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match chars.next_if(|&next| c == '\\' && ESCAPED.contains(next)) {
            Some(escaped) => protected.extend([c, escaped]),
            None => protected.push(if c == '\\' { BACKSLASH } else { c }),
        }
    }
    Some(shlex::split(&protected)?.iter().map(|word| word.replace(BACKSLASH, "\\")).collect())
}

fn at_home(name: &str) -> String {
    match (name.strip_prefix("~/"), files::home()) {
        (Some(rest), Some(home)) => home.join(rest).display().to_string(),
        _ => name.to_owned(),
    }
}

/// A name as it stands, or else with its quotes and escapes read, which is how Tab completes one.
fn path(typed: &str) -> String {
    let plain = at_home(typed.trim_matches('"'));
    match split_words(typed).as_deref() {
        Some([word]) if !files::exists(&plain) => at_home(word),
        _ => plain,
    }
}

/// The error for a line such as `DECKS = 2` or `const DECKS = 2;`.
fn assignment_to_setting(line: &str, prompt: &Prompt) -> Option<Error> {
    let (name, value) = line.split_once('=')?;
    if value.starts_with('=') {
        return None;
    }
    let constant = name.strip_prefix("const ").filter(|name| *name == name.to_uppercase());
    let name = constant.unwrap_or(name).trim();
    let advice = advice_to_set(name, value.trim_end_matches(';').trim(), prompt)?;
    Some(Error::usage(format!("`{name}` is a setting, so `=` cannot change it")).note(advice))
}

/// The note that shows the `set` command, if the name is a setting's and no variable has taken it.
fn advice_to_set(name: &str, value: &str, prompt: &Prompt) -> Option<String> {
    if prompt.console.has_variable(name) {
        return None;
    }
    let settings = prompt.latest().settings();
    let setting = settings.keys().find(|setting| setting.eq_ignore_ascii_case(name))?;
    Some(format!("to change the setting, write: set {setting} {value}"))
}

fn lone_word(line: &str, word: &str, prompt: &Prompt) -> Result<Command> {
    let can = |wanted| matches!(prompt.question(), Some(Question::Move(moves)) if moves.can(wanted));
    let reply = match word {
        "y" | "yes" => return Ok(Command::Reply(Typed::Yes)),
        "n" | "no" => Some(Reply::Decline),
        "sp" => Some(Reply::Move(Move::Split)),
        "su" => Some(Reply::Move(Move::Surrender)),
        "s" if !can(Move::Stand) && can(Move::Split) => Some(Reply::Move(Move::Split)),
        "insurance" => Some(Reply::Move(Move::Insure)),
        "k" => Some(Reply::Keep),
        _ => prompt.labels().reply(word).ok().filter(|reply| !matches!(reply, Reply::Stake(_))),
    };
    reply.map_or_else(|| other_line(line, word, prompt), |reply| Ok(Command::Reply(Typed::Reply(reply))))
}

/// The error for a move with more words after it, or for a setting and its value without `set`.
fn extra_words(line: &str, word: &str, prompt: &Prompt) -> Option<Error> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (value, name) = words.split_last().filter(|(_, name)| !name.is_empty())?;
    let advice = advice_to_set(&name.join("_"), value, prompt);
    if matches!(prompt.labels().reply(word), Ok(Reply::Move(_))) {
        let error = Error::usage(format!("the move `{word}` takes nothing after it"));
        return Some(error.note(format!("to make the move, type just `{word}`")).notes(advice));
    }
    Some(Error::usage(format!("`{line}` is not a command")).note(advice?))
}

/// Reads a line as Rhai, unless the line is plain words that Rhai could make nothing of.
fn other_line(line: &str, word: &str, prompt: &Prompt) -> Result<Command> {
    const RHAI_WORDS: [&str; 11] =
        ["let", "const", "fn", "if", "for", "while", "loop", "do", "switch", "throw", "return"];
    let first = line.split_whitespace().next().unwrap_or_default();
    let is_word = first.chars().all(|c| c.is_alphabetic() || c == '-')
        && !RHAI_WORDS.contains(&first)
        && !first.split('-').any(|part| prompt.console.knows(part));
    if is_word && let Some(error) = extra_words(line, word, prompt) {
        return Err(error);
    }
    let meant = close_to(word, Move::ALL.map(Move::name)).or_else(|| close_to(word, names()));
    if !is_word || meant.is_none() && first != line {
        return Ok(Command::Rhai(line.to_owned()));
    }
    let game = crate::script::built_in(word)
        .and_then(|script| Some(format!("{} {}", script.role()?.name(), script.name)));
    let hint = game
        .or(meant.map(String::from))
        .map_or_else(|| "`help` lists the commands".to_owned(), |meant| format!("did you mean `{meant}`?"));
    Err(Error::usage(format!("`{first}` is not a command, a move or a variable")).note(hint))
}
