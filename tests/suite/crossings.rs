//! Tables at which two features meet. The right values are those of the real round, or of the solver.

use serde_json::Value;

use crate::support::{Folder, assert_near, number};

fn result(line: &str) -> Value {
    Folder::copy_of("tests/data/crossings").run(&format!("{line} --seed 1 --json")).result()
}

#[track_caller]
fn assert_adjusted_mean(table: &str, right: f64, widest_error: f64) {
    let adjusted = &result(&format!("sim {table} --adjusted"))["adjusted"];
    let error = number(&adjusted["se"]);
    assert!(error < widest_error, "{table}: {error}");
    assert_near(number(&adjusted["ev"]), right, 3.5 * error, table);
}

#[test]
fn a_banker_may_go_by_the_raise() {
    assert_adjusted_mean("vingt-et-un -s bold.rhai --bank raised-banker.rhai -n 1M", -0.17551, 0.0005);
}

#[test]
fn a_banker_may_go_by_the_rank_of_the_bankers_own_card() {
    assert_adjusted_mean("vingt-et-un -s stand-at --bank king-banker.rhai -n 2M", -0.27346, 0.0011);
}

#[test]
fn split_hands_share_a_small_pot() {
    assert_adjusted_mean("small-pot.rhai -s basic -n 1M", -0.00594, 0.0003);
}

#[test]
fn a_bankers_figures_allow_for_the_punters_prize_and_count_the_punters_hands() {
    let banker = result("sim jackpot.rhai --seats you,stand-at --bank you -n 20k");
    let punter = result("sim jackpot.rhai -n 20k");
    assert!(number(&banker["se"]) > 0.4);
    assert_near(number(&banker["se"]), number(&punter["se"]), 0.01, "the standard error");

    let hands = |result: &Value, outcome: &str| -> f64 {
        let reasons = result["reasons"].as_array().unwrap().iter();
        reasons.filter(|row| row["outcome"] == outcome).map(|row| number(&row["hands"])).sum()
    };
    assert_eq!(["win", "lose", "push"].map(|outcome| hands(&banker, outcome)).iter().sum::<f64>(), 20_000.0);
    assert_eq!(hands(&banker, "win"), number(&banker["wins"]));
    assert_eq!(hands(&banker, "win"), hands(&punter, "lose"));
}

#[test]
fn a_bankers_trip_ends_when_every_punter_is_broke() {
    let table = "vingt-un --seats you,stand-at --bank you --bankroll 100";
    let result = result(&format!("sim {table} -n 300k"));
    // The banker has the edge, so each trip ends with all 200 units in the banker's hands.
    assert_eq!(number(&result["trips"]["count"]), 3.0);
    assert_eq!(number(&result["trips"]["broke"]), 0.0);
    assert_near(number(&result["ev"]) * number(&result["rounds"]), 300.0, 3.0, "the banker's winnings");
}

/// The fast path leaves the hands of five cards to the real round, which must know how many rounds have gone before.
#[test]
fn the_rounds_of_the_fast_path_count_towards_a_rounds_number() {
    let game = r#"const EXTENDS = "blackjack";
        fn outright(hand, dealer) {
            if hand.len == 5 && hand.round.number % 2 == 0 { win("an even round") } else { base::outright(hand, dealer) }
        }"#;
    let folder = Folder::new().with("even.rhai", game);
    let sim = "sim even.rhai -s basic -n 100k --seed 1 --json";
    let fast = folder.run(&format!("{sim} --verbose"));
    assert!(fast.fast_rounds() > 50_000);
    assert_eq!(fast.result()["ev"], folder.run(&format!("{sim} --log log.jsonl")).result()["ev"]);
}
