//! An exact solution, and its record.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::faults::{faults_of_game, faults_of_play};
use super::record::FORMAT;
use super::removal::{RemovalEffects, solve_each};
use crate::cards::{Card, CardList, Notation, Rank};
use crate::chart::{Column, Row};
use crate::hooks::{Caching, Player};
use crate::host::Host;
use crate::request::{Matchup, Request};
use crate::solve::{Advice, Departure, Equilibrium, NextCard, Position, SideValue, Solved, Solver};
use crate::table::{House, Labels, Marks, Move, Outcome, Reply, Stake, Step};
use crate::text::{Error, Recipe, Result, plural};

/// What to solve: a whole round, or one hand. All are lists of cards.
#[derive(Clone, Debug, Default)]
pub struct HandQuestion {
    pub hand: Option<String>,
    pub dealer: Option<String>,
    pub seen: Option<String>,
    /// Whether a whole round is also to be solved with each card out of the shoe.
    pub removal: bool,
}

impl HandQuestion {
    /// The request, with the play that this question is about if no strategy is named.
    pub fn completed(&self, request: Request) -> Request {
        if self.hand.is_some() { request.or_best() } else { request.for_solving() }
    }
}

/// Exact values.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    format: u32,
    /// One for each strategy, in the order asked for.
    pub results: Vec<Valuation>,
}

/// The exact value of one strategy at one game, in units for each unit bet.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Valuation {
    /// The game, as it was named.
    pub game: String,
    /// The strategy, as it was named.
    pub strategy: String,
    settings: Map<String, Value>,
    /// The mean net of the first round of a shoe or, for one hand, of its best move.
    pub ev: f64,
    /// Where both the banker and the punter play best, the game's true value is at least this. `ev` is then
    /// midway between the two bounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ev_low: Option<f64>,
    /// Where both the banker and the punter play best, the game's true value is at most this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ev_high: Option<f64>,
    /// In a game with no dealer and no bets, the chance of each way that a round can end, the likeliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chances: Vec<Chance>,
    /// What to know when reading the figures, such as that the strategy was written for another game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// For one hand, the value of each legal move, given that the round got this far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<MoveValues>,
    /// For one hand of a game with no dealer and no bets, what the next card may do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_card: Option<NextCard>,
    /// In a game with a chosen stake or a pot, the mean of what the deal puts at stake for each unit bet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_stake: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stakes: Vec<Value>,
    /// Suits change a payout, and the best play here is the best that ignores them.
    pub ignores_suits: bool,
    /// The table has more hands than the one that `ev` is of, which plays alone.
    pub one_hand: bool,
    /// If it was asked for: each rank, and the change in `ev` when one such card is out of the shoe.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub removal: Vec<(String, f64)>,
    /// Each one's own value, which is no part of `ev`.
    pub side_bets: Vec<SideValuation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_ev: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    departures: Option<Vec<Price>>,
}

/// The value of each legal move of a hand. It is used as a map, as in `moves[&Move::Hit]`.
#[derive(Clone, Debug)]
pub struct MoveValues {
    values: BTreeMap<Move, f64>,
    labels: Labels,
}

impl MoveValues {
    /// The value of the move that has this name. This is how to ask about one of the game's own actions.
    pub fn named(&self, name: &str) -> Option<f64> {
        let Ok(Reply::Move(named)) = self.labels.reply(name) else { return None };
        self.values.get(&named).copied()
    }
}

impl std::ops::Deref for MoveValues {
    type Target = BTreeMap<Move, f64>;

    fn deref(&self) -> &BTreeMap<Move, f64> {
        &self.values
    }
}

impl Serialize for MoveValues {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(&each, value)| (self.labels.ours(Reply::Move(each)), value)))
    }
}

pub(super) fn as_map<S: serde::Serializer>(
    entries: &[(String, f64)],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

/// One way that a round can end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Chance {
    /// Whether the hand wins.
    pub outcome: Outcome,
    /// Why, in the game's words.
    pub reason: String,
    /// From 0 to 1.
    pub chance: f64,
}

/// The [`Valuation::chances`] of a solved round.
fn chances(solved: &Solved) -> Vec<Chance> {
    let endings = solved.endings.all().map(|(outcome, reason, chance)| Chance {
        outcome,
        reason: reason.to_owned(),
        chance,
    });
    let mut chances: Vec<Chance> = endings.collect();
    chances.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    chances
}

