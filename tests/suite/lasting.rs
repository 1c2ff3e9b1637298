//! A table that lasts: changes, buy-ins, standings, and saving. Each amount is worked out from the stacked deck.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order, command, json_lines, unwrapped};

const OCHKO: &str = "play ochko --seats @Ann,@Ben --bank @Ann --bankroll 100";
/// At blackjack with two seats, the first has 20 and the second 16, against the dealer's 18.
const FIRST_WINS: &str = "KS 10H 8D QS 6H 10D";

fn reports(folder: &Folder, line: &str, input: &str) -> Vec<Value> {
    json_lines(&folder.typed(&format!("{line} --json"), input).ok())
}

/// Each row of the standings after these lines: the name, and what has been bought, is held and has been won.
fn standings(folder: &Folder, line: &str, input: &str) -> Value {
    let last = reports(folder, line, &format!("{input}stats\n")).pop().unwrap();
    let rows = last["result"]["standings"].as_array().unwrap_or_else(|| panic!("{last}")).iter();
    rows.map(|row| json!([row["name"], row["bought"], row["bankroll"], row["net"]])).collect()
}

fn after_one_round(folder: &Folder, options: &str, input: &str) -> Value {
    let line = format!("play blackjack --seats @Ann,@Ben --bankroll 100 --cards '{FIRST_WINS}' {options}");
    standings(folder, &line, &format!("bet 10\ndeal\nstand\nstand\n{input}"))
}

#[test]
fn a_buy_in_counts_as_bought_and_not_as_won() {
    let rows = after_one_round(&Folder::new(), "", "buy-in ben 50\n");
    assert_eq!(rows, json!([["Ann", 100.0, 110.0, 10.0], ["Ben", 150.0, 140.0, -10.0]]));
}

#[test]
fn a_new_name_makes_no_money_and_the_old_name_is_a_newcomer() {
    let rows = after_one_round(&Folder::new(), "", "rename Ann Anne\nseats @Anne @Ben @Ann\n");
    assert_eq!(
        rows,
        json!([["Anne", 100.0, 110.0, 10.0], ["Ann", 100.0, 100.0, 0.0], ["Ben", 100.0, 90.0, -10.0]])
    );
}

#[test]
fn someone_who_leaves_keeps_their_money_and_their_name() {
    let rows = after_one_round(&Folder::new(), "", "seats @Ann basic\nrename Ann Ben\nseats @ben @Ann\n");
    assert_eq!(rows, json!([["Ann", 100.0, 110.0, 10.0], ["ben", 100.0, 90.0, -10.0]]));
}

#[test]
fn someone_who_leaves_even_keeps_their_bet_and_their_place_in_the_standings() {
    let folder = Folder::new();
    let line = "play blackjack --seats @Ann,@Ben --bankroll 100 --cards 'KS KH KD QS QH QD'";
    let back = reports(&folder, line, "bet Ben 25\nseats @Ann\nseats @Ben @Ann\ndeal\n").pop().unwrap();
    assert_eq!(back["hands"][0]["stake"], 25);

    // Everyone has 20, so both push.
    let rows = standings(&folder, line, "deal\nstand\nstand\nseats @Ann\n");
    assert_eq!(rows, json!([["Ann", 100.0, 100.0, 0.0], ["Ben", 100.0, 100.0, 0.0]]));
}

#[test]
fn a_banker_who_is_not_listed_leaves_unless_only_bots_would_be_left() {
    for (options, input, seats) in [
        ("--seats @Ann,@Ben", "bank @Cy\nseats @Ann @Ben\n", ["The seats are Ann and Ben.", "Ann (bank)"]),
        ("--seats @Ann --bank @Cy", "seats @Di @Ann\n", ["The seats are Di and Ann.", "Ann (bank)"]),
        ("--bank @Cy", "seats stand-at\n", ["The seats are stand-at and Cy.", "Cy (bank)"]),
    ] {
        assert_in_order(&Folder::new().typed(&format!("play ochko {options}"), input).ok(), &seats);
    }
}

