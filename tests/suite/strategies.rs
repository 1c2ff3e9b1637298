//! The built-in strategies, and what any strategy can and cannot see.

use serde_json::Value;

use crate::support::{Folder, json_lines, number, set, vingtun};

/// Prints all that a seat shows, and then plays like a dealer.
const SPY: &str = r#"
    const TAGS = #{ A: -1, "2": 1, "3": 2, "4": 3, "5": 4, "6": 5, "7": 6, "8": 7, "9": 8, "10": -9, J: -8, Q: -7, K: -6 };
    fn tell(table) {
        let unseen = "A 2 3 4 5 6 7 8 9 10 J Q K".split().map(|rank| table.unseen(rank));
        let dealer = table.dealer;
        print([table.upcard, dealer.cards, dealer.total, dealer.len, dealer.soft, dealer.natural, dealer.suited,
            score(dealer), table.moves, table.cards_left, unseen, table.running_count, table.true_count,
            table.bankroll, table.last_bet, table.last_net, table.random()]);
    }
    fn bet(table) { tell(table); 1 }
    fn accept(offer, hand, table) { tell(table); false }
    fn decide(hand, table) { tell(table); if hand.total < 17 { [HIT, STAND] } else { [STAND, HIT] } }
"#;

fn logged(folder: &Folder, options: &str) -> Vec<Value> {
    folder.run(&format!("sim {options} --seed 3 --log rounds.jsonl")).ok();
    json_lines(&folder.read("rounds.jsonl"))
}

#[test]
fn a_strategy_sees_the_same_whatever_the_hole_card_and_the_rest_of_the_shoe() {
    let folder = Folder::new().with("spy.rhai", SPY);
    for game in [
        "twenty-one",
        "vingt-un",
        "blackjack",
        "spanish-21",
        "pontoon",
        "free-bet",
        "siebzehn-und-vier",
        "sutton-barto",
    ] {
        let [one, other] = ["8D QS 7S 9S JS JH", "7H QS 7S KD 8H 9H"].map(|rest| {
            let ran = folder.run(&format!("deal {game} -s spy.rhai --cards '7C AH 8C {rest}'"));
            assert_eq!(ran.code, Some(0), "{game}: {}", ran.err);
            ran.err
        });
        assert!(one.lines().count() >= 2, "{game}: {one}");
        assert_eq!(one, other, "{game}");
    }
}

#[test]
fn the_count_is_of_exactly_the_cards_shown_since_the_shuffle() {
    let counter = r#"const EXTENDS = "hi-lo";
        fn bet(table) { print([table.cards_left, table.running_count, table.true_count, table.unseen("A")]); 1 }"#;
    let folder = Folder::new().with("counter.rhai", counter);
    let options = "blackjack -s counter.rhai -n 400 --set DECKS=2";
    let told = folder.run(&format!("sim {options} --seed 3")).err;
    let told = told.lines().filter(|line| line.starts_with('['));
    let mut seen: Vec<String> = Vec::new();
    let mut rounds = 0;
    for (told, round) in told.zip(logged(&folder, options)) {
        if seen.len() >= 78 {
            seen.clear();
        }
        let count = |ranks: &str| seen.iter().filter(|card| ranks.contains(&card[..1])).count() as i64;
        let left = 104 - seen.len() as i64;
        let running = count("23456") - count("1JQKA");
        let true_count = (running as f64 * 52.0 / left as f64).floor();
        assert_eq!(told, format!("[{left}, {running}, {true_count}, {}]", 8 - count("A")));
        let hands = round["hands"].as_array().unwrap().iter().chain([&round["dealer"]]);
        seen.extend(
            hands
                .flat_map(|hand| hand["cards"].as_array().unwrap())
                .map(|card| card.as_str().unwrap().into()),
        );
        rounds += 1;
    }
    assert_eq!(rounds, 400);
}

