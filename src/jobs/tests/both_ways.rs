//! The simulator's fast path against the sitting.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::{games, house_rule, matchup, saved, selection, sitting, tables};
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::host::Host;
use crate::request::{Matchup, Request};
use crate::sim::{Plan, Sheet, Simulator, may_use_fast_path};
use crate::table::Money;
use crate::testing::seeded;

const REFUSED_BY_THE_SOLVER: [&str; 4] = ["quinze", "playground", "ban-luck", "australian-pontoon"];

/// How a table is played both ways.
#[derive(Clone, Copy)]
pub(super) struct BothWays {
    pub rounds: u64,
    /// The caching of the sitting that plays every round itself.
    pub caching: Caching,
    pub plan: Plan,
}

impl BothWays {
    pub fn of(rounds: u64, caching: Caching) -> BothWays {
        BothWays { rounds, caching, plan: Plan::new(u64::MAX, Seed(3)) }
    }

    fn simulator(&self, matchup: &Matchup, is_plain: bool) -> (Simulator, Sheet) {
        let table = sitting(matchup, if is_plain { self.caching } else { Caching::On });
        let scratch = || Ok(sitting(matchup, Caching::On));
        let plan = Plan { adjusted: self.plan.adjusted && !is_plain, ..self.plan };
        let alike = matchup.first_seats_that_play_alike();
        let mut simulator = Simulator::new(table, scratch, &alike, &plan, is_plain).unwrap();
        assert!(!simulator.has_failed_check, "the run's own check has failed");
        plan.begin_trip(&mut simulator.sitting, 0);
        let sheet = simulator.new_sheet();
        (simulator, sheet)
    }

    /// Asserts that every card and amount agrees. Returns the share of the rounds that the fast path played, or
    /// nothing if the table has a feature that the fast path does not handle.
    pub fn compare(&self, matchup: &Matchup) -> Option<f64> {
        let mut ways = [false, true].map(|is_plain| self.simulator(matchup, is_plain));
        // One round at a time at first, and then many, as a run does.
        let stretches = std::iter::repeat_n(1, self.rounds as usize).chain(2..32).chain([400]);
        let mut rounds = 0;
        for (number, stretch) in (0..).zip(stretches) {
            let [quick, plain] = ways.each_mut().map(|(simulator, sheet)| {
                if simulator.sitting.is_over() {
                    self.plan.begin_trip(&mut simulator.sitting, number);
                }
                let mut left = stretch;
                while left > 0 && !simulator.sitting.is_over() {
                    simulator.play_some(sheet, &mut left).unwrap();
                }
                let table = &simulator.sitting;
                let accounts = (0..table.seats().len()).map(|seat| *table.ledger().account(seat));
                // All that a later round can read must agree, whether or not a hook of this table reads it.
                let counts = (0..table.seats().len()).map(|seat| table.count(seat).running());
                let carried = (table.rounds_dealt(), table.count(0).unseen(), Vec::from_iter(counts));
                (stretch - left, table.shoe().on_table().to_vec(), Vec::from_iter(accounts), carried)
            });
            assert_eq!(quick, plain, "{}, stretch {number}", matchup.game_name);
            rounds += quick.0;
        }
        let is_handled = may_use_fast_path(&ways[0].0.sitting, &self.plan);
        let [quick, plain] = ways.map(|(mut simulator, mut sheet)| {
            simulator.complete(&mut sheet);
            sheet
        });
        assert_eq!(quick.digest(), plain.digest());
        assert_eq!(plain.fast_rounds, 0);
        assert!(is_handled || quick.fast_rounds == 0);
        is_handled.then_some(quick.fast_rounds as f64 / rounds as f64)
    }
}

/// Returns the share of the rounds that the fast path played, which must be some.
#[track_caller]
fn assert_both_ways_agree(matchup: &Matchup) -> f64 {
    let share = BothWays::of(30_000, Caching::On).compare(matchup).expect("the fast path handles the table");
    assert!(share > 0.0, "{}: the fast path played no round", matchup.game_name);
    share
}

/// For a table that the fast path need not handle. If it does, it must play.
#[track_caller]
pub(super) fn assert_all_agree(matchup: &Matchup, rounds: u64, caching: Caching) {
    let share = BothWays::of(rounds, caching).compare(matchup);
    assert!(share != Some(0.0), "{}: the fast path played no round", matchup.game_name);
}

#[test]
#[ignore = "slow"]
fn every_game_goes_the_same_from_memory_round_by_round() {
    for game in games() {
        assert_all_agree(&matchup(game, "stand-at", ""), 30_000, Caching::On);
        if !REFUSED_BY_THE_SOLVER.contains(&game) {
            assert_all_agree(&matchup(game, "best", ""), 30_000, Caching::On);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(16) })]

    #[test]
    #[ignore = "slow"]
    fn any_table_goes_the_same_from_memory_as_interpreted(table in tables(&["stand-at", "learnt", "best"])) {
        prop_assume!(!REFUSED_BY_THE_SOLVER.contains(&table.games[0].as_str()));
        assert_all_agree(&table.matchup(&Host::default()).unwrap(), 1500, Caching::Off);
    }
}

