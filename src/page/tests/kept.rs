//! The table that a browser keeps.

use std::path::Path;

use serde_json::{Value, json};

use super::{Page, drawn, game, obey, press, sit};

fn built_in(name: &str) -> Value {
    json!({ "name": name })
}

/// Opens a table in a new page, and gives the first screen.
fn open(game: Value, kept: Value) -> Value {
    sit(&mut Page::new(drop), game, None, kept)
}

fn saved(screen: &Value) -> Value {
    serde_json::from_str(screen["saved"].as_str().unwrap()).unwrap()
}

/// Each row of the standings, with its cells joined by spaces.
fn standings(screen: &Value) -> Vec<String> {
    let cells = |row: &Value| {
        Vec::from_iter(row.as_array().unwrap().iter().map(|cell| cell["text"].as_str().unwrap())).join(" ")
    };
    screen["standings"]["content"].as_array().unwrap()[1..].iter().map(cells).collect()
}

/// At a game named `mine`, Ann has lost 5 to Ben's pot of 20.
fn evening() -> Value {
    let mut page = Page::new(drop);
    sit(&mut page, game("const POT = 20;"), Some("10S 10H 7C 9D"), json!({ "name": "mine" }));
    for line in ["seats @Ann @Ben", "bank Ben", "bet Ann 5", "deal"] {
        obey(&mut page, line);
    }
    let mut screen = obey(&mut page, "");
    while screen["is_in_a_round"] == true {
        press(&mut page, "show_cards");
        screen = obey(&mut page, "stand");
        assert!(screen["fault"].is_null(), "{screen}");
    }
    assert_eq!(standings(&screen), ["Ben (bank) 1000 1005 +5", "Ann 1000 995 -5"]);
    screen["saved"].clone()
}

#[test]
fn the_pot_stays_through_an_edit_and_a_copy_and_goes_back_at_another_game() {
    let edited = json!({ "name": "other.rhai", "text": "const POT = 20; const DECKS = 2;" });
    let evening = evening();
    for (name, formerly, pot) in [("mine", None, 25.0), ("copy", Some("mine"), 25.0), ("other", None, 20.0)] {
        let screen = open(edited.clone(), json!({ "name": name, "formerly": formerly, "saved": evening }));
        assert_eq!(saved(&screen)["accounts"]["pot"], pot, "{name}");
        assert_eq!(saved(&screen)["game"], name);
        assert_eq!(drawn(&screen, "notes").contains("The pot of 25 goes back to Ben"), name == "other");
        assert_eq!(standings(&screen), ["Ben (bank) 1000 1005 +5", "Ann 1000 995 -5"]);
    }
}

#[test]
fn seats_that_a_game_does_not_take_are_kept_for_the_next_game() {
    // Twelve cards are too few for two seats.
    let for_one = game(r#"const RANKS = "A 2 3";"#);
    let alone = open(for_one, json!({ "name": "for-one", "saved": evening() }));
    assert!(drawn(&alone, "notes").contains("does not take your seats"), "{alone}");
    assert_eq!(standings(&alone), ["Ben (left) 1000 1005 +5", "you 1000 1000 0", "Ann (left) 1000 995 -5"]);

    let together = open(built_in("pontoon"), json!({ "name": "pontoon", "saved": alone["saved"] }));
    assert_eq!(standings(&together), ["Ben (bank) 1000 1005 +5", "Ann 1000 995 -5"]);
}

#[test]
fn a_table_that_cannot_be_read_gives_way_to_a_new_one_and_the_cause_is_told() {
    for (key, text, cause) in [
        ("saved", r#"{"format": 1, "ga"#, "not a saved table"),
        ("saved", r#"{"format": 2}"#, "format 2"),
        ("party", r#"{"purses": 7}"#, "damaged"),
    ] {
        let screen = open(built_in("blackjack"), json!({ "name": "blackjack", key: text }));
        assert!(screen["unreadable"].as_str().unwrap().contains(cause), "{screen}");
        assert_eq!(standings(&screen), ["you 1000 1000 0"]);
    }
}

fn stored(file: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat/page").join(file);
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn purses_of_the_house_and_of_a_bots_former_name_make_no_players() {
    let party = &stored("table-2.0-bots.json")["vingtun/table/party"];
    let first = open(built_in("pontoon"), json!({ "name": "pontoon", "party": party }));
    let again = open(built_in("pontoon"), json!({ "name": "pontoon", "saved": first["saved"] }));
    assert_eq!(standings(&again), ["Deuce 1000 1006 +6", "Chip 1000 993 -7", "you 1000 990 -10"]);
}

/// In the stored sitting, the dealer had 19. Ann won 10, Ben won 1 and 50 on a side bet, a bot won 1, and Cy lost 25
/// and left. Then `best` took the bank at pontoon, and Ben took the bank at ochko.
#[test]
fn what_release_2_kept_opens_whole() {
    let store = stored("table-2.0.json");
    let visit = |name: &str, saved: &Value| {
        let extras = &store[format!("vingtun/table/extras/{name}")];
        let party = &store["vingtun/table/party"];
        open(built_in(name), json!({ "name": name, "saved": saved, "party": party, "extras": extras }))
    };

    let blackjack = visit("blackjack", &Value::Null);
    assert_eq!(
        standings(&blackjack),
        ["Ben 1000 1051 +51", "Ann 1000 1010 +10", "Pip 1000 1001 +1", "cy (left) 1000 975 -25"]
    );
    assert_eq!(blackjack["coaching"], "by_solver");
    assert_eq!(blackjack["absent"], json!(["@cy"]));
    assert_eq!(saved(&blackjack)["accounts"]["seated"][0]["bet"], 10);
    assert_eq!(blackjack["seats"][1]["side_stakes"], json!({ "perfect-pairs": 2 }));
    assert_eq!(saved(&blackjack)["accounts"]["absent"][0]["bet"], 25);

    let ochko = visit("ochko", &blackjack["saved"]);
    assert_eq!(ochko["bank"], "@Ben");
    assert_eq!(standings(&ochko)[0], "Ben (bank) 1000 1051 +51");
    assert_eq!(visit("pontoon", &ochko["saved"])["bank"], "best");

    let later = visit("blackjack", &visit("vingt-un", &Value::Null)["saved"]);
    assert_eq!(standings(&later), standings(&blackjack));
    assert_eq!(later["seats"], blackjack["seats"]);
}