#[test]
fn a_bankers_pot_counts_as_held() {
    let folder = Folder::new();
    assert_eq!(
        standings(&folder, OCHKO, ""),
        json!([["Ann", 100.0, 100.0, 0.0], ["Ben", 100.0, 100.0, 0.0]])
    );
}

#[test]
fn what_a_change_cannot_keep_is_told() {
    let folder = Folder::new();
    let shown = folder.typed(OCHKO, "set POT 30\nbank Ben\nseats @Ann @Cy\ngame blackjack\ngame solo\n").ok();
    assert_in_order(
        &shown,
        &[
            "goes back to Ann.",
            "The bank goes to Ben.",
            "The pot of 30 goes back to Ben.",
            "The banker has left, so the bank passes from Ben to Ann.",
            "The pot of 30 goes back to Ann.",
            "This is blackjack.",
            "the bank is no longer with Ann.",
        ],
    );
    let events = &reports(&folder, OCHKO, "seats @Ben @Cy\n")[1]["events"];
    assert!(events.as_array().unwrap().contains(&json!({ "type": "bank", "seat": 0 })), "{events}");
}

#[test]
fn a_setting_comes_back_with_its_game_even_after_the_table_is_opened_again() {
    let folder = Folder::new();
    reports(&folder, "play blackjack --table t.json", "set DECKS 2\nside 21+3 2\ngame ochko\n");
    let rules = reports(&folder, "play --table t.json", "rules\ngame blackjack\nrules\n");
    assert_eq!(rules[1]["result"]["game"], "ochko");
    assert_eq!(rules[3]["result"]["settings"]["DECKS"], 2);
    assert!(folder.read("t.json").contains("\"21+3\": 2"));
}

#[test]
fn a_saved_table_opens_as_it_was_left_whatever_the_options_say() {
    let folder = Folder::new();
    let left = after_one_round(&folder, "--table t.json", "seats @Ann @Ben @Cy\n");
    let line = "play blackjack --seats @Ann,@Ben --table t.json";
    assert_eq!(standings(&folder, line, ""), left);
    let shown = folder.typed(line, "").ok();
    assert_in_order(&shown, &["not as --seats says", "To carry on: vingtun play --table t.json"]);
    let saved = folder.read("t.json");
    assert!(saved.contains("\"format\": 1") && !saved.contains("seed") && !saved.contains("KS"), "{saved}");
}

#[test]
fn a_table_in_use_is_refused_and_a_kill_loses_only_the_round_under_way() {
    let folder = Folder::new();
    let line = format!(
        "play blackjack --seats @Ann,@Ben --cards '{FIRST_WINS} 9S 9H 8C 8S 8H 10C' --table t.json --json"
    );
    let mut first =
        command(folder.path(), &line).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(first.stdin.as_mut().unwrap(), b"deal\nstand\nstand\ndeal\nstand\n").unwrap();
    assert_eq!(BufReader::new(first.stdout.as_mut().unwrap()).lines().take(6).count(), 6);
    folder.typed("play --table t.json", "").fails(1, &["is open in another vingtun"]);
    first.kill().unwrap();
    first.wait().unwrap();
    let rows = standings(&folder, "play --table t.json", "");
    assert_eq!(rows, json!([["Ann", 1000.0, 1001.0, 1.0], ["Ben", 1000.0, 999.0, -1.0]]));
}

#[test]
fn a_table_whose_game_has_gone_is_left_as_it_is_and_opens_with_another_game() {
    let folder = Folder::new().with("rules/mine.rhai", "const EXTENDS = \"blackjack\";");
    let line = format!("play rules/mine.rhai --seats @Ann,@Ben --cards '{FIRST_WINS}' --table t.json");
    let left = standings(&folder, &line, "deal\nstand\nstand\n");
    // The script is found from the table's file, wherever vingtun is started.
    let elsewhere = crate::support::feed(command(&folder.path().join("rules"), "play --table ../t.json"), "");
    assert!(elsewhere.ok().contains("This is mine.rhai."));

    let saved = folder.read("t.json");
    folder.write("rules/mine.rhai", "fn showdown(");
    folder.typed("play --table t.json", "").fails(1, &["mine.rhai", "vingtun play GAME --table t.json"]);
    assert_eq!(folder.read("t.json"), saved);
    assert_eq!(standings(&folder, "play ochko --table t.json", ""), left);
}