/// A strategy whose hooks remember, recall and draw lots in all sorts of ways.
fn strategies_with_memory() -> impl Strategy<Value = String> {
    let test = prop::sample::select(
        &[
            "table.chance(0.3)",
            "table.pick([1, 2, 3]) == 2",
            r#"table.recall("n", 0) > 1"#,
            r#"table.recall("list", []).len == 2"#,
            "table.last_net > 0",
            "table.true_count > 0 && table.chance(0.5)",
            "table.random() < 0.1",
            "0.1 > table.random()",
            "table.chance(0.5) && table.chance(0.9)",
            "false",
        ][..],
    );
    let effect = prop::sample::select(
        &[
            "",
            "",
            r#"table.remember("n", (table.recall("n", 0) + 1) % 4);"#,
            r#"table.remember("n", table.pick([0, 2]));"#,
            r#"table.remember("list", (table.recall("list", []) + [table.last_bet]).extract(0, 2));"#,
            r#"table.remember("list", []);"#,
        ][..],
    );
    let hooks = [
        ("bet(table)", "2", "1"),
        ("decide(hand, table)", "[SPLIT, STAND]", "base::decide(hand, table)"),
        ("accept(offer, hand, table)", "true", "base::accept(offer, hand, table)"),
    ];
    prop::collection::vec((effect.clone(), test, effect), hooks.len()).prop_map(move |parts| {
        let written = hooks.iter().zip(parts).map(|((hook, then, otherwise), (before, test, inside))| {
            format!("fn {hook} {{ {before} if {test} {{ {inside} {then} }} else {{ {otherwise} }} }}\n")
        });
        format!("const EXTENDS = \"hi-lo\";\n{}", written.collect::<String>())
    })
}

#[test]
#[ignore = "slow"]
fn strategies_that_remember_and_draw_lots_go_the_same_as_interpreted() {
    const TABLES: u32 = 20;
    let tables = (strategies_with_memory(), prop::sample::select(&["", "", "HANDS=2", "SEATS=2"][..]));
    let played_by_fast_path = Cell::new(0);
    let agrees = |(script, settings): (String, &str)| {
        let table = saved(&script, |strategy| matchup("blackjack", strategy, settings));
        let share = BothWays::of(1000, Caching::Off).compare(&table).unwrap();
        played_by_fast_path.update(|tables| tables + u32::from(share > 0.0));
        Ok(())
    };
    TestRunner::new(ProptestConfig { max_shrink_iters: 0, ..seeded(TABLES) }).run(&tables, agrees).unwrap();
    // Some of these strategies draw too many lots to be learnt.
    assert!(played_by_fast_path.get() >= TABLES / 2, "{played_by_fast_path:?}");
}

#[test]
fn most_rounds_with_lots_switches_or_a_side_bet_at_the_end_are_played_from_memory() {
    let buster = Request { side_bets: vec!["buster".to_owned()], ..selection("blackjack", "basic", "") };
    for table in [selection("blackjack", "random", ""), selection("switch", "best", ""), buster] {
        let share = assert_both_ways_agree(&table.matchup(&Host::default()).unwrap());
        assert!(share > 0.8, "{:?}: {share}", table.strategies);
    }
}

#[test]
fn table_stakes_go_the_same_from_memory() {
    for (game, strategy) in
        [("blackjack", "basic"), ("blackjack", "martingale"), ("siete-y-media", "stand-at")]
    {
        let mut both_ways = BothWays::of(30_000, Caching::On);
        both_ways.plan.bankroll = Some(Money::whole(60));
        assert!(both_ways.compare(&matchup(game, strategy, "")).unwrap() > 0.1, "{game}, {strategy}");
    }
}

#[test]
fn most_rounds_of_a_full_table_are_played_from_memory() {
    let seats = ["basic", "hi-lo", "you", "stand-at"].map(String::from).to_vec();
    let side_bets = ["21+3", "lucky-ladies"].map(String::from).to_vec();
    let table = Request { seats, side_bets, ..selection("blackjack", "hi-lo", "BURN=1;MIN_BET=2") };
    assert!(assert_both_ways_agree(&table.matchup(&Host::default()).unwrap()) > 0.5);
}

#[test]
fn most_rounds_of_blackjack_are_played_from_memory() {
    for strategy in ["basic", "hi-lo", "martingale", "best"] {
        for settings in ["", "SURRENDER_RULE=early;HOLE_CARD=false;PENETRATION=1"] {
            assert!(assert_both_ways_agree(&matchup("blackjack", strategy, settings)) > 0.8, "{strategy}");
        }
    }
}

#[test]
fn rules_that_read_more_than_shapes_go_the_same() {
    for hook in [
        r#"fn opening(hand, dealer) { if hand.total > 15 && hand.count("K") > dealer.count("5") || hand.cards[1].value == 4 { push("odd") } }"#,
        r#"fn showdown(hand, dealer) { if hand.total == 20 && hand.suited || hand.index == 1 { push("odd") } else { base::showdown(hand, dealer) } }"#,
        r#"fn dealer_hits(hand, dealer) { dealer.total < hand.total }"#,
        r#"fn may_split(hand) { hand.len == 2 && hand.total in 13..=16 && hand.splits < 2 }"#,
        r#"const DEAL = ["player", "up", "up", "hole", "player"];"#,
    ] {
        let splits = "fn decide(hand, table) { if hand.total < 10 + table.upcard { [SPLIT, HIT, STAND] } else { STAND } }";
        assert_both_ways_agree(&saved(splits, |strategy| house_rule(hook, strategy, "")));
    }
}

#[test]
fn strategies_that_read_more_than_shapes_go_the_same() {
    for stands in
        ["table.true_count > 0", "table.running_count > 0", "hand.cards[0].value > 7", "0.5 > table.random()"]
    {
        let script = format!(
            r#"const EXTENDS = "hi-lo";
            fn decide(hand, table) {{ if hand.total in 12..=16 && {stands} {{ STAND }} else {{ base::decide(hand, table) }} }}"#
        );
        assert_both_ways_agree(&saved(&script, |strategy| matchup("blackjack", strategy, "DECKS=2")));
    }
}
