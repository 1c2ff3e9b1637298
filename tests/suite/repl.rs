//! The REPL, through a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{Folder, Ran, assert_in_order, command};

/// Types the lines, which are parted by ` / `.
fn play(options: &str, lines: &str) -> Ran {
    let ran = Folder::new().typed(options, &(lines.replace(" / ", "\n") + "\n"));
    assert!(!ran.out.contains('\x1b') && !ran.err.contains('\x1b'), "{ran:?}");
    ran
}

#[test]
fn a_bare_vingtun_says_how_to_play_and_leaves_at_the_end_of_input() {
    let greeting = Folder::new().run("").ok();
    assert!(greeting.lines().count() < 9, "{greeting}");
    assert_in_order(&greeting, &["vingt-un", "deal", "help", "to draw a card", "solo", "blackjack"]);
}

#[test]
fn each_prompt_shows_the_hands_and_moves_but_not_the_hole_card() {
    let out = play("play --cards 'S10 H9 D2 CQ H5 S9 SA DK H2 D3'", "deal / H / stand /  / quit / deal").ok();
    assert_in_order(
        &out,
        &[
            "punter: S10, D2 (12)\ndealer: H9, ?? (9)\nhit (h) or stand (s)?",
            "H5 (17)",
            "H9, CQ (19)",
            "The dealer wins",
            "punter: S9, DK",
        ],
    );
    assert_eq!(out.matches("CQ").count(), 1);
}

#[test]
fn solo_once_plays_one_hand_and_exits() {
    let once = |input| Folder::new().typed("play solo --once --cards 'AS 5H KC 2D'", input);
    assert_eq!(
        once("h\nhit\ns\ndeal\n").ok(),
        "player: AS 5H (soft 16)\nhit (h) or stand (s)?\nplayer: AS 5H KC (16)\nhit (h) or stand (s)?\n\
         player: AS 5H KC 2D (18)\nhit (h) or stand (s)?\nplayer: AS 5H KC 2D (18)\nResult: stood on 18.\n"
    );
    assert_eq!(once("h\n").code, Some(1));
}

#[test]
fn a_typo_says_what_is_wrong_and_loses_nothing() {
    let typos = "hti / split / y / bet 5 / game blakjack / set STAND_AT x / strategy nobody / coach maybe / score( )) / deal / drill";
    let ran = play("play --cards 'S10 H9 D9 C7 HK'", &format!("deal / {typos} / s"));
    assert_eq!(ran.err.matches("error: ").count(), 11, "{}", ran.err);
    assert_in_order(
        &ran.err,
        &["did you mean `hit`?", "cannot split", "no bets", "did you mean `blackjack`?", "coach on|off"],
    );
    assert!(ran.ok().ends_with("The punter wins: dealer busts.\n"));
}

