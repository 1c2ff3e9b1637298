//! Several seats and several hands.

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order, assert_near, number, vingtun};

#[test]
fn each_step_of_the_deal_goes_round_the_table() {
    let round = vingtun("deal blackjack --seats stand-at,you --set HANDS=2 --moves stand --json --cards 'KS QS JS 10S 9H 7C 8C 9C AC 9D'").json();
    let hands = |seat: &Value| {
        json!(
            seat["hands"]
                .as_array()
                .unwrap()
                .iter()
                .map(|hand| [&hand["cards"], &hand["spot"]])
                .collect::<Vec<_>>()
        )
    };
    assert_eq!(hands(&round["others"][0]), json!([[["KS", "7C"], 0], [["QS", "8C"], 1]]));
    assert_eq!(hands(&round), json!([[["JS", "9C"], 0], [["10S", "AC"], 1]]));
    assert_eq!(json!([round["bet"], round["net"], round["others"][0]["net"]]), json!([2, 2.5, -1.0]));
}

#[test]
fn vingt_uns_dealer_draws_until_ahead_of_every_punter() {
    let round = vingtun("deal --set SEATS=2 --json --cards 'SK SQ HK C10 C7 H8 H2 H3'").json();
    assert_eq!(
        json!([round["dealer"]["total"], round["net"], round["others"][0]["net"]]),
        json!([23, 1.0, 1.0])
    );
}

#[test]
fn off_the_top_other_players_leave_your_edge() {
    let options = "blackjack -s basic --set DECKS=2 --set PENETRATION=0 --json";
    let exact = number(&vingtun(&format!("solve {options}")).result()["ev"]);
    let run = vingtun(&format!("sim {options} --seats stand-at,stand-at,you,basic -n 4M --seed 1")).result();
    assert_near(number(&run["ev"]), exact, 4.0 * number(&run["se"]), "the edge");
}

/// Wizard of Odds gives about 0.48. The variance of two hands is twice that of one, and twice this.
#[test]
fn two_hands_have_their_known_covariance() {
    let variance = |hands| {
        number(&vingtun(&format!("sim blackjack --set HANDS={hands} -n 2M --seed 1 --json")).result()["sd"])
            .powi(2)
    };
    assert_near(variance(2) / 2.0 - variance(1), 0.48, 0.02, "the covariance");
}

/// Wizard of Odds gives 0.58% of each bet. A longer run, in `docs/games.md`, comes closer.
#[test]
fn switch_has_its_published_edge() {
    let run = vingtun("sim switch -n 4M --seed 1 --json").result();
    assert_near(number(&run["ev_per_unit"]), -0.0058, 4.0 * number(&run["se_per_unit"]), "the edge");
}

#[test]
fn best_and_hint_know_when_to_switch() {
    let cards = "--cards 'KS 6S 7H 5C QC KD 9S 9S 9S'";
    assert_eq!(vingtun(&format!("deal switch {cards} --json")).json()["moves"][0], "switch");
    assert_eq!(vingtun("deal switch --cards 'KS 6S 7H QC 5C KD 9S' --json").json()["moves"][0], "keep");
    assert_in_order(
        &Folder::new().typed(&format!("play switch {cards}"), "deal\nhint\n").ok(),
        &["gives away", "switch", "best", "keep"],
    );
}

#[test]
fn a_strategy_switches_and_sees_the_other_hands() {
    let script = r#"fn swap(first, second, table) { print([first, second, table.others]); second.total > first.total }
        fn decide(hand, table) { print(hand.switched); STAND }"#;
    let ran =
        Folder::new().with("play.rhai", script).run("deal switch -s play.rhai --cards '2S KS 7H 3C QC KD'");
    assert_eq!(ran.err, "[2S 3C, KS QC, [KS QC]]\ntrue\ntrue\n");
}

