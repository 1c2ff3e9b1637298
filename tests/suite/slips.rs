//! One-line mistakes, and what is said of each.

use crate::support::{Folder, assert_in_order};

fn assert_each_says(line: &str, slips: &[(&str, &str)]) {
    for (script, says) in slips {
        let ran = Folder::new().with("slip.rhai", script).run(line);
        assert!(
            ran.code == Some(1) && ran.err.contains(says) && ran.err.contains("slip.rhai:1:"),
            "{script}\n{}",
            ran.err
        );
    }
}

#[test]
fn in_a_free_form_script() {
    assert_each_says(
        "run slip.rhai",
        &[
            ("Card(53)", "no card with the id 53"),
            ("Card(1.5)", "expected a card, but found a decimal number"),
            ("Deck(0)", "from 1 to 1000 decks"),
            ("Hand(Deck(1000))", "cannot hold more than"),
            ("Hand().count(\"hearts\")", "not a rank, a suit or a card"),
            ("Hand().count(7)", "it is used as hand.count(cards)"),
            ("Hand().total()", "write `.total` without brackets"),
            ("Hand().add", "call it with brackets"),
            ("Hand().ad(1)", "did you mean `add`?"),
            ("score()", "is given 0 arguments, but takes 1"),
            ("let card = Card(1); card.total", "a card has no property `total`"),
            ("let card = Card(1); card.id = 2;", "can be read, but not changed"),
            ("free(HIT)", "cannot be free"),
            ("print(Card(0) == 11)", "compare `card.value` with a number"),
            ("print(HIT == \"HIT\")", "without quotes"),
            ("print(win(\"a\") == \"win\")", "verdict.outcome"),
            ("print(true == 1)", "are not numbers"),
            ("print(#{ a: 1 }[\"b\"] < 2)", "a key that a map lacks"),
            ("switch HIT { \"HIT\" => 1, _ => 0 }", "can ever match a move"),
            ("switch [1, Card(0)] { [1, 0] => 1, _ => 0 }", "can ever match a card"),
            ("let m = #{ h: Hand() }; [m].map(|m| switch m.h { 0..9 => 1 })", "can ever match a hand"),
            ("fn f(v) { switch v { \"win\" => 1, _ => 0 } } f(win(\"a\"))", "`verdict.outcome`"),
            ("let f = |x| x; f(1)", "write `f.call(…)`"),
            ("parse_json(\"{\")", "is not JSON"),
            ("const L = [1]; fn f() { global::L.push(2) } f()", "would change a constant"),
            ("let m = #{ a: 1 }; print(m.a ?? m.b)", "nothing has a property `b`"),
            ("var x = 1;", "write `let`"),
            ("const X = 1; X = 2;", "is a constant"),
            ("const L = [1]; fn f() { L.push(2) } f()", "would change a constant"),
            ("let x = 1; fn f() { x } f()", "cannot see a top-level `let`"),
            ("fn twice(n) { 2 * n } 3.twice()", "is not a method"),
            ("other::f()", "only `base::`"),
            ("print(base::X)", "`base::` is for functions"),
            ("[2, 1].sort(|a, b| \"less\")", "a comparer must return"),
            ("deal(\"solo\", #{ seed: -1 })", "must be a whole number, 0 or more"),
            ("deal(\"solo\", #{ set: #{ DEKCS: 2 } })", "did you mean `DECKS`?"),
            ("deal(\"solo\", #{ set: #{ STRATEGY: \"notes.txt\" } })", "may not read"),
        ],
    );
}

