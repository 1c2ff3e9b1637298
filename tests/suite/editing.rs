//! Seeing why a round went as it did, and changing the rules from the table.

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order, command, feed, vingtun};

const CHILD: &str = "const EXTENDS = \"vingt-un\";\n\nfn dealer_hits(hand, dealer) { dealer.total < 17 }\n";

#[test]
fn a_trace_lists_each_question_with_the_line_of_the_most_derived_hook() {
    let folder = Folder::new().with("mine.rhai", CHILD);
    let round = folder.run("deal mine.rhai -s house --cards '6S 4S QH 2S 3D 10D KH' --trace --json").json();
    let lines = round["trace"].as_array().unwrap();
    let of = |hook: &str, field: &str| -> Value {
        lines.iter().filter(|line| line["hook"] == hook).map(|line| line[field].clone()).collect()
    };
    assert_eq!(of("decide", "answer"), json!(["HIT", "STAND"]));
    assert_eq!(of("dealer_hits", "answer"), json!(["true", "true"]));
    assert_eq!(
        json!([of("dealer_hits", "script"), of("dealer_hits", "line")]),
        json!([["mine.rhai", "mine.rhai"], [3, 3]])
    );
    assert_eq!(of("moves", "dealer"), json!([["4S"], ["4S"]]));
    let last = lines.last().unwrap();
    assert_eq!(
        json!([last["hook"], last["answer"], last["script"]]),
        json!(["showdown", "win(\"dealer busts\")", "twenty-one"])
    );
}

#[test]
fn why_shows_no_hidden_card_before_the_round_is_over() {
    let ran = Folder::new().typed("play --cards '6S 4S QH 2C 10D KH'", "why\ndeal\nwhy\n");
    assert_in_order(&ran.err, &["no round has been played", "`why` waits until the round is over"]);
    assert!(!ran.out.contains("C2"));
    let out = Folder::new().typed("play --cards '6S 4S QH 2C 10D KH'", "deal\nstand\nwhy\n").ok();
    assert_in_order(
        &out,
        &["opening", "dealer S4, C2 (6)", "nothing", "vingt-un:", "showdown", "win(\"dealer busts\")"],
    );
    assert!(!out.contains("decide"), "a person's move is no script's answer");
}

#[test]
fn a_change_of_rules_gives_the_edge_before_and_after_and_can_be_saved() {
    let folder = Folder::new().with("taken.rhai", "mine");
    let ran = folder.typed("play", "set STAND_AT 16\nset BOTH_21 dealer\nsave taken.rhai\nsave ours\n");
    assert!(ran.err.contains("already exists") && folder.read("taken.rhai") == "mine");
    let out = ran.ok().replace('\n', " ");
    assert_in_order(
        &out,
        &[
            "only if FORCED is on",
            "stays at -3.5887%",
            "goes from -6.6811% to -4.3080%",
            "goes from -3.5887% to",
            "Wrote the rules to ours.rhai",
        ],
    );
    let ev = |game: &str| folder.run(&format!("solve {game} -s house --json")).result()["ev"].take();
    assert_eq!(ev("ours.rhai"), ev("vingt-un --set STAND_AT=16 --set BOTH_21=dealer"));
}

#[cfg(unix)]
#[test]
fn edit_starts_a_child_of_a_built_in_game_and_an_edit_wins_over_set() {
    let folder = Folder::new();
    let mut play = command(folder.path(), "play");
    play.env("EDITOR", r#"/bin/sh -c 'echo "const STAND_AT = 14;" >> "$0"'"#);
    let out = feed(play, "set STAND_AT 15\nset BOTH_22 push\nedit\nmine\nshow\n").ok().replace('\n', " ");
    assert_in_order(
        &out,
        &[
            "STAND_AT is now 14",
            "BOTH_22 stays \"push\"",
            "const EXTENDS = \"vingt-un\";",
            "const STAND_AT = 14;",
        ],
    );
    assert!(folder.read("mine.rhai").ends_with("const STAND_AT = 14;\n"));
}

#[test]
fn the_path_of_an_editor_keeps_its_backslashes() {
    let folder = Folder::new().with("mine.rhai", CHILD);
    for (editor, program) in [
        (r"C:\Nowhere\notepad.exe", r"`C:\Nowhere\notepad.exe`"),
        (r#""C:\No where\code.exe" --wait"#, r"`C:\No where\code.exe`"),
    ] {
        let mut play = command(folder.path(), "play mine.rhai");
        play.env("EDITOR", editor);
        assert_in_order(&feed(play, "edit\n").err, &["cannot start the editor", program]);
    }
}

#[cfg(unix)]
#[test]
fn the_path_of_an_editor_may_have_spaces() {
    let folder = Folder::new().with("mine.rhai", CHILD);
    let editor = folder.path().join("my editor");
    std::os::unix::fs::symlink("/bin/echo", &editor).unwrap();
    let mut play = command(folder.path(), "play mine.rhai");
    play.env("EDITOR", editor);
    assert_in_order(&feed(play, "edit\n").ok(), &["./mine.rhai"]);
}

#[test]
fn a_file_that_has_changed_is_read_again_before_the_next_round() {
    let game = |reason: &str| format!("fn opening(hand, dealer) {{ win(\"{reason}\") }}");
    let folder = Folder::new().with("game.rhai", game("first"));
    let loaded = vingt_un::Game::load(folder.path().join("game.rhai").to_str().unwrap()).unwrap();
    let mut sitting = loaded.sit().run().unwrap().0;
    let mut deal = || sitting.obey("deal").round.map(|round| round.hands[0].reason.clone());
    assert_eq!(deal().unwrap(), "first");
    folder.write("game.rhai", game("second"));
    assert_eq!(deal().unwrap(), "second");
    folder.write("game.rhai", "fn opening(");
    assert_eq!([deal(), deal()], [None, Some("second".to_owned())]);
}

#[test]
fn a_missing_semicolon_is_marked_on_its_own_line() {
    let folder =
        Folder::new().with("game.rhai", "const DECKS = 2 // two\n\n// The target.\nconst TARGET = 21;\n");
    assert_in_order(&folder.run("check game.rhai").err, &["a `;` is missing after this", "game.rhai:1:15"]);
    vingtun("deal --trace --plain").fails(2, &["cannot be used with"]);
}
