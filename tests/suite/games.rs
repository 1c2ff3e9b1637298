//! The rules of the built-in games, each shown with a stacked deck.

use std::collections::HashMap;

use serde_json::json;

use crate::support::{Folder, assert_near, number, rows, set, vingtun};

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

fn play(game: &str, case: &HashMap<String, String>) {
    let (cards, moves, what) = (&case["cards"], &case["moves"], format!("{game}: {}", case["what it shows"]));
    let ran =
        vingtun(&format!("deal {game} --json --cards '{cards}' --moves '{moves}'{}", set(&case["settings"])));
    if case["net"] == "error" {
        let is_refused = ["not legal", "moves left over", "not in this game's shoe"]
            .iter()
            .any(|why| ran.err.contains(why));
        assert!(ran.code == Some(1) && is_refused, "{what}: {ran:?}");
    } else {
        assert_eq!(ran.code, Some(0), "{what}: {}", ran.err);
        assert_near(number(&ran.json()["net"]), case["net"].parse().unwrap(), 0.0, &what);
    }
}

#[test]
fn blackjack_has_none_of_the_faults_that_engines_have_shipped() {
    rows("blackjack.tsv").iter().for_each(|case| play("blackjack", case));
}

#[test]
fn every_rule_of_every_game_holds() {
    rows("rules.tsv").iter().for_each(|case| play(&case["game"], case));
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
