//! A result answers the question that was asked, and a report has what its reader needs.

use serde_json::{Value, json};
use vingt_un::Game;

use crate::support::{Folder, assert_in_order, assert_near, number, unwrapped, vingtun};

const LUCKY_LUCKY: &str = include_str!("../data/headlines/lucky-lucky.rhai");

fn said(line: &str) -> String {
    unwrapped(&vingtun(line).ok())
}

/// Every round is won, so the best stake is the largest, and each unit staked wins one.
const SURE_WIN: &str = r#"
    const DEAL = ["down", "up", "stake"];
    fn stakes(hand, dealer) { 1..=5 }
    fn opening(hand, dealer) { win("a gift") }
"#;

#[test]
fn a_game_with_a_chosen_stake_leads_with_units_and_their_share_of_the_stakes() {
    let folder = Folder::new().with("gift.rhai", SURE_WIN);
    let said = |line: &str| unwrapped(&folder.run(line).ok());
    assert_in_order(&said("solve gift.rhai"), &["wins 5.0000 units a round", "100.00% of the 5.00 units"]);
    assert_in_order(
        &said("sim gift.rhai -n 1k"),
        &["wins 5 ± 0 units a round", "+100.000%", "all that is staked"],
    );
    assert_eq!(number(&folder.run("solve gift.rhai --json").result()["mean_stake"]).round(), 5.0);

    // A pot of 6 covers three times a bet of 2.
    assert_in_order(
        &said("solve gift.rhai --set POT=6 --set MIN_BET=2"),
        &["wins 6.0000 units in the first round of a full pot, for a bet of 2", "100.00% of the 6.00 units"],
    );
    assert_in_order(
        &said("solve gift.rhai --sweep POT=2,3"),
        &["+300.0000% +100.00%", "first round of a full pot"],
    );
}

#[test]
fn a_result_against_the_houses_way_gives_the_command_for_the_best_banker_if_that_works() {
    for job in ["solve siete-y-media", "sim siete-y-media -n 1k"] {
        assert_in_order(&said(job), &["does far better", "vingtun solve siete-y-media --bank best"]);
    }
    // The first table has several punters, and the second leaves the banker no choice.
    for job in ["solve siete-y-media --set SEATS=2", "solve vingt-un"] {
        assert!(!vingtun(job).out.contains("--bank best"), "{job}");
    }
}

#[test]
#[ignore = "slow"]
fn the_best_banker_is_named_for_a_game_that_takes_seconds_but_not_for_one_that_is_too_large() {
    assert_in_order(&said("solve ochko"), &["first round of a full pot", "vingtun solve ochko --bank best"]);
    assert!(!said("solve vingt-et-un").contains("--bank best"));
}

#[test]
fn a_headline_that_includes_side_bets_says_so() {
    for strategies in ["", "-s basic -s stand-at"] {
        let text = said(&format!("sim blackjack {strategies} --side 21+3 -n 20k --seed 1"));
        assert!(text.starts_with("blackjack: with side bets included, "), "{text}");
    }
    assert!(!said("sim blackjack -n 1k").contains("side bets"));
}

#[test]
fn a_game_with_no_bet_is_solved_for_its_own_strategy() {
    let text = said("solve solo");
    assert!(text.starts_with("solo: with `stand-at`") && !text.contains("best"), "{text}");
    assert_eq!(vingtun("solve solo --json").json(), vingtun("solve solo -s stand-at --json").json());
    assert_eq!(Game::load("solo").unwrap().solve().run().unwrap().results[0].strategy, "stand-at");
}

#[test]
fn a_game_with_no_bet_has_the_chances_of_the_next_card_and_no_prices() {
    // Of the 50 cards that are left, 15 tens bust a hard 12, and 4 nines make 21.
    let chances = ["30.00% to bust", "8.00% to make 21"];
    assert_in_order(&said("solve solo --hand '10 2'"), &chances);
    let play = |options: &str, typed: &str| {
        Folder::new().typed(&format!("play solo --cards '10S 2H 5D' {options}"), typed).ok()
    };
    let text = unwrapped(&play("", "coach on\ndeal\nhint\nhit\nstand\nstats\nchart\n"));
    assert_in_order(&text, &chances);
    for price in ["of the bet", "per bet", "mistakes", "Hard 12"] {
        assert!(!text.contains(price), "{text}");
    }
    let hint: Value = serde_json::from_str(play("--json", "deal\nhint\n").lines().last().unwrap()).unwrap();
    assert_eq!(hint["result"]["next_card"], json!({ "bust": 0.3, "target": 0.08 }));
}