#[test]
fn a_list_of_bets_plays_a_hand_for_each_within_the_limits() {
    let folder =
        Folder::new().with("play.rhai", r#"const EXTENDS = "basic"; fn bet(table) { [1, 7, 0, 900] }"#);
    let round = folder.run("deal blackjack -s play.rhai --set MIN_BET=5 --set MAX_BET=50 --json --cards 'KS KS KS KS 9H QC QC QC QC 9D'").json();
    assert_eq!(json!([round["bet"], round["net"], round["hands"][3]["spot"]]), json!([62, 62.0, 3]));
    folder.run("deal blackjack -s play.rhai --set HANDS=2").fails(1, &["returned a list", "`HANDS` is 2"]);
}

#[test]
fn leaving_goes_to_a_fresh_shoe_and_on_one_it_watches() {
    let run = |bet: &str| {
        let script = format!(r#"const EXTENDS = "basic"; fn bet(table) {{ {bet} }}"#);
        let result = Folder::new()
            .with("play.rhai", script)
            .run("sim blackjack -s play.rhai -n 300 --set BURN=5 --set WALK=0 --json")
            .result();
        json!([result["rounds"], result["watched"], result["mean_bet"]])
    };
    assert_eq!(run("if table.cards_left < 312 { LEAVE } else { 2 }"), json!([300, 0, 2.0]));
    assert_eq!(run("LEAVE"), json!([300, 300, 0.0]));
}

#[test]
fn a_burnt_card_is_never_dealt() {
    let cards = |burn| vingtun(&format!("deal blackjack --seed 1 --set BURN={burn} --json")).json();
    assert_eq!(cards(1)["hands"][0]["cards"][0], cards(0)["dealer"]["cards"][0]);
}

#[test]
fn friends_take_turns_and_each_has_a_bankroll() {
    let typed = "bet Ann 10\nbet Ben 20\ndeal\nstand\nstand\nstats\n";
    let played = Folder::new()
        .typed("play blackjack --seats @Ann,@Ben,basic --cards 'KS QS JS 9H KC 7C 8C 9D'", typed)
        .ok();
    assert_in_order(
        &played,
        &[
            "Ann: hit (h)",
            "Ben: hit (h)",
            "Ann 1010, Ben 980",
            "standings",
            "Ann",
            "+10",
            "basic",
            "Ben",
            "-20",
        ],
    );
}

#[test]
fn eight_seats_fit_in_80_columns() {
    let typed = "seats @Ann @Ben basic basic hi-lo stand-at best you\nside 21+3 1\nauto 30\nstats\n";
    let played = Folder::new().typed("play blackjack --seed 1 --set HANDS=2", typed);
    assert_eq!(played.err, "");
    assert_eq!(played.ok().lines().find(|line| line.chars().count() > 80), None);
}

#[test]
fn a_program_is_told_whose_turn_it_is() {
    let table = "blackjack --seats basic,@Ann,@Ben --cards 'KS QS JS 9H KC 7C 8C 9D'";
    let last = Folder::new().last_report(table, "deal\nstand\n");
    assert_eq!(
        json!([last["asks"]["seat"], last["asks"]["name"], last["hands"][0]["cards"]]),
        json!([2, "Ben", ["JS", "8C"]])
    );
    assert_eq!(json!([last["others"][0]["name"], last["others"][1]["name"]]), json!(["basic", "Ann"]));
}

#[test]
fn a_game_speaks_its_own_words_and_json_keeps_ours() {
    let cards = "--cards '5S KH 6C 9D 9S'";
    let played = Folder::new().typed(&format!("play pontoon {cards}"), "deal\ntwist\nstick\n").ok();
    assert_in_order(
        &played,
        &["Twist to draw a card", "twist (t)", "buy (b)", "stick (s)", "Bankroll: 1001."],
    );
    assert_eq!(
        vingtun(&format!("deal pontoon {cards} --moves twist,stand --json")).json()["moves"],
        json!(["hit", "stand"])
    );
}

#[test]
fn penetration_may_be_a_fraction() {
    let folder =
        Folder::new().with("game.rhai", r#"const EXTENDS = "blackjack"; const PENETRATION = "5/6";"#);
    let [written, set, plain] =
        ["game.rhai", "blackjack --set PENETRATION=5/6", "blackjack --set PENETRATION=0.83333333333333337"]
            .map(|game| folder.run(&format!("sim {game} -n 5k --seed 1 --json")).result()["ev"].take());
    assert_eq!([&written, &set], [&plain; 2]);
}

#[test]
fn a_table_that_cannot_be_is_refused_before_play() {
    vingtun("play vingt-un --set SEATS=8 --set HANDS=2").fails(2, &["16 hands", "holds 52", "DECKS=2"]);
    vingtun("sim blackjack --set SEATS=9").fails(2, &["SEATS", "1 to 8"]);
    vingtun("sim blackjack --seats basic,hi-lo")
        .fails(2, &["none of the seats is yours", "--seats basic,hi-lo,you"]);
    vingtun("sim blackjack --seats you,you").fails(2, &["`you` has two seats", "HANDS=2"]);
    vingtun("sim blackjack --seats you,@Ann").fails(2, &["`@Ann` is a person"]);
    vingtun("sim blackjack --seats you,basic --set SEATS=3").fails(2, &["2 seats are listed"]);
    vingtun("sim blackjack --set MIN_BET=2000").fails(2, &["MIN_BET", "1000"]);
    vingtun("sim blackjack --set 'LABELS=#{hit: \"stand\"}'").fails(2, &["would mean two things"]);
}
