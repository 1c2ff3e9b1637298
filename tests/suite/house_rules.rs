//! Rules that see the table, pay, remember and score. Each amount is worked out from the rule and the stacked deck.

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order, json_lines, number, project, vingtun};

/// A folder with each script of the page of recipes.
fn recipes() -> Folder {
    let page = std::fs::read_to_string(project("docs/recipes.md")).unwrap().replace('\r', "");
    let blocks = page.split("\n```rhai ").skip(1).map(|block| block.split_once("\n```").unwrap().0);
    blocks
        .map(|block| block.split_once('\n').unwrap())
        .fold(Folder::new(), |folder, (name, text)| folder.with(name, text))
}

/// The last line of `play --json` after some lines, which are parted by commas. The shoe is endless, so any cards will do.
fn after(folder: &Folder, table: &str, cards: &str, lines: &str) -> Value {
    let line = format!("play {table} --set DECKS=0 --bankroll 100 --json --cards '{cards}'");
    let shown = folder.typed(&line, &(lines.replace(", ", "\n") + "\n")).ok();
    let reports = json_lines(&shown);
    assert!(reports.iter().all(|report| report["error"].is_null()), "{shown}");
    reports.last().unwrap().clone()
}

/// Everyone's bankroll at the end, in the order of the seats.
fn bankrolls(folder: &Folder, table: &str, cards: &str, lines: &str) -> Vec<f64> {
    let last = after(folder, table, cards, lines);
    assert!(last["asks"].is_null(), "{last}");
    let others = last["others"].as_array().unwrap().iter();
    std::iter::once(&last).chain(others).map(|seat| number(&seat["bankroll"])).collect()
}

#[test]
fn each_recipe_does_what_it_says() {
    let folder = recipes();
    let cases: [(&str, &str, &str, &[f64]); 12] = [
        ("youngest.rhai --seats @Ann,@Cy", "KS KH KD 8S 8H 8D", "deal, stand, stand", &[100.0, 101.0]),
        // Two busts, and then five cards that lose to 19 and take the kitty of 2.
        (
            "kitty.rhai",
            "KS 9H 6C 9D QS KS 9H 6C 9D QS 2S KH 2C 9D 2H 3S 3H",
            "deal, hit, deal, hit, deal, hit, hit, hit, stand",
            &[97.0],
        ),
        // The mulligan leaves 19 against 18. The second bust is final.
        (
            "mulligan.rhai",
            "KS 9H 9C 9D QS KS 9H 9C 9D QS",
            "deal, hit, oops, rename you Ann, deal, hit",
            &[100.0],
        ),
        ("mulligan.rhai", "KS 9H 9C 9D QS", "deal, hit, stand", &[99.0]),
        ("peek.rhai", "KS 9H 9C 9D", "bet 10, deal, peek, stand", &[109.0]),
        // An ace that is called high stays 11, so a king busts it. One that is called low leaves 10 against 17.
        ("call-your-ace.rhai", "AS 9H 5C 8D KS", "deal, high, hit", &[99.0]),
        ("call-your-ace.rhai", "AS 9H 9C 8D", "deal, low, stand", &[99.0]),
        ("call-your-ace.rhai", "AS 9H 9C 8D", "deal, high, stand", &[101.0]),
        // All three lose to 20, and 17 pays both of the others.
        (
            "lowest-pays.rhai --seats @A,@B,@C",
            "KS KH KD KC 7S 8H 9D QC",
            "deal, stand, stand, stand",
            &[97.0, 100.0, 100.0],
        ),
        ("fee.rhai", "KS 9H 9C 9D", "bet 10, deal, stand", &[109.5]),
        ("jackpot.rhai", "7S 9H 7C 9D 7H", "bet 2, deal, hit", &[602.0]),
        ("fifth-round.rhai", &"KS 9H 9C 9D ".repeat(6), "auto 6", &[107.0]),
    ];
    for (table, cards, lines, expected) in cases {
        assert_eq!(bankrolls(&folder, table, cards, lines), expected, "{table}: {lines}");
    }
}