#[test]
#[ignore = "slow"]
fn tune_stakes_a_side_bet_only_from_the_count_at_which_it_pays() {
    // The first bet always loses. The second pays 8:5 on a ten or an ace, so it breaks even where 5 cards in 13
    // are such, as in a full shoe. It therefore pays at the counts above zero.
    let high = r#"fn settle(hand, dealer) { if hand.cards[0].value >= 10 { win("high", "8:5") } }"#;
    let folder =
        Folder::new().with("lost.rhai", "fn settle(hand, dealer) { lose(\"no\") }").with("high.rhai", high);
    let table = "--side lost.rhai --side high.rhai";
    let line =
        format!("tune blackjack -s hi-lo {table} -n 400k --json --export mine.rhai --report card.html");
    let tuned = folder.run(&line).json();
    assert_eq!(tuned["side_bets"][0], json!({ "name": "lost", "from": null, "is_chosen": true }));
    assert_near(number(&tuned["side_bets"][1]["from"]), 0.0, 1.0, "the count");
    assert_in_order(
        &folder.read("card.html"),
        &["Never stake on lost", "Stake on high from a betting count of"],
    );

    let played = folder.run(&format!("sim -s mine.rhai {table} -n 20k --seed 1 --json")).result();
    assert_eq!(played["side_bets"][0]["wagered"], 0.0);
    assert!((1.0..20_000.0).contains(&number(&played["side_bets"][1]["wagered"])));
    folder.run("sim -s mine.rhai -n 100").ok();
}

#[test]
fn a_count_for_a_side_bet_that_does_not_exist_is_an_error() {
    let counter = |key: &str| format!("const EXTENDS = \"hi-lo\"; const SIDE_BET_AT = #{{ {key}: 7 }};");
    let folder = Folder::new().with("slip.rhai", counter("lucky_ladies")).with("odd.rhai", counter("royal"));
    for side in ["", "--side lucky-ladies"] {
        let ran = folder.run(&format!("sim blackjack -s slip.rhai {side} -n 100"));
        ran.fails(1, &["`lucky_ladies`, which is no side bet", "`lucky-ladies`"]);
    }
    folder.run("sim blackjack -s odd.rhai --side buster -n 100").fails(1, &["`royal`, which is no side bet"]);
}

#[test]
fn bets_that_follow_the_bankroll_have_no_risk_of_ruin_n0_or_score() {
    let kelly = r#"const EXTENDS = "hi-lo"; fn bet(table) { if table.true_count < 2 { 0 } else { (table.bankroll / 500.0).floor() } }"#;
    let folder = Folder::new().with("kelly.rhai", kelly);
    let line = "sim blackjack -s kelly.rhai --bankroll 1000 -n 10k --seed 1";
    let counting = folder.run(&format!("{line} --json")).result()["counting"].take();
    for figure in ["risk_of_ruin", "risk_of_ruin_se", "n0", "n0_se", "score", "score_se"] {
        assert_eq!(counting.get(figure), Some(&Value::Null), "{figure}");
    }
    let text = folder.run(line).ok();
    assert!(text.contains("win per 100 rounds") && !text.contains("SCORE"), "{text}");

    let fixed = vingtun("sim blackjack -s hi-lo --bankroll 1000 -n 10k --seed 1 --json").result();
    assert!(fixed["counting"]["risk_of_ruin"].is_f64());
}

#[test]
fn odds_allow_for_a_rare_prize_however_they_are_spaced() {
    let margin = |odds: &str| {
        let script = format!(
            r#"const TO_ONE = " :1";
            fn settle(hand, dealer) {{
                let prize = 200;
                if hand.cards[0].id == 0 && hand.cards[1].id == 0 && dealer.cards[0].rank == "A" {{ win("rare", {odds}) }}
            }}"#
        );
        let ran = Folder::new()
            .with("rare.rhai", script)
            .run("sim blackjack --side rare.rhai -n 2000 --seed 1 --json");
        number(&ran.result()["side_bets"][0]["se_per_unit"])
    };
    // The allowance is that of four more prizes: nearly √(4 · 200²) / 2,000.
    for odds in ["`${prize}:1`", "`${prize} : 1`", "` ${prize}: ${1} `", "prize + TO_ONE"] {
        assert_near(margin(odds), 0.2, 0.005, odds);
    }
}