#[test]
fn in_a_game() {
    assert_each_says(
        "sim slip.rhai -n 1000",
        &[
            ("fn offers(hand, dealer) { [HIT] }", "not an offer"),
            ("fn moves(hand, dealer) { [HIT, INSURE] }", "list it in `offers`"),
            ("fn moves(hand, dealer) { if hand.len == 2 { [HIT] } else { [SPLIT] } }", "not two cards"),
            ("fn moves(hand, dealer) { HIT }", "a list of moves"),
            ("fn opening(hand, dealer) { hand }", "a verdict, such as"),
            ("fn opening(mine, theirs) { mine.cards[1] }", "returned a card"),
            ("const DECKS = 1; const DECKS = 2;", "defined twice"),
            ("const DEAL = [\"up\"];", "with a card for the player"),
            ("const EXTENDS = 21;", "a name or a path in quotes"),
            ("const TARGET = TARGET + 1;", "cannot build on it"),
            ("const STRATEGY = \"nobody\";", "no built-in strategy"),
            ("fn opening(hand, dealer) { exit() }", "a game cannot call `exit`"),
            ("const DECKS = switch HIT { 0 => 1, _ => 2 };", "can ever match a move"),
            ("const DECKS = 2; fn swap(a, b) { [b, a] }", "rename it"),
            ("fn at_will(hits) { hits }", "give yours another name"),
            ("const LEAVE = 1;", "give yours another name"),
            ("const BOTH_21 = dealer;", "put it in quotes: \"dealer\""),
            ("const DEAL = [player, \"up\"];", "put it in quotes: \"player\""),
            ("const SWITCH = True;", "did you mean `true`?"),
        ],
    );
}

#[test]
fn in_a_strategy() {
    assert_each_says(
        "sim blackjack -n 1000 -s slip.rhai",
        &[
            ("const EXTENDS = \"basic\"; fn bet(table) { 1.5 }", "round it down"),
            ("const EXTENDS = \"best\";", "a strategy that has no script"),
            (
                "fn decide(hand, table) { let up = table.upcard; switch up { \"A\" => HIT, _ => STAND } }",
                "an ace is 11",
            ),
            (
                "fn decide(hand, table) { let rank = hand.cards[0].rank; if rank == \"T\" { HIT } else { STAND } }",
                "can never be",
            ),
            ("fn decide(hand, table) { table.remember(1, table); STAND }", "cannot be remembered"),
            ("fn decide(hand, table) { table.unseen(\"11\"); STAND }", "not a rank"),
            (
                "fn decide(hand, table) { let name = \"H71\"; table.setting(name); STAND }",
                "did you mean `H17`?",
            ),
        ],
    );
}

#[test]
fn a_strategy_that_can_not_do_what_it_seems_to_gets_a_warning() {
    let script = "const H17 = true; fn showdown(hand, dealer) {} fn decide(hand, table) { if table.true_count > 0 { HIT } else { STAND } }";
    let ran = Folder::new().with("play.rhai", script).run("deal blackjack -s play.rhai");
    assert_in_order(&ran.err, &["cannot change the game's `H17`", "it is a game's hook", "no `TAGS`"]);
    assert_eq!(ran.code, Some(0));
}

#[test]
fn a_games_bet_gets_a_warning_unless_the_game_plays_itself() {
    let deal = |script: &str| {
        let game = format!("const EXTENDS = \"twenty-one\"; {script}");
        Folder::new().with("game.rhai", game).run("deal game.rhai --json")
    };
    assert!(deal("fn bet(table) { 5 }").err.contains("`bet` is never asked"));
    let own =
        deal("fn bet(table) { switch table.last_net { 0.0 => 5, _ => 1 } } fn decide(hand, table) { STAND }");
    assert_eq!(own.err, "");
    assert_eq!(own.json()["bet"], 5);
}

