//! The solver against brute force: every order of a tiny deck, dealt through the real round.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{house_rule, matchup, sitting};
use crate::cards::{Card, CardList, Seed, Suit};
use crate::hooks::Caching;
use crate::host::Host;
use crate::jobs::{HandQuestion, simulate, solve};
use crate::request::Matchup;
use crate::round::{Ask, Round, Want};
use crate::sim::Plan;
use crate::sitting::Sitting;
use crate::table::{Money, Payout, Question, Reply, SideStake};
use crate::testing::seeded;

/// One way that a round can have gone so far, with its chance.
#[derive(Clone)]
pub(super) struct LineOfPlay {
    pub round: Round,
    dealt: Vec<Card>,
    pub chance: f64,
}

pub(super) struct BruteForce {
    pub table: Sitting,
    /// How many of the first cards are told apart by suit as well as rank.
    suited: usize,
    /// The suits that are told apart among those cards. The other suits are all dealt as clubs.
    pub suits: Vec<Suit>,
}

impl LineOfPlay {
    /// What the first spot has won for each unit of its bet, once the round is over.
    pub fn net(&self) -> f64 {
        let spot = &self.round.layout.spots[0];
        spot.net().units() / f64::from(spot.bet)
    }
}

impl BruteForce {
    pub fn new(matchup: &Matchup, suited: usize) -> BruteForce {
        BruteForce { table: sitting(matchup, Caching::On), suited, suits: Suit::ALL.into() }
    }

    pub fn start(&mut self) -> Vec<LineOfPlay> {
        let mut round = Round::default();
        let house = &self.table.rules().house;
        (0..house.seats).for_each(|seat| round.layout.place(seat, house.min_bet));
        let side_bets = 0..self.table.rules().side_bets.len();
        let on_first_spot =
            |side_bet| SideStake { side_bet, spot: 0, stake: 1, verdict: None, payout: Payout::ZERO };
        round.layout.side_stakes.extend(side_bets.map(on_first_spot));
        round.layout.banker = self.table.banker();
        round.layout.pot = self.table.rules().house.pot.map(|pot| Money::whole(pot.into()));
        round.start(self.table.rules_mut()).unwrap();
        vec![LineOfPlay { round, dealt: Vec::new(), chance: 1.0 }]
    }

    pub fn one_card_longer(&mut self, line: &LineOfPlay) -> Vec<LineOfPlay> {
        let (house, by_suit) = (self.table.rules().house.clone(), line.dealt.len() < self.suited);
        let spade = |card: Card| Card::new(card.rank(), Suit::Spades);
        let kind = |card: Card| {
            if house.scoring.worth(card) != house.scoring.worth(spade(card)) {
                card
            } else if by_suit {
                let is_told_apart = card.suit().is_none_or(|suit| self.suits.contains(&suit));
                if is_told_apart { card } else { Card::new(card.rank(), Suit::Clubs) }
            } else {
                spade(card)
            }
        };
        let mut left = BTreeMap::<Card, f64>::new();
        house.shoe().into_iter().for_each(|card| *left.entry(kind(card)).or_default() += 1.0);
        if !house.is_infinite() {
            line.dealt.iter().for_each(|&card| *left.get_mut(&kind(card)).unwrap() -= 1.0);
        }
        let all: f64 = left.values().sum();
        assert!(all > 0.0, "the shoe ran out");
        let longer = |(card, count): (Card, f64)| {
            let mut line = LineOfPlay { chance: line.chance * count / all, ..line.clone() };
            line.dealt.push(card);
            line.round.take_card(card, self.table.rules_mut()).unwrap();
            line
        };
        left.into_iter().filter(|each| each.1 > 0.0).map(longer).collect()
    }

