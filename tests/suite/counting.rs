//! Counts, the effects of removal, `tune`, and a counter's practice.

use serde_json::Value;
use vingt_un::{Game, Report, Sitting};

use crate::support::{Folder, assert_in_order, assert_near, number, rows, set, vingtun};

/// Options for a `tune` whose figures do not matter. A game of few ranks is quick to solve.
const QUICKLY: &str = "--set 'RANKS=A 5 8 K' -n 1k";

fn sit(strategy: &str, cards: Option<&str>) -> Sitting {
    let mut request = Game::load("blackjack").unwrap().sit().strategy(strategy).seed(1);
    if let Some(cards) = cards {
        request = request.cards(cards);
    }
    request.run().unwrap().0
}

fn coached(report: &Report) -> String {
    let events = serde_json::to_value(&report.events).unwrap();
    events
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["type"] == "coach")
        .map(|event| event["text"].as_str().unwrap())
        .collect()
}

#[test]
fn each_count_is_kept_as_its_system_says() {
    // Five cards are seen, and 307 are not: 5.9 decks, of which 23 cards are aces.
    for (strategy, running, playing, betting) in [
        ("hi-lo", 1.0, 0, 0),
        ("ko", 3.0, -17, -17),
        ("red-7", 2.0, -10, -10),
        ("zen", 4.0, 0, 0),
        ("halves", 2.0, 0, 0),
        ("omega-2", 5.0, 0, 0),
    ] {
        let mut sitting = sit(strategy, Some("7H 7S 5D AC 2C 9S"));
        for line in ["deal", "hit", "stand"] {
            assert_eq!(sitting.obey(line).error, None);
        }
        let count = sitting.obey("count").result.unwrap();
        assert_eq!(number(&count["running_count"]), running, "{strategy}");
        assert!(
            count["playing_count"] == playing && count["betting_count"] == betting,
            "{strategy}: {count}"
        );
    }
}

#[test]
fn a_half_tag_makes_the_running_count_a_float_and_each_hook_has_its_own_count() {
    let script = r#"const TAGS = #{ "5": 1.5, "5H": -4 };
        fn playing_count(table) { 4 * table.running_count }
        fn betting_count(table) { table.playing_count + table.unseen("5") }
        fn decide(hand, table) { print([table.running_count, table.playing_count, table.betting_count]); STAND }"#;
    let ran = Folder::new().with("own.rhai", script).run("deal blackjack -s own.rhai --cards '5S KD 5H 9C'");
    assert_eq!(ran.err.trim(), "[-2.5, -10, 12]");
}

#[test]
#[ignore = "slow"]
fn every_count_wins_and_plays_the_same_when_interpreted() {
    for strategy in ["ko", "red-7", "zen", "omega-2", "halves"] {
        let line = format!("sim blackjack -s {strategy} --seed 1 --json --threads 1");
        let result = vingtun(&format!("{line} -n 300k --adjusted")).result();
        assert!(number(&result["adjusted"]["ev"]) > 4.0 * number(&result["adjusted"]["se"]), "{strategy}");
        let table = format!("{line} -n 1500 --set SEATS=3");
        assert_eq!(vingtun(&table).json(), vingtun(&format!("{table} --interpret")).json());
    }
}

#[test]
fn the_table_by_count_covers_the_range_of_an_unbalanced_count() {
    let rows = vingtun("sim blackjack -s ko -n 200k --seed 1 --json").result()["counting"]["by_count"].take();
    let rows = rows.as_array().unwrap();
    let commonest = rows.iter().max_by_key(|row| row["rounds"].as_u64()).unwrap();
    assert!(
        commonest["count"] == -20
            && number(&rows[0]["count"]) < -24.0
            && number(&rows[rows.len() - 1]["count"]) > 8.0
    );
    assert_near(rows.iter().map(|row| number(&row["share"])).sum(), 1.0, 1e-9, "the shares");
}

