//! The commands and their options.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueHint};

use super::terminal;
use super::values::{
    MoveList, address_and_port, brief, money, moves, percentage, risk, seconds, seed, spread,
};
use crate::cards::{CardList, Seed};
use crate::host::{Entrant, Host, Room, Worker};
use crate::request::{Request, Sweep};
use crate::script::{FileRole, Override, Role, built_in, check_ending, is_path};
use crate::table::Money;
use crate::text::{Error, Result, rounds};

/// Play, simulate and solve any game of the Twenty-One family.
#[derive(Parser)]
#[command(
    name = "vingtun",
    version,
    max_term_width = 100,
    after_help = "\
With no command, vingtun runs `play`, or `deal` if you give a fixed deck.

Examples:
  vingtun
  vingtun -f deck.txt
  vingtun sim blackjack -n 10M
  vingtun solve blackjack --set H17=true"
)]
struct Cli {
    #[command(subcommand)]
    command: Invocation,
}

#[derive(Subcommand)]
pub enum Invocation {
    /// Play at a table, with hints and a coach
    #[command(after_help = "Examples:
  vingtun play
  vingtun play blackjack --bankroll 200 --set H17=true
  vingtun play blackjack --seats @Ann,@Ben,basic --side 21+3
  vingtun play ochko --seats @Ann,@Ben,@Cy --bank @Ann --table friday.json
  vingtun play solo --once")]
    Play(PlayArgs),
    /// Open a table to the phones on your network, and be its host
    #[command(after_help = "Use it only on a network that you trust. The traffic is not encrypted.

Examples:
  vingtun serve home-pontoon
  vingtun serve my-rules.rhai --bankroll 200 --timer 30
  vingtun serve --resume")]
    Serve(ServeArgs),
    /// Play one round, by a strategy or by a list of moves
    #[command(after_help = "Examples:
  vingtun deal --cards \"CA, D5, H9, HQ, S8\" --plain
  vingtun deal -f deck.txt
  vingtun deal blackjack --cards \"8S 7H 8C 10D 3S 10H 9C\" --moves split,double,stand")]
    Deal(DealArgs),
    /// Play many rounds, and compare strategies or settings
    #[command(after_help = "Examples:
  vingtun sim -n 1M --sweep STAND_AT=15,16,17
  vingtun sim blackjack --within 0.005%
  vingtun sim blackjack -n 100M -s basic -s hi-lo --report out.html
  vingtun sim blackjack spanish-21 pontoon --adjusted
  vingtun sim blackjack -s martingale --bankroll 200 --trip 500")]
    Sim(SimArgs),
    /// Work out the exact edge, the best play, or what a strategy gives away
    #[command(after_help = "Examples:
  vingtun solve blackjack --export chart.csv
  vingtun solve blackjack --hand \"10S 6H\" --dealer KD
  vingtun solve blackjack -s my-chart.csv
  vingtun solve blackjack --sweep H17=false,true
  vingtun solve siete-y-media --bank best")]
    Solve(SolveArgs),
    /// Work out a card counter's bets and index plays for a table, and what they win
    #[command(after_help = "Examples:
  vingtun tune blackjack -s hi-lo --bankroll 20000 --set MIN_BET=25 --chip 5 --report card.html
  vingtun tune blackjack -s hi-lo --bankroll 20000 --sweep DECKS=2,6 --sweep H17=false,true
  vingtun tune blackjack -s zen --set DECKS=2 --spread 8 --export my-zen.rhai
  vingtun tune spanish-21 --wong")]
    Tune(TuneArgs),
    /// Run a script from top to bottom, such as an experiment
    #[command(after_help = "Examples:
  vingtun run draw-a-hand --seed 1
  vingtun run experiment.rhai --set ROUNDS=1000")]
    Run(RunArgs),
    /// List the built-in games, strategies, side bets and examples
    #[command(after_help = "Examples:\n  vingtun list")]
    List(ListArgs),
    /// Print a script, with its settings and their help
    #[command(after_help = "Examples:
  vingtun show blackjack
  vingtun show vingt-un > my-rules.rhai")]
    Show(ShowArgs),
    /// Write a game, a strategy or a side bet to start from
    #[command(after_help = "Examples:
  vingtun new my-rules.rhai --from blackjack
  vingtun new my-play.rhai --from basic
  vingtun new my-play.rhai --strategy")]
    New(NewArgs),
    /// Find the faults in games, strategies, side bets, charts and deck files
    #[command(after_help = "Examples:
  vingtun check my-rules.rhai deck.txt
  vingtun check --like model.rhai homework/*.rhai
  vingtun check my-chart.csv --game spanish-21")]
    Check(CheckArgs),
    /// Give your editor errors, completion and help for scripts
    #[command(
        after_help = "Your editor starts this command, and speaks the Language Server Protocol to it.\n\nExamples:\n  vingtun lsp"
    )]
    Lsp(LspArgs),
    /// Print tab completions for a shell
    #[command(after_help = "Examples:
  source <(vingtun completions bash)
  vingtun completions fish > ~/.config/fish/completions/vingtun.fish")]
    Completions(CompletionsArgs),
}

#[derive(Args)]
pub struct SetArgs {
    /// Change a setting of the game or the strategy
    #[arg(long, value_name = "NAME=VALUE", value_parser = brief::<Override>)]
    pub set: Vec<Override>,
}

#[derive(Args)]
pub struct GameArgs {
    /// A built-in game, or the path of a script [default: the strategy's game, or else vingt-un]
    #[arg(value_hint = ValueHint::FilePath)]
    pub game: Option<String>,
    /// A built-in strategy, or the path of a script or a chart; `sim` and `solve` compare several
    #[arg(short, long, value_hint = ValueHint::FilePath)]
    pub strategy: Vec<String>,
    /// Who sits where, in the order of play: strategies, `you`, and in `play` people as @Ann
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    pub seats: Vec<String>,
    /// Who holds the bank: a strategy such as `best`, `you`, or in `play` a person as @Ann
    #[arg(long, value_name = "WHO", value_hint = ValueHint::FilePath)]
    pub bank: Option<String>,
    /// Offer a side bet: a built-in one, or the path of a script
    #[arg(long, value_name = "NAME", value_hint = ValueHint::FilePath)]
    pub side: Vec<String>,
    #[command(flatten)]
    pub settings: SetArgs,
}

#[derive(Args)]
pub struct CompareArgs {
    /// More games, to compare with the first
    #[arg(value_name = "GAME", value_hint = ValueHint::FilePath)]
    pub games: Vec<String>,
    /// Compare many strategy files; one that is broken or too slow is reported and left out
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = ValueHint::FilePath)]
    pub strategies: Vec<String>,
    /// The processor time that one of --strategies may lose before it is left out
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds, requires = "strategies")]
    pub time_limit: Duration,
    /// Compare these values of a setting; a value may be a list in brackets
    #[arg(long, value_name = "NAME=A,B,C", value_parser = brief::<Sweep>)]
    pub sweep: Vec<Sweep>,
}

#[derive(Args)]
pub struct DeckArgs {
    /// Deal the cards in this file, first card first, without shuffling
    #[arg(short = 'f', long = "deckFile", visible_alias = "deck-file", value_name = "FILE", num_args = 0..=1)]
    #[arg(default_missing_value = "defaultDeckFile.txt", group = "deck")]
    pub deck_file: Option<PathBuf>,
    /// Deal these cards, as in "CA, D5, H9"
    #[arg(long, group = "deck")]
    pub cards: Option<String>,
    /// Deal the fixed deck from its last card
    #[arg(long, requires = "deck")]
    pub from_bottom: bool,
    /// Fix the shuffles
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<Seed>,
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub table: GameArgs,
    #[command(flatten)]
    pub deck: DeckArgs,
    /// The units that each seat starts with
    #[arg(long, value_name = "UNITS", default_value = "1000", value_parser = money)]
    pub bankroll: Money,
    /// Open the table that is saved in this file, or start one there; it is saved after each round
    #[arg(long = "table", value_name = "FILE")]
    pub table_file: Option<PathBuf>,
    /// Open the last table at which named people sat
    #[arg(long, conflicts_with = "table_file")]
    pub resume: bool,
    /// Play one round and exit
    #[arg(long)]
    pub once: bool,
    /// Answer each line with a line of JSON, for a program to play
    #[arg(long, conflicts_with = "once")]
    pub json: bool,
}

#[derive(Args)]
#[command(mut_arg("json", json_of_serve))]
pub struct ServeArgs {
    #[command(flatten)]
    pub play: PlayArgs,
    /// Listen here; port 0 picks a free port [default: this computer's address on a private network]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = address_and_port)]
    pub listen: Option<SocketAddr>,
    /// Limit every move to this time [default: only a person whose phone is away is hurried]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timer: Option<Duration>,
}

/// The option is `play`'s, but here it has another meaning, which goes with `--once`.
fn json_of_serve(json: clap::Arg) -> clap::Arg {
    let json = json.conflicts_with(clap::builder::Resettable::Reset);
    json.help("Print one line of JSON with the table's url, in place of the greeting")
}

#[derive(Args)]
pub struct DealArgs {
    #[command(flatten)]
    pub table: GameArgs,
    #[command(flatten)]
    pub deck: DeckArgs,
    /// Make these moves, as in split,hit,stand; insurance is declined unless it is next in the list
    #[arg(long, value_parser = moves, conflicts_with_all = ["strategy", "round"])]
    pub moves: Option<MoveList>,
    /// Show this round of a simulation; give the same --seed, --trip and --bankroll
    #[arg(long, value_name = "N", value_parser = rounds, requires = "seed", conflicts_with = "deck")]
    pub round: Option<u64>,
    /// The --trip of the simulation that --round is from
    #[arg(long, value_name = "ROUNDS", value_parser = rounds, requires = "round")]
    pub trip: Option<u64>,
    /// Make every bet 1, if the simulation that --round is from did
    #[arg(long, requires = "round")]
    pub flat: bool,
    /// The units that the strategy starts with
    #[arg(long, value_name = "UNITS", value_parser = money)]
    pub bankroll: Option<Money>,
    /// Print only the winner and the hands
    #[arg(long, conflicts_with = "json")]
    pub plain: bool,
    /// List each question that the round put to a script, with the answer and the line
    #[arg(long, conflicts_with = "plain")]
    pub trace: bool,
    /// Print the round as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SimArgs {
    #[command(flatten)]
    pub table: GameArgs,
    #[command(flatten)]
    pub compared: CompareArgs,
    /// How many rounds, as in 5000, 100k, 10M or 1G; with --within, the most [default: 1M]
    #[arg(short = 'n', long, value_parser = rounds)]
    pub rounds: Option<u64>,
    /// Take the luck of the cards out, for a far narrower interval
    #[arg(long)]
    pub adjusted: bool,
    /// Take the luck out, and play until the ± is this share of a unit, as in 0.005%
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    pub within: Option<f64>,
    /// Make every bet 1, to compare the play alone
    #[arg(long)]
    pub flat: bool,
    /// Fix the shuffles, so that the run can be repeated [default: a random seed, which is printed]
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<Seed>,
    /// Start each trip with this bankroll, and end the trip if the bankroll is gone
    #[arg(long, value_name = "UNITS", value_parser = money)]
    pub bankroll: Option<Money>,
    /// The rounds in a trip; each trip starts with a fresh shoe and bankroll [default: 100k]
    #[arg(long, value_name = "ROUNDS", value_parser = rounds)]
    pub trip: Option<u64>,
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Run the scripts for every decision; this is far slower, and gives the same result
    #[arg(long)]
    pub interpret: bool,
    /// Say on standard error how many of the rounds the fast path has played
    #[arg(long)]
    pub verbose: bool,
    /// Write a page with the figures, the rules and plots
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Write each round as a line of JSON
    #[arg(long, value_name = "FILE.jsonl")]
    pub log: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub table: GameArgs,
    #[command(flatten)]
    pub compared: CompareArgs,
    /// Value each move of this hand, as in "10S 6H", or "10 6" where suits do not matter
    #[arg(long, value_name = "CARDS", conflicts_with_all = ["export", "report"])]
    pub hand: Option<String>,
    /// The dealer's face-up cards, for --hand
    #[arg(long, value_name = "CARDS", requires = "hand")]
    pub dealer: Option<String>,
    /// Take these cards out of the shoe first, besides those of --hand and --dealer
    #[arg(long, value_name = "CARDS")]
    pub seen: Option<String>,
    /// Also give the change in the edge when one card of each rank is out of the shoe
    #[arg(long, conflicts_with = "hand")]
    pub removal: bool,
    /// Write the best play's chart, as a file that -s reads
    #[arg(long, value_name = "FILE.csv", conflicts_with_all = ["sweep", "games"])]
    pub export: Option<PathBuf>,
    /// Write a page fit to print
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct TuneArgs {
    #[command(flatten)]
    pub table: GameArgs,
    /// More games, to compare with the first
    #[arg(value_name = "GAME", value_hint = ValueHint::FilePath)]
    pub games: Vec<String>,
    /// Compare the tables that have these values of a setting
    #[arg(long, value_name = "NAME=A,B,C", value_parser = brief::<Sweep>)]
    pub sweep: Vec<Sweep>,
    /// Keep the largest bet within this many times the smallest
    #[arg(long, value_name = "TIMES", default_value = "12", value_parser = spread)]
    pub spread: u32,
    /// Make every bet a multiple of this
    #[arg(long, value_name = "MONEY", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub chip: u32,
    /// Give no index plays for this row of the chart, as in "Pair 10"
    #[arg(long, value_name = "ROW", value_delimiter = ',')]
    pub without: Vec<String>,
    /// Allow a bet of 0, which watches the round
    #[arg(long)]
    pub wong: bool,
    /// Keep only this many index plays, the most valuable
    #[arg(long, value_name = "N")]
    pub top: Option<usize>,
    /// Size the bets for this bankroll, which is in the same money as MIN_BET
    #[arg(long, value_name = "MONEY", value_parser = money)]
    pub bankroll: Option<Money>,
    /// The largest chance that you accept of ever losing the whole bankroll
    #[arg(long, value_name = "PERCENT", default_value = "5%", value_parser = risk)]
    pub risk: f64,
    /// How many rounds are dealt in an hour
    #[arg(long, value_name = "N", default_value = "100", value_parser = rounds)]
    pub rounds_per_hour: u64,
    /// Measure the result over this many rounds, and fit the bets over half as many
    #[arg(short = 'n', long, default_value = "10M", value_parser = rounds)]
    pub rounds: u64,
    /// Fix the shuffles
    #[arg(long, value_name = "N", default_value = "0", value_parser = seed)]
    pub seed: Seed,
    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Write the result as a strategy for -s
    #[arg(long, value_name = "FILE.rhai")]
    pub export: Option<PathBuf>,
    /// Write a page fit to print
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct RunArgs {
    /// The path of a script, or a built-in example
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: String,
    #[command(flatten)]
    pub settings: SetArgs,
    /// Fix the script's shuffles
    #[arg(long, value_name = "N", value_parser = seed)]
    pub seed: Option<Seed>,
}

#[derive(Args)]
pub struct ListArgs {
    /// Print the list as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ShowArgs {
    /// A built-in name, or the path of a script
    pub name: String,
}

#[derive(Args)]
pub struct NewArgs {
    /// The file to write, which must not exist yet
    pub file: PathBuf,
    /// The game, the strategy or the side bet to extend [default: vingt-un]
    #[arg(long, value_name = "NAME")]
    pub from: Option<String>,
    /// Write a strategy from scratch
    #[arg(long, conflicts_with = "from")]
    pub strategy: bool,
    /// Write a side bet from scratch
    #[arg(long, conflicts_with_all = ["from", "strategy"])]
    pub side: bool,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Scripts, charts and deck files
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<String>,
    /// The game at which to try strategies, charts and decks [default: the likeliest game]
    #[arg(long)]
    pub game: Option<String>,
    /// Hold each file to this game or strategy: to its examples, and to its play of varied rounds
    #[arg(long, value_name = "MODEL", value_hint = ValueHint::FilePath)]
    pub like: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: SetArgs,
}

#[derive(Args)]
pub struct LspArgs {
    /// Use standard input and output, which is the only way; some editors always pass this
    #[arg(long)]
    stdio: bool,
}

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell that the completions are for
    shell: clap_complete::Shell,
}

pub fn parse() -> Result<Invocation> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let words: Vec<String> =
        arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let fixes_deck = |word: &String| {
        ["-f", "--deckFile", "--deck-file", "--cards"].iter().any(|option| word.starts_with(option))
    };
    match words.first().map(String::as_str) {
        Some("-h" | "--help" | "-V" | "--version") => {}
        Some(first) if is_path(first) && !first.starts_with('-') || built_in(first).is_some() => {
            let name = first.to_owned();
            // Telling what a script is takes a deep stack.
            return Err(Worker::start(Room::for_hooks())?.run(move |()| needs_a_command(&name)));
        }
        Some(first) if !first.starts_with('-') => {}
        _ => arguments.insert(
            arguments.len().min(1),
            if words.iter().any(fixes_deck) { "deal" } else { "play" }.into(),
        ),
    }
    Ok(Cli::parse_from(arguments).command)
}

/// The error for a command line that starts with a file or a built-in script.
fn needs_a_command(name: &str) -> Error {
    if let Err(error) = check_ending(name) {
        return error;
    }
    let error = Error::usage(format!("`{name}` needs a command before it"));
    match FileRole::of(name) {
        Some(FileRole::Script(Role::Game)) | None => error.note(format!(
            "write `vingtun play {}`; or `deal`, `sim` or `solve` for a game, and `run` for a script",
            crate::text::quoted_name(name)
        )),
        Some(file_role) => file_role.with_its_use(error, name),
    }
}

impl GameArgs {
    pub fn request(&self) -> Request {
        Request {
            games: Vec::from_iter(self.game.clone()),
            strategies: self.strategy.clone(),
            overrides: self.settings.set.clone(),
            seats: self.seats.clone(),
            bank: self.bank.clone(),
            side_bets: self.side.clone(),
            ..Request::default()
        }
    }
}

impl CompareArgs {
    pub fn request(&self, table: &GameArgs, host: &Host) -> Request {
        Request {
            games: table.game.iter().chain(&self.games).cloned().collect(),
            entrants: self.strategies.iter().map(|name| Entrant::new(name, self.time_limit, host)).collect(),
            sweeps: self.sweep.clone(),
            ..table.request()
        }
    }
}

impl DeckArgs {
    /// The fixed deck, in the order that it is dealt.
    pub fn list(&self) -> Result<Option<CardList>> {
        let list = match (&self.deck_file, &self.cards) {
            (Some(path), _) => CardList::read(path).map_err(|error| error.notes(swallowed_game(path)))?,
            (None, Some(cards)) => CardList::parse("--cards", cards)?,
            (None, None) => return Ok(None),
        };
        Ok(Some(if self.from_bottom { list.reversed() } else { list }))
    }
}

/// An option whose value may be left out takes the next word, whatever that was meant for.
fn swallowed_game(path: &Path) -> Option<String> {
    let script = built_in(path.to_str()?).filter(|_| !path.exists())?;
    Some(format!(
        "to play {0} from the default deck file, name the game first: vingtun deal {0} -f",
        script.name
    ))
}

impl CompletionsArgs {
    pub fn print(&self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "vingtun", &mut script);
        terminal::say(String::from_utf8_lossy(&script).trim_end());
        Ok(())
    }
}
