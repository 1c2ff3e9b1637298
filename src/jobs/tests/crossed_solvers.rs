//! Both solvers against the real round, on small games that cross every fact with every setting.
//!
//! A solver may refuse a game. Otherwise its value must be the one that comes of dealing every order of the cards.

use super::conditions;
use super::equilibrium::assert_best_replies_give_the_bounds;
use super::selection;
use super::walk::{BruteForce, LineOfPlay};
use crate::cards::{Generator, Seed, Stream, Suit, fraction};
use crate::hooks::Caching;
use crate::host::Host;
use crate::jobs::{HandQuestion, solve};
use crate::request::{Matchup, Request};
use crate::round::{Ask, Want};
use crate::solve::{Effort, Equilibrium, Knowledge};
use crate::table::Reply;
use crate::text::{ErrorKind, Result};

const CARDS: &[&str] = &[
    r#"const RANKS = "4 K"; const TARGET = 10; const VALUES = #{ K: 6 };"#,
    r#"const RANKS = "4 K"; const TARGET = 11; const VALUES = #{ K: [7, 3] };"#,
    r#"const RANKS = "3 Q K"; const TARGET = 10; const VALUES = #{ Q: 5, K: 5 };"#,
    r#"const RANKS = "3 4 K"; const TARGET = 10; const VALUES = #{ K: 6 };"#,
];
const DEALS: &[&str] = &[
    r#"["player", "up", "player"]"#,
    r#"["player", "up", "player", "hole"]"#,
    r#"["down", "up"]"#,
    r#"["down", "hole", "stake", "player"]"#,
    r#"["player", "up", "stake"]"#,
    r#"["up", "stake", "player", "down", "hole"]"#,
    r#"["down", "hole", "stake", "raise", "down"]"#,
    r#"["down", "hole", "raise", "player"]"#,
];
const STAKES: &[&str] = &["1..=2", "1..=3", "[0, 2]", "[2, 5]"];
const ACTIONS: &[&str] = &[
    "add: 1, draw: 1",
    "add: 1, draw: 1, down: true",
    "show: true, draw: 1",
    "discard: 1, draw: 1",
    "add: 2, ends: true",
];
const MONEY: &[&str] = &[
    "",
    "",
    "const MIN_BET = 3;",
    "const POT = 4;",
    "const POT = 7; const MIN_BET = 2;",
    "const POT = 5; const MIN_BET = 5;",
];
const DOUBLES: &[&str] = &["[]", "[DOUBLE]", "[DOUBLE]", "[free(DOUBLE)]", "[SURRENDER]"];
const SPLITS: &[&str] = &["[]", "[]", "[]", "[]", "[SPLIT]", "[free(SPLIT)]"];
const OFFERS: &[&str] = &["[]", "[]", "[]", "[]", "[INSURE]", "[SURRENDER]"];

const GAME: &str = r#"<cards> <money>
const DEAL = <deal>;
const DECKS = <decks>;
const STRATEGY = "stand-at";
const OWN = action("own", #{ <action> });
fn stakes(hand, dealer) { if <stakes?> { [3] } else { <stakes> } }
fn dealer_raises(dealer) { at_will((dealer.total > 4) != <dealer_raises?>) }
fn offers(hand, dealer) { if <offers?> { [SURRENDER] } else { <offers> } }
fn opening(hand, dealer) { if dealer.total > 5 && <opening?> { lose("peek") } }
fn outright(hand, dealer) {
    if hand.total > 7 && !hand.busted && <outright?> { win("early", "2:1") } else { base::outright(hand, dealer) }
}
fn moves(hand, dealer) {
    if hand.total > 8 || hand.doubles > 0 || hand.surrendered { return []; }
    let moves = [HIT, STAND];
    if !hand.did(OWN) && !<moves?> { moves.push(OWN); }
    if hand.len <= 2 { moves += <doubles>; }
    if hand.pair && hand.splits == 0 { moves += <splits>; }
    moves
}
fn dealer_hits(hand, dealer) {
    if dealer.total < 4 { true } else if dealer.total > 8 { false } else { at_will(dealer.total < 7 || <dealer_hits?>) }
}
fn showdown(hand, dealer) {
    if hand.total >= dealer.total && <showdown?> { win("bonus", "3:2") } else { base::showdown(hand, dealer) }
}"#;
const STRATEGY: &str = r#"
fn stake(hand, table) { if (hand.total > 4) != <stake?> { 5 } else { 1 } }
fn accept(offer, hand, table) { (hand.total == 8) != <accept?> }
fn decide(hand, table) {
    if <decide?> { [SURRENDER, STAND] }
    else if hand.total == 8 { [SPLIT, DOUBLE, STAND] }
    else if hand.total == 6 { [SPLIT, DOUBLE, HIT] }
    else { [action("own"), HIT] }
}"#;
const BANKER: &str = "fn decide(hand, table) { if (hand.total < 7) != <banker?> { HIT } else { STAND } }";
const SIDE_BET: &str = r#"const SETTLES = <settles>; const NEEDS = [];
fn settle(hand, dealer) { if (dealer.total > 8) != <settle?> { win("side", "2:1") } }"#;

/// A walk is given up beyond this many lines of play.
const MOST_LINES: usize = 60_000;

/// The scripts of one table.
struct Crossing {
    game: String,
    strategy: String,
    banker: Option<String>,
    side_bet: Option<String>,
    seats: usize,
}

struct Picker(Generator);

impl Picker {
    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[(fraction(&mut self.0) * items.len() as f64) as usize].clone()
    }

    fn one_time_in(&mut self, times: u32) -> bool {
        fraction(&mut self.0) * f64::from(times) < 1.0
    }
}