#[test]
fn a_report_of_exact_values_states_its_rules() {
    let folder = Folder::new();
    folder.run("solve blackjack --set DECKS=0 --set H17=true --side perfect-pairs --report page.html").ok();
    assert_in_order(
        &folder.read("page.html"),
        &[
            "The rules of blackjack",
            "an infinite deck",
            "The dealer hits soft 17: yes.",
            "The side bet perfect-pairs",
        ],
    );
}

#[test]
fn a_simulation_gives_the_frequency_of_each_line_of_a_pay_table() {
    let folder = Folder::new().with("lucky-lucky.rhai", LUCKY_LUCKY);
    let table = "blackjack --side lucky-lucky.rhai";
    let lines =
        |job: &str| folder.run(&format!("{job} {table} --json")).result()["side_bets"][0]["outcomes"].take();
    let measured = lines("sim -n 20k --seed 1");
    let exact = lines("solve");
    assert!(measured.as_array().unwrap().len() >= 6, "{measured}");
    for line in measured.as_array().unwrap() {
        let same = exact.as_array().unwrap().iter().find(|each| each["reason"] == line["reason"]).unwrap();
        let chance = number(&same["chance"]);
        assert_eq!(line["pays"], same["pays"]);
        assert_near(number(&line["share"]), chance, 5.0 * (chance / 20_000.0).sqrt(), &line.to_string());
    }
    assert_eq!(lines("sim -n 20k --seed 1 --interpret"), measured);
    let text = unwrapped(&folder.run(&format!("sim {table} -n 20k --seed 1")).ok());
    assert_in_order(&text, &["pays times frequency", "suited 21 +15", "anything else -1"]);
}

#[test]
#[ignore = "slow"]
fn a_counters_card_says_how_to_count_and_gives_its_rules_in_words() {
    for (count, method) in [
        ("hi-lo", "divide the running count by the decks of 52 cards that you have not seen"),
        // Knock-Out starts from 4 - 4 × 6.
        ("ko", "the running count with -20 added"),
        ("omega-2", "The betting count is the script below"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("tune blackjack -s {count} -n 1k --report card.html")).ok();
        let rules = ["The dealer hits soft 17: no.", "What a natural pays: 3:2."];
        assert_in_order(&folder.read("card.html"), &[rules[0], rules[1], method]);
    }
}

#[test]
fn vingt_et_un_lists_where_it_departs_from_its_source() {
    let header = unwrapped(&vingtun("show vingt-et-un").ok().replace("//", ""));
    assert_in_order(&header, &["without the splitting of pairs", "const DEAL"]);
}

#[test]
#[ignore = "slow"]
fn a_run_to_a_width_ends_soon_where_the_pot_is_seldom_renewed() {
    let result = vingtun("sim blackjack --set POT=20 --within 1% --seed 1 --json").result();
    assert!(number(&result["rounds"]) <= 1e6, "{}", result["rounds"]);
    assert!(1.96 * number(&result["adjusted"]["se"]) <= 0.01);
}

#[test]
#[ignore = "slow"]
#[cfg(target_os = "linux")]
fn a_sitting_does_not_grow_with_each_change_of_rules() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let folder = Folder::new();
    let mut command = crate::support::command(folder.path(), "play blackjack --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut reports = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut peak_after = |decks: std::ops::Range<u32>| {
        for decks in decks {
            writeln!(input, "set DECKS={decks}\nchart").unwrap();
            reports.find(|report| report.as_ref().unwrap().contains("\"chart\"")).unwrap().unwrap();
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
    };
    let early = peak_after(7..9);
    let late = peak_after(9..17);
    drop(input);
    child.wait().unwrap();
    assert!(late < early * 3 / 2, "{early} kB grew to {late} kB");
}

#[test]
fn a_strategy_that_never_bets_is_not_said_to_win() {
    let folder =
        Folder::new().with("share.rhai", "const EXTENDS = \"basic\"; fn bet(table) { table.bankroll / 20 }");
    let said = folder.run("sim -s share.rhai -n 1k --seed 1").ok();
    assert!(said.starts_with("blackjack: `share.rhai` never bets."), "{said}");
}
