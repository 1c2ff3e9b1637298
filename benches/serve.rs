//! Serves blackjack to 8 players and 32 watchers on the loopback address, and measures the delay of a move, the memory
//! and the first load. `cargo bench --bench serve -- rounds=1000` is a quicker run.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/serve_client.rs"]
mod serve_client;

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use serve_client::{Phone, Server, Shown, Updates};

const PLAYERS: [&str; 8] = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
const WATCHERS: usize = 32;
const ROUNDS: usize = 10_000;

const MOST_DELAY: Duration = Duration::from_millis(50);
const MOST_MIB: f64 = 100.0;
/// The memory is level if it grows by less than this in the second half of the run.
const MOST_GROWTH_MIB: f64 = 5.0;
const MOST_FIRST_LOAD_BYTES: usize = 100_000;

struct Client {
    phone: Phone,
    updates: Updates,
    shown: Shown,
}

impl Client {
    fn new(phone: Phone) -> Client {
        let mut updates = phone.watch();
        let shown = Shown(updates.next().unwrap());
        Client { phone, updates, shown }
    }

    fn drop_and_return(&mut self) {
        self.updates = self.phone.watch();
        self.take_update();
    }

    fn take_update(&mut self) {
        self.shown = Shown(self.updates.next().unwrap());
    }
}

/// Returns the time from sending a press until the last client has read what came of it.
fn press(clients: &mut [Client], player: usize, words: &[&str]) -> Duration {
    let press = words.iter().find_map(|word| clients[player].shown.control(word)).unwrap();
    let started = Instant::now();
    assert_eq!(clients[player].phone.send(&press).status, 204);
    clients.iter_mut().for_each(Client::take_update);
    started.elapsed()
}

/// Every third move is a hit.
fn play_round(clients: &mut [Client], delays: &mut Vec<Duration>) {
    for player in 0..PLAYERS.len() {
        delays.push(press(clients, player, &["Ready"]));
    }
    while let Some(player) =
        clients.iter().take(PLAYERS.len()).position(|client| client.shown.0.contains("\"is_asked\":true"))
    {
        let wanted = if delays.len().is_multiple_of(3) { "hit" } else { "stand" };
        delays.push(press(clients, player, &["decline", wanted, "stand"]));
    }
}

fn resident_mib(server: &Server) -> f64 {
    let output =
        Command::new("ps").args(["-o", "rss=", "-p", &server.process.id().to_string()]).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

/// The page, each file that it names, and the first message. Nothing is compressed.
fn first_load_bytes(server: &Server) -> usize {
    let mut phone = server.phone();
    let page = phone.ask(&phone.request("GET", "", "")).body;
    let prefix = format!("\"/{}", server.code);
    let paths = page.split(&prefix).skip(1).map(|rest| rest.split('"').next().unwrap());
    let files: usize = paths.map(|path| phone.ask(&phone.request("GET", path, "")).body.len()).sum();
    page.len() + files + phone.look().0.len()
}

fn main() -> ExitCode {
    let rounds =
        std::env::args().find_map(|word| word.strip_prefix("rounds=")?.parse().ok()).unwrap_or(ROUNDS);
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_vingtun"));
    command.args(["serve", "blackjack", "--bankroll", "1000000", "--seed", "1", "--table"]);
    command.arg(folder.path().join("table.json"));
    let server = Server::start(command);
    let players = PLAYERS.map(|name| server.seat(name));
    let watchers = (0..WATCHERS).map(|_| server.phone());
    let mut clients: Vec<Client> = players.into_iter().chain(watchers).map(Client::new).collect();

    let mut delays = Vec::new();
    let mut memory = Vec::new();
    for round in 1..=rounds {
        play_round(&mut clients, &mut delays);
        clients[round % (PLAYERS.len() + WATCHERS)].drop_and_return();
        if round.is_multiple_of(rounds.div_ceil(10)) {
            memory.push(resident_mib(&server));
        }
    }

    delays.sort();
    let [median, slow] = [50, 99].map(|percent| delays[delays.len() * percent / 100]);
    let [halfway, last] = [(memory.len() - 1) / 2, memory.len() - 1].map(|place| memory[place]);
    let first_load = first_load_bytes(&server);
    println!(
        "From a move until every client has it, over {} moves: median {median:.1?}, 99th percentile {slow:.1?}",
        delays.len()
    );
    println!("Memory in MiB after each tenth of {rounds} rounds: {memory:.1?}");
    println!("A phone's first load: {first_load} bytes");
    let is_level = last < MOST_MIB && last - halfway < MOST_GROWTH_MIB;
    if slow < MOST_DELAY && is_level && first_load < MOST_FIRST_LOAD_BYTES {
        return ExitCode::SUCCESS;
    }
    println!("A target is missed.");
    ExitCode::FAILURE
}