    /// Deals in every way. Returns the value of the lines that end, and those that come to a question.
    fn deal(&mut self, mut open: Vec<LineOfPlay>) -> (f64, Vec<(Ask, LineOfPlay)>) {
        let (mut value, mut asked) = (0.0, Vec::new());
        while let Some(line) = open.pop() {
            match line.round.want() {
                Want::Card => open.extend(self.one_card_longer(&line)),
                Want::Reply(ask @ Ask { question: Question::Bank(_) | Question::Raise(_), .. }) => {
                    let reply = self.consult(&line, ask);
                    open.push(self.replied(line, reply));
                }
                Want::Reply(ask) => asked.push((ask, line)),
                Want::Nothing => value += line.chance * line.net(),
            }
        }
        (value, asked)
    }

    /// The reply of the strategy that sits in the seat which is asked.
    pub fn consult(&mut self, line: &LineOfPlay, ask: Ask) -> Reply {
        self.table.put_on_the_table(line.round.clone());
        self.table.consult(ask).unwrap()
    }

    pub fn replied(&mut self, mut line: LineOfPlay, reply: Reply) -> LineOfPlay {
        line.round.take_reply(reply, self.table.rules_mut()).unwrap();
        line
    }

    fn value_of(&mut self, open: Vec<LineOfPlay>) -> f64 {
        let (mut value, asked) = self.deal(open);
        for (ask, line) in asked {
            let reply = self.consult(&line, ask);
            let line = self.replied(line, reply);
            value += self.value_of(vec![line]);
        }
        value
    }

    /// Tries every reply to every question, giving one reply for all the lines that look alike.
    fn best_value(&mut self, open: Vec<LineOfPlay>) -> f64 {
        let (mut value, asked) = self.deal(open);
        let mut alike = BTreeMap::<String, (Ask, Vec<LineOfPlay>)>::new();
        for (ask, line) in asked {
            let layout = &line.round.layout;
            let seen = format!(
                "{ask:?} {:?} {:?} {:?} {:?}",
                layout.hands[ask.hand].stake,
                layout.hands[ask.hand].hand.cards(),
                layout.face_up.cards(),
                layout.discards
            );
            alike.entry(seen).or_insert((ask, Vec::new())).1.push(line);
        }
        for (ask, lines) in alike.into_values() {
            let values = ask.question.replies().into_iter().map(|reply| self.best_value_after(&lines, reply));
            value += values.fold(f64::MIN, f64::max);
        }
        value
    }

    fn best_value_after(&mut self, lines: &[LineOfPlay], reply: Reply) -> f64 {
        let lines = lines.iter().map(|line| self.replied(line.clone(), reply)).collect();
        self.best_value(lines)
    }
}

fn solved(matchup: &Matchup) -> f64 {
    solve(std::slice::from_ref(matchup), &HandQuestion::default(), &Host::default()).unwrap().0.results[0].ev
}

#[track_caller]
pub(super) fn assert_strategy_is_valued_exactly(matchup: &Matchup, suited: usize) {
    let mut walk = BruteForce::new(matchup, suited);
    let start = walk.start();
    let (walked, solved) = (walk.value_of(start), solved(matchup));
    assert!((walked - solved).abs() < 1e-11, "{}: walked {walked}, solved {solved}", matchup.game_name);
}

/// For a game with no split, where the best play knows all that has been shown.
#[track_caller]
pub(super) fn assert_adjusted_mean_is_exact(matchup: &Matchup) {
    // Each trip starts with a shuffle.
    let plan = Plan { adjusted: true, trip: 1, ..Plan::new(30_000, Seed(1)) };
    let run = simulate(std::slice::from_ref(matchup), &plan, None, &Host::default());
    let (adjusted, exact) = (run.unwrap().0.results[0].adjusted.unwrap(), solved(matchup));
    assert!((adjusted.ev - exact).abs() <= 4.0 * adjusted.se + 1e-9, "{adjusted:?} is not {exact}");
}

pub(super) fn assert_no_play_does_better(matchup: &Matchup) {
    let mut walk = BruteForce::new(matchup, 0);
    let start = walk.start();
    let (walked, solved) = (walk.best_value(start), solved(matchup));
    assert!((walked - solved).abs() < 1e-11, "{}: walked {walked}, solved {solved}", matchup.game_name);
}

fn one_of(name: &'static str, values: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::sample::select(values).prop_map(move |value| format!("{name}={value};"))
}

