//! The binary at a pseudo-terminal.

use rexpect::process::wait::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

use crate::support::{BINARY, Folder, at_home, command};

const PATIENCE_MS: u64 = 60_000;

struct Terminal(PtySession);

impl Terminal {
    fn open(folder: &Folder, line: &str, environment: &[(&str, &str)]) -> Terminal {
        let mut command = command(folder.path(), line);
        command.envs(environment.iter().copied());
        Terminal(spawn_command(command, Some(PATIENCE_MS)).unwrap())
    }

    /// Returns what was shown before the text.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        // Each byte is read as a character.
        let shown = self.0.exp_string(&text.bytes().map(char::from).collect::<String>()).unwrap();
        String::from_utf8_lossy(&shown.chars().map(|c| c as u8).collect::<Vec<_>>()).into_owned()
    }

    fn presses(&mut self, keys: &str) -> &mut Terminal {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    /// Waits for the prompt first.
    #[track_caller]
    fn types(&mut self, keys: &str) -> &mut Terminal {
        self.sees("> ");
        self.presses(keys)
    }

    /// Presses Enter at a person's speed, since a quicker answer does not pass the keyboard.
    fn is_ready(&mut self) -> &mut Terminal {
        std::thread::sleep(std::time::Duration::from_millis(700));
        self.presses("\r")
    }

    #[track_caller]
    fn ends_with(mut self, code: i32) {
        self.0.exp_eof().unwrap();
        // Only a program that dies of Ctrl-C stops the shell loop that it is in.
        match self.0.process.wait().unwrap() {
            WaitStatus::Signaled(_, signal, _) => assert_eq!(128 + signal as i32, code),
            status => assert!(matches!(status, WaitStatus::Exited(_, found) if found == code && code != 130)),
        }
    }
}

/// What is left on the screen after these lines are typed.
pub fn transcript(folder: &Folder, arguments: &str, lines: &[&str]) -> String {
    let mut terminal = Terminal::open(folder, arguments, &[]);
    let mut shown = terminal.sees("> ");
    for line in lines {
        terminal.presses(&format!("{line}\r")).sees("\n");
        shown += format!("> {line}\n{}", terminal.sees("> ")).as_str();
    }
    terminal.presses(CTRL_D);
    terminal.ends_with(0);
    // Lines that were rubbed out are no longer on the screen.
    while let Some((before, after)) = shown.split_once("A\x1b[J") {
        let (before, height) = before.rsplit_once("\x1b[").unwrap();
        let kept = before.rmatch_indices('\n').nth(height.parse().unwrap()).unwrap().0;
        shown = format!("{}\n{after}", &before[..kept]);
    }
    anstream::adapter::strip_str(&shown).to_string().replace('\r', "")
}

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const CTRL_Z: &str = "\x1a";
const UP: &str = "\x1b[A";

#[test]
fn cards_are_drawn_and_four_split_hands_fit_80_columns() {
    let cards = "8S 7H 8C 10D 8H 8D AS AH AC AD 2S 2H 2C 2D KS KH KC";
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, &format!("play blackjack --cards '{cards}'"), &[]);
    terminal.types("bet 250\r").sees("The bet is 250. Bankroll: 1000.");
    let shown = terminal.types("deal\rp\rp\rp\rh\rh\rh\rh\rh\rh\rh\r").sees("Bankroll: ");
    assert!(
        ["╭───╮", " 8♠", "▒▒▒", "▶ hand 4", "\x1b[31m"].iter().all(|part| shown.contains(part)),
        "{shown}"
    );
    let plain = anstream::adapter::strip_str(&shown).to_string();
    assert!(plain.split(['\r', '\n']).all(|line| line.chars().count() <= 80), "{plain}");
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

