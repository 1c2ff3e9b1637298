//! Runs vingtun and FreeBJ 1.2.2 in turn, and prints ratios of CPU time.
//!
//! `cargo bench` needs `cargo install freebj --version 1.2.2`. Add `-- long` for the checks against
//! published edges, `-- turns=5` for a quicker run, or `-- only=hi-lo` for the ratios so named.

use std::io::Read;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use wait4::Wait4;

const VINGTUN: &str = env!("CARGO_BIN_EXE_vingtun");
const FLAT: &str = "-n 10M -j 1 -d 6 --ahc --s17 --das --no-surr --db-any2 -p 75%";
const COUNTING: &str = "--hilo --deviations -b 1 --bet-per-tc 2 --bet-neg-tc 1";
/// How many times each pair of programs takes turns. The median is reported.
const TURNS: usize = 21;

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
    let started = Instant::now();
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
    #[allow(clippy::zombie_processes, reason = "`wait4` waits for it")]
    let mut child = command.spawn().unwrap_or_else(|fault| panic!("cannot start {program}: {fault}"));
    let mut output = String::new();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    let ended = child.wait4().unwrap();
    assert!(ended.status.success(), "{program} {arguments} failed");
    Run {
        cpu_seconds: (ended.rusage.utime + ended.rusage.stime).as_secs_f64(),
        wall_seconds: started.elapsed().as_secs_f64(),
        peak_mib: ended.rusage.maxrss as f64 / f64::from(1 << 20),
        output,
    }
}

fn setting(name: &str) -> Option<String> {
    std::env::args().find_map(|word| word.strip_prefix(name).map(String::from))
}

fn is_wanted(what: &str) -> bool {
    setting("only=").is_none_or(|part| what.contains(&part))
}

fn report(what: &str, unit: &str, mut measure: impl FnMut() -> f64) {
    if !is_wanted(what) {
        return;
    }
    let turns = setting("turns=").map_or(TURNS, |turns| turns.parse().expect("a number of turns"));
    let mut values: Vec<f64> = (0..turns).map(|_| measure()).collect();
    values.sort_by(f64::total_cmp);
    println!("{what:<60}{:>7.2} {unit} ({:.2} to {:.2})", values[turns / 2], values[0], values[turns - 1]);
}

fn speed() {
    strategies();
    counts();
    tables_and_games();
    two_threads();
    solving_and_memory();
    learning_and_checking();
}

fn strategies() {
    let counting = format!("{FLAT} {COUNTING}");
    for (strategy, theirs) in
        [("basic", FLAT), ("benches/flat-bet.rhai", FLAT), ("best", FLAT), ("hi-lo", &counting)]
    {
        let ours = format!("sim blackjack -n 100M --threads 1 --seed 1 -s {strategy}");
        report(&format!("sim -s {strategy}"), "× FreeBJ's rounds per CPU second", || {
            10.0 * run("freebj", theirs).cpu_seconds / run(VINGTUN, &ours).cpu_seconds
        });
    }
    for (options, millions) in [
        ("blackjack -s benches/one-three-two-six.rhai", 50),
        ("blackjack -s benches/grind.rhai", 30),
        ("blackjack -s martingale", 50),
        ("blackjack -s benches/careless.rhai", 50),
        ("blackjack -s benches/careless-by-chance.rhai", 50),
        ("blackjack -s random", 50),
        ("blackjack --side buster", 20),
        ("switch", 20),
    ] {
        let ours = format!("sim {options} -n {millions}M --threads 1 --seed 1");
        report(&format!("sim {options}"), "× FreeBJ's rounds per CPU second", || {
            f64::from(millions) / 10.0 * run("freebj", FLAT).cpu_seconds / run(VINGTUN, &ours).cpu_seconds
        });
    }
    // The time to one width of interval goes by a round's variance times its cost.
    for (strategy, theirs) in
        [("basic", FLAT), ("benches/careless-by-chance.rhai", FLAT), ("hi-lo", &counting)]
    {
        let ours = format!("sim blackjack -n 50M --threads 1 --seed 1 -s {strategy} --adjusted --json");
        report(&format!("sim -s {strategy} --adjusted"), "× sooner than FreeBJ to one precision", || {
            let (theirs, ours) = (run("freebj", theirs), run(VINGTUN, &ours));
            let quieter = (ours.figure("/se") / ours.figure("/adjusted/se")).powi(2);
            quieter * 5.0 * theirs.cpu_seconds / ours.cpu_seconds
        });
    }
}

fn counts() {
    let counted = |strategy: &str| {
        run(VINGTUN, &format!("sim blackjack -n 100M --threads 1 --seed 1 -s {strategy}")).cpu_seconds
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

fn tables_and_games() {
    for (options, hands) in [("--set SEATS=5", 5.0), ("--side 21+3", 1.0)] {
        let ours = format!("sim blackjack -n 20M --threads 1 --seed 1 {options}");
        report(&format!("sim {options}"), "× as many hands as FreeBJ's rounds per CPU second", || {
            2.0 * hands * run("freebj", FLAT).cpu_seconds / run(VINGTUN, &ours).cpu_seconds
        });
    }
    for game in [
        "super-fun-21",
        "double-attack",
        "zappit",
        "home-pontoon",
        "ochko",
        "vingt-et-un",
        "quinze",
        "eenentwintigen",
        "siete-y-media",
        "sette-e-mezzo",
    ] {
        let ours = format!("sim {game} -n 30M --threads 1 --seed 1");
        report(&format!("sim {game}"), "× FreeBJ's rounds per CPU second", || {
            3.0 * run("freebj", FLAT).cpu_seconds / run(VINGTUN, &ours).cpu_seconds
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
        report(command, "ms", || 1000.0 * run(VINGTUN, command).wall_seconds);
    }
    for command in [
        "sim blackjack -n 10M",
        "sim blackjack -n 10M -s hi-lo --adjusted",
        "sim blackjack -n 10M -s benches/grind.rhai",
        "solve zappit",
        "solve sette-e-mezzo --bank best",
    ] {
        report(command, "MiB", || run(VINGTUN, command).peak_mib);
    }
    let games: serde_json::Value = serde_json::from_str(&run(VINGTUN, "list --json").output).unwrap();
    for game in games["games"].as_array().unwrap() {
        let name = game["name"].as_str().unwrap();
        let is_solved = || Command::new(VINGTUN).args(["solve", name]).output().unwrap().status.success();
        let command = format!("solve {name}");
        if is_wanted(&command) && is_solved() {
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
        run(VINGTUN, &format!("check --like benches/five-cards.rhai {thirty_files}")).wall_seconds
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
    if !std::env::args().any(|word| word == "long") {
        speed();
    } else if !long_checks() {
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