fn house_rules() -> impl Strategy<Value = (&'static str, String)> {
    const EITHER: &[&str] = &["false", "true"];
    let settings = vec![
        one_of("RANKS", &["A 8 K", "5 6 K", "A 9 J Q", "7 8 9", "6 9 K", "5 8 Q"]),
        one_of("DECKS", &["2", "3", "0"]),
        one_of("H17", EITHER),
        one_of("DAS", EITHER),
        one_of("HOLE_CARD", EITHER),
        one_of("RESPLIT_ACES", EITHER),
        one_of("INSURANCE", EITHER),
        one_of("DOUBLE_ON", &["any", "9-11", "none"]),
        one_of("SURRENDER_RULE", &["none", "late", "early"]),
        one_of("BLACKJACK_PAYS", &["3:2", "6:5"]),
    ];
    let games =
        prop::sample::select(&["blackjack", "blackjack", "free-bet", "double-exposure", "charlie"][..]);
    (games, settings.prop_map(|settings| settings.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(20) })]

    #[test]
    fn the_adjusted_mean_is_the_exact_value_under_any_rules((game, settings) in house_rules()) {
        assert_adjusted_mean_is_exact(&matchup(game, "best", &format!("{settings}MAX_HANDS=3")));
    }

    #[test]
    fn no_play_beats_the_solvers_under_any_rules((game, settings) in house_rules()) {
        assert_no_play_does_better(&matchup(game, "best", &format!("{settings}MAX_HANDS=1")));
    }

    #[test]
    fn play_with_splits_is_valued_exactly_under_any_rules((game, settings) in house_rules(), hands in 2..=4) {
        for strategy in ["best", "basic"] {
            assert_strategy_is_valued_exactly(&matchup(game, strategy, &format!("{settings}MAX_HANDS={hands}")), 0);
        }
    }
}

#[test]
fn no_play_beats_the_solvers_in_the_other_games() {
    for (game, settings) in [
        ("vingt-un", "RANKS=A 4 6 K"),
        ("solo", "RANKS=A 3 6 K"),
        ("pontoon", "RANKS=A 4 K;DECKS=2;MAX_HANDS=1"),
        ("siebzehn-und-vier", "RANKS=7 10 K A"),
        ("sutton-barto", "RANKS=4 7 K"),
        ("ochko", "RANKS=7 10 K A;POT=3"),
        ("ochko", "RANKS=7 10 K A;POT=7;MIN_BET=3"),
        ("vingt-et-un", "RANKS=A 6 9 K"),
        (
            "twenty-one",
            "RANKS=A 4 7;TARGET=15;VALUES=#{ A: [9, 2] };DEAL=[\"hole\", \"player\", \"up\", \"up\"]",
        ),
    ] {
        assert_no_play_does_better(&matchup(game, "best", settings));
    }
}

#[test]
fn split_aces_that_play_on_are_valued_exactly() {
    assert_strategy_is_valued_exactly(
        &matchup("blackjack", "best", "RANKS=A 6 K;DECKS=2;HIT_SPLIT_ACES=true;MAX_HANDS=2"),
        0,
    );
    assert_strategy_is_valued_exactly(&matchup("pontoon", "best", "RANKS=A 8 K;DECKS=2"), 0);
}

#[test]
fn a_bonus_for_suits_is_valued_exactly() {
    // With no hole card, the first four cards hold any 21 of three.
    assert_strategy_is_valued_exactly(
        &matchup("spanish-21", "best", "RANKS=6 7 8;DECKS=2;HOLE_CARD=false;MAX_HANDS=1"),
        4,
    );
}

#[test]
fn a_rule_on_the_suits_of_single_cards_is_valued_exactly() {
    let hook = r#"fn showdown(hand, dealer) {
        if hand.total == dealer.total && hand.cards[0].suit == dealer.cards[0].suit { win("suited tie", "5:1") }
        else { base::showdown(hand, dealer) } }"#;
    assert_strategy_is_valued_exactly(&house_rule(hook, "best", "RANKS=5 8 K;DECKS=2;MAX_HANDS=1"), 2);
}