#[test]
fn a_hidden_card_is_cleared_from_the_screen_before_the_next_person_sits_at_it() {
    let folder = Folder::new();
    let table = "play siete-y-media --seats @Ann,@Ben --bank @Ben --cards '6S 4H'";
    let mut terminal = Terminal::open(&folder, table, &[("NO_COLOR", "1")]);
    assert!(!terminal.types("deal\r").sees("Pass the keyboard to Ann").contains("6S"));
    terminal.is_ready().sees("6S");
    terminal.types("1\r").types("stand\r");
    let before = terminal.sees("Pass the keyboard to Ben");
    let (_, left) = before.rsplit_once("\x1b[3J").expect("the scrollback is cleared");
    assert!(!left.contains("6S") && !left.contains("4H"), "{left}");
    assert!(!terminal.is_ready().sees("for the bank").contains("6S"));
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

#[test]
fn nothing_is_said_of_a_hand_until_its_holder_has_taken_the_keyboard() {
    let folder = Folder::new();
    let table = "play siete-y-media --seats @Ann,@Ben --bank @Ben --cards '6S 4H'";
    let mut terminal = Terminal::open(&folder, table, &[("NO_COLOR", "1"), ("TERM", "dumb")]);
    // The second Enter is typed ahead, and is passed over.
    terminal.types("deal\r\r").sees("Pass the keyboard to Ann");
    let mut shown = terminal.sees("Pass the keyboard to Ann");
    terminal.presses(CTRL_D);
    for line in ["hit\r", "hint\r", "count\r", "auto\r"] {
        shown += terminal.types(line).sees("the table waits for Ann").as_str();
    }
    assert!(!shown.contains("6S") && !shown.contains("stake"), "{shown}");
    terminal.types("\r").sees("Pass the keyboard to Ann");
    terminal.is_ready().sees("6S");
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

#[test]
fn a_person_sees_the_card_that_ends_their_turn_and_the_evening_can_be_resumed() {
    let folder = Folder::new();
    let table = "play siete-y-media --seats @Ann,@Ben --cards '6S 4H 3D 7C'";
    let mut terminal = Terminal::open(&folder, table, &[("NO_COLOR", "1")]);
    terminal.types("deal\r").sees("Pass the keyboard to Ann");
    terminal.is_ready().types("2\r").sees("Pass the keyboard to Ben");
    terminal.is_ready().types("1\r").sees("Pass the keyboard to Ann");
    let shown = terminal.is_ready().types("hit\r").sees("Press Enter to hide your cards");
    assert!(shown.contains("7C") && !shown.contains("4H") && !shown.contains("\x1b[3J"), "{shown}");
    terminal.is_ready().sees("Pass the keyboard to Ben");
    terminal.is_ready().types(CTRL_D).sees("each hand that was decided is paid");
    terminal.sees("To carry on: vingtun play --resume");
    terminal.ends_with(0);

    let stats = folder.typed("play --resume --json", "stats\n").ok();
    assert!(stats.contains(r#""name":"Ann","net":-2.0,"bought":1000.0,"bankroll":998.0"#), "{stats}");
}

#[test]
fn the_keyboard_goes_to_a_hidden_hand_that_has_nothing_on_offer_or_has_one_move() {
    // Ann has 14, and Ben has the 15 that may escape.
    let folder = Folder::new();
    let table = "play ban-luck --seats @Ann,@Ben --cards '10S 10H KD 4S 5H 7D 6C'";
    let mut terminal = Terminal::open(&folder, table, &[("NO_COLOR", "1")]);
    terminal.types("deal\r").sees("Pass the keyboard to Ann");
    terminal.is_ready().sees("Ann: nothing is on offer");
    terminal.types("\r").sees("Pass the keyboard to Ben");
    terminal.is_ready().sees("Ben: escape?");
    terminal.types("no\r").sees("Pass the keyboard to Ann");
    terminal.is_ready().sees("Ann: you must hit");
    terminal.types("hit\r").sees("6C");
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

#[test]
fn no_color_and_a_dumb_terminal_get_plain_text() {
    for plain in [("NO_COLOR", "1"), ("TERM", "dumb")] {
        for environment in [&[plain][..], &[plain, ("CLICOLOR", "1")], &[plain, ("CI", "true")]] {
            let folder = Folder::new();
            let mut terminal = Terminal::open(&folder, "play solo --once --cards '9S 8H'", environment);
            assert_eq!(terminal.sees("hit (h) or stand (s)?"), "player: 9S 8H (17)\r\n", "{environment:?}");
            terminal.types("s\r").sees("Result: stood on 17.\r\n");
            terminal.ends_with(0);

            for (line, code) in [("--help", 0), ("sim --no-such-option", 2), ("deal -f missing.txt", 1)] {
                let mut terminal = Terminal::open(&folder, line, environment);
                let shown = terminal.0.exp_eof().unwrap();
                assert!(!shown.is_empty() && !shown.contains('\x1b'), "{environment:?}: {shown:?}");
                terminal.ends_with(code);
            }
        }
    }
}

#[test]
fn ctrl_c_clears_the_line_or_stops_a_runaway_and_the_round_goes_on() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "play --cards 'S10 H9 D9 C7 HK'", &[]);
    terminal.types("deal\r").sees("stand (s)?");
    terminal.types("hit").sees("hit");
    terminal.presses(CTRL_C).types("print(6 * 7); loop {}\r").sees("42");
    terminal.presses(CTRL_C).sees("Interrupted.");
    terminal.types("s\r").sees("The punter wins");
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

#[test]
fn tab_completes_commands_games_settings_paths_and_moves() {
    let folder = Folder::new().with("my-play.rhai", "const EXTENDS = \"basic\";");
    let mut terminal = Terminal::open(&folder, "play --cards 'S6 H9 D5 C9 HK'", &[]);
    terminal.types("gam\tbla\t\r").sees("This is blackjack");
    terminal.types("set h1\ttrue\r").sees("H17 is true");
    terminal.types("stra\tmy-\t\r").sees("The strategy is my-play.rhai");
    terminal.types("\r").sees("double (d)?");
    terminal.types("do\t\r").sees("The player wins 2");
    terminal.types("quit\r");
    terminal.ends_with(0);
}

#[test]
fn history_lasts_from_one_sitting_to_the_next() {
    let folder = Folder::new();
    for keys in ["[20,\r 22].reduce(|a, b| a + b, 1000)\r", &format!("{UP}\r")] {
        let mut terminal = Terminal::open(&folder, "", &[]);
        terminal.types(keys).sees("1042");
        terminal.types(CTRL_D);
        terminal.ends_with(0);
    }
}

#[test]
fn a_long_simulation_shows_progress_and_ctrl_c_gives_the_results_so_far() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "sim blackjack -n 1000G --report out.html", &[]);
    terminal.sees("rounds/s");
    terminal.presses(CTRL_C).sees("mean net per round");
    terminal.sees("the results so far");
    terminal.ends_with(130);
    assert!(folder.read("out.html").contains("the results so far"));
}

#[test]
fn ctrl_c_within_a_hook_loses_no_finished_round() {
    let slows_down = r#"const EXTENDS = "stand-at";
        fn bet(table) {
            let round = table.recall("round", 0) + 1;
            table.remember("round", round);
            if round > 500 { print("slow now"); for turn in 0..200_000 {} }
            1
        }"#;
    let folder = Folder::new().with("slow.rhai", slows_down);
    let mut terminal = Terminal::open(&folder, "sim -s slow.rhai -n 1G --threads 1 --json", &[]);
    terminal.sees("slow now");
    terminal.presses(CTRL_C).sees("\"rounds\": ");
    assert!(terminal.sees(",").parse::<u64>().unwrap() >= 500);
    terminal.ends_with(130);
}

#[test]
fn pasted_commands_are_obeyed_in_turn_and_pasted_rhai_is_run_whole() {
    let paste = |text: &str| format!("\x1b[200~{text}\x1b[201~\r");
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "play blackjack --cards '10S 9H 2D 8C 7H'", &[]);
    terminal.types(&paste("bet 5\ndeal\nhit\nstand\n")).sees("The player wins 5");
    terminal.types(&paste("if false { 1 }\nelse { 6 * 7 + 1000 }")).sees("1042");
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

#[test]
fn a_long_solve_shows_progress_and_stops_on_ctrl_c() {
    // Each target takes longer than the last, so on any machine one is long enough to show progress.
    let game = "const DECKS = 6; fn dealer_hits(hand, dealer) { dealer.total < TARGET - 4 }";
    let folder = Folder::new().with("long.rhai", game);
    let mut terminal = Terminal::open(&folder, "solve long.rhai --sweep TARGET=25,28,31,34,37,40", &[]);
    terminal.sees("solving");
    terminal.presses(CTRL_C);
    terminal.ends_with(130);
}

#[test]
fn a_path_that_tab_completes_can_be_read() {
    let folder = Folder::new().with("my games/bob's rules.rhai", "const EXTENDS = \"solo\";");
    let mut terminal = Terminal::open(&folder, "", &[]);
    for keys in ["game my\tb\t\r", "game ~/my\tb\t\r", "game \"my g\tb\t\r"] {
        terminal.types(keys).sees("my games/bob's rules.rhai.");
    }
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

#[test]
fn a_long_error_is_broken_between_words() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "play blackjack", &[]);
    terminal.types("set NOTHING 1\r").sees("has a setting");
    let shown = terminal.sees("nothing has changed");
    assert!(shown.contains("SURRENDER_RULE") && shown.lines().all(|line| line.len() <= 80), "{shown}");
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

#[test]
fn the_dealers_cards_are_shown_one_at_a_time() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "play blackjack --cards '10S 2H 9S 3H 4H 8H'", &[]);
    terminal.types("deal\r").sees("(d)?");
    let shown = terminal.types("s\r").sees("The player wins");
    let hearts: Vec<usize> = shown.split("A\x1b[J").map(|frame| frame.matches('♥').count()).collect();
    assert_eq!(hearts, [2, 3, 4]);
    terminal.types(CTRL_D);
    terminal.ends_with(0);
}

/// Only a shell with job control can stop the program. The threads race, so the test tries many times.
#[test]
fn tab_still_completes_after_ctrl_z_and_fg() {
    let folder = Folder::new();
    let mut shell = at_home(folder.path(), "bash");
    shell.args(["--norc", "--noprofile", "-i"]).env("PS1", "shell$ ");
    let mut terminal = Terminal(spawn_command(shell, Some(PATIENCE_MS)).unwrap());
    terminal.sees("shell$ ");
    terminal.presses(&format!("'{BINARY}'\r"));
    for _ in 0..20 {
        terminal.types(CTRL_Z).sees("Stopped");
        terminal.sees("shell$ ");
        // Without line editing, the terminal would hold these keys back until Enter.
        terminal.presses("fg\r").types("relo\t").sees("ad");
        terminal.presses("\r").sees("Reloaded.");
    }
    terminal.types(CTRL_D).sees("shell$ ");
    terminal.presses("exit\r");
    terminal.ends_with(0);
}
