//! The batch runner's figures, comparisons and files.

use std::process::Stdio;

use serde_json::Value;
use vingt_un::Game;

use crate::support::{Folder, assert_in_order, assert_near, command, json_lines, number, vingtun};

/// Vingt-Un's exact mean net, with the punter standing at 17.
const VINGT_UN: f64 = -0.066810832984;

#[test]
fn a_million_rounds_of_vingt_un_agree_with_its_exact_values() {
    for (stand_at, exact) in [(17, VINGT_UN), (16, -0.043079895681)] {
        let result = vingtun(&format!("sim -n 1M --seed 1 --json --set STAND_AT={stand_at}")).result();
        assert_near(number(&result["ev"]), exact, 4.0 * number(&result["se"]), "the mean");
        // Each round is won or lost, and independent of the others.
        assert_near(number(&result["se"]), ((1.0 - exact * exact) / 1e6_f64).sqrt(), 1e-4, "its error");
        assert_eq!(number(&result["wins"]) + number(&result["losses"]), 1e6);
    }
}

#[test]
fn basic_strategy_has_the_published_edge_and_spread() {
    // Wizard of Odds' figures for these rules, with a cut card.
    let result = vingtun("sim blackjack -n 20M --seed 1 --json").result();
    assert_near(number(&result["ev"]), -0.00426, 4.0 * number(&result["se"]), "the mean");
    assert_near(number(&result["sd"]), 1.154, 0.002, "the SD");
}

/// Of 200 intervals, 190 should cover the mean, give or take 3.
fn assert_intervals_cover(mean: f64, mut estimate: impl FnMut(u64) -> (f64, f64)) {
    let covered = (1..=200).map(&mut estimate).filter(|(ev, se)| (ev - mean).abs() < 1.96 * se).count();
    assert!((181..=198).contains(&covered), "{covered} of 200");
}

#[test]
fn the_interval_covers_the_exact_value_95_times_in_100() {
    let game = Game::load("vingt-un").unwrap();
    assert_intervals_cover(VINGT_UN, |seed| {
        let result = &game.simulate(10_000).seed(seed).run().unwrap().results[0];
        (result.ev, result.se)
    });
}

#[test]
#[ignore = "slow"]
fn a_counters_interval_covers_the_long_run_on_a_dealt_down_shoe() {
    let game = Game::load("blackjack").unwrap().set("DECKS", 2).set("PENETRATION", 0.85);
    let run = |rounds, seed| {
        let result = &game.simulate(rounds).strategy("hi-lo").seed(seed).run().unwrap().results[0];
        (result.ev, result.se)
    };
    let (mean, se) = run(10_000_000, 0);
    assert!(mean > 4.0 * se, "the counter wins {mean}");
    assert_intervals_cover(mean, |seed| run(5_000, seed));
}

#[test]
#[ignore = "slow"]
fn intervals_cover_the_long_run_where_a_pot_or_a_riding_stake_ties_rounds_together() {
    // The limit keeps the rarest rides in reach of a short run. Without one, intervals allow for a ride to 1,000.
    for game in [
        Game::load("ochko").unwrap().set("STRATEGY", "stand-at"),
        Game::load("quinze").unwrap().set("MAX_BET", 8),
    ] {
        let run = |rounds, seed| {
            let result = &game.simulate(rounds).seed(seed).run().unwrap().results[0];
            (result.ev, result.se)
        };
        assert_intervals_cover(run(3_000_000, 0).0, |seed| run(10_000, seed));
    }
}

#[test]
fn the_figures_follow_from_the_log_and_the_log_from_deal() {
    let folder = Folder::new();
    let table = "blackjack -s hi-lo --seed 4 --trip 1000 --set 'RAMP=[0, 2, 8]'";
    let result = folder.run(&format!("sim {table} -n 3000 --json --log rounds.jsonl")).result();
    let rounds = json_lines(&folder.read("rounds.jsonl"));
    let sum = |of: &dyn Fn(f64, f64) -> f64| {
        rounds.iter().map(|each| of(number(&each["bet"]), number(&each["net"]))).sum::<f64>()
    };
    let mean = sum(&|_, net| net) / 3000.0;
    for (field, expected) in [
        ("rounds", rounds.len() as f64),
        ("ev", mean),
        ("sd", (sum(&|_, net| (net - mean).powi(2)) / 2999.0).sqrt()),
        ("mean_bet", sum(&|bet, _| bet) / 3000.0),
        ("ev_per_unit", sum(&|_, net| net) / sum(&|bet, _| bet)),
        ("wins", sum(&|_, net| f64::from(net > 0.0))),
        ("losses", sum(&|_, net| f64::from(net < 0.0))),
        ("pushes", sum(&|bet, net| f64::from(bet > 0.0 && net == 0.0))),
        ("watched", sum(&|bet, _| f64::from(bet == 0.0))),
    ] {
        assert_near(number(&result[field]), expected, 1e-9, field);
    }
    for round in [1, 777, 2500] {
        assert_eq!(folder.run(&format!("deal {table} --round {round} --json")).json(), rounds[round - 1]);
    }
}

