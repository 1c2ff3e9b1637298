//! Rules that see the table, pay, remember and score. Each is drawn alone and with the others, at the random tables of
//! [`crossed`](super::crossed).

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::both_ways::BothWays;
use super::conditions;
use super::conservation::assert_ledger_balances;
use super::crossed::{HOOKS_OF_GAMES, Probe, TableDrawer};
use crate::hooks::Caching;
use crate::host::Host;
use crate::table::Money;

/// Each is a child of the drawn game. `@` is where it tests a condition on `hand`.
const ADDITIONS: &[&str] = &[
    "fn score(hand) { if hand.len == 3 && hand.count(\"K\") > 0 { [hand.total, hand.total + 2] } else if hand.doubles > 0 { 9 } }",
    "fn dealer_calls(hand, dealer) { if hand.len > 3 { true } else { at_will(dealer.len > 1 && @) } }",
    r#"const PEEK = action("peek", #{ reveal: true });
    fn moves(hand, dealer) { let moves = base::moves(hand, dealer); if moves.len > 0 && @ { moves.push(PEEK); } moves }"#,
    r#"const OOPS = action("oops", #{ discard: 1, ends: true });
    fn outright(hand, dealer) { if !hand.busted { base::outright(hand, dealer) } }
    fn moves(hand, dealer) { if hand.busted && @ { [OOPS] } else { base::moves(hand, dealer) } }"#,
    r#"fn after_round(round) {
        for hand in round.hands {
            if hand.busted { round.pay(hand.seat, "kitty", 1.5, "bust"); round.pay("bank", hand.seat, 0.5, "pity"); }
            if hand.total == 10 && @ { round.pay("kitty", hand.seat, round.kitty / 3.0, "ten"); }
            if hand.total == 8 { round.pay(hand.seat, round.seats[0], 70, "eight"); round.pay(hand.seat, "house", 1, "fee"); }
        }
    }"#,
    r#"fn after_round(round) {
        let hand = round.hands[0];
        round.remember("n", (round.recall("n", 0) + 1) % 3);
        round.remember(hand.seat, if @ { #{ total: hand.total } });
        if hand.busted { [PASS_LEAD] }
    }"#,
];

/// Plays a table from memory and interpreted, and then with bankrolls that run out.
fn try_table(number: u64, probe: &Probe, additions: &[&str]) -> bool {
    let mut drawer = TableDrawer::of(probe, number);
    let mut request = drawer.request();
    let conditions = [conditions::of_tables(), conditions::of_games()].concat();
    for (layer, addition) in additions.iter().enumerate() {
        let condition = drawer.pick(&conditions).replace("dealer", "hand.round.dealer");
        let script =
            format!("const EXTENDS = {:?};\n{}", request.games[0], addition.replace('@', &condition));
        request.games[0] = drawer.save(&format!("child-{layer}"), &script);
    }
    let mut both_ways = BothWays::of(150, Caching::Off);
    both_ways.plan.adjusted = drawer.one_in(3);
    both_ways.plan.bankroll = drawer.one_in(3).then_some(Money::whole(200));
    let Ok(matchup) = request.matchup(&Host::default()).inspect_err(|error| println!("{error}")) else {
        return false;
    };
    let played = catch_unwind(AssertUnwindSafe(|| {
        both_ways.compare(&matchup);
        assert_ledger_balances(&matchup, 100, &[1, 4, 0, 7, 2, 9, 3], number);
    }));
    assert!(played.is_ok(), "table {number}: {:?}\n{:?}\n{}", both_ways.plan, request.seats, drawer.scripts);
    true
}

fn assert_tables_agree(step: usize) {
    let of_game = &HOOKS_OF_GAMES[..HOOKS_OF_GAMES.len() - 1];
    let conditions = conditions::of_tables();
    let probes = of_game
        .iter()
        .flat_map(|&hook| conditions.iter().map(move |each| Probe { hook, condition: each.clone() }));
    let (mut drawn, mut loaded) = (0, 0);
    for (number, probe) in (0..).zip(probes).step_by(step) {
        let one = ADDITIONS[number as usize / step % ADDITIONS.len()];
        let several: Vec<&str> = (0..)
            .zip(ADDITIONS)
            .filter(|(bit, _)| (number * 37) >> bit & 1 == 1)
            .map(|each| *each.1)
            .collect();
        let plain = Probe { hook: probe.hook, condition: "false".to_owned() };
        for (probe, additions) in [(&probe, &[][..]), (&plain, &[one]), (&probe, &several)] {
            drawn += 1;
            loaded += usize::from(try_table(number, probe, additions));
        }
    }
    assert!(loaded * 10 >= drawn * 9, "{loaded} of {drawn} tables have loaded");
}

#[test]
fn some_rules_that_see_the_table_go_the_same_from_memory_and_conserve_money() {
    assert_tables_agree(9);
}

#[test]
#[ignore = "slow"]
fn all_rules_that_see_the_table_go_the_same_from_memory_and_conserve_money() {
    assert_tables_agree(1);
}
