//! `list`, `show`, `new`, `check`, help, and bad usage.

use crate::support::{Folder, assert_in_order, files_in, project, stem, vingtun};

#[test]
fn every_built_in_script_is_listed_and_can_be_shown() {
    let text = vingtun("list").ok();
    let record = vingtun("list --json").json();
    for folder in ["games", "strategies", "examples"] {
        for path in files_in(&format!("scripts/{folder}")) {
            let name = stem(&path);
            assert!(text.contains(&format!("\n  {name} ")), "{name}");
            assert!(
                record[folder]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|entry| entry["name"] == name && entry["summary"] != "")
            );
            assert_eq!(vingtun(&format!("show {name}")).ok(), std::fs::read_to_string(path).unwrap());
        }
    }
    assert!(vingtun("show best").ok().contains("not a script"));
    vingtun("show blakjack").fails(1, &["did you mean `blackjack`?"]);
}

#[test]
fn what_new_writes_passes_check_with_its_comments_in_or_out() {
    for options in
        ["", "--from blackjack", "--from pontoon", "--from hi-lo", "--strategy", "--from old/rules.rhai"]
    {
        let folder = Folder::new().with("old/rules.rhai", "const EXTENDS = \"solo\";");
        folder.run(&format!("new mine {options}")).ok();
        let live = ["const", "fn", "    ", "}"].iter().fold(folder.read("mine.rhai"), |text, start| {
            text.replace(&format!("\n// {start}"), &format!("\n{start}"))
        });
        let ran = folder.with("live.rhai", live).run("check mine.rhai live.rhai");
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{options}");
    }
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::new().with("mine.rhai", "precious");
    folder.run("new mine.rhai").fails(1, &["already exists"]);
    assert_eq!(folder.read("mine.rhai"), "precious");
    folder.run("new notes.txt").fails(2, &["notes.rhai"]);
    folder.run("new other.rhai --from draw-a-hand").fails(2, &["neither a game nor a strategy"]);
}

#[test]
fn check_tells_the_kinds_of_file_apart_and_reports_every_fault() {
    let folder = Folder::new()
        .with("deck.txt", "CA, D5, HK, S9")
        .with("chart.txt", std::fs::read(project("tests/data/charts/prefixed.txt")).unwrap())
        .with("at-load.rhai", "fn moves(hand, dealer) { [HTI] }\nfn dealer_hits(hand) { hand.totl < 17 }")
        .with(
            "in-play.rhai",
            "fn offers(hand, dealer) { if hand.pair { 1 } else { [] } }\nfn showdown(hand, dealer) { 2 }",
        )
        .with("bad-deck.txt", "CA, D55");
    let ran = folder.run("check deck.txt chart.txt at-load.rhai in-play.rhai bad-deck.txt");
    assert_eq!(ran.code, Some(1));
    assert_in_order(
        &ran.out,
        &[
            "ok (a deck of 4 cards",
            "ok (a chart",
            "at-load.rhai: 3 faults",
            "in-play.rhai: 2 faults",
            "bad-deck.txt: 1 fault",
        ],
    );
}

#[test]
fn check_refuses_a_deck_that_no_round_can_be_played_from() {
    for (deck, game, is_enough) in [
        ("CA, D5", "vingt-un", false),
        // The player cannot bust, and the dealer cannot reach 17.
        ("10S 2H 2C 3D", "blackjack", false),
        ("10S 2H 2C 3D 4S", "blackjack", false),
        // Only standing ends this round, and only hitting the next.
        ("10S 10H 2C 9D", "blackjack", true),
        ("10S 2H 9C 3D 4S", "blackjack", true),
    ] {
        let ran = Folder::new().with("deck.txt", deck).run(&format!("check deck.txt --game {game}"));
        assert_eq!((ran.code == Some(0), ran.err.contains("ran out")), (is_enough, !is_enough), "{deck}");
    }
}

#[test]
fn check_refuses_a_game_that_its_own_strategy_cannot_play() {
    let game = r#"const EXTENDS = "blackjack"; const STRATEGY = "sulky.rhai";"#;
    let folder =
        Folder::new().with("game.rhai", game).with("sulky.rhai", r#"fn decide(hand, table) { throw "no"; }"#);
    let ran = folder.run("check game.rhai");
    assert_eq!(ran.code, Some(1));
    assert_in_order(&ran.err, &["sulky.rhai", "no"]);
    folder.run("check game.rhai --set STRATEGY=basic").ok();
}

#[test]
fn the_help_of_every_command_ends_with_examples() {
    for command in ["", "play", "deal", "sim", "solve", "run", "list", "show", "new", "check", "completions"]
    {
        let help = vingtun(&format!("{command} -h")).ok();
        let examples = help.split_once("Examples:\n").expect(command).1;
        assert!(examples.lines().all(|line| line.contains(format!("vingtun {command}").trim())), "{command}");
    }
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(vingtun(&format!("completions {shell}")).ok().contains("from-bottom"), "{shell}");
    }
}

#[test]
fn bad_usage_exits_2_and_a_bad_name_1() {
    for (line, says) in [
        ("blackjack", "vingtun play blackjack"),
        ("simulate", "sim"),
        ("sim -n 0", "a whole number above 0"),
        ("sim --seed x", "a seed is a whole number"),
        ("sim --bankroll 0", "1 or more"),
        ("sim --sweep DECKS=1,,2", "not a list of values"),
        ("sim --set DECKS=2 --sweep decks=1,8", "also given another value"),
        ("deal -s basic -s best", "only one strategy"),
        ("deal --from-bottom", "required"),
    ] {
        vingtun(line).fails(2, &[says]);
    }
    vingtun("sim basic").fails(1, &["is a strategy, not a game"]);
    vingtun("sim -s blackjack").fails(1, &["is a game, not a strategy"]);
    vingtun("sim blackjack -s house").fails(1, &["no play of its own"]);
    Folder::new().with("mine.rhai", "").run("sim mine").fails(1, &["did you mean the file `mine.rhai`?"]);
}
