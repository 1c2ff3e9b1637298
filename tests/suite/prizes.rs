//! An interval allows for a rare prize, whether or not the prize has come up.

use vingt_un::{Estimate, Game};

use crate::support::{Folder, assert_near, number, project, vingtun};

/// How many of 100 seeds give an interval that holds the truth. `interval` gives a mean and its standard error.
fn coverage(truth: f64, interval: impl Fn(u64) -> [f64; 2]) -> usize {
    (1..=100).map(interval).filter(|[mean, se]| (mean - truth).abs() <= 1.96 * se).count()
}

/// One card each from an infinite deck. Every hand is level, but for an ace against an ace, which has a
/// chance of 1 in 169. `odds` is the expression for what that pays.
fn lottery(odds: &str, definitions: &str) -> Game {
    let text = format!(
        r#"const DECKS = 0; const DEAL = ["player", "up"]; const STRATEGY = "stand-at"; {definitions}
        fn opening(hand, dealer) {{
            if hand.count("A") == 1 && dealer.count("A") == 1 {{ win("aces", {odds}) }} else {{ push("blank") }}
        }}"#
    );
    Game::from_source("lottery", &text).unwrap()
}

#[test]
fn intervals_hold_the_truth_however_the_odds_are_written() {
    for (odds, definitions) in [
        ("\"500:1\"", ""),
        ("PAYS.aces", "const PAYS = #{ aces: \"500:1\" };"),
        ("`${PRIZE * 10}:1`", "const PRIZE = 50;"),
        ("PRIZE * 10 + \":1\"", "const PRIZE = 50;"),
        ("times(10 * PRIZE)", "const PRIZE = 50; fn times(count) { `${count}:1` }"),
    ] {
        let game = lottery(odds, definitions);
        let run = |rounds, seed| game.simulate(rounds).seed(seed).run().unwrap().results.remove(0);
        // A run of 100 rounds misses the prize more often than not.
        for rounds in [100, 1000] {
            let held = coverage(500.0 / 169.0, |seed| {
                let Estimate { ev, se, .. } = run(rounds, seed);
                [ev, se]
            });
            assert!(held >= 93, "{odds} over {rounds} rounds: {held} of 100");
        }
    }
}

#[test]
fn the_allowance_fades_once_the_prize_has_come_up_often() {
    let result = lottery("\"500:1\"", "").simulate(50_000).seed(1).run().unwrap().results.remove(0);
    let sd = 500.0 * (168.0_f64).sqrt() / 169.0;
    assert_near(result.se * 50_000_f64.sqrt(), sd, 0.15 * sd, "the SD that the interval stands for");
}

#[test]
fn the_interval_of_a_side_bet_holds_its_published_edge() {
    let game = Game::load("blackjack").unwrap().set("PENETRATION", 0).side_bet("lucky-ladies");
    let held = coverage(-0.247_089, |seed| {
        let result = game.simulate(10_000).seed(seed).run().unwrap().results.remove(0);
        [result.side_bets[0].ev_per_unit, result.side_bets[0].se_per_unit]
    });
    assert!(held >= 93, "{held} of 100");
}

#[test]
fn a_run_does_not_stop_early_for_having_missed_the_prize() {
    let jackpot = std::fs::read(project("tests/data/faults/jackpot.rhai")).unwrap();
    let folder = Folder::new().with("jackpot.rhai", jackpot);
    let truth = number(&folder.run("solve jackpot.rhai -s basic --json").result()["ev"]);
    let result = folder.run("sim jackpot.rhai -s basic --within 0.05% -n 400k --seed 1 --json").result();
    assert_eq!(result["rounds"], 400_000);
    let [ev, se] = ["ev", "se"].map(|field| number(&result["adjusted"][field]));
    assert_near(ev, truth, 1.96 * se, "the jackpot");

    let line = "sim blackjack --side lucky-ladies --set PENETRATION=0 --within 0.05% -n 400k --seed 3 --json";
    let result = vingtun(line).result();
    // This seed has not paid the 1000:1 once, and the interval is as wide as three such prizes would make it.
    assert_eq!(result["rounds"], 400_000);
    assert!(1.96 * number(&result["adjusted"]["se"]) > 3.0 * 1000.0 / 400_000.0, "{result}");
}
