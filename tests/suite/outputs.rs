//! The files that a command writes: never over an input, and as a shell expects of a stream.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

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
        let before = folder.read(input);
        let path = folder.path().join(input);
        let hard = format!("hard-{index}");
        let soft = format!("soft-{index}");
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

fn names_in(folder: &Folder) -> Vec<String> {
    let entries = folder.path().read_dir().unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new().with("old", "kept");
    for line in ["sim -n 1k --log old", "sim -n 1k --report old", "solve --export old", "new fresh.rhai"] {
        let ran = in_shell(&folder, &format!("trap '' XFSZ; ulimit -f 0; vingtun {line}"));
        assert!(ran.code == Some(1) && ran.err.contains("make room"), "{line}: {ran:?}");
        assert_eq!(
            (folder.read("old").as_str(), names_in(&folder)),
            ("kept", vec!["old".to_owned()]),
            "{line}"
        );
    }
}

#[test]
fn a_run_that_is_killed_leaves_the_old_file() {
    let folder = Folder::new().with("old", "kept");
    // Past this limit, the system kills the program with a signal.
    let ran = in_shell(&folder, "ulimit -c 0; ulimit -f 8; exec vingtun sim -n 100k --log old");
    assert_eq!((ran.code, folder.read("old").as_str()), (None, "kept"));
}

#[test]
fn an_output_goes_through_a_link_and_keeps_its_permissions() {
    let folder = Folder::new().with("logs/old", "stale");
    let path = |name: &str| folder.path().join(name);
    fs::set_permissions(path("logs/old"), fs::Permissions::from_mode(0o640)).unwrap();
    for (link, target) in [("to-old", "logs/old"), ("to-new", "logs/new")] {
        symlink(target, path(link)).unwrap();
        folder.run(&format!("sim -n 3 --log {link}")).ok();
        assert!(path(link).is_symlink() && folder.read(target).lines().count() == 3);
    }
    folder.write("usual", "");
    let mode = |name: &str| path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("logs/old"), mode("logs/new")], [0o640, mode("usual")]);
}

#[test]
fn no_text_is_written_in_place_of_a_workbook() {
    let folder = Folder::new().with("chart.xlsx", "kept").with("Chart.ODS", "kept");
    symlink("chart.xlsx", folder.path().join("link.csv")).unwrap();
    for name in ["chart.xlsx", "Chart.ODS", "link.csv", "new.xlsx"] {
        for option in ["solve --export", "sim -n 1 --report"] {
            folder.run(&format!("{option} {name}")).fails(2, &["names a workbook", ".csv"]);
        }
    }
    assert_eq!([folder.read("chart.xlsx"), folder.read("Chart.ODS")], ["kept", "kept"]);
}

#[test]
fn a_strategy_that_failed_to_load_is_not_written_over() {
    let folder = Folder::new()
        .with("good.csv", chart("charts/plain.csv"))
        .with("broken.csv", "half done")
        .with("parts/hard.csv", "half done");
    for (entry, file) in [("broken.csv", "broken.csv"), ("parts/", "parts/hard.csv")] {
        for option in ["solve blackjack --export", "sim blackjack -n 1 --log", "sim blackjack -n 1 --report"]
        {
            folder
                .run(&format!("{option} {file} --strategies good.csv {entry}"))
                .fails(2, &["is being read"]);
            assert_eq!(folder.read(file), "half done");
        }
    }
}

#[test]
fn tune_replaces_its_export_only_while_that_is_unedited() {
    let folder = Folder::new();
    let tune = |options: &str| folder.run(&format!("tune -n 1k --export tuned.rhai {options}"));
    tune("").ok();
    let first = folder.read("tuned.rhai");
    folder.write("tuned.rhai", first.replace('\n', "\r\n"));
    tune("--set DECKS=2").ok();
    assert!(folder.read("tuned.rhai").contains("DECKS=2"));

    let without_checksum = fs::read_to_string(project("tests/compat/tables-and-counts/tuned.rhai")).unwrap();
    let edits = [first.replace("RAMP = [", "RAMP = [1, "), format!("{first}fn bet(table) {{ 2 }}\n")];
    for edited in edits.into_iter().chain([without_checksum]) {
        folder.write("tuned.rhai", &edited);
        tune("").fails(2, &["will not be written over", "another name"]);
        assert_eq!(folder.read("tuned.rhai"), edited);
    }
}
