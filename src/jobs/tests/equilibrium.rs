//! The bounds of an equilibrium against brute force: each side's best reply, found by dealing through the real round.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::walk::{BruteForce, LineOfPlay};
use super::{home, saved, selection};
use crate::host::Host;
use crate::request::{Matchup, Request};
use crate::round::{Ask, Want};
use crate::solve::{Equilibrium, Knowledge};
use crate::table::{Question, Side};
use crate::testing::seeded;

struct BestReply<'a> {
    walk: BruteForce,
    /// The other side follows this.
    equilibrium: &'a Equilibrium,
    is_banker: bool,
}

impl BestReply<'_> {
    /// All that the side which is asked knows. The banker knows the punter's face-up cards in any order.
    fn known(&self, ask: Ask, line: &LineOfPlay) -> String {
        let (layout, hand) = (&line.round.layout, &line.round.layout.hands[0]);
        let marks = self.walk.table.rules().shapes.get(Side::Player, hand.hand.shape()).marks;
        if !self.is_banker {
            return format!(
                "{:?} {:?} {:?} {marks:?}",
                ask.question,
                hand.hand.cards(),
                layout.face_up.cards()
            );
        }
        let mut shown: Vec<_> = hand.faces().flatten().collect();
        shown.sort();
        format!(
            "{} {:?} {shown:?} {marks:?}",
            matches!(ask.question, Question::Raise(_)),
            layout.dealer.cards()
        )
    }

    /// What the replying side gets from these lines, if it gives one reply for all the lines that look alike to it.
    fn value(&mut self, mut open: Vec<LineOfPlay>) -> f64 {
        let (mut value, mut alike) = (0.0, BTreeMap::<String, (Ask, Vec<LineOfPlay>)>::new());
        while let Some(line) = open.pop() {
            match line.round.want() {
                Want::Card => open.extend(self.walk.one_card_longer(&line)),
                Want::Nothing if self.is_banker => value -= line.chance * line.net(),
                Want::Nothing => value += line.chance * line.net(),
                Want::Reply(ask) if ask.question.is_for_banker() == self.is_banker => {
                    alike.entry(self.known(ask, &line)).or_insert((ask, Vec::new())).1.push(line);
                }
                Want::Reply(ask) => {
                    let known =
                        self.walk.table.show(&line.round, ask, |scene| Knowledge::of(ask.question, scene));
                    for (reply, share) in self.equilibrium.mix(&known).expect("every hand has a play") {
                        let mut next = self.walk.replied(line.clone(), reply);
                        next.chance *= share;
                        open.push(next);
                    }
                }
            }
        }
        for (ask, lines) in alike.into_values() {
            let after = |reply| {
                let lines = lines.iter().map(|line| self.walk.replied(line.clone(), reply)).collect();
                self.value(lines)
            };
            value += ask.question.replies().into_iter().map(after).fold(f64::MIN, f64::max);
        }
        value
    }
}

fn with_best_banker(game: &str, settings: &str) -> Matchup {
    Request { bank: Some("best".into()), ..selection(game, "best", settings) }
        .matchup(&Host::default())
        .unwrap()
}

#[track_caller]
fn assert_bounds_are_the_best_replies(matchup: &Matchup) {
    let equilibrium = &*matchup.equilibrium(&Host::default()).unwrap().unwrap();
    assert_best_replies_give_the_bounds(equilibrium, || BruteForce::new(matchup, 0), &matchup.game_name);
    let bounds = equilibrium.bounds;
    assert!(bounds.high - bounds.low < 1e-4, "{bounds:?}");
}

/// `case` says which table this is.
#[track_caller]
pub(super) fn assert_best_replies_give_the_bounds(
    equilibrium: &Equilibrium,
    walk: impl Fn() -> BruteForce,
    case: &str,
) {
    let [punters, bankers] = [false, true].map(|is_banker| {
        let mut reply = BestReply { walk: walk(), equilibrium, is_banker };
        let start = reply.walk.start();
        reply.value(start)
    });
    let bounds = equilibrium.bounds;
    assert!((punters - bounds.high).abs() < 1e-9, "the punter can get {punters}, against {bounds:?}: {case}");
    assert!((-bankers - bounds.low).abs() < 1e-9, "the banker can get {bankers}, against {bounds:?}: {case}");
}

/// Whether the solver takes a game: it has no discards, and its raise comes after every face-up card of the dealer's.
fn can_be_solved(game: &str) -> bool {
    !game.contains("discard") && !game.contains(r#""raise", "player", "up""#)
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(40) })]

    #[test]
    fn best_replies_found_by_brute_force_confirm_both_bounds(
        (game, _) in home::games(false).prop_filter("the solver refuses it", |game| can_be_solved(&game.0)),
    ) {
        assert_bounds_are_the_best_replies(&saved(&game, |game| with_best_banker(game, "")));
    }
}

#[test]
fn the_bounds_hold_in_small_forms_of_the_built_in_games() {
    for (game, settings) in [
        ("siete-y-media", "RANKS=2 3 5 7;MAX_STAKE=4;COVER=true"),
        ("vingt-et-un", "RANKS=A 8 K;DECKS=2;VALUES=#{ A: [11, 5] }"),
        ("ochko", "RANKS=7 8 10 A;POT=3"),
        ("ochko", "RANKS=7 8 10 A;POT=7;MIN_BET=3"),
        ("home-pontoon", "RANKS=A 7 K;DECKS=2;VALUES=#{ A: [11, 5] };MAX_HANDS=1;MAX_STAKE=2"),
    ] {
        assert_bounds_are_the_best_replies(&with_best_banker(game, settings));
    }
}

#[test]
fn strategies_that_are_compared_share_the_best_banker_of_their_own_game() {
    let game = r#"const RANKS = "A 2 3 4"; const TARGET = 6; const VALUES = #{ A: 1 }; const DECKS = 0;
        const DEAL = ["down", "hole"];
        fn dealer_hits(hand, dealer) { at_will(dealer.total < 4) }"#;
    let host = Host::default();
    let matchups = saved(game, |game| {
        let request = Request {
            strategies: vec!["stand-at".to_owned(), "random".to_owned()],
            sweeps: vec!["TARGET=6,7".parse().unwrap()],
            bank: Some("best".to_owned()),
            ..Request::of_game(game)
        };
        request.matchups(&host).unwrap()
    });
    let bankers: Vec<_> = matchups.iter().map(|each| each.equilibrium(&host).unwrap().unwrap()).collect();
    let are_shared = bankers.windows(2).map(|pair| std::sync::Arc::ptr_eq(&pair[0], &pair[1]));
    assert_eq!(Vec::from_iter(are_shared), [true, false, true]);
}
