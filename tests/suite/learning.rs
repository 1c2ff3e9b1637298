//! The strategy `learnt`, and the hints and the charts that go by it.

use serde_json::Value;

use crate::support::{Folder, assert_in_order, json_lines, number, project, vingtun};

fn with_cases() -> Folder {
    ["margin", "made-it", "burn-14"].into_iter().fold(Folder::new(), |folder, case| {
        let name = format!("{case}.rhai");
        folder.with(&name, std::fs::read(project(&format!("tests/data/{name}"))).unwrap())
    })
}

/// The low end of the 99.9% interval of the net in a round.
fn at_least(result: &Value) -> f64 {
    number(&result["ev"]) - 3.3 * number(&result["se"])
}

/// What `learnt` gives away to the solver's chart, as a share of the mean stake.
fn given_away(game: &str) -> f64 {
    let folder = Folder::new();
    folder.run(&format!("solve {game} --export chart.csv")).ok();
    let solved = folder.run(&format!("solve {game} -s chart.csv -s learnt --json")).json();
    let [chart, learnt] = [0, 1].map(|place| number(&solved["results"][place]["ev"]));
    let played = folder.run(&format!("sim {game} -s chart.csv -n 100k --seed 1 --json")).result();
    (chart - learnt) / number(&played["mean_staked"])
}

#[test]
fn a_small_game_is_learnt_nearly_as_well_as_it_is_solved() {
    for game in ["vingt-un", "siete-y-media"] {
        let share = given_away(game);
        assert!(share < 0.001, "{game}: {share}");
    }
}

#[test]
#[ignore = "slow"]
fn a_large_game_is_learnt_nearly_as_well_as_it_is_solved() {
    for game in ["blackjack", "spanish-21", "pontoon", "double-exposure", "free-bet", "ochko", "vingt-et-un"]
    {
        let share = given_away(game);
        assert!(share < 0.001, "{game}: {share}");
    }
}

#[test]
fn one_and_two_threads_learn_the_same_player() {
    let [one, two] = [1, 2].map(|threads| {
        let mut result =
            vingtun(&format!("sim -s learnt -n 3M --seed 1 --threads {threads} --json")).result();
        (result["wins"].take(), result["ev"].take())
    });
    assert_eq!(one, two);
}

#[test]
#[ignore = "slow"]
fn a_game_that_the_solver_refuses_is_played_well_by_default() {
    let folder = with_cases();
    let margin = folder.run("sim margin.rhai -n 20M --seed 1 --json").result();
    assert_eq!(margin["strategy"], "learnt");
    assert!(at_least(&margin) > 0.0, "{margin}");
    assert_eq!(folder.run("sim burn-14.rhai -n 10k --json").result()["strategy"], "learnt");
}

#[test]
#[ignore = "slow"]
fn a_side_bet_that_depends_on_the_play_is_played_for() {
    let folder = with_cases();
    let run = |options: &str| folder.run(&format!("sim blackjack {options} -n 2M --seed 1 --json")).result();
    let learnt = run("--side made-it.rhai");
    let to_19 = run("--side made-it.rhai -s stand-at --set AT=19");
    assert_eq!(learnt["strategy"], "learnt");
    assert!(at_least(&learnt) > number(&to_19["ev"]), "{learnt}");
    assert_eq!(run("--side buster")["strategy"], "basic");
}

#[test]
#[ignore = "slow"]
fn no_total_to_stand_at_beats_the_learnt_play() {
    for game in ["playground", "ban-luck"] {
        let run = |options: &str| vingtun(&format!("sim {game} {options} -n 500k --seed 1 --json")).json();
        let learnt = &run("")["results"][0];
        assert_eq!(learnt["strategy"], "learnt");
        for other in run("-s stand-at --sweep AT=12,14,15,16,17,18,19,20,21")["results"].as_array().unwrap() {
            assert!(number(&learnt["ev"]) > at_least(other), "{game}: {learnt} against {other}");
        }
    }
}

#[test]
fn a_hint_a_chart_and_the_coach_give_estimates_where_the_solver_refuses() {
    let folder = with_cases();
    let table = "play margin.rhai --cards 'KS 6H QD 9C 5S'";
    let lines = folder.typed(&format!("{table} --json"), "coach on\ndeal\nhint\nchart\nhit\n").ok();
    let reports = json_lines(&lines);
    let hint = &reports[3]["result"];
    let chart = &reports[4]["result"];
    assert_eq!((&hint["best"], &hint["estimated"]), (&"stand".into(), &true.into()), "{hint}");
    // Only an ace keeps a hard 20 from a bust.
    assert!(number(&hint["moves"]["hit"]) < -0.75, "{hint}");
    assert_eq!(chart["estimated"], true);
    assert_in_order(chart["chart"].as_str().unwrap(), &["Hard 8,H,H,H", "Hard 20,S,S,S"]);
    assert_in_order(&reports[5].to_string(), &["stand was better. To hit cost about "]);
}

#[test]
fn learnt_does_not_hold_the_bank() {
    vingtun("sim vingt-et-un --bank learnt").fails(2, &["does not learn how to hold the bank"]);
}

#[test]
fn no_figure_comes_from_a_play_whose_learning_met_a_fault() {
    // Only a hit on two tens meets the fault. Learning tries that hit, and play never makes it. The kitty keeps the solver out.
    let game = r#"
        fn outright(hand, dealer) {
            if hand.len == 3 && hand.count("10") == 2 && hand.cards[2].rank == "A" { throw "oops"; }
            base::outright(hand, dealer)
        }
        fn after_round(round) { round.pay("house", "kitty", 0, "nothing"); }
    "#;
    let folder = Folder::new().with("game.rhai", game);
    folder.run("sim game.rhai -s learnt -n 1k --seed 1").fails(1, &["oops", "game.rhai:3"]);
    let hint = folder.typed("play game.rhai --cards '9S 9H 7C 9D'", "deal\nhint\n");
    assert_in_order(&hint.err, &["oops"]);
}

/// A rare hand borrows the lesson of another list of moves. That lesson must not be the one about insurance.
#[test]
#[ignore = "slow"]
fn a_game_with_offers_is_played_by_its_lessons_of_moves() {
    let game = r#"const EXTENDS = "blackjack";
        fn showdown(hand, dealer) {
            let verdict = base::showdown(hand, dealer);
            if verdict.outcome == "win" && hand.round.number % 5 == 0 { win("a fifth round", "2:1") } else { verdict }
        }"#;
    let result =
        Folder::new().with("fifth.rhai", game).run("sim fifth.rhai -n 100k --seed 1 --json").result();
    // A fifth of the wins pay twice, which is worth far more than blackjack's edge.
    assert!(at_least(&result) > 0.0, "{result}");
}
