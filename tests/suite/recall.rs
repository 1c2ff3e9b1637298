//! Remembered answers and threads change how fast a result comes, and never the result.

use crate::support::{Folder, assert_near, built_in_games, number, project};

/// The fast path starts at 100,000 rounds, which take too long to interpret. So the script is held to its
/// remembered answers on a short run, and those are held to the fast path on a long one. A log turns the fast
/// path off and takes one thread, and two batches of trips are enough to set two threads to work.
fn assert_all_ways_agree(folder: &Folder, options: &str) {
    assert!(
        fast_rounds_if_all_ways_agree(folder, options, "120k") > 0,
        "{options}: the fast path played no round"
    );
}

/// A run may spend no more on learning a game than it has rounds, and a play that goes by many counts takes long to learn.
fn assert_all_ways_agree_in_a_long_run(folder: &Folder, options: &str) {
    assert!(
        fast_rounds_if_all_ways_agree(folder, options, "400k") > 0,
        "{options}: the fast path played no round"
    );
}

fn fast_rounds_if_all_ways_agree(folder: &Folder, options: &str, rounds: &str) -> u64 {
    let run = |how: &str| folder.run(&format!("sim {options} --seed 9 --json {how}"));
    assert_eq!(run("-n 4k --trip 1500 --interpret").ok(), run("-n 4k --trip 1500").ok(), "{options}");
    let fast = run(&format!("-n {rounds} --threads 3 --verbose"));
    let fast_rounds = fast.fast_rounds();
    assert_eq!(run(&format!("-n {rounds} --log rounds.log")).ok(), fast.ok(), "{options}");
    fast_rounds
}

fn of_game(text: &str) {
    let folder = Folder::new().with("game.rhai", format!("const EXTENDS = \"blackjack\";\n{text}"));
    assert_all_ways_agree(&folder, "game.rhai -s basic");
}

fn of_strategy(text: &str) {
    let folder = Folder::new().with("play.rhai", format!("const EXTENDS = \"stand-at\";\n{text}"));
    assert_all_ways_agree(&folder, "blackjack -s play.rhai");
}

#[test]
#[ignore = "slow"]
fn for_every_built_in_game() {
    for game in built_in_games() {
        let script = std::fs::read_to_string(project(&format!("scripts/games/{game}.rhai"))).unwrap();
        let is_left_to_the_real_round = game != "twenty-one"
            && ["const POT", "fn after_round", "fn score"].iter().any(|text| script.contains(text));
        // These two take long to learn.
        let rounds = if game == "switch" || game == "zappit" { "1M" } else { "120k" };
        let fast_rounds = fast_rounds_if_all_ways_agree(&Folder::new(), &game, rounds);
        assert_eq!(fast_rounds == 0, is_left_to_the_real_round, "{game}");
    }
}

/// Random play meets more of the rules than a game's own strategy does.
#[test]
fn for_random_play_of_every_built_in_game() {
    for game in built_in_games() {
        let run =
            |how: &str| Folder::new().run(&format!("sim {game} -s random -n 3k --seed 9 --json {how}")).ok();
        assert_eq!(run("--interpret"), run(""), "{game}");
    }
}

