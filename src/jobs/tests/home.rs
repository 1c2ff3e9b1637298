//! Small random games that use stakes, down cards, bankers, actions and other cards, alone and together.

use proptest::prelude::*;

use super::both_ways::assert_all_agree;
use super::conservation::assert_ledger_balances;
use super::walk::{
    assert_adjusted_mean_is_exact, assert_no_play_does_better, assert_strategy_is_valued_exactly,
};
use super::{saved, selection};
use crate::hooks::Caching;
use crate::host::Host;
use crate::request::{Matchup, Request};
use crate::testing::seeded;

const CARDS: &[&str] = &[
    r#"const RANKS = "3 4 6"; const TARGET = 10;"#,
    r#"const RANKS = "3 5 K"; const TARGET = 9.5; const VALUES = #{ K: 2.5 };"#,
    r#"const RANKS = "4 K"; const TARGET = 11; const VALUES = #{ K: 5, KD: [2, 3, 7] };"#,
    r#"const RANKS = "3 5 X X"; const TARGET = 10; const VALUES = #{ X: [2, 6] };"#,
];
const DEALS: &[&str] = &[
    r#"["player", "up", "player"]"#,
    r#"["down", "hole", "stake", "down"]"#,
    r#"["up", "stake", "player", "player", "hole"]"#,
    r#"["player", "stake", "up", "player"]"#,
    r#"["down", "hole", "stake", "raise", "down"]"#,
    r#"["down", "hole", "raise", "player", "up"]"#,
];
const STAKES: &[&str] = &["1..=3", "[0, 2]", "if hand.total + dealer.total > 4 { [2, 5] } else { [1] }"];
/// Each with when it may be made.
const ACTIONS: &[(&str, &str)] = &[
    ("draw: 1", "false"),
    ("add: 1, draw: 1", "!hand.did(HIT)"),
    ("add: 1, draw: 1, down: true", "!hand.did(HIT)"),
    ("show: true, draw: 1, down: true", "true"),
    ("discard: 2, draw: 2", "hand.len == 2 && !hand.did(OWN)"),
    ("discard: 1, draw: 1", "!hand.did(OWN)"),
    ("add: 2, ends: true", "true"),
    ("add: 1, draw: 2, ends: true", "hand.stake < 3"),
];
const BONUSES: &[&str] =
    &["false", "hand.stake > 2", "hand.did(OWN) && !hand.did(STAND)", r#"hand.count("X") > 0"#];
const BANKERS: &[&str] = &[
    "",
    "hand.total < 5",
    "hand.len < 2 || hand.soft && hand.total < 9",
    "hand.total < 5 + table.others[0].len",
];
const STRATEGY: &str = r#"fn stake(hand, table) { if hand.total + table.upcard > 4 { table.stakes[-1] } else { 2 } }
    fn decide(hand, table) { if hand.total < 7 + hand.stake % 2 { [SPLIT, action("own"), HIT] } else { [SPLIT, STAND] } }"#;

/// A game's script, and its banker's.
pub(super) fn games(splits: bool) -> impl Strategy<Value = (String, &'static str)> {
    use prop::sample::select;
    let parts = (
        select(CARDS),
        select(DEALS),
        select(STAKES),
        select(ACTIONS),
        select(BONUSES),
        // The last banker cannot be solved where hands split.
        select(&BANKERS[..BANKERS.len() - usize::from(splits)]),
        select(&[3, 4, 0][..]),
    );
    parts.prop_map(move |(cards, deal, stakes, (action, when), bonus, banker, decks)| {
        let game = format!(
            r#"{cards} const DEAL = {deal}; const DECKS = {decks}; const OWN = action("own", #{{ {action} }});
            fn stakes(hand, dealer) {{ {stakes} }}
            fn dealer_raises(dealer) {{ at_will(dealer.total > 4) }}
            fn moves(hand, dealer) {{
                let moves = base::moves(hand, dealer);
                if moves.len > 0 && {when} {{ moves.push(OWN); }}
                if {splits} && moves.len > 0 && hand.pair && hand.splits == 0 {{ moves.push(SPLIT); }}
                moves
            }}
            fn dealer_hits(hand, dealer) {{ if dealer.total < 4 {{ true }} else if dealer.busted {{ false }} else {{ at_will(dealer.total < 7) }} }}
            fn showdown(hand, dealer) {{ if hand.total == 8 && ({bonus}) {{ win("bonus", "3:2") }} else {{ base::showdown(hand, dealer) }} }}"#
        );
        (game, banker)
    })
}

fn load((game, banker): &(String, &str), strategy: &str) -> Matchup {
    saved(&format!("fn decide(hand, table) {{ if {banker} {{ HIT }} else {{ STAND }} }}"), |bank| {
        let bank = (!banker.is_empty()).then(|| bank.to_owned());
        saved(game, |game| {
            Request { bank, ..selection(game, strategy, "") }.matchup(&Host::default()).unwrap()
        })
    })
}

/// What ties one round to the next.
const TIES: &[&str] = &[
    "const POT = 7;",
    r#"fn opening(hand, dealer) { if hand.total == dealer.total { ride("tie", 2) } }"#,
    "fn after_round(round) { if round.number == 3 { [PASS_BANK, SHUFFLE] } else { [] } }",
    "fn bank_passes(hand, dealer) { hand.total == 9 }",
];

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(60) })]

    #[test]
    fn no_play_beats_the_solvers(game in games(false)) {
        assert_no_play_does_better(&load(&game, "best"));
    }

    #[test]
    fn play_with_splits_is_valued_exactly(game in games(true)) {
        assert_strategy_is_valued_exactly(&load(&game, "best"), 0);
        assert_strategy_is_valued_exactly(&saved(STRATEGY, |strategy| load(&game, strategy)), 0);
    }

    #[test]
    #[ignore = "slow"]
    fn the_adjusted_mean_is_the_exact_value(game in games(true)) {
        assert_adjusted_mean_is_exact(&load(&game, "best"));
        assert_adjusted_mean_is_exact(&saved(STRATEGY, |strategy| load(&game, strategy)));
    }

    #[test]
    fn money_is_conserved_with_the_additions_alone_and_together(
        (game, _) in games(true),
        ties in prop::sample::subsequence(TIES, 0..=4),
        you_bank: bool,
        picks in prop::collection::vec(0..12usize, 1..40),
        seed: u64,
    ) {
        let table = saved(&format!("{game}{}", ties.concat()), |game| Request {
            seats: ["stand-at", "you", "stand-at"].map(String::from).into(),
            bank: you_bank.then(|| "you".to_owned()),
            ..selection(game, "stand-at", "DECKS=8")
        }.matchup(&Host::default()).unwrap());
        assert_ledger_balances(&table, 30, &picks, seed);
    }

    #[test]
    #[ignore = "slow"]
    fn rounds_go_the_same_from_memory(game in games(true)) {
        assert_all_agree(&load(&game, "best"), 500, Caching::Off);
        assert_all_agree(&saved(STRATEGY, |strategy| load(&game, strategy)), 500, Caching::Off);
    }
}