/// The exact value of a side bet.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideValuation {
    /// The built-in name, or the stem of its file.
    pub name: String,
    /// The mean net of one unit staked.
    pub ev: f64,
    /// The standard deviation of that net.
    pub sd: f64,
    /// The chance that it wins, from 0 to 1.
    pub hit_rate: f64,
    /// The best paid first.
    pub outcomes: Vec<SideOutcome>,
    /// If it was asked for: each rank, and the change in `ev` when one such card is out of the shoe.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub removal: Vec<(String, f64)>,
}

/// One way that a side bet can end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SideOutcome {
    /// In its script's words, unless it is a plain loss.
    pub reason: Option<String>,
    /// The net of one unit staked.
    pub pays: f64,
    /// From 0 to 1.
    pub chance: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Price {
    pub hand: String,
    pub dealer: String,
    pub played: String,
    pub best: String,
    pub cost: f64,
}

/// A [`Valuation`] with all that lies behind it.
pub enum Valued {
    Round(Box<Solved>),
    /// With the way that its cards are to be shown.
    Hand(Position, Advice, Notation),
    /// Against the best banker, with the value of the strategy if the strategy is not `best`.
    Equilibrium(Box<Equilibrium>, Option<f64>),
}

impl Valuation {
    pub(crate) fn departures(&self) -> Option<&[Price]> {
        self.departures.as_deref()
    }
}

pub fn solve(matchups: &[Matchup], question: &HandQuestion, host: &Host) -> Result<(Solution, Vec<Valued>)> {
    let mut results = Vec::new();
    let mut details = Vec::new();
    for (place, matchup) in matchups.iter().enumerate() {
        let valued = value(matchup, &mut None, question, host).map_err(|error| error.in_matchup(place))?;
        results.push(record(matchup, &valued));
        details.push(valued);
    }
    Ok((Solution { format: FORMAT, results }, details))
}

/// With the solver that earlier questions about this matchup have left, if any.
pub fn solve_with(
    solver: &mut Option<Solver>,
    matchup: &Matchup,
    question: &HandQuestion,
    host: &Host,
) -> Result<Solution> {
    Ok(Solution { format: FORMAT, results: vec![record(matchup, &value(matchup, solver, question, host)?)] })
}

fn value(
    matchup: &Matchup,
    kept: &mut Option<Solver>,
    question: &HandQuestion,
    host: &Host,
) -> Result<Valued> {
    matchup.check_that_no_person_banks()?;
    if matchup.best_banks()
        && let Some(valued) = super::best_banker::value(matchup, question, host)
            .map_err(|error| brought_back(error, matchup, host))?
    {
        return Ok(valued);
    }
    let house = &matchup.game.house;
    let texts = [("hand", &question.hand), ("dealer", &question.dealer), ("seen", &question.seen)];
    let (lists, bare_rank) =
        CardList::parse_ranks(texts.map(|(name, text)| (name, text.as_deref().unwrap_or_default())))?;
    let check_suits = |are_read: bool| match bare_rank.clone() {
        Some(place) if are_read => {
            Err(Error::usage("suits change a payout here, so each card needs its suit")
                .unpinned()
                .at(place)
                .note("write the cards as in 10S 6H"))
        }
        _ => Ok(()),
    };
    house.admit(&lists)?;
    let [hand, face_up, seen] = lists.map(|list| list.cards());

    let solver = kept.take().map_or_else(|| matchup.solver(host), Ok)?;
    let solver = kept.insert(solver);
    if question.hand.is_none() && question.dealer.is_none() {
        let mut solved = value_of_round(matchup, solver, &seen, question.removal, host)?;
        check_suits(solved.ignores_suits || !matchup.side_bets.is_empty())?;
        if solved.may_fold && !matchup.side_bets.is_empty() {
            return Err(Error::refused(
                "a side bet has no exact value here, since it is returned when a hand folds",
            )
            .advise("measure it instead", matchup.recipe("sim", true)));
        }
        for side_bet in 0..matchup.side_bets.len() {
            let mut priced = solver.price(side_bet, &seen)?;
            if question.removal {
                priced.removal =
                    RemovalEffects::on_side_bet(matchup, side_bet, &seen, priced.ev, host)?.by_rank(house);
            }
            solved.side_bets.push(priced);
        }
        return Ok(Valued::Round(Box::new(solved)));
    }
    if question.removal {
        return Err(Error::usage("the effects of removal are for a whole round, not for one hand")
            .note("leave one of them out"));
    }
    if !matchup.side_bets.is_empty() {
        return Err(Error::usage("a side bet is priced for a whole round, not for one hand")
            .note("leave one of them out"));
    }
    if !matchup.strategy.is_best() {
        return Err(Error::usage("one hand is valued under the best play, not under a strategy")
            .note("leave the strategy out"));
    }
    let position = position(house, hand, face_up, seen)?;
    let advice = solver.advise(&position).map_err(|error| brought_back(error, matchup, host))?;
    check_suits(advice.ignores_suits)?;
    Ok(Valued::Hand(position, advice, if bare_rank.is_some() { Notation::RanksOnly } else { house.notation }))
}

