//! Runs vingtun and FreeBJ 1.2.2 in turn, and prints ratios of CPU time.
//!
//! `cargo bench` needs `cargo install freebj --version 1.2.2`. Add `-- long` for the checks against
//! published edges, `-- turns=5` for a quicker run, or `-- only=hi-lo` for the ratios so named. With
//! `-- against=PATH`, each rate is also held against that of another build of vingtun.

use std::fs::File;
use std::io::Read;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use wait4::Wait4;

const VINGTUN: &str = env!("CARGO_BIN_EXE_vingtun");
const FLAT: &str = "-n 10M -j 1 -d 6 --ahc --s17 --das --no-surr --db-any2 -p 75%";
const COUNTING: &str = "--hilo --deviations -b 1 --bet-per-tc 2 --bet-neg-tc 1";
/// How many times each pair of programs takes turns. The median is reported.
const TURNS: usize = 21;

/// How many lines `play --json` is given.
const LINES: usize = 100_000;
const INPUT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/input.txt");
const LOG: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/log.jsonl");

/// Wizard of Odds' house edges, in percent, for basic strategy with a cut card.
const CUT_CARD_EDGES: [(&str, f64); 5] = [
    ("DECKS=6", 0.426),
    ("H17=true", 0.639),
    ("SURRENDER_RULE=late", 0.354),
    ("BLACKJACK_PAYS=6:5", 1.786),
    ("HOLE_CARD=false", 0.537),
];

/// Those add one figure for the cut card under any rules. Its true effect varies by about this many points.
const ALLOWANCE: f64 = 0.003;

struct Run {
    cpu_seconds: f64,
    wall_seconds: f64,
    peak_mib: f64,
    output: String,
}

impl Run {
    /// A number in the first result of its JSON.
    fn figure(&self, pointer: &str) -> f64 {
        let record: serde_json::Value = serde_json::from_str(&self.output).unwrap();
        record["results"][0].pointer(pointer).and_then(serde_json::Value::as_f64).unwrap()
    }
}

fn run(program: &str, arguments: &str) -> Run {
    try_run(program, arguments).unwrap_or_else(|| panic!("{program} {arguments} failed"))
}

/// Gives nothing if the program fails. The word `LOG` stands for a file to write to.
fn try_run(program: &str, arguments: &str) -> Option<Run> {
    let started = Instant::now();
    let mut command = Command::new(program);
    command.args(arguments.split(' ').map(|word| if word == "LOG" { LOG } else { word }));
    command.stdin(File::open(INPUT).unwrap()).stdout(Stdio::piped()).stderr(Stdio::null());
    #[allow(clippy::zombie_processes, reason = "`wait4` waits for it")]
    let mut child = command.spawn().unwrap_or_else(|fault| panic!("cannot start {program}: {fault}"));
    let mut output = String::new();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    let ended = child.wait4().unwrap();
    ended.status.success().then(|| Run {
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        wall_seconds: started.elapsed().as_secs_f64(),
        peak_mib: ended.rusage.maxrss as f64 / f64::from(1 << 20),
        output,
    })
}

fn setting(name: &str) -> Option<String> {
    std::env::args().find_map(|word| word.strip_prefix(name).map(String::from))
}

fn is_wanted(what: &str) -> bool {
    setting("only=").is_none_or(|part| what.contains(&part))
}

fn turns() -> usize {
    setting("turns=").map_or(TURNS, |turns| turns.parse().expect("a number of turns"))
}

/// Prints the median, the least and the most.
fn print_figure(what: &str, unit: &str, mut values: Vec<f64>) {
    values.sort_by(f64::total_cmp);
    let median = values[values.len() / 2];
    let digits = if median < 0.1 { 4 } else { 2 };
    println!(
        "{what:<70}{median:>9.digits$} {unit} ({:.digits$} to {:.digits$})",
        values[0],
        values[values.len() - 1]
    );
}

fn report(what: &str, unit: &str, mut measure: impl FnMut() -> f64) {
    if is_wanted(what) {
        print_figure(what, unit, (0..turns()).map(|_| measure()).collect());
    }
}

/// Holds a command that plays so many `millions` of rounds against FreeBJ with `theirs`, and against any other build.
fn race(what: &str, ours: &str, millions: f64, theirs: &str) {
    if !is_wanted(what) {
        return;
    }
    let mut to_freebj = Vec::new();
    let mut to_other_build = Vec::new();
    for _ in 0..turns() {
        let seconds = run(VINGTUN, ours).cpu_seconds;
        to_freebj.push(millions / 10.0 * run("freebj", theirs).cpu_seconds / seconds);
        if let Some(other) = setting("against=").and_then(|program| try_run(&program, ours)) {
            to_other_build.push(other.cpu_seconds / seconds);
        }
    }
    print_figure(what, "× FreeBJ's rounds per CPU second", to_freebj);
    if !to_other_build.is_empty() {
        print_figure("", "× the other build's", to_other_build);
    }
}