/// Each hook that a condition can go in, with each condition that it can test.
fn hooks_with_conditions() -> Vec<(&'static str, String)> {
    let mut all = Vec::new();
    let mut cross = |hooks: &[&'static str], conditions: Vec<String>| {
        for &hook in hooks {
            all.extend(conditions.iter().map(|condition| (hook, condition.clone())));
        }
    };
    let of_games = ["stakes", "offers", "opening", "outright", "moves", "dealer_hits", "showdown", "settle"];
    cross(&of_games, conditions::of_games());
    cross(&["dealer_raises"], conditions::on_hand("dealer"));
    cross(&["stake", "accept", "decide", "banker"], conditions::of_strategies());
    all
}

impl Crossing {
    /// A table with this condition in this hook, and with random settings. It may have a second condition.
    fn new(
        wanted: &(&'static str, String),
        hooks: &[(&'static str, String)],
        picker: &mut Picker,
    ) -> Crossing {
        let mut tested = vec![wanted.clone()];
        if picker.one_time_in(2) {
            tested.push(picker.one_of(hooks));
        }
        let tests = |hook| tested.iter().any(|each| each.0 == hook);
        let has_steps = |deal: &&str| {
            (deal.contains("stake") || !tests("stakes") && !tests("stake"))
                && (deal.contains("raise") || !tests("dealer_raises"))
        };
        let deals: Vec<&str> = DEALS.iter().copied().filter(has_steps).collect();
        let settings = [
            ("cards", CARDS),
            ("money", MONEY),
            ("deal", &deals),
            ("decks", &["0", "3"]),
            ("action", ACTIONS),
            ("stakes", STAKES),
            ("offers", if tests("accept") { &["[INSURE]", "[SURRENDER]"] } else { OFFERS }),
            ("doubles", DOUBLES),
            ("splits", SPLITS),
            ("settles", &[r#""deal""#, r#""end""#]),
        ]
        .map(|(name, values)| (name, picker.one_of(values)));
        let fill = |template: &str| {
            let mut script = template.to_owned();
            for (name, value) in settings {
                script = script.replace(&format!("<{name}>"), value);
            }
            for (hook, condition) in &tested {
                script = script.replace(&format!("<{hook}?>"), condition);
            }
            for of_one_hook in hooks.chunk_by(|a, b| a.0 == b.0) {
                script = script.replace(&format!("<{}?>", of_one_hook[0].0), "false");
            }
            script
        };
        Crossing {
            game: fill(GAME),
            strategy: fill(STRATEGY),
            banker: (tests("banker") || picker.one_time_in(5)).then(|| fill(BANKER)),
            side_bet: (tests("settle") || picker.one_time_in(5)).then(|| fill(SIDE_BET)),
            seats: if picker.one_time_in(if tests("dealer_hits") { 2 } else { 8 }) { 2 } else { 1 },
        }
    }

    fn text(&self) -> String {
        let Crossing { game, strategy, banker, side_bet, seats } = self;
        format!("{seats} seats\n{game}\n{strategy}\nbanker: {banker:?}\nside bet: {side_bet:?}")
    }

    /// With your seat first, and with this strategy in it, or else the table's own.
    fn load(&self, yours: Option<&str>, bank: Option<&str>) -> Matchup {
        let folder = tempfile::TempDir::new().unwrap();
        let save = |name: &str, script: &String| {
            let path = folder.path().join(name).with_extension("rhai");
            std::fs::write(&path, script).unwrap();
            path.to_str().unwrap().to_owned()
        };
        let strategy = save("strategy", &self.strategy);
        let request = Request {
            seats: ["you".to_owned(), strategy.clone()][..self.seats].into(),
            bank: bank.map(String::from).or(self.banker.as_ref().map(|script| save("banker", script))),
            side_bets: self.side_bet.iter().map(|script| save("side", script)).collect(),
            ..selection(&save("game", &self.game), yours.unwrap_or(&strategy), "")
        };
        request.matchup(&Host::default()).unwrap_or_else(|error| panic!("{error}\n{}", self.text()))
    }

    /// A walk that tells apart the suits which the scripts name.
    fn walk(&self, matchup: &Matchup) -> BruteForce {
        let scripts = [&self.game, &self.strategy].into_iter().chain(&self.banker).chain(&self.side_bet);
        let text: String = scripts.cloned().collect();
        let mut walk = BruteForce::new(matchup, usize::MAX);
        if !text.contains(".suited") {
            let names = [(r#""S""#, Suit::Spades), (r#""H""#, Suit::Hearts), (r#""KD""#, Suit::Diamonds)];
            walk.suits = names.into_iter().filter(|name| text.contains(name.0)).map(|name| name.1).collect();
        }
        walk
    }
}

/// The mean nets of the first spot's bet and of its side bet, where `replies` gives each reply with its chance.
/// There are none if the round has too many lines of play.
fn walked_values(
    mut walk: BruteForce,
    mut replies: impl FnMut(&mut BruteForce, &LineOfPlay, Ask) -> Vec<(Reply, f64)>,
) -> Option<[f64; 2]> {
    let mut open = walk.start();
    let mut values = [0.0; 2];
    for _ in 0..MOST_LINES {
        let Some(line) = open.pop() else { return Some(values) };
        match line.round.want() {
            Want::Card => open.extend(walk.one_card_longer(&line)),
            Want::Reply(ask) => {
                for (reply, share) in replies(&mut walk, &line, ask) {
                    let mut next = walk.replied(line.clone(), reply);
                    next.chance *= share;
                    open.push(next);
                }
            }
            Want::Nothing => {
                let side_stake = line.round.layout.side_stakes.first();
                values[0] += line.chance * line.net();
                values[1] += line.chance * side_stake.map_or(0.0, |side| side.payout.units());
            }
        }
    }
    None
}

/// How a table has fared. A disagreement fails the test.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fared {
    Agreed,
    Refused,
    TooLongToWalk,
}

/// The answer, unless the solver has refused. Any other error fails the test.
fn unless_refused<T>(answer: Result<T>, crossing: &Crossing) -> Option<T> {
    match answer {
        Ok(answer) => Some(answer),
        Err(error) if error.kind() == ErrorKind::Refused => None,
        Err(error) => panic!("{error}\n{}", crossing.text()),
    }
}

#[track_caller]
fn assert_agree(walked: f64, solved: f64, what: &str, crossing: &Crossing) {
    assert!((walked - solved).abs() < 1e-10, "{what}: walked {walked}, solved {solved}\n{}", crossing.text());
}

fn cross_the_solver(crossing: Crossing, yours: Option<&str>) -> Fared {
    let matchup = crossing.load(yours, None);
    let solution = solve(std::slice::from_ref(&matchup), &HandQuestion::default(), &Host::default());
    let Some((solution, _)) = unless_refused(solution, &crossing) else { return Fared::Refused };
    let walked =
        walked_values(crossing.walk(&matchup), |walk, line, ask| vec![(walk.consult(line, ask), 1.0)]);
    let Some([of_bet, of_side_bet]) = walked else { return Fared::TooLongToWalk };
    let result = &solution.results[0];
    assert_agree(of_bet, result.ev, yours.unwrap_or("the strategy"), &crossing);
    for side_bet in &result.side_bets {
        assert_agree(of_side_bet, side_bet.ev, "the side bet", &crossing);
    }
    Fared::Agreed
}

fn mix(equilibrium: &Equilibrium, walk: &BruteForce, line: &LineOfPlay, ask: Ask) -> Vec<(Reply, f64)> {
    let known = walk.table.show(&line.round, ask, |scene| Knowledge::of(ask.question, scene));
    equilibrium.mix(&known).expect("every hand has a play")
}

fn cross_the_equilibrium(crossing: Crossing) -> Fared {
    let crossing = Crossing { banker: None, side_bet: None, seats: 1, ..crossing };
    let host = Host::default();
    let matchup = crossing.load(None, Some("best"));
    let found = unless_refused(matchup.find_equilibrium(Effort::BRIEF, &host), &crossing);
    let Some((mut solver, equilibrium)) = found.flatten() else { return Fared::Refused };

    // The walks take the banker's replies from the equilibrium, so any strategy may sit in the banker's seat.
    let seated = crossing.load(None, Some("stand-at"));
    let every_reply = |_: &mut BruteForce, _: &LineOfPlay, ask: Ask| {
        ask.question.replies().into_iter().map(|reply| (reply, 1.0)).collect()
    };
    if walked_values(crossing.walk(&seated), every_reply).is_none() {
        return Fared::TooLongToWalk;
    }
    assert_best_replies_give_the_bounds(&equilibrium, || crossing.walk(&seated), &crossing.text());

    let mut strategy = matchup.player(&matchup.strategy, Caching::On, &host).unwrap();
    if let Some(solved) = unless_refused(solver.value_against(&equilibrium, &mut *strategy), &crossing) {
        let walked = walked_values(crossing.walk(&seated), |walk, line, ask| {
            if ask.question.is_for_banker() {
                mix(&equilibrium, walk, line, ask)
            } else {
                vec![(walk.consult(line, ask), 1.0)]
            }
        });
        assert_agree(walked.unwrap()[0], solved, "the strategy against the best banker", &crossing);
    }
    Fared::Agreed
}

/// Tests so many of the conditions in their hooks, and checks that at least this share have been solved and walked.
fn assert_enough_agree(conditions: usize, least_share: f64, seed: u64, cross: impl Fn(Crossing) -> Fared) {
    // A refusal may come of the settings alone, so a condition gets other settings up to this many times.
    const TRIES: usize = 5;
    let hooks = hooks_with_conditions();
    let mut picker = Picker(Seed(seed).generator(Stream::Choices, 0));
    let mut fared = Vec::new();
    let stride = hooks.len().div_ceil(conditions);
    for wanted in hooks.iter().skip(seed as usize % stride).step_by(stride) {
        let mut tries =
            std::iter::repeat_with(|| cross(Crossing::new(wanted, &hooks, &mut picker))).take(TRIES);
        fared.push(tries.any(|each| each == Fared::Agreed));
    }
    let agreed = fared.iter().filter(|&&has_agreed| has_agreed).count();
    let tally = format!("{agreed} of {} conditions were solved and walked", fared.len());
    println!("{tally}");
    assert!(agreed as f64 >= least_share * fared.len() as f64, "{tally}");
}

#[test]
fn a_strategy_is_valued_exactly_or_refused() {
    assert_enough_agree(150, 0.6, 1, |crossing| cross_the_solver(crossing, None));
}

#[test]
fn the_best_play_is_valued_exactly_or_refused() {
    assert_enough_agree(150, 0.6, 2, |crossing| cross_the_solver(crossing, Some("best")));
}

#[test]
fn an_equilibrium_has_exact_bounds_or_is_refused() {
    assert_enough_agree(100, 0.4, 3, cross_the_equilibrium);
}

#[test]
#[ignore = "slow"]
fn a_strategy_is_valued_exactly_or_refused_with_each_fact_in_each_hook() {
    for seed in 10..13 {
        assert_enough_agree(usize::MAX, 0.6, seed, |crossing| cross_the_solver(crossing, None));
    }
}

#[test]
#[ignore = "slow"]
fn the_best_play_is_valued_exactly_or_refused_with_each_fact_in_each_hook() {
    for seed in 20..23 {
        assert_enough_agree(usize::MAX, 0.6, seed, |crossing| cross_the_solver(crossing, Some("best")));
    }
}

#[test]
#[ignore = "slow"]
fn an_equilibrium_has_exact_bounds_or_is_refused_with_each_fact_in_each_hook() {
    for seed in 30..33 {
        assert_enough_agree(usize::MAX, 0.4, seed, cross_the_equilibrium);
    }
}