#[test]
fn for_the_built_in_strategies() {
    for strategy in ["hi-lo", "martingale"] {
        assert_all_ways_agree(
            &Folder::new(),
            &format!("blackjack -s {strategy} --set SURRENDER_RULE=early --bankroll 100k"),
        );
    }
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
#[ignore = "slow"]
fn for_a_game_with_more_reasons_than_can_be_remembered() {
    let game = r#"fn opening(hand, dealer) { if hand.total > dealer.total { win(`${hand}${dealer}`) } else { lose(`${dealer}${hand}`) } }"#;
    let folder = Folder::new().with("game.rhai", game);
    let [remembered, interpreted] =
        ["", "--interpret"].map(|how| folder.run(&format!("sim game.rhai -n 20k --seed 1 --json {how}")));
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
fn for_a_strategy_that_tests_indices_in_either_way() {
    let strategy = |test: &str| {
        let decide = format!("let index = 2.5 * (16 - hand.total); if {test} {{ STAND }} else {{ HIT }}");
        format!("const EXTENDS = \"hi-lo\"; fn decide(hand, table) {{ {decide} }}")
    };
    let [by_method, by_operator] = ["table.count_reaches(index)", "table.playing_count >= index"]
        .map(|test| Folder::new().with("play.rhai", strategy(test)));
    assert_all_ways_agree_in_a_long_run(&by_method, "-s play.rhai");
    let run = |folder: &Folder| folder.run("sim -s play.rhai -n 120k --seed 9 --adjusted --json").ok();
    assert_eq!(run(&by_method), run(&by_operator));
}

#[test]
fn for_a_bet_whose_states_never_repeat() {
    of_strategy(include_str!("../../benches/grind.rhai").split_once("\"basic\";").unwrap().1);
}

#[test]
fn for_a_strategy_that_reads_the_shoe() {
    let strategy = r#"const EXTENDS = "stand-at";
        const TAGS = #{ "5": 3, A: -3 };
        fn bet(table) { if table.running_count > 0 { 1 + table.cards_left % 3 } else { 0 } }
        fn accept(offer, hand, table) { table.unseen("K") > 15 }
        fn decide(hand, table) { if hand.total + table.true_count > 15 { STAND } else { HIT } }"#;
    assert_all_ways_agree_in_a_long_run(&Folder::new().with("play.rhai", strategy), "blackjack -s play.rhai");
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
fn a_chance_and_a_pick_draw_the_same_lots_as_a_random_number() {
    let run = |chance: &str, pick: &str| {
        let script = format!(
            "fn decide(hand, table) {{ let moves = table.moves; if {chance} {{ STAND }} else {{ {pick} }} }}"
        );
        Folder::new().with("play.rhai", script).run("sim blackjack -s play.rhai -n 110k --seed 4 --json").ok()
    };
    assert_eq!(
        run("table.chance(0.3)", "table.pick(moves)"),
        run("0.3 > table.random()", "moves[(table.random() * moves.len).to_int()]")
    );
}

#[test]
#[ignore = "slow"]
fn for_a_strategy_whose_states_outgrow_the_cache() {
    let script = r#"const EXTENDS = "basic";
        fn bet(table) {
            let past = table.recall("past", []);
            past.push(table.last_net);
            table.remember("past", past.extract(max(0, past.len - 30)));
            table.remember(past.len + table.last_bet, `${past[0]}`);
            if past[0] < 0 { 2 } else { 1 }
        }"#;
    let folder = Folder::new().with("play.rhai", script);
    let run = |how| folder.run(&format!("sim blackjack -s play.rhai -n 30k --trip 7k --seed 1 --json {how}"));
    assert!(run("").err.contains("no longer fit in memory"));
    assert_eq!(run("").ok(), run("--interpret").ok());
}

#[test]
fn a_memory_is_full_at_the_same_key_whatever_earlier_trips_have_held() {
    // Each trip writes one of four sets of keys.
    let script = |keys| {
        format!(
            r#"const EXTENDS = "stand-at";
        fn bet(table) {{
            let first = table.recall("first", table.pick([0, 10000, 20000, 30000]));
            let next = table.recall("next", 0);
            table.remember("first", first);
            table.remember("next", (next + 1) % ({keys} - 2));
            table.remember(first + next, true);
            1
        }}"#
        )
    };
    let run = |keys| {
        Folder::new().with("play.rhai", script(keys)).run("sim -s play.rhai -n 12k --trip 1200 --seed 1")
    };
    run(1000).ok();
    run(1001).fails(1, &["the strategy's memory is full"]);
}

#[test]
fn the_luck_of_lots_is_taken_out_too() {
    let script = r#"const EXTENDS = "basic";
        fn decide(hand, table) { if table.chance(0.02) { STAND } else { base::decide(hand, table) } }"#;
    let folder = Folder::new().with("play.rhai", script);
    let result = folder.run("sim blackjack -s play.rhai -n 2M --seed 1 --adjusted --json").result();
    let [se, adjusted_se] = [&result["se"], &result["adjusted"]["se"]].map(number);
    assert!((se / adjusted_se).powi(2) > 80.0, "{se} {adjusted_se}");
    assert_near(number(&result["adjusted"]["ev"]), number(&result["ev"]), 4.0 * se, "the mean");
}

#[test]
fn the_slow_path_is_named_once() {
    let script = "fn decide(hand, table) { if 2.0 * table.random() < 1.0 { [HIT, STAND] } else { STAND } }";
    let ran = Folder::new().with("play.rhai", script).run("sim blackjack -s play.rhai -n 110k --threads 2");
    assert_eq!(
        ran.err.matches("`decide` takes the slow path: it uses `table.random()`").count(),
        1,
        "{}",
        ran.err
    );
    assert_eq!(Folder::new().run("sim blackjack -s hi-lo -s random -s martingale -n 110k").err, "");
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

/// At these tables the real round plays every round, and each seat's replies are remembered.
#[test]
fn for_replies_under_a_pot_a_bankroll_or_a_passing_bank() {
    for options in [
        "ochko --seats best,best,you",
        "ochko --seats best,you --bank you --bankroll 30",
        "vingt-et-un -s stand-at --seats you,stand-at --bank you",
        "blackjack -s best --bankroll 3",
    ] {
        let run = |how: &str| {
            Folder::new().run(&format!("sim {options} -n 5k --trip 50 --seed 9 --json {how}")).ok()
        };
        assert_eq!(run("--interpret"), run(""), "{options}");
    }
}

#[test]
fn a_script_that_deals_many_rounds_gets_each_as_if_it_were_the_first() {
    let strategy = r#"const EXTENDS = "basic";
        fn bet(table) { let bet = table.recall("bet", 0) + 1; table.remember("bet", bet); bet }"#;
    let script = r#"for seed in 1..=6 {
        let round = deal("blackjack", #{ strategy: "rising.rhai", seed: seed, set: #{ DECKS: 1 + seed % 2 } });
        print(`${round.bet} ${round.dealer.total} ${round.hands[0].total}`);
    }"#;
    let folder = Folder::new().with("rising.rhai", strategy).with("loop.rhai", script);
    let alone = |seed: u32| {
        let decks = 1 + seed % 2;
        let round = folder
            .run(&format!("deal blackjack -s rising.rhai --seed {seed} --set DECKS={decks} --json"))
            .json();
        format!("1 {} {}\n", round["dealer"]["total"], round["hands"][0]["total"])
    };
    assert_eq!(folder.run("run loop.rhai").ok(), (1..=6).map(alone).collect::<String>());
}
