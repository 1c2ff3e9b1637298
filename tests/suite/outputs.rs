//! The files that a command writes: never over an input, and as a shell expects of a stream.

use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{BINARY, Folder, Ran, at_home, feed, project};

fn in_shell(folder: &Folder, line: &str) -> Ran {
    let mut shell = at_home(folder.path(), "/bin/sh");
    shell.args(["-c", &line.replace("vingtun", &format!("'{BINARY}'"))]);
    feed(shell, "")
}

fn chart(name: &str) -> Vec<u8> {
    fs::read(project("tests/data").join(name)).unwrap()
}

#[test]
fn no_link_to_a_file_of_the_run_is_written_over() {
    let folder = Folder::new()
        .with("rules/parent.rhai", "const EXTENDS = \"blackjack\"; const STRATEGY = \"own.csv\";")
        .with("rules/own.csv", chart("charts/plain.csv"))
        .with("game.rhai", "const EXTENDS = \"rules/parent.rhai\";")
        .with("elder.rhai", "const EXTENDS = \"basic\";")
        .with("player.rhai", "const EXTENDS = \"elder.rhai\";");
    for name in ["hard", "soft", "pairs"] {
        folder.write(&format!("chart/{name}.csv"), chart(&format!("layouts/three-files/{name}.csv")));
    }
    let inputs =
        ["game.rhai", "rules/parent.rhai", "rules/own.csv", "player.rhai", "elder.rhai", "chart/soft.csv"];
    for (index, input) in inputs.into_iter().enumerate() {
        let (before, path) = (folder.read(input), folder.path().join(input));
        let (hard, soft) = (format!("hard-{index}"), format!("soft-{index}"));
        fs::hard_link(&path, folder.path().join(&hard)).unwrap();
        symlink(&path, folder.path().join(&soft)).unwrap();
        for (command, link) in [("sim -n 1 --report", hard), ("solve --export", soft)] {
            folder
                .run(&format!("{command} {link} game.rhai -s player.rhai -s chart/"))
                .fails(2, &["is being read", input]);
        }
        assert_eq!(folder.read(input), before);
    }
}

#[test]
fn the_chart_that_a_game_names_may_be_made_but_not_replaced() {
    let folder =
        Folder::new().with("game.rhai", "const EXTENDS = \"blackjack\"; const STRATEGY = \"own.csv\";");
    folder.run("solve game.rhai --export own.csv").ok();
    folder.run("solve game.rhai --export own.csv").fails(2, &["will not be written over"]);
}

#[test]
fn no_script_is_written_over_whatever_its_case_or_link() {
    let folder = Folder::new().with("Up.RHAI", "kept");
    symlink("Up.RHAI", folder.path().join("link")).unwrap();
    for name in ["Up.RHAI", "link"] {
        folder.run(&format!("sim -n 1 --log {name}")).fails(2, &["a script"]);
    }
    assert_eq!(folder.read("Up.RHAI"), "kept");
}

#[test]
fn two_outputs_may_not_be_links_to_one_file() {
    let folder = Folder::new().with("one", "kept");
    fs::hard_link(folder.path().join("one"), folder.path().join("two")).unwrap();
    folder.run("sim -n 1 --log one --report two").fails(2, &["the same file"]);
}

#[test]
fn a_stream_that_the_shell_opened_keeps_what_it_holds() {
    for stream in ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        let folder = Folder::new().with("all.txt", "earlier\n");
        in_shell(&folder, &format!("vingtun sim -n 3 --log {stream} all.txt")).ok();
        let text = folder.read("all.txt");
        assert!(text.starts_with("earlier\n"), "{stream}: {text}");
        assert_eq!(text.lines().filter(|line| line.starts_with("{\"")).count(), 3, "{stream}");
    }
}

#[test]
fn a_log_and_the_results_share_a_redirected_stdout() {
    let folder = Folder::new();
    in_shell(&folder, "vingtun sim -n 3 --json --log /dev/stdout > all.txt").ok();
    let text = folder.read("all.txt");
    let records = serde_json::Deserializer::from_str(&text).into_iter::<serde_json::Value>();
    assert_eq!(records.map(Result::unwrap).count(), 4);
}

#[test]
fn a_reader_that_has_seen_enough_is_no_fault() {
    let ran = in_shell(&Folder::new(), "(vingtun sim -n 1000G --log /dev/stdout; echo $? >&2) | head -n 1");
    assert_eq!((ran.out.lines().count(), ran.err.as_str()), (1, "0\n"));
    let ran = in_shell(&Folder::new(), "vingtun sim -n 5k --json --log /dev/fd/3 3>&1 >&2 | head -n 1");
    assert!(ran.err.contains("\"results\""), "{}", ran.err);
}
