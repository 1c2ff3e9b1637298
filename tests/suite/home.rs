//! Stakes within the deal, cards dealt down, bankers, actions and other cards.

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order, assert_near, built_in_games, number, vingtun};

fn solved(options: &str) -> f64 {
    number(&vingtun(&format!("solve {options} --json")).result()["ev"])
}

fn last_report(options: &str, typed: &str) -> Value {
    Folder::new().last_report(options, typed)
}

/// From a brute-force recursion that shares no code with the solver.
#[test]
fn the_games_of_seven_and_a_half_have_their_known_values() {
    assert_near(solved("siete-y-media"), -0.017886929250, 1e-9, "siete-y-media");
    assert_near(solved("sette-e-mezzo"), -0.021380613164, 1e-9, "sette-e-mezzo");
}

#[test]
fn a_strategy_gets_the_largest_stake_that_is_not_above_its_answer() {
    let game = r#"const DEAL = ["player", "stake", "up"]; fn stakes(hand, dealer) { [2, 5, 10] }"#;
    let strategy = "const WANTS = 0;
        fn stake(hand, table) { WANTS }
        fn decide(hand, table) { print([hand.stake, table.stakes]); STAND }";
    let folder = Folder::new().with("game.rhai", game).with("play.rhai", strategy);
    for (wants, staked) in [(0, 2), (4, 2), (5, 5), (9, 5), (500, 10)] {
        let ran =
            folder.run(&format!("deal game.rhai -s play.rhai --set WANTS={wants} --cards 'AS KH 9D' --json"));
        assert_eq!(ran.err, format!("[{staked}, []]\n"));
        let round = ran.json();
        assert_eq!(
            json!([round["bet"], round["hands"][0]["stake"], round["net"]]),
            json!([1, staked, -f64::from(staked)])
        );
    }
    folder.run("deal game.rhai --cards 'AS KH 9D' --moves 3").fails(1, &["`3`", "not legal", "2, 5 or 10"]);
}

#[test]
fn a_down_card_is_shown_only_to_its_holder_until_the_hand_is_decided() {
    let options = "siete-y-media --seats @Ann,@Ben --cards '7S 2H 3D KS 6C'";
    let report = last_report(options, "deal\n1\n1\nhit\n");
    assert_eq!(
        json!([report["hands"][0]["cards"], report["others"][0]["hands"][0]["cards"]]),
        json!([["2H"], ["KS"]])
    );
    assert!(!last_report(options, "deal\n")["events"].to_string().contains("2H"));
    let report = last_report("siete-y-media --seats @Ann,@Ben --cards '7S 2H 3D 6C'", "deal\n1\n1\nhit\n");
    assert_eq!(report["others"][0]["hands"][0]["cards"], json!(["7S", "6C"]));
}

#[test]
fn a_banker_sees_the_cards_that_are_face_up_and_draws_at_will() {
    let banker =
        "fn decide(hand, table) { print([hand, table.others]); if hand.total < 7 { HIT } else { STAND } }";
    let ran = Folder::new()
        .with("bank.rhai", banker)
        .run("deal siete-y-media --bank bank.rhai --cards '6S 6H KS AD' --moves 2,hit,stand --json");
    assert_eq!(ran.err, "[6H, [KS]]\n[6H AD, [KS]]\n");
    let round = ran.json();
    assert_eq!(
        json!([round["net"], round["hands"][0]["total"], round["dealer"]["total"]]),
        json!([-2.0, 6.5, 7])
    );
}

#[test]
fn a_banker_who_goes_by_the_cards_in_sight_is_solved_exactly() {
    assert_near(
        solved("siete-y-media --bank stand-at --set bank.AT=6"),
        solved("siete-y-media --set BANK_STANDS_ON=6"),
        1e-12,
        "the edge",
    );
    // The figure is from an independent program.
    let watchful = Folder::new().with("watchful.rhai", include_str!("../data/watchful-banker.rhai"));
    let result = watchful.run("solve siete-y-media --bank watchful.rhai --json").result();
    assert_near(number(&result["ev"]), -0.082709, 5e-7, "the watchful banker");
    let moody = "fn decide(hand, table) { if table.chance(0.5) { HIT } else { STAND } }";
    let folder = Folder::new().with("moody.rhai", moody);
    folder
        .run("solve siete-y-media --bank moody.rhai")
        .fails(1, &["the banker cannot be solved", "table.chance"]);
    assert_in_order(
        &folder.run("sim siete-y-media --bank moody.rhai -n 1k").ok(),
        &["`best` plays as it would against the house's way"],
    );
}

#[test]
fn a_person_holds_the_bank_until_it_passes() {
    let typed = "deal\nstand\ndeal\n1\nstand\nstats\n";
    let played = Folder::new().typed("play sette-e-mezzo --bank you --cards 'KS 6H 7D 7S 5H'", typed);
    assert_eq!(played.err, "");
    assert_in_order(
        &played.ok(),
        &[
            "best: ?? 7D",
            "for the bank, hit (h) or stand (s)?",
            "Your bank loses",
            "The bank passes to best.",
            "stake 1 or 2",
            "The player wins 1",
            "as banker",
        ],
    );
}

#[test]
fn a_bank_that_cannot_be_held_is_refused() {
    vingtun("sim siete-y-media --bank @Ann").fails(2, &["only at the table of `play`"]);
    vingtun("play solo --bank you").fails(2, &["no dealer"]);
    vingtun("play siete-y-media --seats you --bank you").fails(2, &["no one to play against"]);
    assert_in_order(&vingtun("deal blackjack --bank stand-at").err, &["is never asked", "at_will"]);
}