#[test]
fn reload_reads_the_file_again_and_a_broken_one_loses_nothing() {
    let game = |reason| format!("fn showdown(hand, dealer) {{ win(\"{reason}\") }}");
    let folder = Folder::new().with("game.rhai", game("old"));
    let mut child = command(folder.path(), "play game.rhai --cards '10S 10H 9S 9H KS KH 8S 8H'");
    let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut exchange = |typed: &str, awaited: &str| {
        writeln!(input, "{typed}").unwrap();
        lines.by_ref().map(Result::unwrap).find(|line| line.contains(awaited)).unwrap()
    };
    exchange("deal", "stand (s)?");
    folder.write("game.rhai", "fn showdown(");
    assert_eq!(exchange("reload\nstand", "wins"), "The player wins 1: old.");
    folder.write("game.rhai", game("new"));
    assert_eq!(exchange("reload\ndeal\nstand\nquit", "wins"), "The player wins 1: new.");
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_fault_in_a_hook_voids_the_round_and_keeps_the_table() {
    let folder = Folder::new().with("game.rhai", "fn showdown(hand, dealer) {}");
    let ran = folder.typed("play game.rhai --cards '10S 10H 9S 9H'", "deal\ns\nstats\ndeal\n");
    assert_in_order(&ran.err, &["returned nothing", "--moves stand", "called off", "no cards left"]);
    assert!(ran.ok().contains("Bankroll: 1000."));
}

#[test]
fn any_other_line_is_rhai_whose_variables_last() {
    let lines = "let h = Hand(\"AS 6H\") / score(h) / fn twice(n) { /   2 * n / } / let count = twice(STAND_AT) / count += 1 \
                 / count * 1 / game blackjack / h.total / deal(\"solo\", #{ cards: \"AS KS\" }).net";
    assert_in_order(&play("play", lines).ok(), &["\n17\n35\n", "\n17\n1.0\n"]);
}

#[test]
fn settings_and_strategies_can_be_changed_and_shown() {
    let out =
        play("play", "set stand-at 16 / rules / strategy stand-at / set AT=12 / sim 10k / game / help").ok();
    assert_in_order(&out, &["STAND_AT = 16 (set)", "AT=12", "10,000 rounds", "pontoon", "quit"]);
}

#[test]
fn a_change_of_rules_waits_for_the_round_and_another_game_calls_it_off() {
    let cards = "10S AH 8C 6D 10H AS 8D 6C 4S 9S 9H 9C 9D";
    let out = play(
        &format!("play blackjack --cards '{cards}'"),
        "deal / n / set H17 true / s / deal / n / s / deal / game solo",
    )
    .ok();
    assert_in_order(
        &out,
        &[
            "start with the next round",
            "The player wins 1",
            "The dealer wins 1",
            "called off",
            "This is solo",
        ],
    );
}

#[test]
fn a_betting_table_has_offers_split_hands_and_a_bankroll() {
    let out = play(
        "play blackjack --bankroll 100 --cards '8S AH 8C 7D 3S 10H 9C'",
        "bet 10 / deal / y / p / d / s",
    )
    .ok();
    assert_in_order(
        &out,
        &[
            "insure for 5?",
            "hand 1: 8S 3S (11) stake 10, 5 on insurance  <- playing",
            "hand 2: 8C 9C (17) stake 10  <- playing",
            "Bankroll: 105.",
        ],
    );
}

#[test]
fn a_bet_is_cut_to_the_bankroll_and_nothing_is_offered_on_credit() {
    let ran =
        play("play blackjack --bankroll 12 --cards '5S AH 5C 7D 2S 9S'", "bet 13 / deal / d / s / deal");
    assert!(ran.err.contains("you cannot double, since a bankroll"), "{}", ran.err);
    assert!(ran.err.contains("your bankroll of 0 does not cover a bet"), "{}", ran.err);
    assert!(!ran.out.contains("insure for"), "{}", ran.out);
    assert_in_order(&ran.ok(), &["as much as is left", "stake 12", "hit (h) or stand (s)?", "Bankroll: 0."]);
    let free = play("play free-bet --bankroll 10 --cards '5S 9H 5C 9D 9S'", "bet 10 / deal / d");
    assert_in_order(&free.ok(), &["free double (d)", "Bankroll: 30."]);
}

#[test]
fn a_bet_is_cut_to_the_limit_and_a_strategy_may_size_its_own() {
    let cards = "10S 10H 9C QD 10C 10D 9S QH";
    let ran = play(
        &format!("play blackjack -s martingale --bankroll 3 --set MAX_BET=2 --cards '{cards} 2S'"),
        "bet 3 / auto 2 / deal",
    );
    assert!(ran.err.contains("`bet 0` plays on"), "{}", ran.err);
    assert_in_order(
        &ran.out,
        &["The bet is 2, the table limit", "dealer wins 1", "dealer wins 2", "Bankroll: 0."],
    );
}

#[test]
fn a_game_without_bets_leaves_the_bankroll_alone() {
    assert!(play("play --seed 1", "auto / game blackjack / bet").ok().ends_with("Bankroll: 1000.\n"));
}

#[test]
fn count_leaves_the_hole_card_out_until_it_is_turned() {
    let out = play("play blackjack --set DECKS=1 --cards '2S 3H 4C KD 5S'", "deal / count / s / count").ok();
    assert_in_order(&out, &["Running count +3, true count +3", "49 cards", "Running count +3", "47 cards"]);
    assert_eq!(
        play("play blackjack --seed 1 --set DECKS=1", "auto 12")
            .ok()
            .matches("The shoe is shuffled.")
            .count(),
        2
    );
}

/// 10 and 6 against a 10, at a table whose values are in `blackjack-hands.tsv`.
const SIXTEEN: &str = "play blackjack --set DECKS=1 --set MAX_HANDS=2 --cards '10S 10H 6C 9D 10C 10D 6S 9S'";

#[test]
fn a_hint_gives_exact_values_that_follow_the_cards_seen() {
    let out = play(SIXTEEN, "deal / hint / s / deal / hint").ok();
    let second = crate::support::vingtun(
        "solve blackjack --set DECKS=1 --hand '10C 6S' --dealer 10D --seen '10S 10H 6C 9D'",
    )
    .ok();
    assert_in_order(&out, &["hit", "-0.506929", "stand", "-0.542952", second.split_once('\n').unwrap().1]);
}

#[test]
fn the_coach_prices_a_mistake_and_stats_part_it_from_luck() {
    let out = play(SIXTEEN, "coach on / bet 100 / deal / s / stats").ok();
    assert_in_order(
        &out,
        &[
            "hit was better. To stand cost 3.60%",
            "Net: -100",
            "+0.154  the game's edge",
            "-3.602  mistakes (1)",
            "-96.552  luck",
        ],
    );
    assert_in_order(&play(SIXTEEN, "bet 100 / deal / s / stats").ok(), &["wins 100", "-3.602  mistakes (1)"]);
    assert!(!play(SIXTEEN, "coach on / deal / h").ok().contains("Coach:"));
}

#[test]
#[ignore = "slow"]
fn the_coach_serves_every_game_with_a_bet_and_finds_no_fault_with_the_best_play() {
    for game in crate::support::solvable_games().into_iter().filter(|game| game != "solo") {
        let ran = play(
            &format!("play {game} -s best --seed 1 --set PENETRATION=0"),
            "auto 30 / stats / chart / drill / stop",
        );
        assert_eq!(ran.err, "", "{game}");
        assert_in_order(
            &ran.out,
            &["30 rounds", "  mistakes (", "Hard ", "close decisions", "The drill is over"],
        );
    }
}

#[test]
fn a_drill_keeps_score_and_brings_back_what_was_missed() {
    let out = play("play blackjack --seed 1", &format!("drill / {}stop", "s / ".repeat(8))).ok();
    let asked: Vec<&str> = out.split("\nplayer: ").skip(1).collect();
    let missed = asked.iter().position(|each| each.contains("No: ")).unwrap();
    assert_eq!(
        asked[missed].lines().take(2).collect::<Vec<_>>(),
        asked[missed + 3].lines().take(2).collect::<Vec<_>>()
    );
    assert!(asked[missed + 3].contains("You missed this hand earlier."));
    assert!(out.ends_with(&format!("{} right of 8.\n", out.matches("Right.").count())));
}

#[test]
fn a_person_who_leaves_and_sits_down_again_keeps_their_bankroll() {
    let table =
        "play blackjack --bankroll 100 --seats you,@Ann --cards '10S 10H 9C 10D 7H 9D 10C 10S 9H 10D 10H 9S'";
    let out = play(table, "deal / s / s / seats you / seats you,@Ann / deal / s / s").ok();
    // Ann loses 17 against 18, and then wins 20 against 18.
    assert_in_order(&out, &["Ann 99", "Ann 100"]);
}

#[test]
fn stats_are_those_of_the_game_being_played() {
    let out = play("play --seed 1", "auto 3 / game solo / auto 2 / stats / game vingt-un / stats").ok();
    assert_in_order(&out, &["2 rounds of solo", "3 rounds of vingt-un"]);
}

#[test]
fn rules_name_only_the_strategy_that_plays() {
    let out = play("play", "rules").ok();
    assert!(out.contains("The strategy is house.") && !out.contains("stand-at"), "{out}");
}

#[test]
fn only_the_latest_decisions_wait_to_be_priced() {
    let out = play("play twenty-one --seed 1", "auto 6000 / stats").ok();
    assert_in_order(&out, &["6,000 rounds of twenty-one", "decisions left unpriced"]);
}

#[test]
fn auto_shows_each_move_after_the_hand_that_it_was_made_on() {
    let out = play("play solo --cards '9S 5H 4C'", "auto").ok();
    assert!(out.ends_with("player: 9S 5H (14)\nstand-at plays: hit.\nplayer: 9S 5H 4C (18)\nstand-at plays: stand.\nplayer: 9S 5H 4C (18)\nResult: stood on 18.\n"), "{out}");
}

#[test]
fn a_hook_is_asked_once_however_often_the_round_waits() {
    let folder = Folder::new().with("game.rhai", "fn opening(hand, dealer) { print(\"peek\"); }");
    assert_eq!(folder.typed("play game.rhai --cards '2S 10H 2C 9D 2H 2D'", "deal\nh\nh\ns\n").err, "peek\n");
}

#[test]
fn a_line_that_is_nearly_a_command_is_told_how_to_write_it() {
    for (options, line, says) in [
        (
            "play blackjack",
            "double 5",
            &["the move `double` takes nothing after it", "type just `double`"][..],
        ),
        ("play pontoon", "twist 2", &["type just `twist`"]),
        ("play", "stand at 16", &["type just `stand`", "set STAND_AT 16"]),
        ("play", "STAND_AT = 15", &["`STAND_AT` is a setting", "set STAND_AT 15"]),
        ("play blackjack", "h17=true;", &["set H17 true\n"]),
        ("play blackjack", "decks 2", &["set DECKS 2"]),
        ("play", "const BOTH_21 = dealer;", &["`BOTH_21` is a setting", "set BOTH_21 dealer"]),
    ] {
        assert_in_order(&play(options, line).err, says);
    }
    let ran = play("play blackjack", "let decks = 1 / decks = 2 / DECKS == 3 * decks");
    assert!(ran.err.is_empty() && ran.out.ends_with("true\n"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_backslash_in_a_path_is_kept() {
    let folder = Folder::new()
        .with(r"bots\bob.rhai", "const EXTENDS = \"basic\";")
        .with(r"bets\my pairs.rhai", "const EXTENDS = \"perfect-pairs\";");
    for line in [r"seats you bots\bob.rhai", r"side bets\my\ pairs.rhai 1", r#"side "bets\my pairs.rhai" 1"#]
    {
        assert_eq!(folder.typed("play blackjack", line).err, "", "{line}");
    }
    for command in ["game", "strategy"] {
        let ran = folder.typed("play", &format!(r"{command} C:\games\mine.rhai"));
        assert_in_order(&ran.err, &[r"`C:\games\mine.rhai` was not found"]);
    }
}
