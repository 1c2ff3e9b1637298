//! `play --json`.

use serde_json::{Value, json};

use crate::support::{Folder, built_in_games, json_lines, vingtun};

/// The reports on the lines, which are parted by ` / `, after the one at the start.
pub fn reports(options: &str, lines: &str) -> Vec<Value> {
    let out =
        Folder::new().typed(&format!("play {options} --json"), &(lines.replace(" / ", "\n") + "\n")).ok();
    json_lines(&out).split_off(1)
}

#[test]
fn a_round_is_told_card_by_card_and_its_record_replays() {
    let table = "blackjack --cards '8S AH 8C 7D 3S 10H 9C'";
    let reports = reports(table, "deal / decline / split / double / stand");
    assert_eq!(reports[0]["asks"]["moves"], json!(["insure", "decline"]));
    assert_eq!(reports[0]["dealer"], json!({ "cards": ["AH"], "total": 11, "soft": true }));
    assert!(
        reports[..4].iter().all(|report| report["round"].is_null() && !report.to_string().contains("7D"))
    );
    assert_eq!(json!([reports[3]["asks"]["hand"], reports[3]["hands"][1]["total"]]), json!([1, 17]));
    let kinds: Vec<&Value> =
        reports[4]["events"].as_array().unwrap().iter().map(|event| &event["type"]).collect();
    assert_eq!(kinds, ["move", "turn", "verdict", "verdict"]);
    assert_eq!(json!([reports[4]["asks"], reports[4]["bankroll"]]), json!([null, 1001.0]));
    assert_eq!(reports[4]["round"]["moves"], json!(["decline", "split", "double", "stand"]));
    assert_eq!(
        reports[4]["round"],
        vingtun(&format!("deal {table} --json --moves decline,split,double,stand")).json()
    );
}

#[test]
fn a_line_that_is_refused_changes_nothing_and_every_line_gets_one_report() {
    let mut reports = reports(
        "blackjack --cards '10S 10H 6C 9D'",
        "deal / split / hti / print(1); [ / print(2) / hint / quit / deal",
    );
    assert_eq!(reports.len(), 7);
    assert!(reports[1..4].iter().all(|report| report["error"].is_string()));
    assert_eq!(reports[5]["result"]["best"], "hit");
    let seen: Vec<_> =
        reports.iter_mut().map(|each| ["hands", "dealer", "asks"].map(|field| each[field].take())).collect();
    assert!(seen.iter().all(|each| *each == seen[0]));
}

#[test]
fn a_seed_starts_afresh_in_every_game() {
    for game in built_in_games() {
        // A table says only once that the play of its bots was learnt.
        let game = if game == "playground" { format!("{game} --seats random,you") } else { game.to_string() };
        let fresh = reports(&format!("{game} -s random --seed 5"), "auto 20 / count");
        let again = reports(&format!("{game} -s random"), "auto 3 / deal / seed 5 / auto 20 / count");
        assert_eq!(fresh, again[3..], "{game}");
    }
    assert_eq!(reports("solo", "auto 3 / seed 1 / stats")[2]["result"]["wins"], 0);
}

#[test]
fn a_drill_is_asked_and_marked() {
    let reports = reports("blackjack --seed 1", "drill / stand");
    assert_eq!(reports[0]["hands"][0]["cards"].as_array().unwrap().len(), 2);
    assert_eq!(reports[1]["result"]["asked"], 1);
}

#[test]
fn a_negative_running_count_keeps_its_sign() {
    // Four tens are -4 in Hi-Lo. In Halves, three tens and a nine are -3.5.
    for (strategy, last_card, count) in [("hi-lo", "KD", json!(-4)), ("halves", "9D", json!(-3.5))] {
        let table = format!("blackjack -s {strategy} --cards '10S 10H KS {last_card}'");
        assert_eq!(reports(&table, "deal / stand / count")[2]["result"]["running_count"], count);
    }
}

#[test]
fn a_command_past_the_limit_is_refused() {
    let endless_line = "x".repeat(2 << 20);
    let endless_rhai = format!("[\n{}", format!("// {}\n", "x".repeat(300_000)).repeat(5));
    for (line, input) in [("play", &endless_line), ("play --json", &endless_line), ("play", &endless_rhai)] {
        let ran = Folder::new().typed(line, input);
        assert!(ran.code == Some(1) && ran.err.contains("longer than 1 MiB"), "{line}: {:?}", ran.code);
    }
}