/// Solves a whole round without its side bets, and finds the effects of removal if they are wanted.
fn value_of_round(
    matchup: &Matchup,
    solver: &mut Solver,
    seen: &[Card],
    wants_removal: bool,
    host: &Host,
) -> Result<Solved> {
    matchup.check_that_no_hand_switches()?;
    let house = &matchup.game.house;
    if house.pot.is_some() && house.has_several_hands() {
        return Err(Error::refused(
            "this table has no exact edge: it has several hands, and they share one pot",
        )
        .advise("measure it instead", matchup.recipe("sim", true)));
    }
    let load_strategy = || {
        if matchup.strategy.is_best() {
            return Ok(None);
        }
        matchup.player(&matchup.strategy, Caching::On, &host.muted()).map(Some)
    };
    let explained = |error| brought_back(error, matchup, host);
    let mut strategy = load_strategy().map_err(explained)?;
    let mut solved = solver.solve(seen, lent(&mut strategy)).map_err(explained)?;
    solver.check_that_one_hand_tells_the_edge(seen, solved.value, lent(&mut strategy))?;
    if wants_removal {
        let shoes = solved.kinds.iter().map(|kind| Ok([seen, &[one_left(kind, seen, house)?]].concat()));
        let shoes: Vec<Vec<Card>> = shoes.collect::<Result<_>>()?;
        let values = solve_each(matchup, &shoes, None, host, |solver, seen| {
            Ok(solver.solve(seen, lent(&mut load_strategy()?))?.value)
        })?;
        let effects = values.iter().map(|value| value - solved.value);
        solved.removal = RemovalEffects::new(&solved.kinds, effects).by_rank(house);
    }
    Ok(solved)
}

fn lent(strategy: &mut Option<Box<dyn Player>>) -> Option<&mut dyn Player> {
    strategy.as_mut().map(|player| &mut **player as &mut dyn Player)
}

/// One of these cards that is still in the shoe.
fn one_left(kind: &[Card], seen: &[Card], house: &House) -> Result<Card> {
    let copies = |cards: &[Card], card: Card| cards.iter().filter(|&&each| each == card).count();
    let is_left =
        |&card: &Card| house.is_infinite() || copies(seen, card) < house.decks as usize * copies(kind, card);
    kind.iter().copied().find(is_left).ok_or_else(|| {
        Error::usage(format!("no {} is left to take out of the shoe", kind[0].rank().name()))
            .note("list fewer as seen")
    })
}

fn position(house: &House, hand: Vec<Card>, face_up: Vec<Card>, seen: Vec<Card>) -> Result<Position> {
    let opening = house.opening_cards();
    let shown = house.dealt(Step::Up);
    if hand.len() < opening {
        return Err(Error::usage(format!(
            "a hand in this game has at least {}, not {}",
            plural(opening, "card"),
            hand.len()
        ))
        .advise("give them all, as in", Recipe::default().with("hand", "10S 6H")));
    }
    if face_up.len() != shown {
        let error = Error::usage(format!(
            "the dealer shows {} in this game, not {}",
            plural(shown, "card"),
            face_up.len()
        ));
        return Err(match shown {
            0 => error.note("leave the dealer's cards out"),
            _ => error.advise("give what the dealer shows, as in", Recipe::default().with("dealer", "KD")),
        });
    }
    Ok(Position {
        opening: hand[..opening].to_vec(),
        hand,
        marks: Marks::NONE,
        stake: Stake::ONE,
        face_up,
        seen,
    })
}

