//! Exact values, against outside figures and against simulation.

use serde_json::Value;
use vingt_un::{Game, Move};

use crate::support::{Folder, assert_in_order, assert_near, number, rows, set, vingtun};

fn solved(options: &str) -> f64 {
    number(&vingtun(&format!("solve {options} --json")).result()["ev"])
}

#[test]
#[ignore = "slow"]
fn every_reference_round_matches() {
    for row in rows("blackjack-rounds.tsv") {
        let options = format!("blackjack -s {}{}", row["strategy"], set(&row["settings"]));
        assert_near(
            solved(&options),
            row["ev"].parse().unwrap(),
            row["tolerance"].parse().unwrap(),
            &options,
        );
    }
}

#[test]
fn every_reference_hand_matches() {
    let game = Game::load("blackjack").unwrap().set("DECKS", 1).set("MAX_HANDS", 2);
    for row in rows("blackjack-hands.tsv") {
        let hand = format!("{}S {}H", row["first"], row["second"]);
        let dealer = format!("{}D", row["upcard"]);
        let moves = game.solve().hand(&hand, &dealer).run().unwrap().results.remove(0).moves.unwrap();
        for each in [Move::Stand, Move::Hit, Move::Double, Move::Split] {
            let what = format!("{each} {hand} against {dealer}");
            match row.get(&each.to_string()).and_then(|value| value.parse().ok()) {
                Some(value) => assert_near(moves[&each], value, 1e-9, &what),
                None => assert!(!moves.contains_key(&each), "{what}"),
            }
        }
    }
}

#[test]
fn the_small_games_have_their_known_values() {
    for (options, exact, tolerance) in [
        ("-s house", -0.066810832984, 1e-9),
        ("--set FORCED=true", -0.066810832984, 1e-9),
        ("-s house --set STAND_AT=16", -0.043079895681, 1e-9),
        ("-s house --set BOTH_21=dealer", -0.070356866782, 1e-9),
        ("vingt-un", -0.035887302211, 1e-9),
        ("sutton-barto", -0.0431131, 5e-8),
    ] {
        assert_near(solved(options), exact, tolerance, options);
    }
}

#[test]
fn the_variants_are_within_a_twentieth_of_a_point_of_wizard_of_odds() {
    for (options, percent) in [
        ("spanish-21", 0.40),
        ("spanish-21 --set H17=true", 0.76),
        ("pontoon", 0.38),
        ("double-exposure", 0.66),
        ("free-bet", 1.04),
    ] {
        assert_near(-100.0 * solved(options), percent, 0.05, options);
    }
}

#[test]
#[ignore = "slow"]
fn each_of_blackjacks_options_helps_the_player() {
    let standard = solved("blackjack");
    let gain = |setting| solved(&format!("blackjack --set {setting}")) - standard;
    for setting in ["RESPLIT_ACES=true", "HIT_SPLIT_ACES=true", "SURRENDER_RULE=early", "MAX_HANDS=8"] {
        assert!(gain(setting) > 0.0, "{setting}");
    }
    for setting in ["HOLE_CARD=false", "DOUBLE_ON=none", "MAX_HANDS=1", "DECKS=0"] {
        assert!(gain(setting) < 0.0, "{setting}");
    }
    assert_near(gain("INSURANCE=false"), 0.0, 1e-12, "insurance off the top");
}

#[test]
fn cards_seen_leave_the_shoe() {
    // Of the four 5s, one is left among the five cards that are not seen.
    let options = "solo --set 'RANKS=5 6 K' --hand 'KS 6S' --seen '5S 5H 5C KH 6H' --json";
    let moves = vingtun(&format!("solve {options}")).result()["moves"].take();
    assert_near(number(&moves["hit"]), 1.0 / 5.0 - 4.0 / 5.0, 1e-12, "hit");
    assert_eq!(moves["stand"], 0.0);
}

#[test]
fn a_strategys_departures_add_up_to_what_it_gives_away() {
    let result = vingtun("solve blackjack -s cautious --json").result();
    let costs: Vec<f64> =
        result["departures"].as_array().unwrap().iter().map(|each| number(&each["cost"])).collect();
    assert!(costs.is_sorted_by(|a, b| a >= b));
    assert_near(costs.iter().sum(), solved("blackjack") - number(&result["ev"]), 1e-9, "the costs");
    let text = vingtun("solve blackjack -s cautious").ok();
    assert_in_order(
        &text,
        &["with `cautious`, the house has an edge", "It gives away", "Hard 11", "hit", "double"],
    );
    assert_eq!(solved("blackjack -s martingale"), solved("blackjack -s basic"));
}

