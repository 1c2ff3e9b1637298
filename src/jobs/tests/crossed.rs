//! The fast path against the real round, at random tables that cross every fact with every other feature.
//!
//! A table is drawn around one probe: a hook that tests one [condition](super::conditions). Its settings, seats,
//! banker, side bets and other hooks are drawn at random. The real round is played without any cache.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tempfile::TempDir;

use super::both_ways::BothWays;
use super::{conditions, selection};
use crate::cards::{Generator, Seed, Stream, below};
use crate::hooks::Caching;
use crate::host::Host;
use crate::request::Request;
use crate::table::Money;

/// In each pack the king shares its worth with another rank, and the game is small enough to be learnt at once.
const PACKS: &[&str] = &[
    r#"const RANKS = "A 3 4 Q K"; const TARGET = 12; const VALUES = #{ A: [7, 2], Q: 5, K: 5 };"#,
    r#"const RANKS = "3 4 5 K"; const TARGET = 11; const VALUES = #{ K: 5, KD: [2, 6] };"#,
    r#"const RANKS = "3 5 Q K X"; const TARGET = 10.5; const VALUES = #{ Q: 2.5, K: 2.5, X: [2, 6] };"#,
];
const PLAIN_DEALS: &[&str] = &[
    r#"["player", "up", "player", "hole"]"#,
    r#"["player", "up", "player"]"#,
    r#"["down", "hole", "player", "up", "up"]"#,
];
const STAKED_DEALS: &[&str] = &[
    r#"["player", "up", "stake", "player", "hole"]"#,
    r#"["down", "hole", "stake", "raise", "down"]"#,
    r#"["player", "hole", "raise", "player", "up"]"#,
];
const ACTIONS: &[&str] = &[
    "draw: 1",
    "add: 1, draw: 1, down: true",
    "show: true, draw: 1",
    "discard: 1, draw: 1",
    "add: 2, ends: true",
];
const SETTINGS: &[&str] = &[
    "const BURN = 2;",
    "const MIN_BET = 2;",
    "const MAX_BET = 3;",
    "const PENETRATION = 0;",
    "const WALK = 3;",
    "const HANDS = 2;",
];
const ODD_ROUNDS: &[&str] =
    &["round.number == 3", "round.hands[0].busted", "round.pot > 9", "round.dealer.len > 2"];

/// The hooks, with `@` where each tests a condition. The side bet's comes last.
pub(super) const HOOKS_OF_GAMES: &[&str] = &[
    "fn stakes(hand, dealer) { if @ { [0, 2] } else { 1..=3 } }",
    "fn offers(hand, dealer) { if @ { [INSURE, SURRENDER] } else if hand.total == 7 { [INSURE] } else { [] } }",
    r#"fn opening(hand, dealer) { if hand.total == dealer.total && !(@) { win("level", "3:2") } }"#,
    r#"fn outright(hand, dealer) { if hand.total == 9 && @ { ride("nine") } else { base::outright(hand, dealer) } }"#,
    "fn moves(hand, dealer) {
        if hand.total >= TARGET || hand.doubles > 0 { return []; }
        let moves = [HIT, STAND];
        if hand.len == 2 { moves.push(if hand.total == 6 { free(DOUBLE) } else { DOUBLE }); }
        if hand.pair && hand.splits < 2 { moves.push(SPLIT); }
        if !hand.did(OWN) && !(hand.total == 8 && @) { moves.push(OWN); }
        moves
    }",
    "fn dealer_hits(hand, dealer) { if dealer.total < 6 { true } else { at_will(dealer.total < 8 && !(@)) } }",
    r#"fn showdown(hand, dealer) { if hand.total == 10 && @ { win("ten", "2:1") } else { base::showdown(hand, dealer) } }"#,
    "fn bank_passes(hand, dealer) { hand.total == 10 && @ }",
    r#"fn settle(hand, dealer) { if dealer.total > 4 && @ { win("hit", "2:1") } }"#,
];
/// The same for a strategy. The banker's comes last.
const HOOKS_OF_STRATEGIES: &[&str] = &[
    r#"fn decide(hand, table) {
        if hand.total >= 7 && hand.total <= 8 && @ { [action("own"), STAND] }
        else if hand.total >= 5 && hand.total <= 6 { [SPLIT, DOUBLE, HIT, STAND] }
        else if hand.total < 8 { [action("own"), HIT, STAND] }
        else { [SPLIT, STAND] }
    }"#,
    "fn accept(offer, hand, table) { offer == INSURE && hand.total == 7 || hand.total == 8 && @ }",
    "fn stake(hand, table) { if hand.total > 4 { 3 } else if hand.total == 4 && @ { 0 } else { 1 } }",
    "fn swap(hand, second, table) { second.total < 7 && hand.total > 7 || hand.total == 6 && @ }",
    "fn decide(hand, table) { if hand.total < 7 || hand.total < 9 && @ { HIT } else { STAND } }",
];
const BETS: &[&str] = &[
    "1",
    "1",
    "if table.last_net < 0 { 3 } else { 1 }",
    "if table.betting_count > 0 { 4 } else { 0 }",
    "if table.true_count < -1 { LEAVE } else { 2 }",
    r#"if table.chance(0.5) && table.setting("HANDS") == 1 { [1, 2] } else { 1 }"#,
];

