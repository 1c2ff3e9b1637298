//! Who plays and which game is played when the user does not say, and what a result leads with.

use serde_json::Value;

use crate::support::{Folder, assert_in_order, assert_near, number, project, unwrapped, vingtun};

const CHARLIE: &str = r#"const EXTENDS = "blackjack"; const DECKS = 1;
    fn outright(hand, dealer) {
        if hand.len >= 5 && !hand.busted { win("five cards") } else { base::outright(hand, dealer) }
    }"#;

const FOR_TWO_DECKS: &str = r#"const EXTENDS = "hi-lo";
    const GAME = "blackjack"; const GAME_SETTINGS = #{ DECKS: 2, H17: true };"#;

fn fault(name: &str) -> Vec<u8> {
    std::fs::read(project("tests/data/faults").join(name)).unwrap()
}

#[test]
fn a_script_that_replaces_a_function_is_played_by_best() {
    let folder = Folder::new()
        .with("charlie.rhai", CHARLIE)
        .with("child.rhai", r#"const EXTENDS = "charlie.rhai"; const H17 = true;"#)
        .with("named.rhai", format!("const STRATEGY = \"basic\"; {CHARLIE}"))
        .with("settings.rhai", r#"const EXTENDS = "blackjack"; const DECKS = two(); fn two() { 2 }"#)
        .with("decides.rhai", r#"const EXTENDS = "vingt-un"; fn dealer_hits(hand, dealer) { false }"#);
    for (game, strategy) in [
        ("charlie.rhai", "best"),
        ("child.rhai", "best"),
        ("charlie.rhai --set STRATEGY=basic", "basic"),
        ("named.rhai", "basic"),
        ("settings.rhai", "basic"),
        ("decides.rhai", "house"),
        ("solo", "stand-at"),
    ] {
        assert_eq!(folder.run(&format!("sim {game} -n 10 --json")).result()["strategy"], strategy, "{game}");
    }
}

#[test]
fn learnt_plays_a_game_that_the_solver_refuses() {
    let suited = r#"const EXTENDS = "blackjack";
        fn moves(hand, dealer) { if hand.suited { [] } else { base::moves(hand, dealer) } }"#;
    let folder = Folder::new().with("suited.rhai", suited);
    let says = ["`learnt` plays in place of `best`", "suits", "was learnt by trial"];
    assert_in_order(&folder.run("sim suited.rhai -n 10").ok(), &says);
    assert_in_order(&folder.typed("play suited.rhai --cards '9S 5H 7D 8C KS KD'", "auto\n").ok(), &says);
    folder.run("sim suited.rhai -s best").fails(1, &["suits", "-s learnt"]);
}

#[test]
fn a_strategy_says_which_game_is_played() {
    let folder = Folder::new().with("two.rhai", FOR_TWO_DECKS);
    let table = |options: &str| {
        let result = folder.run(&format!("sim {options} -n 10 --json")).result();
        format!(
            "{} {} {}",
            result["game"].as_str().unwrap(),
            result["settings"]["DECKS"],
            result["settings"]["H17"]
        )
    };
    assert_eq!(table("-s hi-lo"), "blackjack 6 false");
    assert_eq!(table("-s stand-at"), "vingt-un 1 null");
    assert_eq!(table("-s two.rhai"), "blackjack 2 true");
    assert_eq!(table("blackjack --strategies two.rhai"), "blackjack 6 false");
    assert_eq!(table("blackjack -s basic -s two.rhai"), "blackjack 6 false");
    assert_eq!(table("-s two.rhai --set decks=4"), "blackjack 4 true");
    assert_eq!(table("-s two.rhai --sweep DECKS=8,1"), "blackjack 8 true");
    assert_eq!(table("double-exposure -s two.rhai"), table("double-exposure -s basic"));
    assert_in_order(
        &folder.run("sim -s two.rhai -n 10").ok(),
        &["blackjack (DECKS=2, H17=true from `two.rhai`): `two.rhai`"],
    );
}

#[test]
fn a_result_says_when_the_strategy_was_written_for_another_game() {
    let folder = Folder::new()
        .with("charlie.rhai", CHARLIE)
        .with("settings.rhai", r#"const EXTENDS = "blackjack"; const DECKS = 2;"#)
        .with("plays/own.rhai", r#"const EXTENDS = "basic"; const GAME = "../charlie.rhai";"#);
    let notes = |options: &str| folder.run(&format!("sim {options} -n 10 --json")).result()["notes"].take();
    for fitting in [
        "blackjack -s basic",
        "settings.rhai -s hi-lo",
        "-s plays/own.rhai",
        "charlie.rhai -s plays/own.rhai",
    ] {
        assert_eq!(notes(fitting), Value::Null, "{fitting}");
    }
    for other in ["charlie.rhai -s basic", "vingt-un -s hi-lo", "blackjack -s plays/own.rhai"] {
        assert!(notes(other).to_string().contains("was written for another game"), "{other}");
    }
    assert_in_order(
        &folder.run("solve charlie.rhai -s basic").ok(),
        &["written for another game: blackjack."],
    );
}

#[test]
fn a_game_or_a_setting_that_does_not_exist_is_an_error_in_the_strategy() {
    for (setting, says) in [
        ("const GAME = \"my table\";", ["no game `my table`", "rename"]),
        ("const GAME = 3;", ["`GAME` must be", "rename"]),
        ("const GAME_SETTINGS = [2];", ["`GAME_SETTINGS` must be", "rename"]),
        ("const GAME_SETTINGS = #{ DEKS: 2 };", ["no setting `DEKS`", "did you mean `DECKS`?"]),
    ] {
        let folder = Folder::new().with("mine.rhai", format!("const EXTENDS = \"basic\";\n{setting}"));
        folder.run("sim -s mine.rhai").fails(1, &[says[0], "mine.rhai:2", says[1]]);
    }
}

#[test]
fn the_counts_have_one_spread_and_a_ranking_shows_it() {
    let run = vingtun("sim -s hi-lo -s ko -s basic -n 30k --seed 1").ok();
    let ranks: Vec<&str> =
        run.lines().filter(|line| line.trim_start().starts_with(['1', '2', '3'])).collect();
    for count in ["hi-lo", "ko"] {
        assert!(ranks.iter().any(|line| line.contains(count) && line.contains("1 to 12")), "{run}");
    }
}

#[test]
fn a_solo_hand_has_chances_and_no_edge() {
    // With only aces and kings, half of all deals are a natural, which has both.
    let table = "solo --set 'RANKS=A K' --set DECKS=0 -s stand-at --set AT=12";
    let chances = vingtun(&format!("solve {table} --json")).result()["chances"].take();
    let chance = |reason: &str| {
        number(&chances.as_array().unwrap().iter().find(|each| each["reason"] == reason).unwrap()["chance"])
    };
    assert_eq!(["Blackjack", "stood on 20", "stood on 12"].map(chance), [0.5, 0.25, 0.25]);

    let solved = vingtun("solve solo --json").result();
    let simulated = vingtun("sim solo -n 100k --seed 1 --json").result();
    for (outcome, rounds) in [("win", "wins"), ("lose", "losses")] {
        let of_outcome =
            solved["chances"].as_array().unwrap().iter().filter(|each| each["outcome"] == outcome);
        let exact: f64 = of_outcome.map(|each| number(&each["chance"])).sum();
        assert_near(number(&simulated[rounds]) / 1e5, exact, 4.0 * (exact / 1e5).sqrt(), outcome);
    }
    for line in ["solve solo", "sim solo -n 1k"] {
        let text = vingtun(line).ok();
        assert!(text.contains("neither") && !text.contains("edge") && !text.contains("unit"), "{text}");
    }
}

#[test]
fn a_headline_says_what_each_hand_and_each_side_bet_won() {
    let headline = |options: &str| unwrapped(&vingtun(&format!("deal {options}")).ok());
    for (options, says) in [
        (
            "blackjack --side perfect-pairs --side 21+3 --cards 'KS 7H 9C 10D'",
            "The player loses 1 in all: the hand wins 1 (higher total); perfect-pairs loses 1; 21+3 loses 1.",
        ),
        (
            "blackjack --cards '8S 7H 8C 10D 5S KH KD' --moves split,hit,stand",
            "The player is even in all: hand 1 loses 1 with 23 (bust); hand 2 wins 1 (higher total).",
        ),
        ("--cards 'KS 7H 6C 10D 9S'", "The punter loses with 25: bust."),
    ] {
        assert!(headline(options).starts_with(says), "{}", headline(options));
    }
}

#[test]
fn a_side_bet_on_the_suits_of_the_dealers_final_hand_is_priced() {
    let folder = Folder::new().with("push-22.rhai", fault("push-22.rhai"));
    let outcomes = |options: &str| {
        let result = folder.run(&format!("solve {options} --side push-22.rhai --json")).result();
        let outcomes = result["side_bets"][0]["outcomes"].as_array().unwrap().clone();
        outcomes.iter().map(|each| number(&each["chance"])).collect::<Vec<f64>>()
    };
    // From sixes and eights the dealer makes 22 only as 8 8 6, 8 6 8 or 6 8 8: 3 times in 8. Three cards
    // have one suit 1 time in 16, and one colour 1 time in 4.
    let small = outcomes("twenty-one --set DECKS=0 --set 'RANKS=6 8'");
    for (found, share) in small.iter().zip([1.0 / 16.0, 3.0 / 16.0, 3.0 / 4.0]) {
        assert_near(*found, share * 3.0 / 8.0, 1e-12, "sixes and eights");
    }
    assert_near(outcomes("free-bet").iter().sum(), 1.0, 1e-9, "all the outcomes");
}

#[test]
#[ignore = "slow"]
fn a_game_whose_hooks_take_too_long_to_solve_is_refused() {
    let folder = Folder::new().with("slow.rhai", fault("slow-refusal.rhai"));
    folder.run("solve slow.rhai").fails(1, &["too large to solve", "every order of the cards", "sim"]);
}

#[test]
fn a_tuned_script_is_played_at_the_table_that_it_was_tuned_for() {
    let folder = Folder::new().with("old.rhai", fault("tuned-for-two-decks.rhai"));
    folder
        .run("tune -s hi-lo --set DECKS=2 --set H17=true --set 'RANKS=A 5 6 9 K' -n 1k --export new.rhai")
        .ok();
    for script in ["old.rhai", "new.rhai"] {
        let result = folder.run(&format!("sim -s {script} -n 10 --json")).result();
        let table = [&result["game"], &result["settings"]["DECKS"], &result["settings"]["H17"]];
        assert_eq!(table.map(Value::to_string), ["\"blackjack\"", "2", "true"], "{script}");
    }
    assert!(folder.read("new.rhai").contains(r#"const GAME = "blackjack";"#));
}
