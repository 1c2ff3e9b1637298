//! Each file plays the part that it was written for, and no entrant spoils a comparison for the others.

use serde_json::{Value, json};
use vingt_un::Game;

use crate::support::{Folder, assert_in_order, project};

fn class() -> Folder {
    Folder::copy_of("tests/data/entrants").with("16.rhai", stands_at_16_after(""))
}

fn stands_at_16_after(statements: &str) -> String {
    format!("fn decide(hand, table) {{ {statements} if hand.total < 16 {{ HIT }} else {{ STAND }} }}")
}

fn field_of_each(list: &Value, pointer: &str) -> Value {
    list.as_array().unwrap().iter().map(|each| each.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn a_file_that_is_no_game_is_refused_with_the_right_command() {
    let folder = class()
        .with("pair.rhai", "fn settle(hand, dealer) { if hand.total == 20 { win(\"twenty\", \"9:1\") } }")
        .with("chart.csv", std::fs::read(project("tests/data/charts/plain.csv")).unwrap())
        .with("deck.txt", "CA, D5, H9, HQ, S8");
    for job in ["sim", "solve", "deal", "play", "tune"] {
        for (file, kind, command) in [
            ("careful.rhai", "strategy", format!("vingtun {job} -s careful.rhai")),
            ("pair.rhai", "side bet", format!("vingtun {job} GAME --side pair.rhai")),
            ("chart.csv", "chart", format!("vingtun {job} GAME -s chart.csv")),
            ("deck.txt", "deck", "vingtun deal -f deck.txt".to_owned()),
        ] {
            folder.run(&format!("{job} {file}")).fails(1, &[&format!("is a {kind}, not a game"), &command]);
        }
    }
    folder.run("deck.txt").fails(2, &["-f deck.txt"]);
    folder.run("careful.rhai").fails(2, &["vingtun sim -s careful.rhai"]);
    folder.run("sim -s deck.txt").fails(1, &["is a deck, not a strategy"]);
    folder.run("sim -s pair.rhai").fails(1, &["is a side bet, not a strategy"]);
    folder.run("run pair.rhai").fails(1, &["--side pair.rhai"]);
}

#[test]
fn no_front_end_plays_a_strategy_as_a_game() {
    let says = "is a strategy, not a game";
    let folder = class().with("job.rhai", "solve(\"careful.rhai\");");
    folder.run("run job.rhai").fails(1, &[says]);
    let typed = folder.typed("play", "game careful.rhai\n");
    assert_in_order(&[typed.out, typed.err].concat(), &[says]);
    let error = Game::from_source("mine.rhai", &folder.read("careful.rhai")).unwrap_err();
    assert_in_order(error.message(), &[says]);
}

#[test]
fn a_game_with_only_its_own_play_still_loads_if_it_names_its_parent() {
    let folder =
        Folder::new().with("game.txt", format!("const EXTENDS = \"twenty-one\"; {}", stands_at_16_after("")));
    assert_eq!(folder.run("sim game.txt -n 10 --json").result()["strategy"], "house");
}

#[test]
fn a_script_that_was_saved_as_text_gets_advice_about_its_ending() {
    let folder = Folder::new().with("mine.rhai.txt", stands_at_16_after(""));
    for command in ["sim", "sim -s", "sim --side", "sim --bank", "run"] {
        folder.run(&format!("{command} mine.rhai.txt")).fails(1, &[".rhai.txt", "rename it to `mine.rhai`"]);
    }
    assert_in_order(&folder.run("check mine.rhai.txt").err, &["rename it to `mine.rhai`"]);
    folder.run("sim -s mine.rhai").fails(1, &["not found", "`mine.rhai.txt`", "rename it"]);
}

#[test]
fn only_the_first_named_strategy_sets_the_rules() {
    let folder = class().with("counts.rhai", "const EXTENDS = \"hi-lo\";");
    let results = |options: &str| folder.run(&format!("sim -n 10 --json {options}")).json()["results"].take();
    let targets = |options: &str| field_of_each(&results(options), "/settings/TARGET");
    assert_eq!(targets("vingt-un --strategies own-settings.rhai careful.rhai"), json!([21, 21]));
    assert_eq!(targets("-s careful.rhai -s own-settings.rhai"), json!([21, 21]));
    assert_eq!(targets("-s own-settings.rhai --strategies careful.rhai"), json!([25, 25]));
    assert_eq!(results("--strategies counts.rhai careful.rhai")[1]["game"], "vingt-un");

    let notes = results("--strategies own-settings.rhai careful.rhai")[0]["notes"].to_string();
    assert_in_order(&notes, &["written for other settings", "TARGET=25"]);
    for job in ["sim -n 10", "solve"] {
        let said = folder.run(&format!("{job} -s own-settings.rhai -s careful.rhai")).ok();
        assert_in_order(&said, &["vingt-un (BOTH_22=punter, TARGET=25 from `own-settings.rhai`)"]);
    }
}

#[test]
fn an_entrant_that_takes_a_setting_of_the_game_is_left_out_alone() {
    let folder = class().with("decks.rhai", format!("const DECKS = 8; {}", stands_at_16_after("DECKS;")));
    let ran = folder.run("sim -n 10 --set DECKS=2 --strategies decks.rhai careful.rhai");
    assert_in_order(&ran.out, &["DECKS=2", "`careful.rhai`", "leaves out 1 file: decks.rhai"]);
}

#[test]
fn an_entry_that_never_bets_comes_last_and_equal_entries_share_a_place() {
    let folder = class().with("hits.rhai", "fn decide(hand, table) { HIT }");
    folder.write("copy.rhai", folder.read("careful.rhai"));
    let line = "sim -n 5k --seed 1 --strategies never-bets.rhai careful.rhai hits.rhai copy.rhai";
    let results = folder.run(&format!("{line} --json")).json()["results"].take();
    assert_eq!(field_of_each(&results, "/ranking/place"), json!([4, 1, 3, 1]));
    assert_eq!(results[1]["ranking"]["by"], "ev");
    assert_in_order(
        &folder.run(line).ok(),
        &["`careful.rhai` and `copy.rhai` share first place", "4  never-bets.rhai", "never bets"],
    );
    assert_in_order(
        &folder.run("sim -n 10 -s never-bets.rhai --sweep DECKS=1,2").ok(),
        &["no entry ever bets"],
    );
}

#[test]
fn check_also_plays_with_a_bankroll() {
    let folder = class();
    let ran = folder.run("check share-of-bankroll.rhai");
    assert_eq!(ran.code, Some(1));
    assert_in_order(&ran.err, &["`bet` returned a decimal number", "--bankroll 1000"]);

    // This one goes broke many times, which is no fault.
    folder.write(
        "all-in.rhai",
        "const EXTENDS = \"basic\"; fn bet(table) { table.bankroll.max(1.0).min(5000.0).floor() }",
    );
    folder.run("check all-in.rhai").ok();
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_keeps_the_old_files() {
    use std::process::Stdio;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let old_files = ["log.jsonl", "log.partial.jsonl", "out.html"];
    let folder = old_files.iter().fold(Folder::new(), |folder, name| folder.with(name, "old"));
    let mut command = crate::support::command(folder.path(), "sim -n 1G --log log.jsonl --report out.html");
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let is_logging = || {
        let mut files = folder.path().read_dir().unwrap().flatten();
        files.any(|file| file.metadata().is_ok_and(|about| about.len() > 1000))
    };
    while !is_logging() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    kill(Pid::from_raw(child.id().try_into().unwrap()), Signal::SIGINT).unwrap();
    let said = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();

    for name in old_files {
        assert!(folder.read(name) == "old", "{name} was replaced");
    }
    assert_in_order(&said, &["log.partial-2.jsonl", "out.partial.html"]);
    assert_in_order(&folder.read("out.partial.html"), &["Interrupted"]);
    let log = folder.read("log.partial-2.jsonl");
    let last: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert_eq!(last["round"], log.lines().count());
}

#[test]
fn a_slow_entrant_is_named_and_left_out_and_changes_no_result() {
    // This one slows down only after more rounds than its trial has.
    let late = stands_at_16_after("if table.bankroll < -500 { for i in 0..100000 {} }");
    let folder = class().with("late.rhai", late);
    let run = |entrants: &str| folder.run(&format!("sim -n 50k --seed 1 --json --strategies {entrants}"));
    let ran = run("slow.rhai careful.rhai late.rhai 16.rhai --time-limit 0.3");
    assert_eq!(ran.code, Some(1));
    assert_in_order(
        &ran.err,
        &["`slow.rhai` is far slower", "0.3 s", "`slow.rhai` is left out", "`late.rhai`"],
    );
    let record: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(field_of_each(&record["left_out"], "/strategy"), json!(["slow.rhai", "late.rhai"]));
    assert_eq!(field_of_each(&record["left_out"], "/reason"), json!(["slow", "slow"]));
    assert_eq!(record["results"], run("careful.rhai 16.rhai").json()["results"]);
}

#[test]
fn what_each_entrant_prints_is_labelled_and_capped() {
    let folder = class()
        .with("a.rhai", stands_at_16_after("print(\"one\\ntwo\");"))
        .with("b.rhai", stands_at_16_after("let text = \"\"; text.pad(5000, 'é'); print(text);"));
    let ran = folder.run("sim -n 1k --strategies a.rhai b.rhai");
    for name in ["a.rhai: ", "b.rhai: "] {
        let lines: Vec<&str> = ran.err.lines().filter(|line| line.starts_with(name)).collect();
        assert_eq!(lines.len(), 21, "{}", ran.err);
        assert_in_order(lines[20], &["left out"]);
    }
    assert!(!ran.err.lines().any(|line| line == "two"));
    assert_in_order(&ran.err, &["slow path", "in the strategy `a.rhai`"]);
    assert!(ran.err.lines().all(|line| line.len() < 220));
}

#[test]
fn a_script_that_the_solver_refuses_is_not_called_broken() {
    let folder = class()
        .with("moody.rhai", stands_at_16_after("if table.bankroll > 5 { return STAND; }"))
        .with("typo.rhai", "fn decide(hand, table) { HTI }");
    let ran = folder.run("solve --json --strategies moody.rhai typo.rhai careful.rhai");
    assert_in_order(&ran.err, &["left out 2 files: typo.rhai (broken), moody.rhai (no exact value)"]);
    let record: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!(field_of_each(&record["left_out"], "/reason"), json!(["broken", "refused"]));
    assert_eq!(field_of_each(&record["results"], "/strategy"), json!(["careful.rhai"]));
}
