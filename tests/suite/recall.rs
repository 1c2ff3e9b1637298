//! Remembered answers and threads change how fast a result comes, and never the result.

use crate::support::{Folder, built_in_games};

/// The fast path starts at 100,000 rounds, which take too long to interpret. So the script is held to its
/// remembered answers on a short run, and those are held to the fast path on a long one. A log turns the fast
/// path off and takes one thread, and two batches of trips are enough to set two threads to work.
fn assert_all_ways_agree(folder: &Folder, options: &str) {
    let run = |how: &str| folder.run(&format!("sim {options} --seed 9 --json {how}")).ok();
    assert_eq!(run("-n 4k --trip 1500 --interpret"), run("-n 4k --trip 1500"), "{options}");
    assert_eq!(run("-n 120k --log /dev/null"), run("-n 120k --threads 3"), "{options}");
}

fn of_game(text: &str) {
    let folder = Folder::new().with("game.rhai", format!("const EXTENDS = \"blackjack\";\n{text}"));
    assert_all_ways_agree(&folder, "game.rhai");
}

fn of_strategy(text: &str) {
    let folder = Folder::new().with("play.rhai", format!("const EXTENDS = \"stand-at\";\n{text}"));
    assert_all_ways_agree(&folder, "blackjack -s play.rhai");
}

#[test]
fn for_every_built_in_game() {
    built_in_games().iter().for_each(|game| assert_all_ways_agree(&Folder::new(), game));
}

#[test]
fn for_the_built_in_strategies_side_by_side() {
    assert_all_ways_agree(
        &Folder::new(),
        "blackjack -s hi-lo -s martingale --set SURRENDER_RULE=early --bankroll 100k",
    );
}

#[test]
fn for_random_play_of_every_move() {
    for game in ["blackjack --set HOLE_CARD=false", "spanish-21", "free-bet", "pontoon"] {
        let run = |how| Folder::new().run(&format!("sim {game} -s random -n 15k --seed 2 --json {how}")).ok();
        assert_eq!(run("--interpret"), run(""), "{game}");
    }
}

#[test]
fn for_a_game_that_reads_suits() {
    of_game(
        r#"fn showdown(hand, dealer) {
        if hand.suited && dealer.count("H") > 0 { win("hearts", "2:1") }
        else if dealer.cards[1].suit == "C" { push("clubs") } else { base::showdown(hand, dealer) } }"#,
    );
}

#[test]
fn for_a_game_that_reads_the_order_of_cards() {
    of_game(
        r#"fn dealer_hits(hand, dealer) { dealer.total < 17 || dealer.cards[-1].rank == "Q" && hand.index == 0 }
        fn outright(hand, dealer) {
            if hand.cards[0].value == hand.cards[-1].value + 1 { win("down one") } else { base::outright(hand, dealer) } }"#,
    );
}

#[test]
fn for_a_game_that_writes_the_cards_into_its_reasons() {
    of_game(
        r#"fn opening(hand, dealer) { if hand.total == 20 { win(`${hand} against ${dealer.cards[0]}`) } }"#,
    );
}

#[test]
fn for_a_game_with_more_reasons_than_can_be_remembered() {
    let game = r#"fn opening(hand, dealer) { if hand.total > dealer.total { win(`${hand}${dealer}`) } else { lose(`${dealer}${hand}`) } }"#;
    let folder = Folder::new().with("game.rhai", game);
    let [remembered, interpreted] =
        ["", "--interpret"].map(|how| folder.run(&format!("sim game.rhai -n 40k --seed 1 --json {how}")));
    assert!(remembered.err.contains("`opening` takes the slow path"), "{}", remembered.err);
    assert_eq!(remembered.ok(), interpreted.ok());
}

#[test]
fn for_a_strategy_that_reads_text_and_compares_hands() {
    of_strategy(
        r#"fn decide(hand, table) {
        if hand.total > 16 || hand.len == 2 && (hand.to_string().contains("KH") || hand == Hand("2S 3S")) { STAND } else { HIT } }"#,
    );
}

#[test]
fn for_a_strategy_that_copies_hands() {
    of_strategy(
        r#"fn decide(hand, table) {
        if hand.len > 3 { return if score(hand.cards) > 16 { STAND } else { HIT }; }
        let next = hand;
        next.add(table.dealer.cards[0]);
        let high = hand.cards.filter(|card| card.value * 2 > hand.total);
        if next.busted || score(high) == 11 { STAND } else { HIT } }"#,
    );
}

#[test]
fn for_a_strategy_that_reads_the_shoe() {
    of_strategy(
        r#"const TAGS = #{ "5": 3, A: -3 };
        fn bet(table) { if table.running_count > 0 { 1 + table.cards_left % 3 } else { 0 } }
        fn accept(offer, hand, table) { table.unseen("K") > 15 }
        fn decide(hand, table) { if hand.total + table.true_count > 15 { STAND } else { HIT } }"#,
    );
}

#[test]
fn for_a_strategy_with_memory_and_chance() {
    of_strategy(
        r#"fn decide(hand, table) {
        if hand.total == 15 { table.remember("last", table.upcard); }
        if hand.total == 16 && table.recall("last", 0) > 6 || hand.total == 14 && table.random() < 0.5 { STAND }
        else { base::decide(hand, table) } }"#,
    );
}

#[test]
fn the_slow_path_is_named_once() {
    let ran = Folder::new().run("sim blackjack -s random -n 110k --threads 2");
    assert_eq!(
        ran.err.matches("`decide` takes the slow path: it uses `table.random()`").count(),
        1,
        "{}",
        ran.err
    );
    assert_eq!(Folder::new().run("sim blackjack -s hi-lo -n 110k").err, "");
}

#[test]
fn a_hook_whose_answers_seldom_serve_again_is_named() {
    let script = "fn decide(hand, table) { if hand.total + table.upcard + table.cards_left % 2 > 21 { STAND } else { HIT } }";
    let ran = Folder::new().with("play.rhai", script).run("sim blackjack -s play.rhai -n 90k --seed 1");
    assert!(
        ran.err.contains("`decide` takes the slow path: it reads so much that it is seldom"),
        "{}",
        ran.err
    );
}
