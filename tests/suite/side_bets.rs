//! Side bets: their exact edges, their play, and their errors.

use serde_json::json;

use crate::support::{Folder, assert_in_order, assert_near, number, set, vingtun};

/// The house edges agree with Wizard of Odds' to the digits that it prints.
#[test]
fn the_built_in_side_bets_have_their_known_edges() {
    for (name, settings, edge) in [
        ("21+3", "DECKS=6", "3.2386"),
        ("21+3", "DECKS=2", "7.2618"),
        ("perfect-pairs", "DECKS=8", "4.0964"),
        ("perfect-pairs", "DECKS=2", "22.3301"),
        ("lucky-ladies", "DECKS=6", "24.7089"),
        ("buster", "H17=true", "6.2143"),
        ("buster", "H17=false", "8.2462"),
    ] {
        let result = vingtun(&format!("solve blackjack --side {name} --json{}", set(settings))).result();
        let side = &result["side_bets"][0];
        assert_eq!(format!("{:.4}", -100.0 * number(&side["ev"])), edge, "{name} {settings}");
        let chances = side["outcomes"].as_array().unwrap().iter().map(|outcome| number(&outcome["chance"]));
        assert_near(chances.sum(), 1.0, 1e-9, name);
    }
}

#[test]
fn simulation_agrees_with_the_solver() {
    let options = "blackjack --side 21+3 --side perfect-pairs --side lucky-ladies --side buster --set PENETRATION=0 --json";
    let [solved, run] = ["solve", "sim -n 400k --seed 1 --set SEATS=2"]
        .map(|job| vingtun(&format!("{job} {options}")).result());
    let mut whole = number(&solved["ev"]);
    for (solved, run) in
        solved["side_bets"].as_array().unwrap().iter().zip(run["side_bets"].as_array().unwrap())
    {
        assert_eq!((&solved["name"], number(&run["wagered"])), (&run["name"], 400e3));
        assert_near(
            number(&run["ev_per_unit"]),
            number(&solved["ev"]),
            4.0 * number(&run["se_per_unit"]),
            &run.to_string(),
        );
        whole += number(&solved["ev"]);
    }
    assert_near(number(&run["ev"]), whole, 4.0 * number(&run["se"]), "the whole net");
}

#[test]
fn each_side_bet_pays_by_its_table() {
    for (name, cards, net) in [
        ("21+3", "AS 3H 2C 9D", 9),
        ("21+3", "AS QH KC 9D", 9),
        ("21+3", "AS 2H KC 9D", -1),
        ("21+3", "KS 2S 9S 9D", 9),
        ("buster --set 'buster.PAYS=[\"7:1\"]'", "KS 6H QC KD", 7),
        ("perfect-pairs", "KS 9H KS 9D", 25),
        ("perfect-pairs", "KS 9H KC 9D", 12),
        ("perfect-pairs", "KS 9H KD 9D", 6),
        ("perfect-pairs", "KS 9H QS 9D", -1),
        ("lucky-ladies", "AS 9H 9C 9D", 4),
        ("lucky-ladies", "QH KH QH AD", 1000),
        ("lucky-ladies", "QH KH QH 9D", 125),
        // The dealer draws on after the player's natural is paid.
        ("buster", "AS 6H KC 2D 3S 4S KS", 4),
    ] {
        let round = vingtun(&format!(
            "deal blackjack -s stand-at --set AT=4 --side {name} --cards '{cards} KD KD KD' --json"
        ))
        .json();
        assert_eq!(number(&round["side_bets"][0]["net"]), f64::from(net), "{name}: {cards}");
    }
}

#[test]
fn a_strategy_stakes_by_name_and_may_count_suits() {
    let script = r#"const EXTENDS = "basic";
        fn side_bet(name, table) { if name == "21+3" { table.unseen("H") + table.unseen("QH") } else { 0 } }"#;
    let folder = Folder::new().with("play.rhai", script);
    let round = folder
        .run("deal blackjack -s play.rhai --side 21+3 --side buster --cards 'KS 9H QC 9D' --json")
        .json();
    assert_eq!(round["side_bets"], json!([{ "name": "21+3", "stake": 84.0, "net": -84.0 }]));
    assert_eq!(round["net"], -83.0);
}

#[test]
fn a_new_side_bet_is_checked_priced_and_played() {
    let folder = Folder::new();
    folder.run("new pair.rhai --side").ok();
    assert_in_order(&folder.run("check pair.rhai").ok(), &["ok", "a side bet"]);
    let side = folder.run("solve blackjack --side pair.rhai --json").result()["side_bets"][0].take();
    assert_near(number(&side["ev"]), 12.0 * 23.0 / 311.0 - 1.0, 1e-12, "a pair at 11:1");
    let played = folder.typed("play blackjack --cards 'KS 9H KC 9D'", "side pair.rhai 5\ndeal\nstand\n").ok();
    assert_in_order(&played, &["stake on pair is 5", "Bankroll: 1056."]);
}

#[test]
fn insurance_may_pay_other_odds() {
    let game = r#"const EXTENDS = "blackjack"; fn offers(hand, dealer) { [at_odds(INSURE, "5:2")] }"#;
    let round = Folder::new()
        .with("game.rhai", game)
        .run("deal game.rhai --cards 'KS AH 9C KD' --moves insure --json")
        .json();
    assert_eq!(round["side_bets"][0]["net"], 1.25);
}

#[test]
fn a_side_bet_that_does_not_fit_is_refused_before_play() {
    vingtun("sim pontoon --side 21+3").fails(1, &["`21+3` needs an upcard"]);
    vingtun("play solo --side buster").fails(1, &["`buster` needs 1 opening card for the dealer"]);
    vingtun("sim blackjack --side 21+3 --side 21+3").fails(2, &["two side bets are named"]);
    vingtun("sim blackjack --side 21+4").fails(1, &["21+4", "did you mean `21+3`?"]);
    let folder = Folder::new()
        .with("third.rhai", r#"fn settle(hand, dealer) { if hand.cards[2].value == 5 { win("five") } }"#)
        .with(
            "late.rhai",
            r#"const SETTLES = "end"; fn settle(hand, dealer) { if hand.len > 3 { win("long") } }"#,
        );
    folder
        .run("play blackjack --side third.rhai")
        .fails(1, &["third.rhai:1", "opens with 2 cards for the player"]);
    folder.run("solve blackjack --side late.rhai").fails(1, &["`late` cannot be solved", "hand.len"]);
}

#[test]
fn a_side_bet_that_reads_the_stake_is_paid_the_same_from_memory() {
    let folder = Folder::new()
        .with("raised.rhai", r#"fn settle(hand, dealer) { if hand.stake > 1 { win("raised") } }"#);
    let run =
        |how| folder.run(&format!("sim siete-y-media --side raised.rhai -n 120k --seed 1 --json {how}")).ok();
    assert_eq!(run(""), run("--interpret"));
}
