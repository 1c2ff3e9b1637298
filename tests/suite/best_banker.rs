//! The best play of both sides: `--bank best`, and the help for a person who banks.

use serde_json::Value;

use crate::support::{Folder, assert_in_order, assert_near, number, vingtun};

/// From an independent program, which closed its bounds to within 0.000001.
const SIETE_Y_MEDIA: f64 = -0.116349;

fn bounds(game: &str) -> [f64; 2] {
    let result = vingtun(&format!("solve {game} --bank best --json")).result();
    let [low, high] = ["ev_low", "ev_high"].map(|field| number(&result[field]));
    assert_near(number(&result["ev"]), (low + high) / 2.0, 1e-15, game);
    [low, high]
}

#[test]
fn both_games_of_seven_and_a_half_are_solved_closely() {
    let [low, high] = bounds("siete-y-media");
    assert!(
        low <= SIETE_Y_MEDIA + 1e-6 && SIETE_Y_MEDIA - 1e-6 <= high && high - low < 1e-4,
        "{low} to {high}"
    );
    let [low, high] = bounds("sette-e-mezzo");
    assert!(low <= high && high - low < 1e-4, "{low} to {high}");
}

#[test]
fn the_text_gives_the_shared_digits_and_a_chart_for_each_side() {
    assert_in_order(
        &vingtun("solve siete-y-media --bank best").ok(),
        &["both sides, the banker wins 0.1163", "The banker's best play", "%) or ", "The player's best play"],
    );
}

#[test]
#[ignore = "slow"]
fn a_simulation_agrees_with_the_solver_and_no_strategy_beats_the_upper_bound() {
    let high = bounds("siete-y-media")[1];
    let table = "siete-y-media --bank best --set PENETRATION=0 -s best -s stand-at";
    let solved = vingtun(&format!("solve {table} --json")).json();
    let simulated = vingtun(&format!("sim {table} -n 400k --seed 1 --json")).json();
    let results = |run: &Value| run["results"].as_array().unwrap().clone();
    for (solved, simulated) in results(&solved).iter().zip(results(&simulated)) {
        assert!(number(&solved["ev"]) <= high, "{solved}");
        assert_near(
            number(&simulated["ev"]),
            number(&solved["ev"]),
            4.0 * number(&simulated["se"]),
            "the edge",
        );
    }
    for strategy in ["random", "stand-at --set AT=4", "stand-at --set AT=6"] {
        let run = vingtun(&format!(
            "sim siete-y-media --bank best --set PENETRATION=0 -s {strategy} -n 50k --seed 1 --json"
        ))
        .result();
        assert!(number(&run["ev"]) < high + 3.0 * number(&run["se"]), "{strategy}");
    }
}

#[test]
fn a_stake_between_the_least_and_the_greatest_is_valued_as_it_is_played() {
    let folder = Folder::new().with(
        "middle.rhai",
        r#"const EXTENDS = "stand-at"; fn stake(hand, table) { if hand.total > 5 { 4 } else { 2 } }"#,
    );
    let table = "siete-y-media --bank best --set MAX_STAKE=5 --set PENETRATION=0 -s middle.rhai --json";
    let simulated = folder.run(&format!("sim {table} -n 400k --seed 1")).result();
    let exact = number(&folder.run(&format!("solve {table}")).result()["ev"]);
    assert_near(number(&simulated["ev"]), exact, 4.0 * number(&simulated["se"]), "the edge");
}

#[test]
fn a_headline_says_which_banker_it_is_against() {
    assert_in_order(
        &vingtun("solve siete-y-media").ok(),
        &["against a banker who keeps to the house's way", "0.0179 units", "both sides", "0.116"],
    );
    assert_in_order(
        &vingtun("solve siete-y-media --sweep BANK_STANDS_ON=4,5").ok(),
        &["The first row is the best for the player"],
    );
    assert!(!vingtun("solve eenentwintigen").ok().contains("house's way,"));
}

#[test]
fn against_several_punters_best_says_that_it_banks_the_houses_way() {
    let run = |bank: &str| {
        vingtun(&format!("sim siete-y-media --set SEATS=2 {bank} -n 2k --seed 1 --json")).result()
    };
    let by_best = run("--bank best");
    let by_house = run("");
    assert_eq!(by_best["ev"], by_house["ev"]);
    assert_in_order(by_best["notes"][0].as_str().unwrap(), &["house's way", "several hands"]);
    vingtun("solve siete-y-media --set SEATS=2 --bank best").fails(2, &["several hands"]);
}

#[test]
fn a_game_that_cannot_be_solved_is_refused_with_the_reason() {
    vingtun("solve home-pontoon --bank best").fails(1, &["a hand may split", "MAX_HANDS=1"]);
    vingtun("sim home-pontoon --bank best -n 10").fails(1, &["a hand may split"]);
    vingtun("solve siete-y-media --bank best --hand 5S").fails(2, &["only for a whole round"]);
}

/// You hold the bank with a king, and the punter stands on a hidden 7. Half a point can beat nothing, and cannot bust.
const BANKING: &str = "play siete-y-media --bank you --cards '7S KH 7D'";

#[test]
fn a_person_who_banks_gets_a_hint_and_the_coach() {
    let play = |typed: &str| Folder::new().typed(BANKING, typed).out;
    assert_in_order(&play("deal\nhint\n"), &["hit", "best", "stand"]);
    assert_in_order(&play("coach on\ndeal\nstand\n"), &["hit was better"]);
}