/// The solver deals no rounds, so one that shows a script's fault has to be looked for.
fn brought_back(error: Error, matchup: &Matchup, host: &Host) -> Error {
    const ROUNDS: u64 = 20_000;
    if !error.has_place() {
        return error;
    }
    let same = |found: Result<Vec<Error>>| found.ok()?.into_iter().find(|found| found.is_same_fault(&error));
    let in_play = || {
        if matchup.strategy.is_best() { None } else { same(faults_of_play(matchup, ROUNDS, host)) }
    };
    same(faults_of_game(matchup, ROUNDS, host)).or_else(in_play).unwrap_or(error)
}

fn record(matchup: &Matchup, valued: &Valued) -> Valuation {
    let House { scoring, labels, .. } = &*matchup.game.house;
    let price = |&Departure { mistake, cost }: &Departure| {
        let [played, best] = [mistake.played, mistake.best]
            .map(|reply| if let Reply::Stake(_) = reply { labels.word(reply) } else { labels.ours(reply) });
        Price { hand: mistake.row.label(scoring), dealer: mistake.column.label(scoring), played, best, cost }
    };
    let named = |effects: &[(Rank, f64)]| {
        effects.iter().map(|&(rank, effect)| (rank.name().to_owned(), effect)).collect()
    };
    let side_bet = |side: &SideValue| {
        let outcomes = side.outcomes.iter().map(|each| SideOutcome {
            reason: each.verdict.as_ref().map(|verdict| verdict.reason.to_string()),
            pays: each.pays.units(),
            chance: each.chance,
        });
        let variance: f64 = outcomes.clone().map(|each| each.chance * (each.pays - side.ev).powi(2)).sum();
        SideValuation {
            name: side.name.clone(),
            ev: side.ev,
            sd: variance.sqrt(),
            hit_rate: outcomes
                .clone()
                .filter(|each| each.pays > 0.0)
                .fold(0.0, |sum, each| sum + each.chance),
            outcomes: outcomes.collect(),
            removal: named(&side.removal),
        }
    };
    let stake = |((row, column), stake): (&(Row, Column), &u16)| {
        let hand = row.label(scoring);
        let dealer = column.label(scoring);
        json!({ "hand": hand, "dealer": dealer, "stake": stake })
    };
    let mut valuation = Valuation {
        game: matchup.game_name.clone(),
        strategy: matchup.strategy.name.clone(),
        settings: matchup.settings(),
        notes: matchup.notes(),
        one_hand: matchup.game.house.has_several_hands(),
        ..Valuation::default()
    };
    match valued {
        Valued::Round(solved) => {
            valuation.ev = solved.value;
            valuation.ignores_suits = solved.ignores_suits;
            valuation.chances = chances(solved);
            valuation.mean_stake = matchup.game.house.has_varying_stakes().then_some(solved.mean_stake);
            valuation.stakes = solved.summary.chart.stakes.iter().map(stake).collect();
            valuation.removal = named(&solved.removal);
            valuation.side_bets = solved.side_bets.iter().map(side_bet).collect();
            if !matchup.strategy.is_best() && solved.doubt.is_none() {
                valuation.best_ev = Some(solved.best);
                valuation.departures = Some(solved.departures.iter().map(price).collect());
            }
        }
        Valued::Equilibrium(equilibrium, None) => {
            let bounds = equilibrium.bounds;
            valuation.ev = bounds.middle();
            valuation.ev_low = Some(bounds.low);
            valuation.ev_high = Some(bounds.high);
        }
        Valued::Equilibrium(equilibrium, Some(ev)) => {
            valuation.ev = *ev;
            valuation.best_ev = Some(equilibrium.bounds.middle());
        }
        Valued::Hand(position, advice, _) => {
            if !advice.moves.is_empty() {
                valuation.next_card = NextCard::of(position, &matchup.game.house);
            }
            valuation.ev = advice.value;
            valuation.ignores_suits = advice.ignores_suits;
            valuation.moves =
                Some(MoveValues { values: advice.moves.iter().copied().collect(), labels: labels.clone() });
        }
    }
    valuation
}
