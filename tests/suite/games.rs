//! The rules of the built-in games, each shown with a stacked deck.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::{Folder, rows, vingtun};

type Row = HashMap<String, String>;

#[test]
fn vingt_un_plays_every_case_and_prints_its_three_lines() {
    for case in rows("vingt-un.tsv") {
        let expected =
            format!("{}\npunter: {}\ndealer: {}\n", case["winner"], case["punter"], case["dealer"]);
        let folder = Folder::new().with("deck.txt", &case["cards"]);
        for line in ["-f deck.txt --plain".to_owned(), format!("deal --plain --cards '{}'", case["cards"])] {
            assert_eq!(folder.run(&line).ok(), expected, "{}", case["what it shows"]);
        }
    }
}

/// A row as a line of `EXAMPLES`.
fn example(case: &Row) -> String {
    let setting =
        |text: &str| text.split_once('=').map(|(name, value)| format!("{name}: {value:?}")).unwrap();
    let set: Vec<String> = case["settings"].split_whitespace().map(setting).collect();
    let net = if case["net"] == "error" { "0" } else { &case["net"] };
    let [name, cards, moves] = ["what it shows", "cards", "moves"].map(|column| &case[column]);
    format!(
        "#{{ name: {name:?}, set: #{{ {} }}, cards: {cards:?}, moves: {moves:?}, net: {net} }},\n",
        set.join(", ")
    )
}

/// Plays the rows as the examples of a script. Only the rows whose net is `error` may fail, and they must be refused.
fn play(game: &str, cases: &[Row]) {
    let examples: String = cases.iter().map(example).collect();
    let script =
        format!("const EXTENDS = {game:?}; const STRATEGY = \"random\"; const EXAMPLES = [\n{examples}];");
    let ran = Folder::new().with("game.rhai", script).run("check game.rhai --json");
    let record: Value = serde_json::from_str(&ran.out).expect(&ran.err);
    let faults = record["results"][0]["faults"].as_array().unwrap();
    let to_refuse =
        cases.iter().zip(2..).filter(|(case, _)| case["net"] == "error").map(|(_, line)| json!(line));
    assert!(faults.iter().map(|fault| fault["line"].clone()).eq(to_refuse), "{game}: {faults:#?}");
    for fault in faults.iter().map(Value::to_string) {
        let refusals = ["not legal", "moves left over", "not in this game's shoe"];
        assert!(refusals.iter().any(|why| fault.contains(why)), "{game}: {fault}");
    }
}

#[test]
fn blackjack_has_none_of_the_faults_that_engines_have_shipped() {
    play("blackjack", &rows("blackjack.tsv"));
}

#[test]
fn every_rule_of_every_game_holds() {
    for cases in rows("rules.tsv").chunk_by(|a, b| a["game"] == b["game"]) {
        play(&cases[0]["game"], cases);
    }
}

#[test]
fn a_round_is_recorded_hand_by_hand() {
    let round =
        vingtun("deal blackjack --json --cards '8S AH 8C 7D 3S 10H 9C' --moves insure,split,double,stand")
            .json();
    let hand = |index: usize| {
        ["cards", "total", "stake", "outcome", "net"].map(|field| round["hands"][index][field].clone())
    };
    assert_eq!(json!(hand(0)), json!([["8S", "3S", "10H"], 21, 2, "win", 2.0]));
    assert_eq!(json!(hand(1)), json!([["8C", "9C"], 17, 1, "lose", -1.0]));
    assert_eq!(round["dealer"], json!({ "cards": ["AH", "7D"], "total": 18, "soft": true }));
    assert_eq!(round["side_bets"], json!([{ "name": "insurance", "stake": 0.5, "net": -0.5 }]));
    assert_eq!(json!([round["format"], round["bet"], round["net"]]), json!([1, 1, 0.5]));
}

#[test]
fn solo_shows_its_result_and_no_dealer_or_money() {
    for (cards, moves, shown) in [
        ("AS KH", "", "Result: Blackjack.\nplayer: AS KH (21)\n"),
        ("AS 5H 5C", "hit", "Result: 21.\nplayer: AS 5H 5C (21)\n"),
        ("KS 5H 9C", "hit", "Result: bust.\nplayer: KS 5H 9C (24)\n"),
        ("9S 8H", "stand", "Result: stood on 17.\nplayer: 9S 8H (17)\n"),
    ] {
        assert_eq!(vingtun(&format!("deal solo --cards '{cards}' --moves '{moves}'")).ok(), shown);
    }
}

#[test]
fn an_edited_copy_of_a_script_changes_the_game() {
    let edited = vingtun("show vingt-un").ok().replace("const STAND_AT = 17;", "const STAND_AT = 16;");
    let folder = Folder::new().with("mine.rhai", edited);
    let winner = |game| folder.run(&format!("deal {game} --plain --cards 'S10 H10 D6 C5 SK'")).ok();
    assert_eq!(winner("vingt-un"), "dealer\npunter: S10, D6, SK\ndealer: H10, C5\n");
    assert_eq!(winner("mine.rhai"), "punter\npunter: S10, D6\ndealer: H10, C5, SK\n");
}

#[test]
fn a_list_of_moves_must_fit_the_round() {
    let deal = |moves| vingtun(&format!("deal blackjack --cards '10S 10H 2C 9D 3S' --moves {moves}"));
    deal("hit").fails(1, &["too few moves", "10S 2C 3S", "hit or stand"]);
    deal("stand,hit").fails(1, &["moves left over: hit"]);
    deal("split").fails(1, &["`split`", "not legal for 10S 2C"]);
    deal("hti").fails(2, &["`hti` is not a move", "did you mean `hit`?"]);
}