/// A hook, with the condition that it is to test.
pub(super) struct Probe {
    pub hook: &'static str,
    pub condition: String,
}

fn every_probe() -> Vec<Probe> {
    let mut probes = Vec::new();
    for (hooks, conditions) in
        [(HOOKS_OF_GAMES, conditions::of_games()), (HOOKS_OF_STRATEGIES, conditions::of_strategies())]
    {
        for &hook in hooks {
            probes.extend(conditions.iter().map(|condition| Probe { hook, condition: condition.clone() }));
        }
    }
    probes
}

/// Draws one table.
pub(super) struct TableDrawer<'a> {
    probe: &'a Probe,
    chance: Generator,
    folder: TempDir,
    /// All the scripts that have been saved, for the message of a failure.
    pub scripts: String,
}

impl<'a> TableDrawer<'a> {
    /// Each number gives another table.
    pub fn of(probe: &'a Probe, number: u64) -> TableDrawer<'a> {
        let chance = Seed(21).generator(Stream::Script, number);
        TableDrawer { probe, chance, folder: TempDir::new().unwrap(), scripts: String::new() }
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        below(&mut self.chance, times) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[below(&mut self.chance, choices.len())].clone()
    }

    /// Whether the table gets a feature: always if the probe's text has this word, and otherwise now and then.
    fn wants(&mut self, word: &str, one_time_in: usize) -> bool {
        self.one_in(one_time_in) || self.probe.hook.contains(word) || self.probe.condition.contains(word)
    }

    /// Most hooks other than the probe's test nothing, so that the fast path has rounds to play.
    fn written(&mut self, hooks: &[&str], conditions: &[String]) -> String {
        let mut script = String::new();
        for &hook in hooks {
            let condition = if hook == self.probe.hook {
                self.probe.condition.clone()
            } else if self.one_in(8) {
                self.pick(conditions)
            } else {
                "false".to_owned()
            };
            script += &format!("{}\n", hook.replace('@', &condition));
        }
        script
    }

    pub fn save(&mut self, name: &str, script: &str) -> String {
        let path = self.folder.path().join(name).with_extension("rhai");
        std::fs::write(&path, script).unwrap();
        self.scripts += &format!("// {name}\n{script}\n");
        path.to_str().unwrap().to_owned()
    }

    fn game(&mut self) -> String {
        let switches = self.wants("sw", 8);
        let is_staked = !switches && (self.wants("stake", 3) || self.probe.condition.contains("raised"));
        let mut script = format!(
            "{} const DECKS = {}; const OWN = action(\"own\", #{{ {} }});\nconst DEAL = {};\n",
            self.pick(PACKS),
            self.pick(&[6, 8, 0]),
            self.pick(ACTIONS),
            match (switches, is_staked) {
                (true, _) => self.pick(&PLAIN_DEALS[..2]),
                (_, true) => self.pick(STAKED_DEALS),
                _ => self.pick(PLAIN_DEALS),
            },
        );
        for setting in SETTINGS {
            if self.one_in(5) || switches && setting.contains("HANDS") {
                script += setting;
            }
        }
        if switches {
            script += "const SWITCH = true;";
        }
        if self.wants("pot", 10) {
            script += &format!("const POT = {};", self.pick(&[2, 7, 30]));
        }
        if self.one_in(10) {
            let condition = self.pick(ODD_ROUNDS);
            script += &format!(
                "fn after_round(round) {{ if {condition} {{ [PASS_BANK, SHUFFLE] }} else {{ [] }} }}"
            );
        }
        script += "\nfn dealer_raises(dealer) { at_will(dealer.total > 4) }\n";
        script += &self.written(&HOOKS_OF_GAMES[..HOOKS_OF_GAMES.len() - 1], &conditions::of_games());
        self.save("game", &script)
    }

    fn strategy(&mut self) -> String {
        let mut script = format!("fn bet(table) {{ {} }}\n", self.pick(BETS));
        if self.wants("count", 3) {
            script += r#"const TAGS = #{ "3": 1, K: -1 };"#;
        }
        if self.one_in(4) {
            script +=
                "fn side_bet(name, table) { if name == \"side\" && table.last_net > 0 { 2 } else { 1 } }";
        }
        let hooks = &HOOKS_OF_STRATEGIES[..HOOKS_OF_STRATEGIES.len() - 1];
        script += &self.written(hooks, &conditions::of_strategies());
        self.save("strategy", &script)
    }

    pub fn request(&mut self) -> Request {
        let game = self.game();
        let strategy = self.strategy();
        let mut request = selection(&game, &strategy, "");
        if self.wants("others", 3) || self.probe.condition.contains("hand.round") {
            request.seats = self
                .pick(&[vec![&strategy[..], "you"], vec!["you", &strategy, &strategy]])
                .into_iter()
                .map(String::from)
                .collect();
        }
        let bankers_hook = &HOOKS_OF_STRATEGIES[HOOKS_OF_STRATEGIES.len() - 1..];
        if self.wants(bankers_hook[0], 10) {
            let script = self.written(bankers_hook, &conditions::of_strategies());
            request.bank = Some(self.save("banker", &script));
        } else if self.wants("bank_passes", 12) {
            request.seats = vec![strategy, "you".to_owned()];
            request.bank = Some("you".to_owned());
        }
        if self.wants("settle", 5) {
            let when = self.pick(&["deal", "end"]);
            let hook = self.written(&HOOKS_OF_GAMES[HOOKS_OF_GAMES.len() - 1..], &conditions::of_games());
            request.side_bets.push(self.save("side", &format!("const SETTLES = \"{when}\"; {hook}")));
        }
        request
    }
}

/// How many tables have been tried, and how far each got.
#[derive(Debug, Default)]
struct Coverage {
    drawn: usize,
    loaded: usize,
    handled: usize,
    played_by_fast_path: usize,
}

fn assert_tables_agree(probes: impl Iterator<Item = (u64, Probe)>) {
    let mut coverage = Coverage::default();
    let mut failures = Vec::new();
    for (number, probe) in probes {
        let mut drawer = TableDrawer::of(&probe, number);
        let request = drawer.request();
        let mut both_ways = BothWays::of(300, Caching::Off);
        both_ways.plan.adjusted = drawer.one_in(3);
        both_ways.plan.bankroll = drawer.one_in(4).then_some(Money::whole(200));

        coverage.drawn += 1;
        let Ok(matchup) = request.matchup(&Host::default()).inspect_err(|error| println!("{error}")) else {
            continue;
        };
        coverage.loaded += 1;
        match catch_unwind(AssertUnwindSafe(|| both_ways.compare(&matchup))) {
            Ok(Some(share)) => {
                coverage.handled += 1;
                coverage.played_by_fast_path += usize::from(share > 0.1);
            }
            Ok(None) => {}
            Err(_) => {
                println!("table {number}: {:?}\n{:?}\n{}", both_ways.plan, request.seats, drawer.scripts);
                failures.push(number);
            }
        }
    }
    println!("{coverage:?}");
    assert!(failures.is_empty(), "these tables have failed: {failures:?}");
    assert!(coverage.loaded * 10 >= coverage.drawn * 9, "{coverage:?}");
    assert!(coverage.handled * 3 >= coverage.loaded, "{coverage:?}");
    assert!(coverage.played_by_fast_path * 3 >= coverage.handled * 2, "{coverage:?}");
}

#[test]
fn some_facts_in_some_hooks_go_the_same_on_the_fast_path() {
    assert_tables_agree((0..).zip(every_probe()).step_by(11));
}

#[test]
#[ignore = "slow"]
fn every_fact_in_every_hook_goes_the_same_on_the_fast_path() {
    assert_tables_agree((0..).zip(every_probe()));
}
