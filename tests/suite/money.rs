//! Real money for counters, and the figures that a game designer files.

use serde_json::Value;

use crate::support::{Folder, assert_in_order, assert_near, json_lines, number, vingtun};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Three tables of the kinds that casinos have, each with its smallest bet.
fn tables() -> Folder {
    let table = |settings: &str| format!(r#"const EXTENDS = "blackjack"; const MAX_HANDS = 2; {settings}"#);
    Folder::new()
        .with(
            "pitch.rhai",
            table("const DECKS = 2; const H17 = true; const PENETRATION = 0.65; const MIN_BET = 25;"),
        )
        .with("shoe.rhai", table("const PENETRATION = 0.83; const MIN_BET = 15; const MAX_BET = 200;"))
        .with("high.rhai", table("const PENETRATION = 0.75; const MIN_BET = 100; const MAX_BET = 5000;"))
}

#[test]
#[ignore = "slow"]
fn at_three_tables_every_bet_can_be_placed_and_the_tables_are_ranked_at_one_risk() {
    let folder = tables();
    let options = "-s hi-lo --bankroll 20000 --chip 5 -n 2M --threads 1 --json";
    let tuned =
        folder.run(&format!("tune pitch.rhai shoe.rhai high.rhai {options} --export best.rhai")).json();
    for (table, [least, most]) in list(&tuned["results"]).iter().zip([[25, 1000], [15, 200], [100, 5000]]) {
        let bets: Vec<u64> = list(&table["ramp"]).iter().map(|step| step["bet"].as_u64().unwrap()).collect();
        assert!(
            bets.iter().all(|bet| bet % 5 == 0 && (least..=most).contains(bet) && *bet <= 12 * bets[0]),
            "{bets:?}"
        );
        // The risk of ruin is exp(−2μB/σ²).
        let risk = (-2.0 * number(&table["ev"]) * 20_000.0 / number(&table["sd"]).powi(2)).exp();
        assert_near(number(&table["earnings"]["risk"]), risk, 1e-9, "the risk of ruin");
        assert_eq!(risk <= 0.05, least < 100, "{risk}");
    }
    let high = &tuned["results"][2];
    assert!(
        high["place"] == 3
            && high["ramp"][0]["bet"] == 100
            && number(&high["earnings"]["units_needed"]) > 40_000.0
    );

    let best = list(&tuned["results"]).iter().find(|table| table["place"] == 1).unwrap();
    let played =
        folder.run("sim -s best.rhai --bankroll 20000 --trip 5000 --adjusted -n 3M --seed 9 --json").result();
    assert_eq!(played["game"], best["game"]);
    assert_near(number(&played["adjusted"]["ev"]), number(&best["ev"]), 5.0 * number(&best["se"]), "the win");
    let risk = &best["earnings"];
    assert_near(
        number(&played["counting"]["risk_of_ruin"]),
        number(&risk["risk"]),
        5.0 * number(&risk["risk_se"]),
        "the risk",
    );
}

#[test]
#[ignore = "slow"]
fn a_table_that_is_too_dear_gets_its_real_risk_and_the_bankroll_that_it_needs() {
    let said = tables()
        .run("tune high.rhai -s hi-lo --bankroll 20000 --chip 25 -n 500k --threads 1")
        .ok()
        .replace('\n', " ");
    assert_in_order(
        &said,
        &["bet 100 to", "No bets that this table takes are safer", "A risk of 5% needs a bankroll of"],
    );
}

#[test]
#[ignore = "slow"]
fn tune_keeps_a_counters_habits_and_leaves_out_the_rows_that_are_named() {
    let folder = tables();
    let habits = r##"--set LEAVE_AT=-2 --set TWO_HANDS_AT=2 --side perfect-pairs --set 'SIDE_BET_AT=#{"perfect-pairs": 9}'"##;
    let line = format!(
        "tune shoe.rhai -s hi-lo {habits} --chip 5 --without 'pair 10' -n 400k --threads 1 --json --export mine.rhai --report card.html"
    );
    let tuned = folder.run(&line).json();
    assert!(
        list(&tuned["indices"]).iter().all(|index| index["hand"] != "Pair 10")
            && list(&tuned["indices"]).len() > 10
    );
    for step in list(&tuned["ramp"]).iter().filter(|step| number(&step["count"]) >= 2.0) {
        assert_eq!(0.75 * number(&step["bet"]) % 5.0, 0.0, "{step}");
    }
    assert_in_order(
        &folder.read("mine.rhai"),
        &["const LEAVE_AT = -2;", "const TWO_HANDS_AT = 2;", "const SIDE_BET_AT"],
    );
    assert_in_order(
        &folder.read("card.html"),
        &["takes bets of 15 to 200", "soft 17: no", "leave", "2 × ", "Stake on perfect-pairs"],
    );
    folder.run("tune shoe.rhai -s hi-lo --without 'Pair T' -n 1k --threads 1").fails(2, &["no row `Pair T`"]);
}

#[test]
fn the_card_says_when_surrender_comes_before_an_index() {
    let tuned = vingtun(
        "tune blackjack -s hi-lo --set SURRENDER_RULE=late --set MAX_HANDS=2 -n 1k --threads 1 --json",
    )
    .json();
    let index = |hand: &str, dealer: &str| {
        list(&tuned["indices"]).iter().find(|it| it["hand"] == hand && it["dealer"] == dealer).unwrap()
    };
    assert!(
        index("Hard 16", "10")["follows_surrender"] == true
            && index("Hard 12", "3")["follows_surrender"] == false
    );
}

#[test]
fn a_ramp_that_the_smallest_bet_flattens_is_told() {
    let notes = |options: &str| {
        vingtun(&format!("sim blackjack --set MIN_BET=25 {options} -n 100 --json")).result()["notes"].take()
    };
    assert_in_order(notes("-s hi-lo")[0].as_str().unwrap(), &["as small as 1", "`MIN_BET`", "25"]);
    assert!(notes("-s hi-lo --set RAMP=[25,50,100]").is_null() && notes("-s basic").is_null());
}

#[test]
fn the_walk_to_a_fresh_shoe_counts_as_watched_rounds() {
    let folder = Folder::new();
    let run = |walk: u32| {
        folder.run(&format!("sim blackjack -s hi-lo --set LEAVE_AT=-1 --set WALK={walk} -n 2000 --seed 1 --json --log log.jsonl")).result()
    };
    assert_eq!(run(0)["watched"], 0);
    let walked = run(6);
    let log = json_lines(&folder.read("log.jsonl"));
    assert!(walked["rounds"] == 2000 && walked["watched"] == 2000 - log.len() && log.len() < 1600);
    let gaps: Vec<f64> =
        log.windows(2).map(|two| number(&two[1]["round"]) - number(&two[0]["round"])).collect();
    assert!(gaps.iter().all(|gap| [1.0, 7.0].contains(gap)));
    let again =
        format!("deal blackjack -s hi-lo --set LEAVE_AT=-1 --seed 1 --round {} --json", log[500]["round"]);
    assert_eq!(folder.run(&again).json()["hands"], log[500]["hands"]);
}

#[test]
fn a_counter_plays_two_hands_and_stakes_on_the_side_from_a_count() {
    let table = r##"deal blackjack -s hi-lo --set RAMP=[8] --side perfect-pairs --seed 1 --json"##;
    let round = |settings: &str| vingtun(&format!("{table} {settings}")).json();
    let spots = |round: &Value| {
        list(&round["hands"]).iter().map(|hand| hand["spot"].as_u64().unwrap()).max().unwrap() + 1
    };
    assert_eq!([spots(&round("--set TWO_HANDS_AT=1")), spots(&round("--set TWO_HANDS_AT=0"))], [1, 2]);
    let two_hands =
        vingtun("sim blackjack -s hi-lo --set RAMP=[8] --set TWO_HANDS_AT=-99 -n 10 --json").result();
    assert_eq!(two_hands["mean_bet"], 12.0);
    let stakes = |count: i32| {
        list(&round(&format!(r##"--set 'SIDE_BET_AT=#{{"perfect-pairs": {count}}}'"##))["side_bets"])
            .iter()
            .filter(|side| side["name"] == "perfect-pairs")
            .count()
    };
    assert_eq!([stakes(0), stakes(1)], [1, 0]);
}

#[test]
fn six_decks_with_h17_and_das_have_the_published_variance() {
    let result =
        vingtun("sim blackjack --set H17=true --set PENETRATION=0 -s basic -n 10M --seed 1 --json").result();
    // Wizard of Odds, "Variance in Blackjack".
    assert_near(number(&result["sd"]).powi(2), 1.346, 0.004, "the variance");
    let sum = |power: i32| {
        list(&result["nets"])
            .iter()
            .map(|each| number(&each["net"]).powi(power) * number(&each["rounds"]))
            .sum::<f64>()
    };
    assert_near(sum(0), 1e7, 0.0, "the rounds");
    assert_near(sum(1) / 1e7, number(&result["ev"]), 1e-12, "the mean net");
    assert_near(
        number(&result["element_of_risk"]) * number(&result["mean_staked"]),
        number(&result["ev"]),
        1e-12,
        "the element of risk",
    );
}

#[test]
fn the_mean_stake_has_doubles_splits_and_insurance() {
    let folder = Folder::new();
    let result = folder
        .run("sim blackjack -s random --side 21+3 -n 3000 --seed 1 --json --log log.jsonl --report page.html")
        .result();
    let mut staked = 0.0;
    let mut net = 0.0;
    for round in json_lines(&folder.read("log.jsonl")) {
        let insurance = list(&round["side_bets"]).iter().filter(|side| side["name"] == "insurance");
        for each in list(&round["hands"]).iter().chain(insurance) {
            staked += number(&each["stake"]);
            net += number(&each["net"]);
        }
    }
    assert_near(number(&result["mean_staked"]), staked / 3000.0, 1e-12, "the mean stake");
    assert_near(number(&result["element_of_risk"]), net / staked, 1e-12, "the element of risk");
    assert_near(number(&result["ev_per_unit"]), net / 3000.0, 1e-12, "the edge without the side bet");
    assert_in_order(
        &folder.read("page.html"),
        &["element of risk", "21+3", "net of a round", "The rules of blackjack", "H17=false"],
    );
}

#[test]
fn perfect_pairs_has_the_figures_of_its_formula() {
    // Of a shoe of N cards, a rank with n cards in each suit makes 4n(n − 1) ordered perfect pairs, 4n² coloured
    // ones and 8n² mixed ones. Taking out one card takes away 2(n − 1), 2n and 4n of them.
    let n = 6.0;
    let pays = [25.0, 12.0, 6.0];
    let moment = |pairs: [f64; 3], cards: f64, power: i32| {
        let chances = pairs.map(|pairs| pairs / (cards * (cards - 1.0)));
        let of_wins: f64 =
            chances.iter().zip(pays).map(|(chance, pays): (_, f64)| chance * pays.powi(power)).sum();
        of_wins + (1.0 - chances.iter().sum::<f64>()) * (-1.0_f64).powi(power)
    };
    let full = [4.0 * n * (n - 1.0), 4.0 * n * n, 8.0 * n * n].map(|pairs| 13.0 * pairs);
    let fewer = [full[0] - 2.0 * (n - 1.0), full[1] - 2.0 * n, full[2] - 4.0 * n];
    let ev = moment(full, 312.0, 1);

    let solved = vingtun("solve blackjack --set MAX_HANDS=1 --side perfect-pairs --removal --json").result();
    let side = &solved["side_bets"][0];
    assert_near(number(&side["hit_rate"]), 23.0 / 311.0, 1e-12, "the hit rate");
    assert_near(number(&side["sd"]), (moment(full, 312.0, 2) - ev * ev).sqrt(), 1e-12, "the SD");
    for rank in ["A", "7", "K"] {
        assert_near(number(&side["removal"][rank]), moment(fewer, 311.0, 1) - ev, 1e-12, rank);
    }
    // With one seven gone, the other sevens pair less often, so taking out another helps.
    let side = vingtun("solve blackjack --set MAX_HANDS=1 --side perfect-pairs --removal --seen 7S --json")
        .result()["side_bets"][0]
        .take();
    assert!(number(&side["removal"]["7"]) > 0.0 && number(&side["removal"]["8"]) < 0.0);
}

#[test]
fn strategies_that_differ_only_in_their_side_stakes_are_ranked_by_score() {
    let folder = Folder::new()
        .with("choosy.rhai", r#"const EXTENDS = "hi-lo"; const SIDE_BET_AT = #{ "lucky-ladies": 7 };"#);
    let run = folder
        .run("sim blackjack -s hi-lo -s choosy.rhai --side lucky-ladies --adjusted -n 500k --seed 1 --json")
        .json();
    let [always, choosy] = [0, 1].map(|place| &run["results"][place]);
    assert!(choosy["ranking"]["by"] == "score" && choosy["ranking"]["place"] == 1);
    assert_near(
        number(&always["ev_per_unit"]),
        number(&choosy["ev_per_unit"]),
        1e-9,
        "the edge of the main bet",
    );
    let by_count = list(&always["side_bets"][0]["by_count"]);
    assert!(number(&by_count[0]["ev"]) + 0.3 < number(&by_count[by_count.len() - 1]["ev"]));
}