#[test]
fn one_hand_is_valued_by_the_suits_that_it_shows() {
    // The first move is the only choice.
    let hooks = r#"const DEAL = ["player", "hole", "player", "up"];
        fn moves(hand, dealer) { if hand.len == 2 && hand.splits == 0 { [HIT, STAND, SPLIT] } else { [] } }
        fn outright(hand, dealer) { if hand.busted { lose("bust", `${1 + hand.count("H")}:1`) } }
        fn showdown(hand, dealer) {
            if hand.suited { win("flush", "3:1") }
            else if hand.cards[0].suit == dealer.cards[1].suit { win("as the upcard", "2:1") }
            else if dealer.count("S") == 2 { push("two spades") }
            else { base::showdown(hand, dealer) } }"#;
    let matchup = house_rule(hooks, "best", "RANKS=5 9 K;DECKS=2");
    for (hand, upcard) in [("5S 5S", "9S"), ("5H 5S", "9S"), ("9H 9D", "9D"), ("KH 5H", "KS")] {
        let question =
            HandQuestion { hand: Some(hand.into()), dealer: Some(upcard.into()), ..HandQuestion::default() };
        let (solution, _) = solve(std::slice::from_ref(&matchup), &question, &Host::default()).unwrap();
        let moves = solution.results[0].moves.clone().unwrap();
        assert_eq!(moves.len(), 3);

        let mut walk = BruteForce::new(&matchup, usize::MAX);
        let shown = CardList::parse("cards", &format!("{hand} {upcard}")).unwrap().cards();
        let mut tops = walk.start();
        for _ in 0..4 {
            tops = tops.iter().flat_map(|top| walk.one_card_longer(top)).collect();
        }
        tops.retain(|LineOfPlay { dealt, .. }| [dealt[0], dealt[2], dealt[3]] == *shown);
        let chance: f64 = tops.iter().map(|top| top.chance).sum();
        for (&each, solved) in moves.iter() {
            let walked = walk.best_value_after(&tops, Reply::Move(each)) / chance;
            assert!(
                (walked - solved).abs() < 1e-11,
                "{hand} against {upcard}, {each}: {walked} is not {solved}"
            );
        }
    }
}

#[test]
fn rules_that_read_ranks_order_and_the_other_hands_are_valued_exactly() {
    for (hands, hook) in [
        (
            1,
            r#"fn showdown(hand, dealer) { if hand.count("Q") > dealer.count("K") { win("queens", "2:1") } else { base::showdown(hand, dealer) } }"#,
        ),
        (
            1,
            r#"fn outright(hand, dealer) { if hand.cards[0].rank == "K" && hand.cards[-1].value == 5 { push("order") } else { base::outright(hand, dealer) } }"#,
        ),
        (
            1,
            r#"fn dealer_hits(hand, dealer) { dealer.total < hand.total || dealer.cards[-1].value == 8 && dealer.total < 19 }"#,
        ),
        (
            3,
            r#"fn may_split(hand) { hand.len == 2 && hand.total in 13..=16 && hand.splits + 1 < MAX_HANDS }"#,
        ),
        (
            2,
            r#"fn may_double(hand) { let next = Hand(hand); next.add(Card("8S")); !next.busted && score(hand.cards) > 9 }"#,
        ),
    ] {
        let matchup = house_rule(hook, "best", &format!("RANKS=5 8 Q K;DECKS=2;MAX_HANDS={hands}"));
        assert_strategy_is_valued_exactly(&matchup, 0);
        if hands == 1 {
            assert_no_play_does_better(&matchup);
        }
    }
}

#[test]
fn a_strategy_is_valued_exactly_where_a_resplit_changes_the_other_hands() {
    let hook = r#"fn showdown(hand, dealer) {
        if hand.splits == 2 && hand.index == 1 { win("middle", "3:1") } else { base::showdown(hand, dealer) } }"#;
    assert_strategy_is_valued_exactly(&house_rule(hook, "basic", "RANKS=5 8 Q K;DECKS=2;MAX_HANDS=3"), 0);
}
