//! Where two features meet, the solver gives the value of the real round, or refuses.

use vingt_un::{ErrorKind, Game};

use crate::support::{Folder, assert_near, number, vingtun};

fn cases() -> Folder {
    Folder::new()
        .with("bold.rhai", include_str!("../data/crossings/bold.rhai"))
        .with("chases-stake.rhai", include_str!("../data/crossings/chases-stake.rhai"))
        .with("fresh-pot.rhai", include_str!("../data/crossings/fresh-pot.rhai"))
}

#[test]
fn a_pot_is_measured_in_the_smallest_bet() {
    let folder = cases();
    let solved = number(&folder.run("solve fresh-pot.rhai --set MIN_BET=20 --json").result()["ev"]);
    let simulated = folder.run("sim fresh-pot.rhai --set MIN_BET=20 -n 200k --seed 1 --json").result();
    // The simulation counts units, and each bet is of 20.
    let tolerance = 4.0 * number(&simulated["se"]) / 20.0;
    assert_near(solved, number(&simulated["ev"]) / 20.0, tolerance, "a pot that holds one bet");
}

#[test]
#[ignore = "slow"]
fn a_pot_and_a_bet_that_grow_together_change_no_value() {
    let folder = cases();
    for options in ["", "-s bold.rhai", "--bank best"] {
        let value = |settings: &str| {
            number(&folder.run(&format!("solve fresh-pot.rhai {options} {settings} --json")).result()["ev"])
        };
        assert_near(value("--set POT=20 --set MIN_BET=5"), value("--set POT=4"), 1e-12, options);
    }
}

#[test]
fn a_hint_measures_the_pot_in_the_bet_that_was_made() {
    // A pot of 20 pays a win at 3:1 in full on a bet of 1, and only at even money on a bet of 20.
    let game = r#"const POT = 20; const DEAL = ["player", "player", "up"]; const STRATEGY = "stand-at";
        fn showdown(hand, dealer) { win("any hand", "3:1") }"#;
    let folder = Folder::new().with("generous.rhai", game);
    for (bet, paid) in [(1, 3.0), (8, 2.5), (20, 1.0)] {
        let hint =
            folder.last_report("generous.rhai --cards '10S 6H 9D'", &format!("bet {bet}\ndeal\nhint\n"));
        assert_near(number(&hint["result"]["moves"]["stand"]), paid, 1e-12, &hint.to_string());
    }
}

#[test]
#[ignore = "slow"]
fn a_hint_against_the_best_banker_goes_by_the_stakes_that_the_pot_covers() {
    let folder = cases();
    let hint = |settings: &str, bet: u32| {
        let options = format!("fresh-pot.rhai --bank best {settings} --cards 'AS 7H 9D'");
        folder.last_report(&options, &format!("bet {bet}\ndeal\nhint\n"))["result"].clone()
    };
    let in_larger_bets = hint("--set POT=20", 5);
    let in_units = hint("--set POT=4", 1);
    assert_eq!(in_larger_bets["best"], in_units["best"]);
    for stake in ["1", "4"] {
        // Each equilibrium is found only to within its bounds.
        assert_near(number(&in_larger_bets["moves"][stake]), number(&in_units["moves"][stake]), 0.01, stake);
    }
}

#[test]
fn a_dealer_who_draws_by_the_stakes_gives_several_hands_no_exact_edge() {
    let line = "solve chases-stake.rhai -s bold.rhai --seats bold.rhai,bold.rhai,you";
    cases().run(line).fails(1, &["no exact edge", "the dealer draws by all of them"]);
}

#[test]
fn a_dealer_who_draws_by_the_stake_gives_a_bet_on_the_dealers_hand_no_exact_value() {
    let line = "solve chases-stake.rhai -s bold.rhai --side buster";
    cases().run(line).fails(1, &["`buster` cannot be solved", "draws further against some hands"]);
}

#[test]
fn whatever_the_dealer_reads_of_a_hand_several_hands_have_no_exact_edge() {
    for condition in [
        "hand.doubles > 0",
        r#"hand.count("Q") > 0"#,
        "hand.len > 1 && hand.cards[0].value > hand.cards[1].value",
        "hand.total == 21 && hand.did(DOUBLE)",
    ] {
        let game = format!(
            r#"const STRATEGY = "stand-at"; const RANKS = "A 5 6 Q K"; const DECKS = 4;
            fn moves(hand, dealer) {{ if hand.len == 2 {{ [HIT, STAND, DOUBLE] }} else {{ [] }} }}
            fn dealer_hits(hand, dealer) {{ dealer.total < (if {condition} {{ 19 }} else {{ 16 }}) }}"#
        );
        let folder = Folder::new().with("game.rhai", game);
        folder.run("solve game.rhai").ok();
        folder.run("solve game.rhai --set SEATS=2").fails(1, &["no exact edge"]);
        folder.run("solve game.rhai --side buster").fails(1, &["draws further against some hands"]);
    }
}

#[test]
fn hands_that_share_a_pot_have_no_exact_edge() {
    vingtun("solve ochko --set SEATS=2").fails(1, &["no exact edge", "share one pot"]);
}

#[test]
fn suits_that_have_let_a_hand_go_on_are_not_taken_to_fall_at_random_again() {
    for again in ["SPLIT", "SURRENDER", "SWAP"] {
        let game = format!(
            r#"const STRATEGY = "stand-at"; const SWAP = action("change", #{{ discard: 1, draw: 1 }});
            fn moves(hand, dealer) {{
                if hand.pair && !hand.did({again}) {{ [STAND, {again}] }} else {{ [] }}
            }}
            fn outright(hand, dealer) {{
                if hand.cards[0].suit == "S" {{ win("spade") }} else {{ base::outright(hand, dealer) }}
            }}"#
        );
        Folder::new().with("game.rhai", game).run("solve game.rhai").fails(1, &["suits end some hands"]);
    }
}

#[test]
fn a_side_bet_on_a_stake_that_may_be_raised_has_no_exact_value() {
    let game = r#"const DEAL = ["down", "hole", "raise", "player"]; const STRATEGY = "stand-at";
        fn dealer_raises(dealer) { dealer.total >= 10 }"#;
    let side_bet = r#"fn settle(hand, dealer) { if hand.stake > 1 { win("raised") } }"#;
    let folder = Folder::new().with("game.rhai", game).with("raised.rhai", side_bet);
    folder.run("solve game.rhai --side raised.rhai").fails(1, &["`hand.stake`", "may raise"]);
}

#[test]
fn a_refusal_is_a_kind_of_error_of_its_own() {
    let kind = |game: Game| game.solve().run().unwrap_err().kind();
    for game in ["quinze", "switch"] {
        assert_eq!(kind(Game::load(game).unwrap()), ErrorKind::Refused, "{game}");
    }
    assert_eq!(kind(Game::load("vingt-un").unwrap().set("SEATS", 2)), ErrorKind::Refused);
}