#[test]
fn what_nothing_reads_gets_a_warning_that_changes_no_result() {
    let game = "const EXTENDS = \"lib.rhai\"; const _NOTE = 1; fn total(hand) { 5 } fn twice(n) { 2 * n }
        fn dealer_hits(hand, dealer) { let total = [dealer.total].map(\"twice\")[0]; total < 34 }";
    let folder = Folder::new()
        .with("lib.rhai", "const EXTENDS = \"blackjack\"; const JOKERS = 2; fn spare() { 1 }")
        .with("game.rhai", game)
        .with("play.rhai", "const EXTENDS = \"basic\"; const WONG = 1;");
    let ran = folder.run("deal game.rhai -s play.rhai --seed 1 --json");
    assert_in_order(&ran.err, &["`total` is never called", "`WONG` is never used", "`JOKERS` is never used"]);
    assert_eq!(ran.err.matches("warning:").count(), 3, "{}", ran.err);
    assert_eq!(ran.json()["hands"], folder.run("deal blackjack --seed 1 --json").json()["hands"]);
}

#[test]
fn a_games_setting_may_be_only_for_a_strategy_to_read() {
    let folder = Folder::new()
        .with("game.rhai", "const EXTENDS = \"blackjack\"; const TIP = 2;")
        .with("checked.rhai", "const EXTENDS = \"game.rhai\"; const _TIP = setting_is(\"TIP\", 1..=9);")
        .with("play.rhai", "const EXTENDS = \"basic\"; fn bet(table) { table.setting(\"TIP\") }");
    for line in
        ["sim game.rhai -s basic -s play.rhai -n 1", "check play.rhai --game game.rhai", "deal checked.rhai"]
    {
        assert_eq!(folder.run(line).err, "", "{line}");
    }
    assert!(folder.run("deal game.rhai").err.contains("`TIP` is never used"));
}

#[test]
fn the_stand_ins_for_rhais_functions_do_as_the_originals() {
    let lines = [
        (
            "let l = [[2, 0], [1, 1], [2, 2], [1, 3]]; l.sort(|a, b| a[0] - b[0]); l",
            "[[1, 1], [1, 3], [2, 0], [2, 2]]",
        ),
        ("[1, 3, 2].order(|a, b| a > b)", "[3, 2, 1]"),
        ("let l = [1, 3, 2, 4, 5]; l.dedup(|a, b| a % 2 == b % 2); l", "[1, 2, 5]"),
        ("[1, 2, 3].extract(1..3)", "[2, 3]"),
        ("let t = \"a-b\"; t.replace('-', \"+-\"); t.pad(7, \"xy\"); t", "a+-bxyx"),
        ("#{ a: [1, HIT], f: || 1 }.to_json()", r#"{"a":[1,"HIT"],"f":"a function"}"#),
    ];
    let script: String = lines.iter().map(|line| format!("print({{ {} }});\n", line.0)).collect();
    let printed = Folder::new().with("lines.rhai", script).run("run lines.rhai").ok();
    assert_eq!(printed.lines().collect::<Vec<_>>(), lines.map(|line| line.1));
}

#[test]
fn a_failure_within_rhai_is_an_error_and_the_repl_goes_on() {
    let lines = "let list = []; list.pad(9223372036854775807, \"abc\")\n\
        let last = || 0; loop { let before = last; last = || before.call(); }\n6 * 7\n";
    let ran = Folder::new().typed("play", lines);
    assert_in_order(&ran.err, &["error: ", "more than 128 MiB", "variables were cleared"]);
    assert!(!ran.err.contains("panicked") && ran.ok().ends_with("42\n"));
}

#[test]
fn a_count_is_a_hook_even_where_the_script_also_calls_it() {
    // Hi-Lo stands on 16 against a ten from a count of 0. These cards make the true count 0, and the
    // count of this script is far below that.
    let script = "const EXTENDS = \"hi-lo\";
        fn playing_count(table) { table.running_count - 50 }
        fn bet(table) { if playing_count(table) > 9999 { 2 } else { 1 } }";
    let cards = "--cards '4S 10H 6S 7H 6D 5C' --json";
    let folder = Folder::new().with("own.rhai", script);
    let total = |strategy| {
        folder.run(&format!("deal blackjack -s {strategy} {cards}")).json()["hands"][0]["total"].clone()
    };
    assert_eq!([total("hi-lo"), total("own.rhai")], [16, 21]);
}

#[test]
fn every_hook_has_its_parameters_checked() {
    let game = r#"const DEAL = ["player", "up", "stake", "player", "hole"];
        fn stakes(dealer, hand) { if hand.total >= 10 { [5] } else { [1] } }"#;
    Folder::new()
        .with("game.rhai", game)
        .run("deal game.rhai")
        .fails(1, &["`stakes` has its parameters in the wrong order"]);
}