#[test]
fn each_recipe_passes_check_and_the_solver_says_why_it_refuses() {
    let folder = recipes();
    let causes = [
        ("youngest", "hand.seat"),
        ("kitty", "round.pay"),
        ("mulligan", "hand.round"),
        ("peek", "reveals"),
        ("call-your-ace", "`score`"),
        ("lowest-pays", "round.pay"),
        ("fee", "round.pay"),
        ("jackpot", "round.pay"),
        ("fifth-round", "hand.round"),
    ];
    for (recipe, cause) in causes {
        let checked = folder.run(&format!("check {recipe}.rhai"));
        assert_eq!((checked.code, checked.err.as_str()), (Some(0), ""), "{recipe}");
        folder.run(&format!("solve {recipe}.rhai")).fails(1, &[cause, "vingtun sim"]);
    }
}

#[test]
fn a_payment_is_told_recorded_and_cut_to_what_its_payer_holds() {
    let game = r#"fn after_round(round) {
        round.pay(round.seats[0], "kitty", 500, "all in");
        round.pay("kitty", "bank", round.kitty - 1, "rake");
    }"#;
    let folder = Folder::new().with("game.rhai", game);
    let last = after(&folder, "game.rhai --seats @Ann,@Ben --bank @Ben", "KS 9H 9C 9D", "deal, stand, why");
    assert!(last["result"].to_string().contains(r#"pay(Ann, \"kitty\", 500, \"all in\")"#), "{last}");
    let last = after(&folder, "game.rhai --seats @Ann,@Ben --bank @Ben", "KS 9H 9C 9D", "deal, stand");
    let payments = json!([
        { "from": "Ann", "to": "kitty", "amount": 101.0, "reason": "all in" },
        { "from": "kitty", "to": "Ben", "amount": 100.0, "reason": "rake" },
    ]);
    assert_eq!(last["round"]["payments"], payments);
    assert_eq!(
        json!([last["round"]["net"], last["kitty"], last["others"][0]["bankroll"]]),
        json!([-100.0, 1.0, 199.0])
    );
    assert_eq!(
        last["events"].as_array().unwrap().iter().filter(|event| event["type"] == "payment").count(),
        2
    );
}

#[test]
fn the_kitty_and_the_memory_outlast_a_change_and_a_reopening_but_not_another_game() {
    let folder = recipes();
    after(&folder, "mulligan.rhai --table m.json", "KS 9H 9C 9D QS", "deal, hit, oops, set MAX_BET 50");
    assert_eq!(bankrolls(&folder, "--table m.json", "KS 9H 9C 9D QS", "deal, hit"), [100.0]);

    after(
        &folder,
        "kitty.rhai --seats @Ann,@Ben --table k.json",
        "KS KH 9H 6C 9C 9D QS",
        "deal, hit, stand, set MAX_BET 50",
    );
    let shown = folder.typed("play --table k.json", "game blackjack\n").ok();
    assert!(shown.contains("The kitty of 1 is shared out equally."), "{shown}");
    assert_eq!(bankrolls(&folder, "--table k.json", "KS", "rules"), [98.5, 101.5]);
}

#[test]
fn a_score_counts_for_both_sides_for_strategies_and_in_what_is_shown() {
    let game = r#"const VALUES = #{ A: 1 };
        fn score(hand) { if hand.len <= 3 && hand.count("A") > 0 { [hand.total, hand.total + 9] } }
        fn outright(hand, dealer) { if score(hand.cards) != hand.total { throw "two totals"; } base::outright(hand, dealer) }"#;
    let folder = Folder::new().with("game.rhai", game);
    let shown = folder.run("deal game.rhai -s stand-at --cards 'AS AH KC 9D'").ok();
    assert_in_order(&shown, &["wins 1: higher total", "AS KC (soft 20)", "AH 9D (soft 19)"]);
    assert!(folder.typed("play game.rhai", "score(Hand(\"AS 5H\"))\n").ok().ends_with("15\n"));
}

#[test]
fn a_seat_that_only_watches_neither_pays_nor_is_paid() {
    let folder = recipes();
    assert_eq!(bankrolls(&folder, "jackpot.rhai", "7S 9H 7C 9D 7H", "bet 0, deal, hit"), [100.0]);

    // A bust for a bet of 1 costs 2. The same bust without a bet costs nothing, and five cards then take nothing.
    let cards = "KS 9H 6C 9D QS KS 9H 6C 9D QS 2S KH 2C 9D 2H 3S 3H";
    let last = after(&folder, "kitty.rhai", cards, "deal, hit, bet 0, deal, hit, deal, hit, hit, hit, stand");
    assert_eq!([number(&last["bankroll"]), number(&last["kitty"])], [98.0, 1.0]);
}

#[test]
fn a_payment_that_a_bankroll_cannot_cover_is_told() {
    let fee = r#"fn after_round(round) { round.pay(round.seats[0], "house", 3, "fee"); }"#;
    let table = "play fee.rhai --seats @Ann --bankroll 2 --cards 'KS KH 7C 9D'";
    let shown = Folder::new().with("fee.rhai", fee).typed(table, "deal\nstand\n").ok();
    assert_in_order(&shown, &["Ann's bankroll covers only 1 of the 3 that is due."]);
}

#[test]
fn a_mistake_with_the_table_is_named() {
    let in_a_game = [
        (
            r#"fn moves(hand, dealer) { hand.round.pay("house", hand.seat, 1, "x"); [] }"#,
            "only `after_round` may",
        ),
        (r#"fn after_round(round) { round.pay("kity", "house", 1, "x"); }"#, "did you mean `kitty`?"),
        (r#"fn after_round(round) { round.pay(round.hands[0], "house", 1, "x"); }"#, "as in `hand.seat`"),
        (r#"fn after_round(round) { round.pay("house", "kitty", -1, "x"); }"#, "swap the two parties"),
        (r#"fn after_round(round) { round.remember("x", round.hands[0]); }"#, "cannot remember a hand"),
        (r#"fn showdown(hand, dealer) { win(dealer.seat.name) }"#, "the dealer's hand has no `seat`"),
        (r#"const BURN = action("burn", #{ discard: 2, draw: 2 });"#, "`BURN` is a setting of every game"),
        ("fn score(hand) { hand.bet }", "only by the hand's own cards and moves"),
        ("fn score(hand) { [] }", "`score` returned a list"),
        ("fn decide(hand, table) { if hand.round.hands.len > 0 { STAND } }", "could show a hidden card"),
    ];
    for (game, says) in in_a_game {
        let folder = Folder::new().with("game.rhai", format!("const EXTENDS = \"twenty-one\";\n{game}"));
        let ran = folder.run("deal game.rhai --cards 'KS 9H 9C 9D'");
        assert!(ran.err.contains("game.rhai:2"), "{}", ran.err);
        ran.fails(1, &[says]);
    }
}

#[test]
fn check_finds_an_action_that_is_never_offered_and_a_call_that_goes_by_a_hidden_card() {
    let idle = r#"const OOPS = action("oops", #{ discard: 1, ends: true });
        fn moves(hand, dealer) { if hand.busted { [OOPS] } else { base::moves(hand, dealer) } }"#;
    let prying =
        r#"const EXTENDS = "ban-luck"; fn dealer_calls(hand, dealer) { at_will(hand.total < dealer.total) }"#;
    let folder = Folder::new().with("idle.rhai", idle).with("prying.rhai", prying);
    assert_in_order(
        &folder.run("check idle.rhai").err,
        &["`oops` was never offered", "leave that hand undecided"],
    );
    assert_in_order(&folder.run("check prying.rhai").err, &["depends on a punter's hidden card"]);
}

#[test]
fn the_playground_pays_the_antes_to_the_best_hands() {
    let cases: [(&str, &str, [f64; 3]); 6] = [
        ("KS KH KD 9S 8H 7D", "deal, stand, stand, stand", [102.0, 99.0, 99.0]),
        ("KS KH KD 9S 9H 7D", "deal, stand, stand, stand", [100.5, 100.5, 99.0]),
        ("KS KH KD 9S 8H 2D QS", "deal, hit, stand, stand", [99.0, 102.0, 99.0]),
        ("KS KH KD 9S 8H 7D QS QH QD", "set ANTE 5, deal, hit, hit, hit", [100.0; 3]),
        ("KS KH KD 9S 8H 7D", "set ANTE 5, bet A 0, deal, stand, stand, stand", [100.0, 105.0, 95.0]),
        // The lead has passed, so the second round's first cards go to B.
        (&"KS KH KD 9S 8H 7D ".repeat(2), "auto 2", [101.0, 101.0, 98.0]),
    ];
    for (cards, lines, expected) in cases {
        assert_eq!(
            bankrolls(&Folder::new(), "playground -s stand-at --seats @A,@B,@C", cards, lines),
            expected,
            "{cards}"
        );
    }
}

#[test]
fn the_house_of_the_playground_wins_exactly_nothing() {
    let folder = Folder::new();
    let table = "play playground --seats @A,@B,@C,@D,@E,@F,@G --set ANTE=3 --seed 4 --table t.json --json";
    folder.typed(table, "auto 60\nseats @A @B @C\nauto 60\n").ok();
    let saved: Value = serde_json::from_str(&folder.read("t.json")).unwrap();
    assert_eq!(saved["accounts"]["house"], 0.0);
    assert_ne!(saved["accounts"]["seated"][0]["bankroll"], 1000.0);
}

#[test]
fn a_banker_at_ban_luck_calls_one_hand_and_draws_against_the_other() {
    // Ben's 16 loses to the banker's 17 at once. The banker then draws to 20, which beats Cy's 19.
    let table = "ban-luck --seats @Ann,@Ben,@Cy --bank @Ann";
    let cards = "KS KH KD 6S 9H 7D 3C";
    let asked = after(&Folder::new(), table, cards, "deal, stand, stand");
    assert_eq!(asked["asks"]["moves"], json!(["hit", "stand", "call 1", "call 2"]));
    let lines = "deal, stand, stand, call Ben, hit, stand";
    assert_eq!(bankrolls(&Folder::new(), table, cards, lines), [102.0, 99.0, 99.0]);
    // Here the banker's draw busts, and only Cy is still there to be paid.
    let lines = "deal, stand, stand, call 1, hit";
    assert_eq!(bankrolls(&Folder::new(), table, "KS KH KD 6S 9H 7D QC", lines), [100.0, 99.0, 101.0]);
}

#[test]
fn a_natural_takes_no_bank_in_a_dealers_first_round() {
    let table = "vingt-et-un --seats @Ann,@Ben --bank @Ann";
    let banker = |rounds| {
        let lines = ["deal, 1, pass"; 2][..rounds].join(", ");
        after(&Folder::new(), table, &"AS 5H KS 5D ".repeat(2), &lines)["banker"].take()
    };
    assert_eq!([banker(1), banker(2)], [0, 1]);
}

#[test]
fn an_interval_allows_for_a_jackpot_that_has_not_come_up() {
    let game = r#"fn after_round(round) { if round.hands[0].len > 12 { round.pay("house", round.seats[0], 5000, "never"); } }"#;
    let result = Folder::new().with("game.rhai", game).run("sim game.rhai -n 10k --seed 1 --json").result();
    // Four prizes in 10,000 rounds have a standard error of 2 × 5,000 / 10,000.
    assert!(number(&result["se"]) > 0.99, "{result}");
}

#[test]
#[ignore = "slow"]
fn intervals_cover_the_long_run_value_of_a_game_with_a_kitty() {
    // One seat gets back all that it pays into the kitty, so in the long run the kitty changes nothing.
    let exact = number(&vingtun("solve twenty-one -s stand-at --json").result()["ev"]);
    let folder = recipes();
    let covers = |seed: &u32| {
        let result = folder.run(&format!("sim kitty.rhai -s stand-at -n 40k --seed {seed} --json")).result();
        (number(&result["ev"]) - exact).abs() <= 1.96 * number(&result["se"])
    };
    let covered = (0..200).filter(covers).count();
    println!("{covered} of 200 intervals cover");
    assert!((182..200).contains(&covered), "{covered} of 200");
}