#[test]
fn a_counters_figures_follow_their_formulas() {
    let result = vingtun("sim blackjack -s hi-lo -n 3M --seed 1 --json --set DECKS=2").result();
    let mean = number(&result["ev"]);
    let sd = number(&result["sd"]);
    let counting = &result["counting"];
    let n0 = (sd / mean).powi(2);
    let ruin = (-2.0 * mean * number(&counting["bankroll"]) / (sd * sd)).exp();
    for (field, expected) in
        [("win_per_100", 100.0 * mean), ("n0", n0), ("score", 1e6 / n0), ("risk_of_ruin", ruin)]
    {
        assert_near(number(&counting[field]), expected, 1e-9 * expected, field);
    }
    let rows = counting["by_count"].as_array().unwrap();
    assert_near(rows.iter().map(|row| number(&row["share"])).sum(), 1.0, 1e-9, "the shares");
    let at = |count: i32| rows.iter().find(|row| row["count"] == count).unwrap();
    assert!(number(&at(-4)["ev"]) < 0.0 && number(&at(4)["ev"]) > 0.0);
    assert_eq!([-1, 0, 1, 3, 7].map(|count| number(&at(count)["mean_bet"])), [1.0, 1.0, 4.0, 12.0, 12.0]);
}

#[test]
fn the_share_of_trips_that_go_broke_is_the_gamblers_ruin() {
    // With 2 units and 2 rounds, only two losses ruin a punter, and only two wins make 4.
    let trips = vingtun("sim -n 200k --trip 2 --bankroll 2 --seed 1 --json").result()["trips"].take();
    assert_eq!(trips["count"], 100_000);
    assert_near(number(&trips["broke"]), ((1.0 - VINGT_UN) / 2.0).powi(2), 0.006, "broke");
    assert_eq!(
        ["p5", "p25", "p50", "p75", "p95"].map(|at| number(&trips["percentiles"][at])),
        [0.0, 0.0, 2.0, 2.0, 4.0]
    );
}

#[test]
fn those_compared_play_the_same_shuffles_and_are_ranked() {
    let results = vingtun("sim -n 300k --seed 1 --json --sweep STAND_AT=17,16").json()["results"].take();
    assert_eq!(results[0]["wins"], vingtun("sim -n 300k --seed 1 --json").result()["wins"]);
    let behind = number(&results[0]["difference"]);
    let se = number(&results[0]["difference_se"]);
    assert_near(behind, VINGT_UN + 0.043079895681, 4.0 * se, "the difference");
    assert!(se < number(&results[0]["se"]), "pairing narrows the interval");
    let text = vingtun("sim -n 300k --seed 1 --sweep STAND_AT=17,16").ok();
    assert_in_order(&text, &["`STAND_AT=16` is best for the punter", "1  STAND_AT=16", "2  STAND_AT=17"]);
    assert!(vingtun("sim -n 10k -s house -s stand-at").ok().contains("share first place"));
}

#[test]
fn an_unseeded_run_prints_the_seed_that_repeats_it() {
    let first = vingtun("sim -n 1000").ok();
    let seed: u64 = first.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap().parse().unwrap();
    assert!(seed < 1 << 53);
    assert_eq!(vingtun(&format!("sim -n 1000 --seed {seed}")).ok(), first);
}

#[test]
fn a_report_is_one_page_in_which_a_scripts_text_stays_text() {
    let game = r#"const EXTENDS = "blackjack";
        fn showdown(hand, dealer) { if hand.total == 20 { win("<script>\x1b[2J") } else { base::showdown(hand, dealer) } }"#;
    let folder = Folder::new().with("game.rhai", game).with("<b>.rhai", "const EXTENDS = \"hi-lo\";");
    for (options, plots) in [("", 3), ("-s basic --bankroll 50 --trip 500", 6)] {
        let text =
            folder.run(&format!("sim game.rhai -n 50k --report out.html -s '<b>.rhai' {options}")).ok();
        let page = folder.read("out.html");
        assert_eq!(page.matches("<svg").count(), plots);
        assert!(page.contains("&lt;b&gt;") && !text.contains('\x1b'));
        assert!(["<script", "<b>", "\x1b", "http", "src="].iter().all(|live| !page.contains(live)));
    }
}