fn sim_on_one_thread(options: &str, millions: u32) -> String {
    format!("sim {options} -n {millions}M --threads 1 --seed 1")
}

/// Takes the options of each simulation, with its millions of rounds.
fn race_simulations(simulations: &[(&str, u32)]) {
    for &(options, millions) in simulations {
        race(&format!("sim {options}"), &sim_on_one_thread(options, millions), millions.into(), FLAT);
    }
}

fn speed() {
    strategies();
    precision();
    counts();
    tables();
    games();
    two_threads();
    solving_and_memory();
    learning_and_checking();
    // This comes last since it reads much output, and a child's peak memory is never less than its parent's.
    scripts_and_programs();
}

fn strategies() {
    race_simulations(&[
        ("blackjack -s basic", 100),
        ("blackjack -s benches/flat-bet.rhai", 100),
        ("blackjack -s best", 100),
        ("blackjack -s martingale", 50),
        ("blackjack -s benches/one-three-two-six.rhai", 50),
        ("blackjack -s benches/grind.rhai", 3),
        ("blackjack -s benches/careless.rhai", 50),
        ("blackjack -s benches/careless-by-chance.rhai", 50),
        ("blackjack -s random", 30),
        ("blackjack -s learnt", 50),
    ]);
    let counting = format!("{FLAT} {COUNTING}");
    race("sim blackjack -s hi-lo", &sim_on_one_thread("blackjack -s hi-lo", 50), 50.0, &counting);
}

/// The time to one width of interval goes by a round's variance times its cost.
fn precision() {
    let counting = format!("{FLAT} {COUNTING}");
    for (strategy, theirs) in
        [("basic", FLAT), ("benches/careless-by-chance.rhai", FLAT), ("hi-lo", &counting)]
    {
        let ours = sim_on_one_thread(&format!("blackjack -s {strategy} --adjusted --json"), 50);
        report(&format!("sim -s {strategy} --adjusted"), "× sooner than FreeBJ to one precision", || {
            let theirs = run("freebj", theirs);
            let ours = run(VINGTUN, &ours);
            let quieter = (ours.figure("/se") / ours.figure("/adjusted/se")).powi(2);
            quieter * 5.0 * theirs.cpu_seconds / ours.cpu_seconds
        });
    }
}

fn counts() {
    let counted = |strategy: &str| {
        run(VINGTUN, &sim_on_one_thread(&format!("blackjack -s {strategy}"), 50)).cpu_seconds
    };
    for strategy in ["ko", "red-7", "zen", "halves", "benches/half-deck.rhai", "omega-2"] {
        report(&format!("sim -s {strategy}"), "× hi-lo's speed", || counted("hi-lo") / counted(strategy));
    }
    for decks in [6, 1] {
        let ours = format!("tune blackjack -s hi-lo --set DECKS={decks} --threads 1");
        report(&ours, "million of FreeBJ's rounds", || {
            10.0 * run(VINGTUN, &ours).cpu_seconds / run("freebj", FLAT).cpu_seconds
        });
    }
}

fn tables() {
    race_simulations(&[
        ("blackjack --set SEATS=5", 10),
        ("blackjack --side 21+3", 20),
        ("blackjack --side buster", 20),
        ("blackjack --bankroll 20 --trip 10", 20),
        ("blackjack -s hi-lo --seats you,ko,zen,halves,omega-2", 5),
        ("blackjack --log LOG", 1),
        ("home-pontoon --seats you,best,best,best --bank you", 2),
        ("ochko --seats best,best,you", 3),
        ("vingt-et-un -s stand-at --seats you,stand-at --bank you", 5),
    ]);
}

fn games() {
    race_simulations(&[
        ("double-attack", 30),
        ("super-fun-21", 30),
        ("sette-e-mezzo", 30),
        ("siete-y-media", 30),
        ("zappit", 30),
        ("quinze", 20),
        ("eenentwintigen", 20),
        ("australian-pontoon", 10),
        ("switch", 20),
        ("vingt-et-un", 10),
        ("home-pontoon", 10),
        ("ochko", 10),
        ("ban-luck", 3),
        ("playground", 2),
        ("benches/kitty.rhai", 5),
    ]);
}

