//! Every script under `tests/broken` gets the message in its snapshot.

use crate::support::{Ran, command, feed, files_in, project, stem};

fn run(line: &str) -> Ran {
    feed(command(&project("tests/broken"), line), "")
}

/// `line` has `{}` for the script. Each of `ways` must exit with `code` and say the same.
fn check_folder(folder: &str, line: &str, ways: &[&str], code: i32) {
    for name in files_in(&format!("tests/broken/{folder}")).iter().map(|path| stem(path)) {
        for way in ways {
            let ran = run(&format!("{} {way}", line.replace("{}", &format!("{folder}/{name}.rhai"))));
            assert_eq!(ran.code, Some(code), "{name} {way}: {}", ran.err);
            assert!(code == 0 || ran.out.is_empty(), "{name} printed a result: {}", ran.out);
            // Where a script is when its memory is found to be too large depends on the platform.
            let mut said = ran.err.clone();
            if said.starts_with("error: the script used more than") {
                assert!(said.contains(&format!("{name}.rhai:")), "{said}");
                said.truncate(said.find('\n').unwrap());
            }
            insta::allow_duplicates! { insta::assert_snapshot!(format!("{folder}-{name}"), said, &name) }
        }
    }
}

const MAIN_THREAD_AND_WORKERS: [&str; 2] = ["--threads 1", "--threads 2"];

#[test]
fn a_broken_game_is_explained() {
    check_folder("games", "sim {} --seed 1 -n 200k", &MAIN_THREAD_AND_WORKERS, 1);
}

#[test]
fn a_broken_strategy_is_explained() {
    check_folder("strategies", "sim blackjack -s {} --seed 1 -n 200k", &MAIN_THREAD_AND_WORKERS, 1);
}

#[test]
fn a_script_cannot_leave_the_sandbox_or_run_away() {
    check_folder("limits", "sim {} --seed 1 -n 200k", &MAIN_THREAD_AND_WORKERS, 1);
}

#[test]
fn a_broken_free_form_script_is_explained() {
    check_folder("runs", "run {}", &[""], 1);
}

#[test]
fn a_doubtful_script_gets_a_warning() {
    check_folder("doubtful", "check {}", &[""], 0);
}

#[test]
fn the_command_in_an_error_brings_it_back() {
    for line in [
        "sim games/returns-nothing.rhai --set DECKS=2",
        "solve games/fault-in-a-parent.rhai",
        "check games/divides-by-zero.rhai",
        "check games/moves-in-quotes.rhai",
        "sim blackjack -s strategies/missing-else.rhai",
        "solve blackjack -s strategies/missing-else.rhai",
        "sim blackjack -s strategies/fails-late-in-a-trip.rhai --bankroll 500 --trip 50",
    ] {
        let first = run(line).err;
        let again =
            first.lines().find_map(|line| line.split_once("to see it again: vingtun ")).expect(&first).1;
        let down_to_the_hand = |err: &str| err.split("to see it again").next().unwrap().to_owned();
        assert_eq!(down_to_the_hand(&run(again).err), down_to_the_hand(&first), "{line}");
    }
}

#[test]
fn check_finds_a_fault_in_every_broken_game_and_strategy() {
    for path in [files_in("tests/broken/games"), files_in("tests/broken/strategies")].concat() {
        assert_eq!(run(&format!("check '{}'", path.display())).code, Some(1), "{path:?}");
    }
}

#[test]
fn a_suggested_command_works_whatever_the_files_are_called() {
    let folder = crate::support::Folder::new().with("bob's \"own\".rhai", "fn showdown(hand, dealer) {}");
    let suggested = |said: String| said.rsplit_once("vingtun ").unwrap().1.lines().next().unwrap().to_owned();
    let check = suggested(folder.run(r#"new --from "bob's \"own\".rhai" -- '-my game'"#).ok());
    let deal = suggested(folder.run(&check).err);
    folder.run(&deal).fails(1, &["`showdown` returned nothing"]);
}