#[test]
fn the_effects_of_removal_are_the_published_ones() {
    // Wizard of Odds', in % of a bet.
    let published = [-0.094, 0.069, 0.082, 0.110, 0.141, 0.079, 0.041, -0.008, -0.040, -0.091, -0.091];
    let result =
        vingtun("solve blackjack --removal --set SURRENDER_RULE=late --set MAX_HANDS=2 --json").result();
    for (rank, effect) in "A 2 3 4 5 6 7 8 9 10 K".split(' ').zip(published) {
        assert_near(100.0 * number(&result["removal"][rank]), effect, 0.004, rank);
    }
    assert_in_order(&vingtun("solve --removal").ok(), &["effects of removal", "A ", "K "]);
    vingtun("solve --removal --seen '5S 5H 5C 5D'").fails(2, &["no 5 is left"]);
}

#[test]
#[ignore = "slow"]
fn the_correlations_are_the_published_ones() {
    for (strategy, betting, insurance) in
        [("hi-lo", 0.97, 0.76), ("red-7", 0.98, 0.78), ("omega-2", 0.92, 0.85), ("halves", 0.99, 0.72)]
    {
        let table = "--set DECKS=1 --set DAS=false --set MAX_HANDS=2 --set PENETRATION=0";
        let tuned = vingtun(&format!("tune blackjack -s {strategy} {table} -n 2k --threads 1 --json")).json();
        assert_near(number(&tuned["betting_correlation"]), betting, 0.015, strategy);
        assert_near(number(&tuned["insurance_correlation"]), insurance, 0.015, strategy);
    }
}

