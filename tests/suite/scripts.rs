//! Settings, `EXTENDS`, and script files as editors save them.

use serde_json::json;

use crate::support::{Folder, files_in, json_lines, number, utf16, vingtun};

fn reason(folder: &Folder, options: &str) -> String {
    let round = folder.run(&format!("deal {options} --json --cards '10S 10H 9C 8D'")).json();
    round["hands"][0]["reason"].as_str().unwrap().to_owned()
}

#[test]
fn a_plain_call_reaches_the_most_derived_function_and_base_the_one_above() {
    let folder = Folder::new()
        .with("lib/top.rhai", r#"fn name() { "top" } fn opening(hand, dealer) { win(name()) }"#)
        .with("lib/middle.rhai", r#"const EXTENDS = "top.rhai"; fn name() { "middle, " + base::name() }"#)
        .with("lib/silent.rhai", r#"const EXTENDS = "middle.rhai";"#)
        .with("low.rhai", r#"const EXTENDS = "lib/silent.rhai"; fn name() { "low, " + base::name() }"#);
    assert_eq!(reason(&folder, "low.rhai"), "low, middle, top");
}

#[test]
fn what_a_parent_derives_from_a_setting_follows_its_override() {
    let parent = r#"const SIZE = 1; const MAP = #{ a: 1 }; const _TWICE = 2 * SIZE;
        fn opening(hand, dealer) { win(`${[0].map(|zero| zero + _TWICE)[0]} ${MAP.keys()}`) }"#;
    let child = r#"const EXTENDS = "parent.rhai"; const SIZE = 5; const MAP = #{ b: 2 };"#;
    let folder = Folder::new().with("parent.rhai", parent).with("child.rhai", child);
    assert_eq!(reason(&folder, "child.rhai"), "10 [\"b\"]");
    assert_eq!(reason(&folder, "child.rhai --set size=7 --set 'MAP=#{ c: 3 }'"), "14 [\"c\"]");
    folder.run("deal child.rhai --set _TWICE=1").fails(2, &["private"]);
}

#[test]
fn a_value_must_have_the_type_of_its_default() {
    let settings = vingtun("sim blackjack -n 1 --json --set penetration=1 --set blackjack-pays=6:5").result()
        ["settings"]
        .take();
    assert_eq!(json!([settings["PENETRATION"], settings["BLACKJACK_PAYS"]]), json!([1.0, "6:5"]));
    for (setting, says) in [
        ("DECKS=two", "must be a whole number"),
        ("DECKS=1001", "from 0 to 1000"),
        ("H17=1", "must be true or false"),
        ("PENETRATION=75%", "0.75 for 75%"),
        ("DEAL=player", "must be a list"),
        ("BLACKJACK_PAYS=1.5", "is not odds"),
        ("MAX_HANDS=0", "from 1 to 64"),
        ("NOTATION=upside-down", "\"suit-first\""),
        ("DEKCS=2", "did you mean `DECKS`?"),
        ("DECKS", "not NAME=VALUE"),
    ] {
        vingtun(&format!("deal blackjack --set {setting}")).fails(2, &[says]);
    }
}

#[test]
fn a_whole_number_in_place_of_a_share_may_be_set_to_a_share() {
    let folder = Folder::new().with("game.rhai", r#"const EXTENDS = "blackjack"; const PENETRATION = 0;"#);
    let result = folder.run("sim game.rhai -n 1 --json --set PENETRATION=0.5").result();
    assert_eq!(result["settings"]["PENETRATION"], 0.5);
    folder.run("sim game.rhai --set PENETRATION=half").fails(2, &["must be a number"]);
}

#[test]
fn what_a_setting_prints_is_printed_once() {
    let folder = Folder::new()
        .with("game.rhai", r#"const _A = { print("game"); 1 };"#)
        .with("play.rhai", r#"const EXTENDS = "stand-at"; const _B = { print("strategy"); 1 };"#);
    assert_eq!(folder.run("sim game.rhai -s play.rhai -n 300k --threads 3").err, "game\nstrategy\n");
}

#[test]
fn a_name_that_both_scripts_have_must_say_whose_it_is() {
    let folder = Folder::new().with(
        "game.rhai",
        "const STRATEGY = \"stand-at\"; const AT = 1; fn opening(hand, dealer) { win(`${AT}`) }",
    );
    folder.run("deal game.rhai --set AT=2").fails(2, &["game.AT=2 or strategy.AT=2"]);
    let settings =
        folder.run("sim game.rhai -n 1 --json --set game.AT=2 --set strategy.at=3").result()["settings"]
            .take();
    assert_eq!(json!([settings["AT"], settings["strategy.AT"]]), json!([2, 3]));
    vingtun("deal -s stand-at --set game.AT=3").fails(2, &["the game has no setting", "strategy.AT"]);
    vingtun("solve blackjack --sweep game.H17=false,true --set H17=true").fails(2, &["is swept, and also"]);
}

#[test]
fn the_more_derived_of_decide_and_strategy_plays() {
    let folder = Folder::new()
        .with("named.rhai", r#"const EXTENDS = "vingt-un"; const STRATEGY = "cautious";"#)
        .with("own.rhai", r#"const EXTENDS = "named.rhai"; fn decide(hand, table) { STAND }"#);
    let player = |game| folder.run(&format!("sim {game} -n 1 --json")).result()["strategy"].take();
    assert_eq!(
        ["named.rhai", "own.rhai", "own.rhai --set STRATEGY=best"].map(player),
        ["cautious", "house", "best"]
    );
}

#[test]
fn valid_scripts_in_many_styles_get_no_complaint() {
    for (top, value, expected) in [
        ("const STIFF = 12..=19;", "hand.total in STIFF", "true"),
        (
            "const L = [3, 1, 2];",
            "[L.get(-1), L.get(3), L.extract(1), L.extract(-2, 1), L.extract(0..=1), L.order()]",
            "[2, (), [1, 2], [1], [3, 1], [1, 2, 3]]",
        ),
        ("const NAME = \"a\";", "NAME + \"b\" + NAME.len", "ab1"),
        ("fn flush(h) { h.cards.all(|card| card.suit == h.cards[0].suit) }", "flush(hand)", "false"),
        ("", "let cards = hand.cards; cards.filter(|card| card.value < cards[0].value)", "[9C]"),
        ("", "let sum = 0; hand.cards.for_each(|| sum += this.value); sum", "19"),
        ("", "let tally = #{}; tally[hand.cards[0].suit] = 1; tally.S", "1"),
        ("", "let kind = hand.cards[0].rank; kind = \"high\"; kind == \"high\"", "true"),
        ("", "let suit = hand.cards[0].suit; suit.replace(suit, \"x\"); suit == \"x\"", "true"),
        ("const BONUS = #{};", "BONUS.natural_pays ?? \"3:2\"", "3:2"),
        ("const PAYS = #{ five: 2 };", "PAYS?.six ?? 1", "1"),
        (
            "const EXTENDS = \"pontoon\"; fn is_trick(h) { is_trick(h, 2) } fn is_trick(h, n) { h.len == n }",
            "is_trick(hand)",
            "true",
        ),
    ] {
        let game =
            format!("{top} fn opening(hand, dealer) {{ let value = {{ {value} }}; win(`${{value}}`) }}");
        let folder = Folder::new().with("game.rhai", game);
        assert_eq!(folder.run("deal game.rhai -s stand-at").err.find('┌'), None, "{value}");
        assert_eq!(reason(&folder, "game.rhai -s stand-at"), expected);
    }
}

#[test]
fn cards_are_scored_by_the_loaded_game() {
    let game = r#"const TARGET = 31; const VALUES = #{ A: [14, 1], K: 13 };
        fn opening(hand, dealer) { win(`${card_value(12)} ${score(Hand("AS AH 2C"))} ${Hand("KS KH KC").busted}`) }"#;
    assert_eq!(reason(&Folder::new().with("game.rhai", game), "game.rhai"), "13 30 true");
}

#[test]
fn a_shoe_that_empties_within_a_round_goes_on_with_its_discards() {
    let result = vingtun("sim twenty-one -n 5000 --json --set PENETRATION=1 --set 'RANKS=5 6 7'").result();
    assert_eq!(number(&result["rounds"]), 5000.0);
}

/// With only twos, the player and the dealer each stand on nine cards. That takes five sets of the four cards.
#[test]
fn a_round_that_has_every_card_on_the_table_goes_on_with_a_second_set() {
    let result = vingtun("sim twenty-one -n 100 --json --set RANKS=2").result();
    assert_eq!(number(&result["pushes"]), 100.0);

    let dealt = Folder::new().last_report("twenty-one --set RANKS=2", "auto\n");
    let shuffle = json!({ "type": "shuffle", "discards": true, "fresh_cards": true });
    assert!(dealt["events"].as_array().unwrap().contains(&shuffle), "{dealt}");
    let said = Folder::new().typed("play twenty-one --set RANKS=2", "auto\n").ok();
    assert!(said.contains("the round went on with a second set of cards"), "{said}");
}

/// One hand cannot use these 20 cards up, so the solver takes the game. Three hands can.
#[test]
fn best_and_hints_go_on_with_a_second_set_of_cards() {
    let game = r#"const RANKS = "A 2 3 4 5"; const VALUES = #{ A: 1 }; const HANDS = 3;"#;
    let folder = Folder::new().with("small.rhai", game);
    let result = folder.run("sim small.rhai -s best -n 20k --seed 1 --json").result();
    assert_eq!(number(&result["rounds"]), 20_000.0);

    let input = format!("coach on\ndeal\n{}", "hint\nhit\n".repeat(20));
    let reports = json_lines(&folder.typed("play small.rhai -s hi-lo --seed 1 --json", &input).out);
    let last_of_round =
        reports.iter().find(|report| !report["round"].is_null()).expect("the round has ended");
    assert!(last_of_round["events"].as_array().unwrap().iter().any(|event| event["fresh_cards"] == true));
}

#[test]
fn a_script_is_read_however_its_editor_saved_it() {
    let text = "// Stratégie\r\nfn opening(hand, dealer) {\r\n    win(\"é\")\r\n}\r\n";
    let latin = text.chars().map(|c| c as u8).collect();
    for bytes in
        [format!("\u{feff}{text}").into_bytes(), utf16(text), text.replace('\n', "").into_bytes(), latin]
    {
        assert_eq!(reason(&Folder::new().with("game.rhai", bytes), "game.rhai"), "é");
    }
    Folder::new().with("empty.rhai", "\n").run("deal empty.rhai").fails(1, &["`empty.rhai` is empty"]);
    Folder::new()
        .with("big.rhai", " ".repeat((1 << 20) + 1))
        .run("deal big.rhai")
        .fails(1, &["larger than 1 MiB"]);
}

#[test]
#[ignore = "slow"]
fn copies_of_the_built_in_scripts_pass_check_without_a_warning() {
    for path in
        ["games", "strategies", "examples"].iter().flat_map(|folder| files_in(&format!("scripts/{folder}")))
    {
        let ran = vingtun(&format!("check '{}'", path.display()));
        assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""), "{path:?}");
    }
}

#[test]
fn a_strategy_that_is_never_asked_gets_a_warning() {
    assert!(vingtun("deal -s stand-at --set FORCED=true").err.contains("never asked"));
    assert_eq!(vingtun("deal -s stand-at").err, "");
}

#[test]
fn a_free_form_script_takes_settings_and_a_seed() {
    let run = |options| vingtun(&format!("run draw-a-hand {options}")).ok();
    assert_eq!(run("--seed 1"), run("--seed 1"));
    assert_ne!(run("--seed 1"), run("--seed 2"));
    assert!(run("--set STOP_AT=1").ends_with("Standing, with 51 cards left.\n"));
    vingtun("run draw-a-hand --set STOPAT=1").fails(2, &["did you mean `STOP_AT`?"]);
    vingtun("run blackjack").fails(1, &["is a game", "vingtun play blackjack"]);
}

#[test]
fn a_free_form_script_may_name_its_helpers_like_hooks() {
    for name in ["decide", "bet", "showdown"] {
        let folder = Folder::new().with("own.rhai", format!("fn {name}(n) {{ 2 * n }} print({name}(21));"));
        assert_eq!(folder.run("run own.rhai").ok(), "42\n");
        assert!(folder.run("check own.rhai").ok().contains("a free-form script"));
    }
    let strategy = Folder::new().with("play.rhai", "print(1); fn decide(hand, table) { STAND }");
    strategy.run("run play.rhai").fails(1, &["is a strategy"]);
}

#[test]
fn a_free_form_script_may_read_every_field_of_a_record() {
    fn fields(value: &serde_json::Value) -> Vec<String> {
        let listed = value.as_array().into_iter().flatten().flat_map(fields);
        let named = value
            .as_object()
            .into_iter()
            .flatten()
            .flat_map(|(key, inner)| [vec![key.clone()], fields(inner)].concat());
        listed.chain(named).collect()
    }
    let records = [
        "deal blackjack --cards '10S AH 9C KD' --moves insure",
        "sim blackjack -s hi-lo -s basic -n 2000 --trip 100 --bankroll 100",
        "solve -s stand-at",
        "solve blackjack --hand '8S 8H' --dealer KD --set SURRENDER_RULE=late",
    ];
    let names = records.iter().flat_map(|line| fields(&vingtun(&format!("{line} --json")).json()));
    let script: String = names
        .filter(|name| !name.starts_with(char::is_numeric) && !name.contains(' '))
        .map(|name| format!("print(deal(\"solo\").{name});\n"))
        .collect();
    assert!(Folder::new().with("fields.rhai", script).run("check fields.rhai").ok().contains(": ok"));
}