#[test]
fn a_file_that_is_no_table_is_never_written_over() {
    let table = |format: u32| format!("{{ \"format\": {format} }}");
    for (text, says) in
        [("my notes".to_owned(), "not a saved table"), (table(1), "missing field"), (table(2), "format 2")]
    {
        let folder = Folder::new().with("t.json", &text);
        folder.typed("play --table t.json", "deal\n").fails(1, &["t.json", says, "left as it is"]);
        assert_eq!(folder.read("t.json"), text);
    }
    Folder::new().run("play --table mine.rhai").fails(2, &["named like a script"]);
    Folder::new().run("play --resume").fails(1, &["no table to resume"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_round_is_dealt_at_a_table_that_cannot_be_saved() {
    let folder = Folder::new();
    reports(&folder, "play blackjack --table t.json", "");
    // One block holds the table of one person, and not that of five.
    let input = "seats @Ann @Ben @Cy @Di @Eve\ndeal\n";
    let ran = folder.under_ulimit("-f 2 && trap '' XFSZ", "play --table t.json", input);
    assert!(ran.out.contains("The table is not saved"), "{}", ran.out);
    assert_eq!(ran.code, Some(1));
    assert!(ran.err.contains("no round is dealt until the table has been saved"), "{}", ran.err);
    assert!(reports(&folder, "play --table t.json", "")[0]["others"].as_array().unwrap().is_empty());
}

#[test]
fn the_line_that_asks_the_next_person_has_nothing_that_the_coach_said_to_the_last() {
    let line = "play siete-y-media --seats @Ann,@Ben --cards 'AS 7H 4D 7C'";
    let lines = reports(&Folder::new(), line, "coach strategy\ndeal\n1\n2\nstand\nstand\n");
    let coach_speaks =
        |report: &Value| report["events"].as_array().unwrap().iter().any(|event| event["type"] == "coach");
    let to_ben: Vec<&Value> = lines.iter().filter(|report| report["asks"]["name"] == "Ben").collect();
    assert!(
        !to_ben.is_empty() && to_ben.iter().all(|report| !report.to_string().contains("for Ann")),
        "{to_ben:?}"
    );
    assert!(coach_speaks(lines.last().unwrap()) && lines.last().unwrap().to_string().contains("for Ann"));
}

#[test]
fn each_refusal_gives_its_true_cause() {
    let said = |line: &str, input: &str| {
        let ran = Folder::new().typed(line, input);
        unwrapped(&format!("{}{}", ran.out, ran.err))
    };
    let short = "play blackjack --bankroll 15 --cards '6S 6H 5C 10D'";
    let causes = [
        (short, "bet 10\ndeal\ndouble\n", "you cannot double, since a bankroll of 15 does not cover 10 more"),
        (
            "play blackjack --bankroll 10 --set HANDS=2",
            "bet 10\ndeal\n",
            "does not cover the smallest bet beside the 10",
        ),
        ("play blackjack --set MAX_BET=20", "side 21+3 50\n", "stake on 21+3 is 20, the table limit"),
        ("play blackjack", "side 21+3 5\nbet 0\ndeal\n", "a side bet needs a main bet"),
        ("play ochko --seats @Ann,@B", "bank B\n", "The bank goes to B."),
        ("play ochko --seats @Ann,@Ben", "", "type bank Ann"),
        ("play ochko --seats @Ann,@Ben", "buy-in 5\n", "buy-in Ann 5"),
    ];
    for (line, input, cause) in causes {
        let said = said(line, input);
        assert!(said.contains(cause), "{line}: {said}");
    }
}

#[test]
fn a_stake_is_asked_for_and_typed_in_chips() {
    let ran =
        Folder::new().typed("play ochko --set POT=20 --cards '9S 6H 10D 10C 7S'", "bet 5\ndeal\n7\n25\n15\n");
    assert_in_order(&ran.out, &["the pot holds 20; stake 5 to 20 in steps of 5?", "15"]);
    assert_in_order(
        &ran.err,
        &["in steps of the bet, which is 5", "you cannot stake 25, since the pot of 20"],
    );
}