#[test]
fn output_files_are_opened_before_the_run_and_kept_if_it_fails() {
    let folder = Folder::new().with("old.html", "kept").with("bad.rhai", "fn showdown(hand, dealer) {}");
    for option in ["--report", "--log"] {
        folder.run(&format!("sim -n 1000G {option} missing/out")).fails(1, &["cannot write `missing/out`"]);
    }
    folder.run("sim --report bad.rhai").fails(2, &["will not be written over"]);
    folder.write("chart.csv", std::fs::read(crate::support::project("tests/compat/chart.csv")).unwrap());
    folder.run("sim blackjack -s chart.csv --log ./chart.csv").fails(2, &["is being read"]);
    for line in ["sim --report same --log same", "solve --report same --export ./same"] {
        folder.run(line).fails(2, &["the same file"]);
        assert!(!folder.path().join("same").exists());
    }
    folder.run("sim -s house -s best --log both").fails(2, &["one strategy"]);
    folder.run("sim bad.rhai --report old.html").fails(1, &["returned nothing"]);
    assert_eq!(folder.read("old.html"), "kept");
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let folder = Folder::new().with("talk.rhai", "loop { print(Deck()); }");
    let mut child = command(folder.path(), "run talk.rhai")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[test]
#[ignore = "slow"]
fn an_interval_that_is_not_called_skewed_covers_a_martingales_mean() {
    let game = Game::load("blackjack").unwrap();
    let run = |strategy, rounds, seed| {
        game.simulate(rounds).strategy(strategy).seed(seed).run().unwrap().results.remove(0)
    };
    // Wizard of Odds' edge is for each unit bet, however the bets are chosen.
    let mean = -0.00426 * run("martingale", 5_000_000, 0).mean_bet;
    for (rounds, seeds, least_trusted) in [(5000, 60, 0), (200_000, 40, 30)] {
        let trusted: Vec<_> =
            (1..=seeds).map(|seed| run("martingale", rounds, seed)).filter(|run| !run.skewed).collect();
        let misses = trusted.iter().filter(|run| (run.ev - mean).abs() > 1.96 * run.se).count();
        assert!(misses <= 5 && trusted.len() >= least_trusted, "{misses} of {} at {rounds}", trusted.len());
    }
    assert!([1, 30, 300, 5000].iter().all(|&rounds| (1..=8).all(|seed| !run("basic", rounds, seed).skewed)));
    let text = vingtun("sim blackjack -s martingale -n 10k --seed 11").ok();
    assert!(text.starts_with("blackjack: `martingale` has results too skewed"), "{text}");
}

#[test]
fn a_named_reason_has_the_count_that_the_log_gives() {
    let folder = Folder::new().with("game.rhai", include_str!("../data/many-reasons.rhai"));
    let result = folder.run("sim game.rhai -n 120k --seed 1 --json --log log").result();
    let mut counts = std::collections::HashMap::<String, u64>::new();
    for line in folder.read("log").lines() {
        let reasons = line.split("\"reason\":\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        for reason in reasons {
            *counts.entry(reason.to_owned()).or_default() += 1;
        }
    }
    let rows = result["reasons"].as_array().unwrap();
    assert!(counts.len() > 200);
    assert_eq!(
        rows.iter().map(|row| number(&row["hands"])).sum::<f64>(),
        counts.values().sum::<u64>() as f64
    );
    for row in &rows[..200] {
        assert_eq!(row["hands"], counts[row["reason"].as_str().unwrap()]);
    }
}

#[test]
fn each_line_of_a_log_names_the_round_that_replays_it() {
    let folder = Folder::new();
    let table = "blackjack --seed 1 --trip 100 --bankroll 3";
    folder.run(&format!("sim {table} -n 500 --log log")).ok();
    let log = folder.read("log");
    let last: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    assert!(last["trip"] == 5 && number(&last["round"]) > log.lines().count() as f64, "{last}");
    assert_eq!(folder.run(&format!("deal {table} --round {} --json", last["round"])).json(), last);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_game_with_endless_kinds_of_hand_takes_bounded_memory() {
    let folder = Folder::new().with("game.rhai", include_str!("../data/sprawling-game.rhai"));
    let mut sim = command(folder.path(), "sim game.rhai -n 100k --seed 1");
    let mut sim = sim.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak_kib = 0;
    // The peak that `wait4` tells would take in that of the tests, from which it is forked.
    while sim.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
        let status = std::fs::read_to_string(format!("/proc/{}/status", sim.id())).unwrap_or_default();
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        peak_kib = peak.map_or(peak_kib, |kib| kib.parse().unwrap());
    }
    assert!(sim.wait().unwrap().success() && (1..120 << 10).contains(&peak_kib), "{peak_kib}");
}
