mod kept;

use serde_json::{Value, json};

use super::Page;

fn answer(page: &mut Page, request: Value) -> Value {
    serde_json::from_str(&page.answer(&request.to_string())).unwrap()
}

fn ask(request: Value) -> Value {
    answer(&mut Page::new(drop), request)
}

/// Gives the first screen.
fn sit(page: &mut Page, game: Value, cards: Option<&str>, kept: Value) -> Value {
    let deck = cards.map(|cards| json!({ "name": "deck.txt", "text": cards }));
    let answer = answer(page, json!({ "ask": "sit", "game": game, "deck": deck, "seed": 1, "kept": kept }));
    assert!(answer["fault"].is_null(), "{answer}");
    answer["result"].clone()
}

fn obey(page: &mut Page, line: &str) -> Value {
    answer(page, json!({ "ask": "obey", "line": line }))["result"].take()
}

/// Presses a control that carries nothing but its type.
fn press(page: &mut Page, name: &str) -> Value {
    answer(page, json!({ "ask": "press", "press": { "type": name } }))["result"].take()
}

/// One part of the drawing on a screen.
fn drawn<'a>(screen: &'a Value, part: &str) -> &'a str {
    screen["drawing"][part].as_str().unwrap()
}

fn game(text: &str) -> Value {
    json!({ "name": "mine.rhai", "text": text })
}

#[test]
fn a_control_rewrites_only_its_own_constant() {
    let set = |text: &str, name: &str, value: &str| {
        ask(json!({ "ask": "set", "game": game(text), "name": name, "value": value }))
    };
    let text = "// é; const DECKS = 9;\nconst DECKS = if true { let n = 2; n } else { 3 }; // two\nconst PLAYER = \"a;b\";\n";
    assert_eq!(
        set(text, "DECKS", "4")["result"],
        "// é; const DECKS = 9;\nconst DECKS = 4; // two\nconst PLAYER = \"a;b\";\n"
    );
    assert_eq!(set(text, "PLAYER", "x\"y")["result"], text.replace("a;b", "x\\\"y"));
    assert_eq!(set("const DECKS = 2 // no end", "DECKS", "1")["result"], "const DECKS = 1;");
    assert_eq!(
        set("const DECKS = 2 // no end", "BURN", "1")["result"],
        "const BURN = 1;\nconst DECKS = 2 // no end"
    );
    assert_eq!(
        set("//! Mine.\n\n// Few.\nconst DECKS = 2;\n", "BURN", "1")["result"],
        "//! Mine.\n\nconst BURN = 1;\n// Few.\nconst DECKS = 2;\n"
    );
    assert!(set(text, "DECKS", "many")["fault"]["message"].as_str().unwrap().contains("`many` is not"));
}

#[test]
fn a_game_that_the_solver_refuses_gets_a_simulated_edge_and_a_learnt_chart() {
    let appraisal = ask(json!({ "ask": "solve", "game": { "name": "playground" } }))["result"].take();
    assert!(appraisal["edge"].to_string().contains("with `learnt`"), "{appraisal}");
    let chart = appraisal["chart"].to_string();
    assert!(chart.contains("Hard 16") && chart.contains("an estimate"), "{chart}");
}

#[test]
fn a_setting_offers_the_choices_that_its_script_allows() {
    let text = "const TIES = \"push\"; const _TIES = setting_is(\"TIES\", [\"push\", \"lose\"]);";
    let controls = &ask(json!({ "ask": "check_rules", "game": game(text) }))["result"]["controls"];
    assert_eq!((&controls[0]["name"], &controls[0]["choices"]), (&json!("TIES"), &json!(["push", "lose"])));
    assert!(controls.as_array().unwrap().iter().all(|control| control["name"] != "DEAL"));
}