fn scripts_and_programs() {
    race(
        "play --json, a round a line",
        "play blackjack --json --seed 1 --bankroll 1000000",
        LINES as f64 / 1e6,
        FLAT,
    );
    race("run benches/deck-loop.rhai", "run benches/deck-loop.rhai --set N=200000 --seed 1", 0.2, FLAT);
    for game in ["blackjack", "home-pontoon"] {
        let ours = format!("run benches/deal-loop.rhai --set N=100000 --set GAME_NAME={game}");
        report(&format!("run benches/deal-loop.rhai at {game}"), "thousand calls per CPU second", || {
            100.0 / run(VINGTUN, &ours).cpu_seconds
        });
    }
}

fn two_threads() {
    let threads =
        |count| run(VINGTUN, &format!("sim blackjack -n 200M --seed 1 --threads {count}")).wall_seconds;
    report("sim on two threads", "× one", || threads(1) / threads(2));
    // Where the cores are shared with other work, this tells the machine's limit from ours.
    report("sim on two threads", "× two processes side by side", || {
        let half = || run(VINGTUN, "sim blackjack -n 100M --seed 1 --threads 1").wall_seconds;
        let apart = std::thread::scope(|scope| {
            let other = scope.spawn(half);
            half().max(other.join().unwrap())
        });
        apart / threads(2)
    });
}

fn solving_and_memory() {
    report("solve blackjack", "× FreeBJ's time for 1.4M rounds", || {
        run(VINGTUN, "solve blackjack").cpu_seconds / (0.14 * run("freebj", FLAT).cpu_seconds)
    });
    for command in [
        "solve blackjack --hand 2S2H --dealer 2D",
        "solve siete-y-media --bank best",
        "solve sette-e-mezzo --bank best",
        "deal",
    ] {
        report(command, "ms", || 1000.0 * run(VINGTUN, command).cpu_seconds);
    }
    for command in [
        "sim blackjack -n 10M",
        "sim blackjack -n 10M -s hi-lo --adjusted",
        "sim blackjack -n 3M -s benches/grind.rhai",
        "sim ochko -n 3M --seats best,best,you",
        "sim blackjack -n 5M -s hi-lo --seats you,ko,zen,halves,omega-2",
        "solve zappit",
        "solve sette-e-mezzo --bank best",
    ] {
        report(command, "MiB", || run(VINGTUN, command).peak_mib);
    }
    let games: serde_json::Value = serde_json::from_str(&run(VINGTUN, "list --json").output).unwrap();
    for game in games["games"].as_array().unwrap() {
        let name = game["name"].as_str().unwrap();
        let command = format!("solve {name}");
        if is_wanted(&command) && try_run(VINGTUN, &command).is_some() {
            report(&command, "s", || run(VINGTUN, &command).cpu_seconds);
        }
    }
}

fn learning_and_checking() {
    report("learn blackjack", "million of FreeBJ's rounds", || {
        10.0 * run(VINGTUN, "deal blackjack -s learnt").cpu_seconds / run("freebj", FLAT).cpu_seconds
    });
    report("learn blackjack", "MiB", || run(VINGTUN, "deal blackjack -s learnt").peak_mib);
    let thirty_files = ["benches/five-cards.rhai"; 30].join(" ");
    report("check --like, 30 right files", "s", || {
        run(VINGTUN, &format!("check --like benches/five-cards.rhai {thirty_files}")).cpu_seconds
    });
}

/// The mean net of a round and its standard error, in percent, and what it took.
fn precisely(options: &str) -> (f64, f64, String) {
    let played = run(VINGTUN, &format!("sim blackjack --seed 1 --json {options}"));
    let took = format!("{:.0}M rounds, {:.1} s", played.figure("/rounds") / 1e6, played.cpu_seconds);
    (100.0 * played.figure("/adjusted/ev"), 100.0 * played.figure("/adjusted/se"), took)
}

fn long_checks() -> bool {
    let mut agrees = true;
    for (setting, edge) in CUT_CARD_EDGES {
        let (ev, se, took) = precisely(&format!("--within 0.002% --set {setting}"));
        let off = (-ev - edge) / se;
        println!("{setting:<22} house edge {:.4}%, {off:+.1} standard errors from {edge}%; {took}", -ev);
        agrees &= (-ev - edge).abs() < 4.0 * se + ALLOWANCE;
    }
    let (ev, se, took) = precisely("--within 0.01% -s hi-lo");
    println!("{:<22} {ev:+.4}% of a unit a round, with a standard error of {se:.4}; {took}", "hi-lo");
    agrees && ev > 4.0 * se
}

fn main() -> ExitCode {
    std::fs::write(INPUT, "auto\n".repeat(LINES)).unwrap();
    if !std::env::args().any(|word| word == "long") {
        speed();
    } else if !long_checks() {
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