/// The moves that `hi-lo` makes when its true count is this, as the REPL lists them.
fn hi_lo_plays(cards: &str, true_count: i32, settings: &str) -> String {
    let strategy = format!(r#"const EXTENDS = "hi-lo"; fn playing_count(table) {{ {true_count} }}"#);
    let line =
        format!("play blackjack -s fixed.rhai --cards '{cards} 7D KS KH KC KD QH QC QD'{}", set(settings));
    let ran = Folder::new().with("fixed.rhai", strategy).typed(&line, "auto\n");
    let mut plays = ran.out.lines().filter_map(|line| line.split_once("plays: ")?.1.strip_suffix('.'));
    plays.find(|&play| play != "decline").unwrap_or_else(|| panic!("{ran:?}")).to_owned()
}

#[test]
fn hi_lo_makes_each_index_play_from_its_index_up() {
    let late = "SURRENDER_RULE=late";
    for (cards, index, at, below, settings) in [
        ("9S AH 9C", 3, "insure", "stand", ""),
        ("QS 5H JC", 5, "split", "stand", ""),
        ("QS 6H JC", 4, "split", "stand", ""),
        ("QS JH 6C", 0, "stand", "hit", ""),
        ("QS JH 5C", 4, "stand", "hit", ""),
        ("QS 9H 6C", 5, "stand", "hit", ""),
        ("QS 2H 2C", 3, "stand", "hit", ""),
        ("QS 3H 2C", 2, "stand", "hit", ""),
        ("QS 4H 2C", 0, "stand", "hit", ""),
        ("QS 5H 2C", -2, "stand", "hit", ""),
        ("QS 6H 2C", -1, "stand", "hit", ""),
        ("QS 2H 3C", -1, "stand", "hit", ""),
        ("QS 3H 3C", -2, "stand", "hit", ""),
        ("6S AH 5C", 1, "double", "hit", "INSURANCE=false"),
        ("6S JH 4C", 4, "double", "hit", ""),
        ("6S AH 4C", 4, "double", "hit", "INSURANCE=false"),
        ("6S 2H 3C", 1, "double", "hit", ""),
        ("6S 7H 3C", 3, "double", "hit", ""),
        ("QS JH 4C", 3, "surrender", "hit", late),
        ("QS JH 5C", 0, "surrender", "hit", late),
        ("QS 9H 5C", 2, "surrender", "hit", late),
        ("QS AH 5C", 1, "surrender", "hit", late),
        ("QS JH 6C", 0, "surrender", "surrender", late),
        ("8S JH 8C", 0, "split", "split", ""),
        ("6S AH 5C", -1, "double", "hit", "H17=true"),
        ("6S AH 4C", 3, "double", "hit", "H17=true INSURANCE=false"),
        ("QS 6H 2C", -3, "stand", "hit", "H17=true"),
        ("QS AH 5C", -1, "surrender", "hit", "H17=true SURRENDER_RULE=late"),
        ("6S AH 5C", 9, "hit", "hit", "HOLE_CARD=false INSURANCE=false"),
        ("6S AH 4C", 9, "hit", "hit", "HOLE_CARD=false INSURANCE=false"),
        ("6S JH 4C", 9, "hit", "hit", "HOLE_CARD=false"),
        ("QS 9H 5C", 2, "surrender", "hit", "HOLE_CARD=false SURRENDER_RULE=late"),
    ] {
        assert_eq!(
            [index, index - 1].map(|count| hi_lo_plays(cards, count, settings)),
            [at, below],
            "{cards}"
        );
    }
}

#[test]
fn martingale_doubles_after_a_loss_up_to_the_table_limit() {
    let mut expected = 1.0;
    let rounds = logged(&Folder::new(), "blackjack -s martingale -n 500 --set MAX_BET=20");
    for round in &rounds {
        assert_eq!(number(&round["bet"]), expected);
        expected = match number(&round["net"]) {
            0.0 => expected,
            ..0.0 => (2.0 * expected).min(20.0),
            _ => 1.0,
        };
    }
    assert!(rounds.iter().any(|round| round["bet"] == 20));
}

#[test]
fn stand_at_follows_its_setting() {
    let total = |at| {
        vingtun(&format!("deal solo --json --cards '9S 6H 2C 3D' --set AT={at}")).json()["hands"][0]["total"]
            .take()
    };
    assert_eq!([15, 17, 18].map(total), [15, 17, 20]);
}

#[test]
fn memory_and_money_start_afresh_with_each_trip() {
    let stepper = r#"const EXTENDS = "basic";
        fn bet(table) {
            let step = table.recall("step", 0);
            if step == 0 && (table.bankroll != 50.0 || table.last_bet != 0 || table.last_net != 0) { throw "stale"; }
            table.remember("step", step + 1);
            step
        }"#;
    let rounds = logged(
        &Folder::new().with("steps.rhai", stepper),
        "blackjack -s steps.rhai -n 7 --trip 3 --bankroll 50",
    );
    assert_eq!(
        rounds.iter().map(|round| number(&round["bet"])).collect::<Vec<_>>(),
        [0.0, 1.0, 2.0, 0.0, 1.0, 2.0, 0.0]
    );
    assert_eq!(rounds[0]["net"], 0.0);
    vingtun("deal --seed 1 --round 90000 --bankroll 1").fails(1, &["the bankroll is gone before that round"]);
}
