//! The simulator's memory of rounds against the plain round.

use super::{games, matchup};
use crate::cards::Seed;
use crate::hooks::Caching;
use crate::host::Host;
use crate::jobs::Matchup;
use crate::sim::{Plan, Sheet};

/// Returns the share of the later rounds that were played from memory.
fn assert_both_ways_agree(matchup: &Matchup) -> f64 {
    const ROUNDS: u64 = 60_000;
    let mut ways = [false, true].map(|plainly| {
        let mut entrant = matchup.entrant(Caching::On, &Host::default()).unwrap();
        entrant.begin_trip(&Plan::new(ROUNDS, Seed(3)), 0);
        if plainly {
            entrant.play_plainly();
        }
        (entrant, Sheet::default())
    });
    let mut recalled = 0;
    for round in 0..ROUNDS {
        let [quick, plain] = ways.each_mut().map(|(entrant, sheet)| {
            entrant.table.round.clear();
            entrant.play(sheet).unwrap();
            (entrant.table.shoe.on_table().to_vec(), entrant.purse().last_bet, entrant.purse().last_net)
        });
        assert_eq!(quick, plain, "{}, round {round}", matchup.game_name);
        recalled += u32::from(2 * round >= ROUNDS && ways[0].0.table.round.layout.hands.is_empty());
    }
    let [quick, plain] = ways.map(|(_, sheet)| format!("{:?} {}", sheet.reasons.ranked(), sheet.squares));
    assert_eq!(quick, plain);
    2.0 * f64::from(recalled) / ROUNDS as f64
}

#[test]
fn every_game_goes_the_same_from_memory_round_by_round() {
    for game in games() {
        for strategy in ["best", "stand-at"] {
            assert_both_ways_agree(&matchup(game, strategy, ""));
        }
    }
}

#[test]
fn most_rounds_of_blackjack_are_played_from_memory() {
    for strategy in ["basic", "hi-lo", "martingale", "best"] {
        for settings in ["", "SURRENDER_RULE=early;HOLE_CARD=false;PENETRATION=1"] {
            assert!(assert_both_ways_agree(&matchup("blackjack", strategy, settings)) > 0.3, "{strategy}");
        }
    }
}
