//! Simulation with the luck taken out.

use serde_json::Value;
use vingt_un::{Estimate, Game};

use crate::support::{Folder, assert_in_order, assert_near, number, solvable_games, vingtun};

fn adjusted(result: &Value) -> [f64; 2] {
    ["ev", "se"].map(|field| number(&result["adjusted"][field]))
}

#[test]
#[ignore = "slow"]
fn with_a_shuffle_every_round_both_means_of_every_game_are_its_exact_value() {
    let others = ["charlie", "blackjack --set HOLE_CARD=false --set SURRENDER_RULE=early"].map(String::from);
    // `solve` values the first round of a full pot, and a simulation plays on as the pot changes.
    for game in solvable_games().into_iter().filter(|game| game != "ochko").chain(others) {
        let table = format!("{game} -s best --set PENETRATION=0 --set HANDS=1 --json");
        let result = vingtun(&format!("sim {table} -n 400k --seed 1 --adjusted --threads 1")).result();
        let [ev, se] = adjusted(&result);
        let exact = number(&vingtun(&format!("solve {table}")).result()["ev"]);
        assert_near(ev, exact, 4.0 * se, &game);
        assert_near(number(&result["ev"]), exact, 4.0 * number(&result["se"]), &game);
        assert!(se < number(&result["se"]) / 3.0, "{game}: {se}");
    }
}

#[test]
fn at_a_full_table_with_side_bets_the_adjusted_mean_is_the_exact_value() {
    let table = "blackjack -s basic --set PENETRATION=0 --side perfect-pairs --side buster --json";
    let exact = vingtun(&format!("solve {table}")).result();
    let ev = number(&exact["ev"]) + (0..2).map(|side| number(&exact["side_bets"][side]["ev"])).sum::<f64>();
    // No one here goes by the cards of others, so those change no mean.
    let options = "--seats stand-at,you,basic --set HANDS=2 -n 200k --seed 1 --adjusted";
    let result = vingtun(&format!("sim {table} {options}")).result();
    let [found, se] = adjusted(&result);
    assert_near(found, 2.0 * ev, 4.0 * se, "two hands");
    assert!(se < number(&result["se"]) / 3.0, "{se}");
}

#[test]
fn adjusting_changes_no_card_and_no_plain_figure_however_the_rounds_are_played() {
    let run = |options| {
        vingtun(&format!("sim blackjack -s hi-lo -n 100k --trip 30k --seed 2 --json {options}")).result()
    };
    let plain = run("");
    let quick = run("--adjusted");
    for field in ["ev", "se", "sd", "wins", "mean_bet", "reasons"] {
        assert_eq!(plain[field], quick[field], "{field}");
    }
    assert!(plain["adjusted"].is_null() && adjusted(&quick)[1] < number(&plain["se"]) / 5.0);
    let logged = run("--adjusted --log rounds.log");
    for (in_full, by_fast_path) in adjusted(&logged).into_iter().zip(adjusted(&quick)) {
        assert_near(in_full, by_fast_path, 1e-9, "played in full");
    }
}

#[test]
#[ignore = "slow"]
fn adjusted_intervals_hold_the_long_run_value_95_times_in_100() {
    // Few ranks keep the learning short.
    let game = Game::load("blackjack").unwrap().set("RANKS", "A 5 8 K").set("DECKS", 4);
    for (strategy, bankroll) in [("basic", 1e9), ("hi-lo", 1e9), ("hi-lo", 20.0)] {
        let run = |rounds, seed| {
            let request = game.simulate(rounds).strategy(strategy).bankroll(bankroll).trip(500).threads(1);
            request.seed(seed).adjusted().run().unwrap().results.remove(0)
        };
        let mean = run(3_000_000, 0).adjusted.unwrap().ev;
        let holds = |run: &Estimate| run.adjusted.is_some_and(|it| (it.ev - mean).abs() < 1.96 * it.se);
        let held = (1..=100).map(|seed| run(20_000, seed)).filter(holds).count();
        assert!((88..=99).contains(&held), "{strategy} with {bankroll}: {held} of 100");
    }
}

#[test]
fn a_run_stops_within_its_width_on_any_number_of_threads() {
    let run = |options| vingtun(&format!("sim --within 0.01% --seed 1 {options}"));
    let result = run("--json --threads 1").result();
    assert_eq!(result, run("--json --threads 3").result());
    let margin = 1.96 * adjusted(&result)[1];
    assert!(margin <= 1e-4 && margin > 0.8e-4, "{margin}");
    assert!(run("-n 100k").ok().contains("The rounds ran out before"));
    vingtun("sim --within 0.01").fails(2, &["as in 0.005%"]);

    let script = r#"print(simulate("vingt-un", #{ within: "0.01%", seed: 1 }).results[0].rounds);"#;
    assert_eq!(
        Folder::new().with("a.rhai", script).run("run a.rhai").ok().trim(),
        result["rounds"].to_string()
    );
    let game = Game::load("vingt-un").unwrap();
    assert_eq!(
        game.simulate(u64::MAX).within(1e-4).seed(1).run().unwrap().results[0].rounds,
        result["rounds"]
    );
    assert!(game.simulate(1).within(0.0).run().is_err());
}

