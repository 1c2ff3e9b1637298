//! Rules that test themselves, and the prompt's commands for trying rules out.

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order, vingtun};

const MODEL: &str = r#"const EXTENDS = "blackjack";
fn outright(hand, dealer) {
    if hand.len >= 5 && !hand.busted { win("five cards") } else { base::outright(hand, dealer) }
}
"#;

const EXAMPLES: &str = r#"const EXAMPLES = [
    #{ name: "five cards win", cards: "2S KH 3S 9H 2C 4D 5C", moves: "hit hit hit", net: 1, reason: "five cards" },
    #{ name: "four cards play on", cards: "2S KH 3S 9H 2C 4D", moves: "hit hit", legal: "hit stand" },
];
"#;

fn results(folder: &Folder, line: &str) -> Vec<Value> {
    let record: Value = serde_json::from_str(&folder.run(&format!("{line} --json")).out).unwrap();
    record["results"].as_array().unwrap().clone()
}

fn lines_of(faults: &Value) -> Vec<u64> {
    faults.as_array().unwrap().iter().map(|fault| fault["line"].as_u64().unwrap()).collect()
}

#[test]
fn each_example_is_played_and_a_failure_is_on_its_own_line() {
    let right = format!("{MODEL}{EXAMPLES}");
    let folder = Folder::new()
        .with("right.rhai", &right)
        .with("four.rhai", right.replace(">= 5", ">= 4"))
        .with("child.rhai", "const EXTENDS = \"four.rhai\";");
    assert_in_order(&folder.run("check right.rhai").ok(), &["2 examples"]);
    let [four, child] = &results(&folder, "check four.rhai child.rhai")[..] else { panic!() };
    assert_eq!(
        (&four["kind"], &four["ok"], lines_of(&four["faults"])),
        (&json!("game"), &json!(false), vec![6, 7])
    );
    let says = ["`four cards play on` fails", "expects a choice of hit or stand", "ends with a net of 1"];
    assert_in_order(four["faults"][1]["message"].as_str().unwrap(), &says);
    assert_eq!(child["ok"], true, "examples are not inherited");
}