#[test]
#[ignore = "slow"]
fn hi_los_indices_are_within_one_of_the_published_ones() {
    for (rule, h17) in [("S17", false), ("H17", true)] {
        let tuned = vingtun(&format!(
            "tune blackjack -s hi-lo --set H17={h17} --set SURRENDER_RULE=late -n 200k --threads 1 --json"
        ))
        .json();
        let indices = tuned["indices"].as_array().unwrap();
        assert!(
            tuned["insure_from"] == 3
                && indices.is_sorted_by(|a, b| number(&a["gain"]) >= number(&b["gain"]))
        );
        for row in rows("hi-lo-indices.tsv") {
            let count = |index: &Value| match row["move"].as_str() {
                _ if index["hand"] != row["hand"] || index["dealer"] != row["dealer"] => None,
                made if index["move"] == made => index["from"].as_f64(),
                made if index["instead_of"] == made => index["below"].as_f64(),
                _ => None,
            };
            let found = indices.iter().find_map(count).unwrap_or(f64::NAN);
            assert_near(found, row[rule].parse().unwrap(), 1.0, &format!("{rule}: {row:?}"));
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_tuned_count_beats_the_usual_ramp_and_plays_as_tune_says() {
    let folder = Folder::new();
    let table = "blackjack --set PENETRATION=0.8333";
    let options = "-n 3M --threads 1 --json --bankroll 10000 --risk 10% --rounds-per-hour 80 --export tuned.rhai --report card.html";
    let tuned = folder.run(&format!("tune {table} -s hi-lo {options}")).json();
    folder.write("usual.rhai", "const EXTENDS = \"hi-lo\"; const RAMP = [1, 3, 5, 9, 12];");
    let results = folder
        .run(&format!("sim {table} -s tuned.rhai -s usual.rhai -n 6M --threads 1 --seed 7 --adjusted --json"))
        .json()["results"]
        .take();
    let behind = &results[1]["ranking"];
    assert!(
        behind["by"] == "score" && number(&behind["difference"]) < -2.0 * number(&behind["difference_se"]),
        "{behind}"
    );
    let ev = number(&tuned["ev"]);
    let sd = number(&tuned["sd"]);
    assert_near(number(&results[0]["adjusted"]["ev"]), ev, 4.0 * number(&tuned["se"]), "the mean net");

    let risk = number(&tuned["earnings"]["risk"]);
    let per_hour = number(&tuned["earnings"]["per_hour"]);
    assert_near((-2.0 * ev * 10_000.0 / (sd * sd)).exp(), risk, 1e-9, "the risk of ruin");
    assert_near(risk, 0.08, 0.02, "the risk of ruin");
    assert_near(per_hour, 80.0 * ev, 1e-9, "an hour's win");
    assert_in_order(&folder.read("card.html"), &["an hour", "betting count", "Hard 16", "The usual play"]);
    assert!(folder.read("tuned.rhai").lines().count() < 90 && folder.run("check tuned.rhai").err.is_empty());
}

#[test]
#[ignore = "slow"]
fn other_games_get_tags_a_chart_and_an_honest_answer() {
    let folder = Folder::new();
    for (game, wins) in [("pontoon", true), ("home-pontoon", true), ("siete-y-media", false)] {
        let tuned =
            folder.run(&format!("tune {game} -n 400k --top 3 --threads 1 --json --export tuned.rhai")).json();
        assert!(tuned["tags_are_chosen"] == true && number(&tuned["betting_correlation"]) > 0.85, "{game}");
        assert!(
            tuned["earnings"].is_object() == wins && tuned["indices"].as_array().unwrap().len() <= 3,
            "{game}"
        );
        let flat = |strategy| {
            let line =
                format!("sim {game} -s {strategy} --flat --adjusted --threads 1 -n 300k --seed 1 --json");
            number(&folder.run(&line).result()["adjusted"]["ev"])
        };
        assert!(flat("tuned.rhai") > flat("best") - 0.003, "{game}");
    }
    assert!(folder.run("tune -n 100k").ok().contains("cannot win"));
}

#[test]
fn an_export_takes_a_counts_hooks_along_and_writes_over_no_script_of_yours() {
    let own = "const EXTENDS = \"hi-lo\";\n// By eye.\nconst STEP = 26;\nfn steps(table) { table.cards_left / STEP + 1 }\n\
        fn playing_count(table) { 2 * table.running_count / steps(table) }\n";
    let folder = Folder::new().with("own.rhai", own).with("other.rhai", "// Mine.");
    folder.run(&format!("tune -s own.rhai --set STEP=13 {QUICKLY} --export tuned.rhai")).ok();
    assert_in_order(
        &folder.read("tuned.rhai"),
        &["// By eye.\nconst STEP = 13;", "fn steps", "fn playing_count"],
    );
    for (path, why) in [("own.rhai", "being read"), ("other.rhai", "of your own"), ("out.txt", ".rhai")] {
        folder.run(&format!("tune -s own.rhai --export {path}")).fails(2, &[why]);
    }
    folder.run("tune switch").fails(1, &["SWITCH=false"]);
    folder.run("tune --risk 5").fails(2, &["5%"]);
}

/// The cells of each row of the last table on a page.
fn last_table(page: &str) -> Vec<Vec<&str>> {
    let table = page.rsplit_once("<table").unwrap().1.split_once("</table>").unwrap().0;
    let rows = table.split("<tr>").skip(1);
    rows.map(|row| row.split("\">").skip(1).map(|cell| cell.split_once('<').unwrap().0).collect()).collect()
}

#[test]
#[ignore = "slow"]
fn the_export_plays_every_opening_hand_as_the_card_says() {
    for settings in ["DECKS=2 H17=true", "DECKS=2 SURRENDER_RULE=early"] {
        let folder = Folder::new();
        let table = format!("blackjack {}", set(settings));
        folder
            .run(&format!(
                "tune {table} -s hi-lo --top 0 -n 1k --threads 1 --export tuned.rhai --report card.html"
            ))
            .ok();
        let page = folder.read("card.html");
        let card = last_table(&page);
        let cell = |row: &str, column: usize| {
            card.iter().find(|cells| cells[0] == row).map(|cells| cells[column]).filter(|&code| code != "-")
        };
        let name = |value: u32| if value == 11 { "A".to_owned() } else { value.to_string() };
        let pairs = (2..=11).map(|value| [value, value]);
        let others =
            (3..=11).map(|value| [2, value]).chain((3..=9).flat_map(|value| [[value, 10], [value, 11]]));
        let changes = settings.split(' ').filter_map(|setting| setting.split_once('='));
        let game =
            changes.fold(Game::load("blackjack").unwrap(), |game, (name, value)| game.set(name, value));
        let script = folder.read("tuned.rhai");
        let first_move = |cards: &str| {
            let cards = format!("{cards} 7D JS JH JC JD QS QH QC QD KS KH KC KD");
            let round = game.deal().strategy_from_source("tuned", &script).cards(&cards).run().unwrap();
            round.moves.into_iter().find(|made| made != "decline" && made != "insure").unwrap()
        };
        // With two decks and doubling after a split, published basic strategy splits this pair.
        assert_eq!(first_move("6S 7H 6C"), "split");
        for [low, high] in pairs.chain(others) {
            let total = match [low, high] {
                [11, 11] => "Soft 12".to_owned(),
                [_, 11] => format!("Soft {}", low + high),
                _ => format!("Hard {}", low + high),
            };
            for (column, upcard) in card[0].iter().enumerate().skip(1) {
                let as_pair = if low == high { cell(&format!("Pair {}", name(low)), column) } else { None };
                let code = as_pair.or(cell(&format!("{total}, 2 cards"), column)).or(cell(&total, column));
                let expected = match &code.unwrap_or("H")[..1] {
                    "H" => "hit",
                    "S" => "stand",
                    "D" => "double",
                    "P" => "split",
                    _ => "surrender",
                };
                let cards = format!("{}S {upcard}H {}C", name(low), name(high));
                assert_eq!(first_move(&cards), expected, "{settings}: {cards}");
            }
        }
    }
}

#[test]
fn tune_says_which_of_a_strategys_own_hooks_it_replaces() {
    let folder = Folder::new().with("own.rhai", "const EXTENDS = \"hi-lo\"; fn bet(table) { 3 }");
    let said = folder.run(&format!("tune -s own.rhai {QUICKLY} --report card.html")).ok();
    assert_in_order(&said, &["`own.rhai` has its own `bet`", "leave"]);
    assert!(folder.read("card.html").contains("has its own <code>bet</code>"));
    for (strategy, hooks) in [("own.rhai", &["bet"][..]), ("martingale", &["bet"]), ("hi-lo", &[])] {
        let tuned = folder.run(&format!("tune -s {strategy} {QUICKLY} --json")).json();
        assert_eq!(tuned["replaced_hooks"], serde_json::json!(hooks), "{strategy}");
    }
}

#[test]
fn a_count_drill_marks_the_running_count() {
    let mut sitting = sit("ko", None);
    let mut count = -20;
    let mut report = sitting.obey("drill count 5");
    for asked in 1..=4 {
        assert!(report.asks.unwrap().moves.is_empty() && report.hands[0].cards.len() == 5);
        count += report.hands[0]
            .cards
            .iter()
            .map(|card| match card.chars().next().unwrap() {
                '2'..='7' => 1,
                '8' | '9' => 0,
                _ => -1,
            })
            .sum::<i32>();
        report = sitting.obey(&(count + i32::from(asked == 2)).to_string());
        let marked = report.result.clone().unwrap();
        assert!(
            marked["is_right"] == (asked != 2) && marked["answer"] == count.to_string().as_str(),
            "{marked}"
        );
    }
    assert!(sitting.obey("hit").error.unwrap().contains("running count"));
    assert!(sitting.obey("stop").asks.is_none());
}

#[test]
fn a_count_drill_takes_a_count_as_people_write_it_and_nothing_else() {
    let answer = |typed: &str| {
        let mut sitting = sit("halves", None);
        sitting.obey("drill count");
        sitting.obey(typed)
    };
    for typed in ["-1/2", "- 1", "+ 1 1/2", "1½"] {
        assert_eq!(answer(typed).result.unwrap()["asked"], 1, "{typed}");
    }
    for typed in ["0,5", "minus 1", "11/2"] {
        assert!(answer(typed).error.unwrap().contains("is not a count"), "{typed}");
    }
}

#[test]
fn an_index_play_that_could_never_be_made_is_refused() {
    for (play, says) in [
        ("16 v 10: stand", "is not a play"),
        ("Hard 16 vs 10: stand", "is not a play"),
        ("Hard 16 v T: stand", "is not a play"),
        ("Hard 16 v 10: Stand", "is not a play"),
        ("Hard 16 v 10: stnad", "no action `stnad`"),
        ("Hard 12 v 4: hit", "must name the other move"),
    ] {
        let script = format!(r#"const EXTENDS = "counter"; const COUNTER_BELOW = #{{ "{play}": 0 }};"#);
        Folder::new().with("own.rhai", &script).run("deal blackjack -s own.rhai").fails(1, &[says]);
    }
    Folder::new().run("deal siete-y-media -s hi-lo --cards '4S 5H'").fails(1, &["no half points", "`best`"]);
}

#[test]
fn a_count_that_does_not_win_is_told_why() {
    let backwards =
        r#"const EXTENDS = "counter"; const TAGS = #{ A: 2, "2": 1, "7": -1, "8": -1, "9": -1 };"#;
    let folder = Folder::new().with("own.rhai", backwards);
    assert_in_order(&folder.run("tune pontoon -s own.rhai -n 100k").ok(), &["cannot win", "wrong signs"]);
    assert!(folder.run("tune -n 100").ok().contains("too few"));
}

#[test]
fn an_index_drill_asks_on_either_side_of_the_strategys_indices() {
    let script = r#"const EXTENDS = "counter"; const COUNTER_FROM = #{ "Hard 12 v 3: stand": 2 }; const INSURE_AT = 5;"#;
    let request = Game::load("blackjack").unwrap().sit().strategy_from_source("own", script);
    let (mut sitting, _) = request.seed(1).run().unwrap();
    let mut answers = std::collections::BTreeSet::new();
    let mut report = sitting.obey("drill indices");
    for _ in 0..8 {
        let asks = report.asks.unwrap();
        let answer = match (report.dealer.total as u8, asks.playing_count.unwrap()) {
            (3, 0..=1) => "hit",
            (3, 2..=3) => "stand",
            (11, 3..=4) => "decline",
            (11, 5..=6) => "insure",
            other => panic!("{other:?}"),
        };
        report = sitting.obey(answer);
        assert_eq!(report.result.as_ref().unwrap()["is_right"], true);
        answers.insert(answer);
    }
    assert_eq!(answers.len(), 4);

    // A strategy that keeps no count is drilled on the plays of `hi-lo`, which are for blackjack alone.
    assert!(sit("basic", None).obey("drill indices").asks.unwrap().playing_count.is_some());
    let (mut vingt_un, _) = Game::load("vingt-un").unwrap().sit().run().unwrap();
    assert!(vingt_un.obey("drill indices").error.unwrap().contains("are for blackjack"));
}

#[test]
fn the_coach_can_hold_moves_bets_and_insurance_against_the_strategy() {
    // The first round leaves a running count of +8, and so a true count of +1.
    let mut sitting = sit("hi-lo", Some("2S 3S 4S 5S 6S 2H 3H 4H  6H AS 5H 9C KC"));
    sitting.obey("coach strategy");
    assert_eq!(["deal", "hit"].map(|line| coached(&sitting.obey(line))), ["", ""]);
    assert_eq!(coached(&sitting.obey("stand")), "at a count of 0, hi-lo would hit, not stand.");
    assert_eq!(coached(&sitting.obey("deal")), "at a count of +1, hi-lo would bet 4, not 1.");
    assert_eq!(coached(&sitting.obey("insure")), "at a count of +1, hi-lo would decline, not insure.");
    assert_eq!(coached(&sitting.obey("double")), "");
    assert_eq!(
        sitting.obey("stats").result.unwrap()["graded"],
        serde_json::json!({ "right": 3, "asked": 6 })
    );
}