#[test]
fn a_sweep_shows_each_edge_and_the_difference() {
    let text = vingtun("solve blackjack --sweep H17=false,true").ok();
    assert_in_order(&text, &["H17=false", "-0.4029%", "H17=true", "-0.6154%", "-0.2125%"]);
}

#[test]
fn the_chart_says_where_a_total_is_not_enough() {
    assert_in_order(
        &vingtun("solve charlie").ok(),
        &["Hard 13", "S*", "depends on more than the total", "hit with 4 cards"],
    );
    assert!(vingtun("solve spanish-21").ok().contains("Suits change a payout"));
    assert!(vingtun("solve --set FORCED=true").ok().contains("no chart"));
}

#[test]
fn a_report_holds_the_chart() {
    let folder = Folder::new();
    for options in ["blackjack", "--sweep BOTH_21=punter,dealer"] {
        folder.run(&format!("solve {options} --report out.html")).ok();
        assert_in_order(
            &folder.read("out.html"),
            &["@media print", "<table class=\"chart\">", "Hard 17", "class=\"stand\""],
        );
    }
}

#[test]
fn a_strategy_that_looks_beyond_the_table_is_pointed_to_sim() {
    let remembers = "fn decide(hand, table) { if table.recall(1, true) { STAND } else { HIT } }";
    let folder = Folder::new().with("remembers.rhai", remembers);
    for (strategy, read) in
        [("hi-lo", "table.playing_count"), ("random", "table.chance"), ("remembers.rhai", "table.recall")]
    {
        folder
            .run(&format!("solve blackjack -s {strategy}"))
            .fails(1, &["cannot be solved", read, "vingtun sim"]);
    }
}