#[test]
fn a_faulty_example_is_explained() {
    for (example, says) in [
        (r#"#{ name: "x", cards: "KS 9H 9C 9D", moves: "stand", nett: 1 }"#, "did you mean `net`?"),
        (r#"#{ name: "x", moves: "stand", net: 1 }"#, "has no `cards`"),
        (r#"#{ name: "x", cards: "KS 9H 9C 9D", moves: "stand" }"#, "it expects nothing"),
        (r#"#{ name: "x", cards: "KS 9H 9C 9D", moves: "stand", net: "1" }"#, "`net` must be a number"),
        (r#"#{ name: "x", cards: "KS 9H 9C 9D", moves: "stand", net: -1 }"#, "expects a net of -1"),
        (r#"#{ name: "x", cards: "KS 9H 9C 9D", moves: "stand", reason: "luck" }"#, "the reason \"luck\""),
        (r#"#{ name: "x", cards: "KS 9H 9Q", net: 1 }"#, "9Q"),
        (r#"#{ name: "x", cards: "KS 9H 9C", net: 1 }"#, "the deck ran out"),
        (r#"#{ name: "x", set: #{ DEKS: 2 }, cards: "KS", net: 1 }"#, "did you mean `DECKS`?"),
        ("7", "must be a map"),
    ] {
        let game = format!("const EXTENDS = \"blackjack\";\nconst EXAMPLES = [\n{example},\n];");
        let faults = &results(&Folder::new().with("game.rhai", game), "check game.rhai")[0]["faults"];
        assert_eq!(lines_of(faults), [3], "{example}");
        assert_in_order(faults[0]["message"].as_str().unwrap(), &[says]);
    }
}

#[test]
fn a_strategy_must_make_the_moves_of_its_examples() {
    let strategy = r#"const EXTENDS = "basic";
        const EXAMPLES = [
            #{ name: "eleven", cards: "5S 6H 6C 9D", moves: "double" },
            #{ name: "sixteen", cards: "KS 7H 6C 9D", moves: "stand" },
            #{ name: "eights", cards: "8S 6H 8C KD KS KC KH", moves: "split", net: 2 },
        ];"#;
    let faults = &results(&Folder::new().with("mine.rhai", strategy), "check mine.rhai")[0]["faults"];
    assert_eq!(lines_of(faults), [4]);
    assert_in_order(faults[0]["message"].as_str().unwrap(), &["`stand` with KS 6C", "gives `hit`"]);
}

#[test]
fn the_first_two_games_and_a_new_script_have_examples() {
    let folder = Folder::new();
    folder.run("new game.rhai").ok();
    folder.run("new plan.rhai --strategy").ok();
    let said = folder.run("check vingt-un solo game.rhai plan.rhai").ok();
    assert_in_order(&said, &["8 examples", "5 examples", "1 example", "1 example"]);
}

#[test]
fn a_round_at_the_prompt_becomes_an_example_that_passes_until_the_rule_is_broken() {
    let folder = Folder::new().with("game.rhai", MODEL);
    let typed = "set DECKS 2\nbet 10\ndeck 2S KH 3S 9H 2C 4D 5C\ndeal\nhit\nhit\nhit\nexample five\n";
    let shown = folder.typed("play game.rhai", typed).ok();
    let line = shown.lines().last().unwrap();
    let expected = r#"set: #{ DECKS: 2 }, cards: "2S KH 3S 9H 2C 4D 5C", moves: "hit hit hit", net: 1, reason: "five cards""#;
    assert_eq!(line, format!("#{{ name: \"five\", {expected} }},"));
    let script = format!("{MODEL}const EXAMPLES = [{line}];");
    folder.write("game.rhai", &script);
    folder.run("check game.rhai").ok();
    folder.write("game.rhai", script.replace(">= 5", ">= 6"));
    assert_in_order(&folder.run("check game.rhai").err, &["the example `five` fails"]);
}

#[test]
fn a_right_rule_is_told_from_wrong_ones_by_a_deal_that_shows_the_difference() {
    let other_words = r#"const EXTENDS = "blackjack";
        fn outright(hand, dealer) {
            if hand.busted { lose("over") } else if hand.cards.len() > 4 { win("Charlie") } else { base::outright(hand, dealer) }
        }"#;
    let wrong = [
        ("six.rhai", MODEL.replace(">= 5", "> 5")),
        ("bust.rhai", MODEL.replace(" && !hand.busted", "")),
        ("base.rhai", MODEL.replace(" else { base::outright(hand, dealer) }", "")),
        ("extends.rhai", MODEL.replace("const EXTENDS = \"blackjack\";", "")),
    ];
    let folder = Folder::new()
        .with("model.rhai", format!("{MODEL}{EXAMPLES}"))
        .with("right.rhai", other_words)
        .with("broken.rhai", "fn (");
    for (name, text) in &wrong {
        folder.write(name, text);
    }
    let files = "broken.rhai six.rhai bust.rhai base.rhai extends.rhai right.rhai";
    let checked = results(&folder, &format!("check --like model.rhai {files}"));
    assert_eq!(
        Vec::from_iter(checked.iter().map(|each| each["ok"] == true)),
        [false, false, false, false, false, true]
    );
    for (name, _) in wrong {
        let said = folder.run(&format!("check --like model.rhai {name}")).err;
        let command = said.split_once("to see it: vingtun ").expect(&said).1.lines().next().unwrap();
        let [own, models] = [name, "model.rhai"].map(|game| {
            let ran = folder.run(&format!("{} --json", command.replacen(name, game, 1)));
            let round: Value = serde_json::from_str(&ran.out).unwrap_or_default();
            (round["net"].clone(), round["dealer"].clone(), ran.err)
        });
        assert_ne!(own, models, "{command}");
    }
}

#[test]
fn a_file_must_pass_the_models_examples_and_strategies_differ_in_their_replies() {
    let folder = Folder::new()
        .with("model.rhai", format!("{MODEL}{EXAMPLES}"))
        .with("same.rhai", "const EXTENDS = \"basic\";")
        .with("shy.rhai", "const EXTENDS = \"basic\"; fn decide(hand, table) { if hand.total == 16 && hand.len == 4 { STAND } else { base::decide(hand, table) } }");
    assert_in_order(
        &folder.run("check --like model.rhai blackjack").err,
        &["the example `five cards win` fails"],
    );
    let ran = folder.run("check --like basic same.rhai shy.rhai");
    assert_in_order(&ran.out, &["same.rhai: ok", "shy.rhai: 1 fault"]);
    assert_in_order(&ran.err, &["with `basic`", "is hit", "with `shy.rhai`", "is stand"]);
}

#[test]
fn one_broken_game_does_not_stop_a_comparison() {
    let folder = Folder::new().with("typo.rhai", "const EXTENDS = \"blackjack\"; fn (").with(
        "late.rhai",
        "const EXTENDS = \"blackjack\"; const STRATEGY = \"basic\"; fn showdown(hand, dealer) {}",
    );
    for job in ["sim -n 10k", "solve"] {
        let ran = folder.run(&format!("{job} typo.rhai vingt-un late.rhai blackjack --json"));
        let record: Value = serde_json::from_str(&ran.out).expect(&ran.err);
        let games = |list: &str| {
            Vec::from_iter(record[list].as_array().unwrap().iter().map(|each| each["game"].clone()))
        };
        assert_eq!((ran.code, games("results")), (Some(1), vec![json!("vingt-un"), json!("blackjack")]));
        assert_eq!(games("left_out"), ["typo.rhai", "late.rhai"]);
    }
}

#[test]
fn a_deck_is_fixed_from_the_next_round_on() {
    let folder = Folder::new().with("deck.txt", "SA H10 DK C9");
    let typed = "deal\ndeck deck.txt\nstand\ndeal\ndeal\ndeck SA SA\ndeck\nauto 20\n";
    let ran = folder.typed("play --cards 'S10 H10 D9 C9 HK'", typed);
    assert_in_order(&ran.out, &["the deck is fixed, with 4 cards", "HK", "dealt 21", "shuffled"]);
    assert_in_order(&ran.err, &["no cards left", "SA"]);
    assert_eq!(ran.err.matches("error").count(), 2, "{}", ran.err);
}

#[test]
fn help_explains_any_name() {
    for (name, says) in [
        ("Deck", "deck.draw()"),
        ("deck", "Deal from these cards"),
        ("both_21", "BOTH_21 = \"punter\": Who wins"),
        ("dealer_hits", "dealer_hits(hand, dealer): "),
        ("hand.total", "hand.total: "),
        ("house_move", "house_move(hand)"),
        ("win", "win(reason)"),
        ("hi-lo", "hi-lo: "),
        ("learnt", "learnt: A good play for any game"),
        ("blackjack", "blackjack: Casino blackjack"),
        ("21+3", "21+3: "),
        ("settle", "settle(hand, dealer): "),
    ] {
        assert_in_order(&Folder::new().typed("play", &format!("help {name}\n")).ok(), &[says]);
    }
    assert_in_order(&Folder::new().typed("play", "help dealer_hit\n").err, &["did you mean `dealer_hits`?"]);
}

#[test]
fn rhai_at_the_prompt_calls_the_game_and_sees_no_hidden_card() {
    let value =
        |table: &str, typed: &str| Folder::new().typed(table, typed).ok().lines().last().unwrap().to_owned();
    assert_eq!(value("play", "dealer_hits(Hand(\"KS 8H\"), Hand(\"9C 9D\"))\n"), "true");
    assert_eq!(value("play", "game blackjack\ndealer_hits(Hand(\"KS 8H\"), Hand(\"9C 9D\"))\n"), "false");
    assert_eq!(value("play", "moves(Hand(\"KS 8H\"), Hand(\"9C\"))\n"), "[HIT, STAND]");
    let table = "play blackjack --cards 'KS 9H 6C 8D'";
    assert_in_order(&value(table, "opening(Hand(\"AS KH\"), Hand(\"9C 9D\"))\n"), &["win(", "\"3:2\")"]);
    assert_eq!(value(table, "deal\n`${hand} v ${dealer}`\n"), "KS 6C v 9H");
    assert_eq!(value(table, "let hand = 3;\ndeal\nhand\n"), "3");
    let friends = "play playground --seats @Ann,@Ben --cards 'KS 9H 6C 8D'";
    assert_in_order(&Folder::new().typed(friends, "deal\nstand\n`mine: ${hand}.`\n").ok(), &["mine: 9H 8D."]);
}

#[test]
fn rules_lists_the_games_own_settings_first() {
    let count = |typed: &str| Folder::new().typed("play", typed).ok().matches(" = ").count();
    assert_eq!(count("rules\n"), 4);
    assert!(count("rules all\n") > 20);
    assert!(!vingtun("solve vingt-un").ok().contains("house's way"));
}

#[test]
fn an_error_at_only_one_of_two_tables_is_a_difference() {
    // The whole deck counts 20, so a dealer who always draws can never bust, and runs out of cards.
    let game = |dealer_hits: &str| {
        format!(
            r#"const RANKS = "2 3"; const STRATEGY = "stand-at";
            fn moves(hand, dealer) {{ [] }}
            fn dealer_hits(hand, dealer) {{ {dealer_hits} }}"#
        )
    };
    let folder = Folder::new().with("stands.rhai", game("false")).with("draws.rhai", game("true"));
    let said = folder.run("check --like stands.rhai draws.rhai").err;
    assert_in_order(&said, &["differs from", "the round ends", "with `draws.rhai`, the deck ran out"]);
}