#[test]
fn poor_values_leave_the_mean_unbiased_and_the_plain_one_in_the_lead() {
    // The strategy is learnt with an empty purse, and then plays the other way.
    let contrary = "fn decide(hand, table) { if table.bankroll == 0 { STAND } else { [HIT, STAND] } }";
    let folder = Folder::new().with("contrary.rhai", contrary);
    let line = "sim -s contrary.rhai --bankroll 1G -n 50k --seed 1 --adjusted";
    let result = folder.run(&format!("{line} --json")).result();
    assert_near(adjusted(&result)[0], number(&result["ev"]), 4.0 * adjusted(&result)[1], "the mean");
    assert_eq!(result["adjusted"]["is_narrower"], false);
    assert!(folder.run(line).ok().contains("no narrower"));
    assert_eq!(vingtun("sim -n 10k").ok().matches("--within").count(), 1);
}

#[test]
fn the_error_of_score_is_its_spread_between_seeds() {
    let game = Game::load("blackjack").unwrap().set("RANKS", "A 5 K").set("DECKS", 2);
    let runs = (1..=40)
        .map(|seed| game.simulate(50_000).strategy("hi-lo").seed(seed).run().unwrap().results.remove(0));
    let scores: Vec<[f64; 2]> =
        runs.map(|run| run.counting.unwrap()).map(|it| [it.score.unwrap(), it.score_se.unwrap()]).collect();
    let [mean, se] = [0, 1].map(|field| scores.iter().map(|each| each[field]).sum::<f64>() / 40.0);
    let spread = (scores.iter().map(|each| (each[0] - mean).powi(2)).sum::<f64>() / 39.0).sqrt();
    assert_near(spread / se, 1.0, 0.3, "the spread, in errors");
}

#[test]
#[ignore = "slow"]
fn a_larger_bet_alone_wins_no_comparison() {
    let line =
        "sim blackjack -s hi-lo --set DECKS=1 -n 1M --seed 1 --adjusted --sweep 'RAMP=[10,10,30],[1, 2, 6]'";
    let results = vingtun(&format!("{line} --json")).json()["results"].take();
    assert!(adjusted(&results[0])[0] > adjusted(&results[1])[0]);
    let ranking = &results[0]["ranking"];
    assert!(
        ranking["by"] == "score"
            && ranking["place"] == 2
            && ranking["value"] == results[0]["counting"]["score"]
    );
    assert!(number(&ranking["difference_se"]) < number(&ranking["se"]), "pairing narrows the interval");
    assert_in_order(&vingtun(line).ok(), &["`RAMP=[1, 2, 6]` does best", "goes by SCORE"]);

    let losers = "sim blackjack -s stand-at -s basic --sweep MIN_BET=1,50 -n 100k --seed 1 --json";
    let results = vingtun(losers).json()["results"].take();
    assert!(results[3]["ranking"]["by"] == "ev_per_unit" && number(&results[3]["ranking"]["place"]) <= 2.0);

    let flat = vingtun("sim blackjack -s martingale -s basic --flat -n 10k --json").json()["results"].take();
    assert!(flat[0]["mean_bet"] == 1.0 && flat[0]["ev"] == flat[1]["ev"] && flat[0]["ranking"]["by"] == "ev");
}

#[test]
fn games_are_compared_best_first() {
    assert_in_order(&vingtun("solve vingt-un blackjack").ok(), &["from the best", "blackjack", "vingt-un"]);
    assert_in_order(
        &vingtun("sim vingt-un blackjack -n 50k --seed 1").ok(),
        &["`blackjack` does best", "2  vingt-un"],
    );
    vingtun("sim blackjack vingt-un --set H17=true").fails(2, &["setting `H17`", "at `vingt-un`"]);
}

#[test]
fn a_broken_entry_is_reported_and_left_out() {
    let stands =
        |from| format!("fn decide(hand, table) {{ if hand.total < {from} {{ HIT }} else {{ STAND }} }}");
    let folder = Folder::new().with("16.rhai", stands("16")).with("12.rhai", stands("12"));
    folder.write("typo.rhai", "fn decide(hand, table) { HTI }");
    folder.write("late.rhai", stands("16 + 0 / (table.bankroll > -500).to_int()"));
    let ran = folder.run("sim -n 50k --seed 1 --strategies 12.rhai typo.rhai late.rhai gone.rhai 16.rhai");
    assert_eq!(ran.code, Some(1));
    assert_in_order(&ran.out, &["`16.rhai` does best", "2  12.rhai"]);
    assert_in_order(&ran.err, &["HTI", "`typo.rhai` is left out", "`late.rhai` is left out", "left out 3"]);
    let ran = folder.run("solve --strategies 12.rhai late.rhai 16.rhai");
    assert_eq!((ran.code, ran.out.matches("late").count()), (Some(1), 1));
    assert_in_order(&ran.out, &["16.rhai", "leaves out 1 file: late.rhai"]);
    folder.run("sim --strategies typo.rhai").fails(1, &["left out 1"]);
    folder.run("sim -n 1k --strategies 12.rhai 16.rhai").ok();
}