#[test]
#[ignore = "slow"]
fn no_play_is_called_best_where_a_resplit_changes_the_other_hands() {
    let bonus = |hook: &str, when: &str| {
        let rule = format!(r#"if {when} {{ win("bonus", "3:1") }} else {{ base::{hook}(hand, dealer) }}"#);
        Folder::new().with(
            "game.rhai",
            format!(r#"const EXTENDS = "blackjack"; fn {hook}(hand, dealer) {{ {rule} }}"#),
        )
    };
    for (hook, read, when) in
        [("showdown", "splits", ">= 2"), ("outright", "splits", "== 3"), ("outright", "index", "== 2")]
    {
        let folder = bonus(hook, &format!("hand.{read} {when}"));
        let says = format!("`{hook}` reads `hand.{read}`");
        for options in ["", "--hand '8S 8H' --dealer 6D", "-s basic --export chart.csv"] {
            folder.run(&format!("solve game.rhai {options}")).fails(1, &[&says, "vingtun sim", "one split"]);
        }
        let valued = folder.run("solve game.rhai -s basic --json").result();
        assert!(number(&valued["ev"]) > solved("blackjack -s basic"));
        assert!(valued["best_ev"].is_null() && valued["departures"].is_null());
        assert!(
            folder
                .run("solve game.rhai -s basic")
                .ok()
                .contains("What the strategy loses against the best play is not known")
        );
        folder.run("solve game.rhai --set MAX_HANDS=2").ok();
    }
    // A resplit changes neither whether the other hands were split, nor which hand is the first.
    for when in ["hand.splits > 0 && hand.total == 21", "hand.index == 0 && hand.total == 21"] {
        assert!(bonus("showdown", when).run("solve game.rhai").ok().contains("with the best play"));
    }
}

#[test]
#[ignore = "slow"]
fn what_cannot_be_solved_exactly_is_refused_with_the_reason() {
    for (text, says) in [
        (
            "fn dealer_hits(hand, dealer) { dealer.total < 17 && !dealer.suited }",
            &["`dealer_hits` reads `dealer.suited`"][..],
        ),
        (
            "fn dealer_hits(hand, dealer) { dealer.total < hand.total }",
            &["`dealer_hits` reads", "after a split"],
        ),
        ("const TARGET = 100; fn dealer_hits(hand, dealer) { false }", &["too large"]),
        ("fn showdown(hand, dealer) { push(hand.to_string()) }", &["`showdown` reads `hand.cards["]),
        (
            "fn outright(hand, dealer) { if hand.len in 2..=3 && hand.suited { win(\"flush\") } else { base::outright(hand, dealer) } }",
            &["suits end some hands"],
        ),
        (
            "fn showdown(hand, dealer) { if hand.count(\"S\") > dealer.count(\"S\") { win(\"spades\") } else { push(\"no more spades\") } }",
            &["`showdown` reads `dealer.count(\"S\")`", "too many ways"],
        ),
        ("const DECKS = 1; const RANKS = \"2 3\";", &["the shoe could run out"]),
    ] {
        let folder = Folder::new().with("game.rhai", format!("const EXTENDS = \"blackjack\"; {text}"));
        folder.run("solve game.rhai").fails(1, &[says, &["vingtun sim"]].concat());
    }
}

#[test]
fn a_bonus_for_suits_goes_by_the_cards_given() {
    let solved = |options: &str| vingtun(&format!("solve spanish-21 --dealer 6D {options} --json")).result();
    for (hand, pays) in [("6S 7S 8S", 3.0), ("7H 7H 7H", 2.0), ("6S 7H 8C", 1.5)] {
        assert_near(number(&solved(&format!("--hand '{hand}'"))["ev"]), pays, 1e-12, hand);
    }
    // Of the 282 cards that are left, the 8s of spades pay 3 instead of 1.5.
    for (seen, spades_left) in [("8H 8H 8C", 6.0), ("8S 8S 8C", 4.0)] {
        let hit = |hand| number(&solved(&format!("--hand '{hand}' --seen '{seen}'"))["moves"]["hit"]);
        assert_near(hit("6S 7S") - hit("6S 7H"), 1.5 * spades_left / 282.0, 1e-12, seen);
    }
}

#[test]
fn one_hand_must_be_one_that_the_game_can_deal() {
    vingtun("solve blackjack --hand 10S --dealer KD").fails(2, &["at least 2 cards"]);
    vingtun("solve blackjack --hand '10S 6H'").fails(2, &["shows 1 card", "--dealer KD"]);
    vingtun("solve --hand 'KS 6H' --dealer KS").fails(1, &["`KS` is listed 2 times"]);
    vingtun("solve blackjack --hand '10S 6H' --dealer KD -s basic").fails(2, &["under the best play"]);
    vingtun("solve blackjack --hand 'AS KS 5H' --dealer 7D")
        .fails(2, &["over at AS KS", "in the order dealt"]);
    let bust = vingtun("solve blackjack --hand '10S 6H 9C' --dealer KD --json").result();
    assert_eq!((&bust["moves"], number(&bust["ev"])), (&Value::Object(Default::default()), -1.0));
    assert_in_order(
        &vingtun("solve blackjack --hand '10S 6H' --dealer AD").ok(),
        &["against AD: hit.", "taking insurance"],
    );
}

#[test]
fn cards_need_no_suits_where_suits_do_not_matter() {
    let table = "blackjack --set DECKS=1";
    assert_eq!(
        solved(&format!("{table} --hand 'T 5' --dealer k --seen '5 5S 5'")),
        solved(&format!("{table} --hand '10S 5H' --dealer KD --seen '5C 5S 5D'"))
    );
    assert!(vingtun("solve blackjack --hand 'T 6' --dealer K").ok().contains("10 6 against K: hit"));
    vingtun(&format!("solve {table} --seen '5 5 5 5 5'")).fails(1, &["`5` is listed"]);
    vingtun("solve spanish-21 --hand '7 7' --dealer 6D").fails(2, &["each card needs its suit", "hand:1:1"]);
}

#[test]
fn a_dealer_who_tells_many_hands_apart_but_draws_alike_gives_the_same_value() {
    let game = |dealer_hits: &str| {
        format!(r#"const EXTENDS = "blackjack"; fn dealer_hits(hand, dealer) {{ {dealer_hits} }}"#)
    };
    let folder = Folder::new()
        .with("plain.rhai", game("dealer.total < 17"))
        .with("watchful.rhai", game("hand.shown.total + hand.stake + hand.len > 0 && dealer.total < 17"));
    let value = |options: &str| number(&folder.run(&format!("solve {options} --json")).result()["ev"]);
    assert_near(value("watchful.rhai --set SEATS=3"), value("plain.rhai"), 1e-12, "a watchful dealer");
}

#[test]
fn the_refusal_of_a_game_that_sees_the_table_names_no_hand() {
    let ran = vingtun("solve playground");
    assert!(!ran.err.contains("with the hand"), "{}", ran.err);
    ran.fails(1, &["`showdown` reads `hand.round`", "vingtun sim"]);
}