#[test]
fn a_game_is_compared_with_the_game_that_it_is_a_copy_of_unless_it_extends_another() {
    for (text, from, parent) in [
        ("const EXTENDS = \"blackjack\";", None, Some("blackjack")),
        ("const EXTENDS = \"blackjack\";", Some("vingt-un"), Some("blackjack")),
        ("const EXTENDS = \"blackjack\";", Some("spanish-21"), Some("spanish-21")),
        ("const DECKS = 2;", Some("pontoon"), Some("pontoon")),
        ("const DECKS = 2;", None, None),
    ] {
        let checked = ask(json!({ "ask": "check_rules", "game": game(text), "from": from }));
        assert_eq!(checked["result"]["parent"].as_str(), parent, "{text} {from:?}");
    }
}

#[test]
fn a_copy_of_a_game_is_another_game_only_once_a_function_has_changed() {
    let blackjack = include_str!("../../../scripts/games/blackjack.rhai");
    for (old, new, is_another) in [
        ("const H17 = false;", "const H17 = true; /* Harder. */ const VALUES = #{};", false),
        ("dealer.total < 10", "dealer.total < 11", true),
    ] {
        assert!(blackjack.contains(old));
        let game = game(&blackjack.replace(old, new));
        let strategies = json!([{ "name": "basic" }]);
        let compared = ask(
            json!({ "ask": "compare", "game": game, "strategies": strategies, "rounds": 100, "width": 300 }),
        );
        assert!(compared["fault"].is_null(), "{compared}");
        assert_eq!(compared.to_string().contains("another game"), is_another, "{new}");
    }
}

#[test]
fn a_fault_that_shows_only_in_play_is_placed_as_javascript_counts() {
    let text = "// 🂡\nfn dealer_hits(hand, dealer) { dealer.cards[40].value < 2 }";
    let place = &ask(json!({ "ask": "check_rules", "game": game(text) }))["fault"]["place"];
    let units: Vec<u16> = text.encode_utf16().collect();
    let marked = &units[place["from"].as_u64().unwrap() as usize..place["to"].as_u64().unwrap() as usize];
    assert_eq!((&place["name"], String::from_utf16(marked).unwrap()), (&json!("mine.rhai"), "40".to_owned()));
}

