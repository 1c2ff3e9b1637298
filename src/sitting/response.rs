//! What a command gives.

use std::rc::Rc;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::COMMANDS;

use crate::jobs::{Matchup, Simulation};
use crate::script::{Role, built_ins};
use crate::sim::Plan;
use crate::solve::Solved;
use crate::table::{House, Money, Reply, Stakes};

/// Each reply and its value for a bet of 1, best first.
pub type Options = Vec<(Reply, f64)>;

pub enum Response {
    Nothing,
    /// The question that waits is to be shown.
    AskAgain,
    Said(String),
    /// Of a line of Rhai.
    Value(String),
    Help,
    Listing(Box<Matchup>),
    Rules(Box<Matchup>),
    Count(CountNow),
    Simulated(Box<(Simulation, Matchup, Plan)>),
    Stats(Stats),
    Hint(Options),
    /// With the edge of the table, where one hand alone tells it.
    Chart(Rc<Solved>, Option<f64>),
    Drilled(Drilled),
    Quit,
}

#[derive(Serialize)]
pub struct CountNow {
    /// Whose tags it goes by.
    pub strategy: String,
    #[serde(serialize_with = "crate::jobs::points")]
    pub running_count: f64,
    pub true_count: i32,
    pub playing_count: i32,
    pub betting_count: i32,
    pub cards_left: i32,
    pub shuffle_is_due: bool,
}

/// One seat's rounds at one game.
#[derive(Serialize)]
pub struct Stats {
    /// The seat's.
    pub name: String,
    pub game: String,
    pub wins: u64,
    pub losses: u64,
    pub pushes: u64,
    pub net: Money,
    pub bankroll: Option<Money>,
    /// Nothing before the first round, or if the game cannot be solved.
    #[serde(flatten)]
    pub account: Option<Account>,
    /// Once the coach has gone by the strategy.
    pub graded: Option<Graded>,
    /// Every seat, the highest net first, if there are several.
    pub standings: Vec<Standing>,
}

/// How many moves and bets were the strategy's.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Graded {
    pub right: usize,
    pub asked: usize,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub net: Money,
    pub bankroll: Option<Money>,
    /// Of a person, where the game can be solved.
    pub mistakes: Option<usize>,
}

/// A net, split into its parts, in units.
#[derive(Clone, Default, Serialize)]
pub struct Account {
    pub edge: f64,
    pub mistakes: usize,
    pub cost: f64,
    pub side_bets: f64,
    /// Of the rounds as banker.
    pub bank: f64,
    pub luck: f64,
    /// Decisions whose cost is in `luck`.
    pub unpriced: usize,
}

/// A reply in a drill, marked.
pub struct Drilled {
    pub is_right: bool,
    pub right: usize,
    pub asked: usize,
    /// A reply in our words, or a count.
    pub answer: String,
    pub options: Options,
    pub why: Option<String>,
}

/// Every word that a question of this game could take as a reply. The script decides which ones are legal.
fn every_move(house: &House) -> Vec<String> {
    let largest_stake = if house.stakes_after.is_some() { Stakes::MAX } else { 0 };
    let replies = house.labels.replies().chain((1..=largest_stake).map(Reply::Stake));
    replies.map(|reply| house.labels.ours(reply)).collect()
}

impl Response {
    pub fn to_json(&self, house: &House) -> Option<Value> {
        let values = |options: &Options| -> Map<String, Value> {
            options.iter().map(|&(reply, value)| (house.labels.ours(reply), json!(value))).collect()
        };
        let names = |role| {
            built_ins()
                .filter(|script| script.role() == Some(role))
                .map(|script| script.name)
                .collect::<Vec<_>>()
        };
        Some(match self {
            Response::Nothing | Response::AskAgain | Response::Quit => return None,
            Response::Said(text) | Response::Value(text) => json!({ "text": text }),
            Response::Help => {
                json!({ "commands": COMMANDS.map(|(usage, meaning)| json!({ "usage": usage, "meaning": meaning })) })
            }
            Response::Listing(_) => {
                json!({ "games": names(Role::Game), "strategies": names(Role::Strategy), "side_bets": names(Role::SideBet) })
            }
            Response::Rules(matchup) => json!({
                "game": matchup.game_name,
                "summary": matchup.game.lineage.summary(),
                "description": matchup.game.lineage.description(),
                "strategy": matchup.strategy_name,
                "settings": matchup.settings(),
                "moves": every_move(&matchup.game.house),
            }),
            Response::Count(count) => json!(count),
            Response::Simulated(run) => json!(run.0),
            Response::Stats(stats) => json!(stats),
            Response::Hint(options) => {
                json!({ "best": options.first().map(|best| house.labels.ours(best.0)), "moves": values(options) })
            }
            Response::Chart(solved, edge) => {
                json!({ "ev": edge, "chart": solved.summary.chart.to_csv(house) })
            }
            Response::Drilled(Drilled { is_right, right, asked, answer, options, why }) => {
                json!({ "is_right": is_right, "right": right, "asked": asked, "answer": answer, "moves": values(options), "text": why })
            }
        })
    }
}