#[test]
fn an_action_has_its_name_in_records_hints_and_strategies() {
    let cards = "--cards 'KS 9H 6C 9D QS QH'";
    let folder = Folder::new().with("play.rhai", r#"fn decide(hand, table) { [action("zap"), STAND] }"#);
    let round = folder.run(&format!("deal zappit -s play.rhai {cards} --json")).json();
    assert_eq!(json!([round["moves"], round["hands"][0]["cards"]]), json!([["zap", "stand"], ["QS", "QH"]]));
    assert_eq!(last_report(&format!("zappit {cards}"), "deal\nhint\n")["result"]["best"], "zap");
    let hand = vingtun("solve zappit --hand 'K 6' --dealer 9 --json").result();
    assert_eq!(hand["moves"]["zap"], hand["ev"]);
    folder.run("deal blackjack -s play.rhai --cards 'KS 9H 6C 9D'").fails(1, &["no action `zap`"]);
}

#[test]
fn an_action_that_cannot_be_is_refused() {
    for (script, says) in [
        (r#"const A = action("hit", #{ draw: 1 });"#, "already means"),
        (r#"const A = action("buy", #{ drow: 1 });"#, "did you mean `draw`?"),
        (r#"fn moves(hand, dealer) { [action("buy", #{ draw: 1 })] }"#, "define it at the top"),
        (
            r#"const A = action("zap", #{ discard: 3 }); fn moves(hand, dealer) { [A] }"#,
            "more cards than the hand holds",
        ),
        (r#"const A = action("grow", #{ add: 1 }); fn moves(hand, dealer) { [A] }"#, "has grown past"),
        (
            r#"const DECKS = 0; const A = action("zap", #{ discard: 2, draw: 2 }); const VALUES = #{ A: 1 }; fn moves(hand, dealer) { [A] }"#,
            "never ends",
        ),
    ] {
        Folder::new().with("game.rhai", script).run("deal game.rhai --seed 1").fails(1, &[says]);
    }
}

#[test]
#[ignore = "slow"]
fn an_exported_chart_keeps_stakes_actions_and_halves() {
    for (game, line) in [
        ("siete-y-media", "Stake,Hard 7,any,2"),
        ("home-pontoon", "Hard 9,buy"),
        ("double-attack", "Stake,No cards,6,2"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("solve {game} --export chart.csv")).ok();
        assert!(folder.read("chart.csv").contains(line), "{}", folder.read("chart.csv"));
    }
}

#[test]
fn a_line_of_stakes_in_a_chart_is_read_or_refused_and_never_passed_over() {
    let folder = Folder::new();
    folder.run("solve siete-y-media --export chart.csv").ok();
    let dealt_with = |line: &str| {
        let chart = folder.read("chart.csv").replace("Stake,Hard 7,any,2", line);
        Folder::new().with("chart.csv", &chart).run("deal siete-y-media -s chart.csv --cards '7S 6H' --json")
    };
    assert_eq!(dealt_with("stake,Hard 7,any,2.0").json()["hands"][0]["stake"], 2);
    dealt_with("Steak,Hard 7,any,2").fails(1, &["does not start with `Stake`", "Steak"]);
    dealt_with("Stake,Hard 7,any,1.5").fails(1, &["does not say what to stake"]);
}

#[test]
fn the_coach_prices_a_stake() {
    let played = Folder::new().typed("play siete-y-media --cards '7S 2H'", "coach on\ndeal\nhint\n3\n1\n");
    assert_in_order(&played.err, &["type 1 or 2"]);
    assert_in_order(&played.ok(), &["stake 2", "best", "stake 1", "Coach: stake 2 was better"]);
}

#[test]
fn a_joker_is_dealt_from_a_deck_file_and_counts_what_suits_it() {
    let game = r#"const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K X X"; const VALUES = #{ X: [1, 5, 10], KD: 3 };
        fn opening(hand, dealer) { let first = hand.cards[0]; win(`${[first.id, first.rank, first.suit, hand.total, hand.suited, dealer.total, dealer.count("KD")]}`) }"#;
    let folder = Folder::new().with("game.rhai", game).with("deck.txt", "Joker, KD, AS, X");
    let round = folder.run("deal game.rhai -f deck.txt --json").json();
    assert_eq!(
        json!([round["hands"][0]["cards"], round["hands"][0]["reason"]]),
        json!([["X", "AS"], r#"[52, "X", "", 21, false, 13, 1]"#])
    );
    folder.run("deal game.rhai --cards 'X X X AS'").fails(1, &["`X` is listed 3 times", "DECKS=2"]);
    vingtun("deal --cards 'X AS 2S 3S'").fails(1, &["`X` is not in this game's shoe"]);
    vingtun("deal --set 'RANKS=A K X'").fails(2, &["gives it no value"]);
}

#[test]
fn a_refusal_says_that_a_read_is_of_the_last_card() {
    let game = r#"const EXTENDS = "blackjack"; fn dealer_hits(hand, dealer) { dealer.total < 17 || dealer.len > 4 && dealer.cards[-1].suit == "S" }"#;
    Folder::new()
        .with("game.rhai", game)
        .run("solve game.rhai")
        .fails(1, &["dealer.cards[", "].suit` (of the last card)"]);
}

#[test]
fn the_list_has_each_game_once_and_the_first_two_first() {
    let list = vingtun("list").ok();
    assert_in_order(&list, &["vingt-un", "solo", "Casino games", "Home games", "Strategies"]);
    for game in built_in_games() {
        assert_eq!(list.matches(&format!("\n  {game} ")).count(), 1, "{game}");
    }
}