#[test]
fn the_hole_card_is_not_sent_and_bad_rules_leave_the_round_as_it_is() {
    let mut page = Page::new(drop);
    sit(&mut page, game("const DECKS = 1;"), Some("10S 9H 10C 8D 2S"), json!({ "name": "mine" }));
    let dealt = answer(&mut page, json!({ "ask": "obey", "line": "deal" }));
    assert!(drawn(&dealt["result"], "spoken").starts_with("Dealer: 9 of hearts, a card face down;"));
    assert!(!dealt.to_string().contains("diamonds"));

    assert!(
        answer(&mut page, json!({ "ask": "change", "game": game("const DECKS = ;") }))["fault"].is_object()
    );
    assert!(answer(&mut page, json!({ "ask": "obey", "line": "seats you" }))["result"]["fault"].is_null());
    let ended = &answer(&mut page, json!({ "ask": "obey", "line": "stand" }))["result"];
    assert!(drawn(ended, "felt").contains(r#"<span class="chips">1001</span>"#), "{ended}");
}

#[test]
fn a_dropped_file_is_told_by_what_it_holds() {
    let read = |name: &str, bytes: &[u8]| {
        ask(json!({ "ask": "read", "game": game("const DECKS = 1;"), "name": name, "bytes": bytes }))
    };
    for (name, text, kind, kept_as) in [
        ("a.rhai", "fn decide(hand, table) { STAND }", "strategy", "a.rhai"),
        ("a.rhai", "const DECKS = 2;", "game", "a.rhai"),
        ("a.rhai", "fn decide(hand, table) { STAND ", "strategy", "a.rhai"),
        ("a.csv", "AS,10H,4C", "deck", "a.csv"),
        ("a.txt", "Hard,2,3,4,5,6,7,8,9,10,A\n17,S,S,S,S,S,S,S,S,S,S", "strategy", "a.csv"),
    ] {
        let found = &read(name, text.as_bytes())["result"];
        assert_eq!([&found["kind"], &found["name"], &found["text"]], [kind, kept_as, text]);
    }
    for (bytes, complaint) in [(&b"AS H11"[..], "not a card"), (&[b' '; (1 << 20) + 1], "larger than 1 MiB")]
    {
        assert!(read("a.txt", bytes)["fault"]["message"].as_str().unwrap().contains(complaint));
    }
}

#[test]
fn nothing_of_a_hand_is_sent_until_its_holder_is_ready() {
    let mut page = Page::new(drop);
    sit(
        &mut page,
        json!({ "name": "siete-y-media" }),
        Some("5S 6H 4C 2D"),
        json!({ "name": "siete-y-media" }),
    );
    obey(&mut page, "seats @Ann @Ben");
    let mut line = "deal";
    for (name, own, others) in [("Ann", "5 of spades", "6 of hearts"), ("Ben", "6 of hearts", "5 of spades")]
    {
        let waiting = answer(&mut page, json!({ "ask": "obey", "line": std::mem::replace(&mut line, "1") }));
        assert!(drawn(&waiting["result"], "controls").contains(&format!("Pass the table to {name}")));
        assert!(!waiting.to_string().contains(own) && !waiting.to_string().contains(others));
        let shown = press(&mut page, "show_cards").to_string();
        assert!(shown.contains(own) && !shown.contains(others), "{shown}");
    }
}

#[test]
fn a_hint_or_a_move_that_was_drawn_for_one_person_does_nothing_for_the_next() {
    let mut page = Page::new(drop);
    sit(
        &mut page,
        json!({ "name": "blackjack" }),
        Some("10S 10H 7D 6S 6H 10D KS"),
        json!({ "name": "blackjack" }),
    );
    obey(&mut page, "seats @Ann @Ben");
    obey(&mut page, "deal");
    let bens_turn = obey(&mut page, "stand");
    let ann =
        serde_json::from_str::<Value>(bens_turn["saved"].as_str().unwrap()).unwrap()["accounts"]["seated"][0]
            ["id"]
            .take();
    for name in ["hint", "auto", "reply"] {
        let stale =
            json!({ "type": name, "person": ann, "to": { "round": 1, "earlier_replies": 0 }, "choice": 0 });
        let screen = answer(&mut page, json!({ "ask": "press", "press": stale }))["result"].take();
        assert!(drawn(&screen, "notes").contains("The table waits for Ben."), "{screen}");
        assert_eq!(drawn(&screen, "spoken"), drawn(&bens_turn, "spoken"));
    }
}

/// To write the file again, run this test with `SNAPSHOTS=overwrite`.
#[test]
fn the_pages_typescript_types_are_those_of_the_engine() {
    use super::{Message, Text, catalog, dropped, listener, rules, screen, table, trial, typing};
    use crate::report::{Field, Plot, Section, Tone};
    use ts_rs::TS;

    let config = ts_rs::Config::new().with_large_int("number");
    macro_rules! declarations {
        ($($name:ty),*) => {
            [$(format!("{}export {}\n", <$name>::docs().unwrap_or_default(), <$name>::decl(&config))),*]
        };
    }
    #[rustfmt::skip]
    let declarations = declarations!(
        Message, Text, super::kept::Kept, listener::Delivery<()>, listener::Fault, listener::Span, catalog::Catalog, catalog::Group,
        screen::Screen, crate::felt::Drawing, screen::Errand, screen::DrillOffer, screen::SeatControl, screen::SideOffer,
        crate::trainer::Coaching, table::Why, typing::Help, typing::Name,
        crate::script::SymbolKind, Section, Field, Tone,
        rules::CheckedRules, rules::Control, rules::Appraisal, rules::Start, trial::Compared, Plot, dropped::Dropped
    );
    let text = format!(
        "// A test in src/page/tests writes this file from the engine's types.\n\n{}",
        declarations.join("\n")
    );
    snapbox::assert_data_eq!(text, snapbox::file!["../../../web/src/generated.ts"].raw());
}
