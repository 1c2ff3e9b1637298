//! Where the dealer draws by the hands on the table, a hand's value depends on the other hands.

use serde_json::Value;

use crate::support::{Folder, assert_in_order, assert_near, number, vingtun};

fn last_report(options: &str, typed: &str) -> Value {
    Folder::new().last_report(options, typed)
}

/// The chance that Vingt-Un's dealer ends on 21 exactly, drawing from these cards until over 20.
fn chance_of_21(total: u32, unseen: &mut [u32; 12]) -> f64 {
    if total > 20 {
        return f64::from(total == 21);
    }
    let all = f64::from(unseen.iter().sum::<u32>());
    let mut chance = 0.0;
    for value in 2..=11 {
        if unseen[value] > 0 {
            let share = f64::from(unseen[value]) / all;
            unseen[value] -= 1;
            chance += share * chance_of_21(total + value as u32, unseen);
            unseen[value] += 1;
        }
    }
    chance
}

const BESIDE_A_20: &str = "--set SEATS=2 --cards 'KS 9H 7D QS 4H 10C 2S 9C 5C'";

#[test]
fn a_hint_allows_for_a_punter_who_has_stood() {
    // A king, a queen, a 9, a 7 and a 4 are seen. The dealer has a 7, and no hole card makes that 21.
    let reached = chance_of_21(7, &mut [0, 0, 4, 4, 3, 4, 4, 3, 4, 3, 14, 4]);
    let hint = &last_report(BESIDE_A_20, "deal\nhint\n")["result"];
    assert_eq!(hint["best"], "stand");
    assert_near(number(&hint["moves"]["stand"]), 1.0 - 2.0 * reached, 1e-9, "standing");
    assert_near(1.0 - 2.0 * reached, 0.779_156, 1e-6, "the sum by hand");

    let events = last_report(BESIDE_A_20, "coach on\ndeal\nstand\n")["events"].to_string();
    assert!(events.contains("verdict") && !events.contains("coach"), "{events}");
}

#[test]
fn a_hint_is_an_estimate_while_a_later_hand_could_change_it() {
    let report = last_report("--seats you,house --cards '9H KS 7D 4H QS 10C 2S'", "deal\nhint\n");
    assert_eq!(report["result"]["estimated"], true);

    // An earlier 21 makes the dealer bust, whatever the last seat does.
    let after_21 = "--seats house,you,house --cards '5S 9H KS 7D 6S 4H QS 10C KD 2S 9C'";
    assert_near(number(&last_report(after_21, "deal\nhint\n")["result"]["moves"]["stand"]), 1.0, 1e-12, "21");

    // Blackjack's dealer draws less against a natural, which changes no other hand.
    let blackjack = "blackjack --set HOLE_CARD=false --seats you,basic --cards '10S 9H 10H 6C 9D'";
    assert_eq!(last_report(blackjack, "deal\nhint\n")["result"]["best"], "hit");
}

#[test]
fn best_beats_never_hitting_at_a_full_table() {
    let folder = Folder::new().with("still.rhai", "fn decide(hand, table) { STAND }");
    let run = folder.run("sim --set SEATS=4 -s best -s still.rhai -s house -n 20k --seed 1 --json").json();
    for other in [1, 2] {
        let ranking = &run["results"][other]["ranking"];
        assert!(number(&ranking["difference"]) < -3.0 * number(&ranking["difference_se"]), "{run}");
    }
    assert_eq!(run["results"][0]["ranking"]["place"], 1);
    assert!(run["results"][0]["notes"].is_null());

    let first = vingtun("sim --seats you,house -s best -n 100 --seed 1 --json").result()["notes"].to_string();
    assert!(first.contains("can allow only for those that have stood"), "{first}");
}

#[test]
fn a_table_has_no_exact_edge_if_one_hand_does_not_tell_it() {
    vingtun("solve --set SEATS=2").fails(1, &["no exact edge", "dealer draws by all of them", "sim"]);
    vingtun("solve switch").fails(1, &["switch", "no exact edge", "vingtun sim switch"]);
    assert_in_order(&vingtun("solve switch --hand '10 6' --dealer 5").ok(), &["stand"]);
    assert!(last_report("switch", "chart\n")["result"]["ev"].is_null());

    let [alone, third] = ["", "--set SEATS=3"].map(|seats| {
        vingtun(&format!("solve blackjack --set HOLE_CARD=false --set DECKS=1 {seats} --json")).result()
    });
    assert_eq!(alone["ev"], third["ev"]);
}
