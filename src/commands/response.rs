//! What a command gives.

use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{COMMANDS, SettingsShown};
use crate::jobs::{Simulation, TraceLine};
use crate::request::Matchup;
use crate::script::{Role, built_ins};
use crate::sim::Plan;
use crate::solve::{Equilibrium, NextCard, Solved, Summary};
use crate::table::{House, Reply, Stakes};
use crate::trainer::{Drilled, Options, Prices, Stats};

pub enum Response {
    Nothing,
    /// The question that waits is to be shown.
    AskAgain,
    Said(String),
    /// The value of a line of Rhai, or the text of a script.
    Value(String),
    Help,
    Listing(Box<Matchup>),
    Rules(Box<Matchup>, SettingsShown),
    Count(CountNow),
    Simulated(Box<(Simulation, Matchup, Plan)>),
    Stats(Stats),
    /// The value of each reply. It comes with the chance of each reply, where the best play is that of both sides,
    /// and with the chances of the next card, where nothing is bet.
    Hint(Prices, Vec<(Reply, f64)>, Option<NextCard>),
    /// The best play, with the edge of the table where one hand alone tells that edge.
    Chart(Rc<Solved>, Option<f64>),
    LearntChart(Box<Summary>),
    BothCharts(Arc<Equilibrium>),
    Drilled(Drilled),
    Why(Vec<TraceLine>),
    Quit,
}

#[derive(Serialize)]
pub struct CountNow {
    /// The strategy whose tags the count goes by.
    pub strategy: String,
    #[serde(serialize_with = "crate::sitting::whole_or_half")]
    pub running_count: f64,
    pub true_count: i32,
    pub playing_count: i32,
    pub betting_count: i32,
    pub cards_left: i32,
    pub shuffle_is_due: bool,
}

/// Every word that a question of this game could take as a reply. The script decides which ones are legal.
fn every_move(house: &House) -> Vec<String> {
    let mut replies: Vec<Reply> = house.labels.replies().collect();
    if house.has_stakes() {
        replies.extend((1..=Stakes::MAX).map(Reply::Stake));
        replies.push(Reply::Stake(0));
    }
    replies.into_iter().map(|reply| house.labels.ours(reply)).collect()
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
                let commands = COMMANDS.map(|(usage, meaning)| json!({ "usage": usage, "meaning": meaning }));
                json!({ "commands": commands[..] })
            }
            Response::Listing(_) => {
                json!({ "games": names(Role::Game), "strategies": names(Role::Strategy), "side_bets": names(Role::SideBet) })
            }
            Response::Rules(matchup, _) => json!({
                "game": matchup.game_name,
                "summary": matchup.game.lineage.summary(),
                "description": matchup.game.lineage.description(),
                "strategy": matchup.strategy.name,
                "settings": matchup.settings(),
                "moves": every_move(&matchup.game.house),
            }),
            Response::Why(lines) => json!({ "trace": lines }),
            Response::Count(count) => json!(count),
            Response::Simulated(run) => json!(run.0),
            Response::Stats(stats) => json!(stats),
            Response::Hint(Prices { options, margins }, mix, next_card) => {
                let best = options.first().map(|best| house.labels.ours(best.0));
                let mut hint = json!({ "best": best, "moves": values(options) });
                if margins.is_some() {
                    hint["estimated"] = true.into();
                }
                if !mix.is_empty() {
                    hint["mix"] = values(mix).into();
                }
                if let Some(chances) = next_card {
                    hint["next_card"] = json!(chances);
                }
                hint
            }
            Response::BothCharts(equilibrium) => {
                let bounds = equilibrium.bounds;
                json!({ "ev": bounds.middle(), "ev_low": bounds.low, "ev_high": bounds.high })
            }
            Response::Chart(solved, edge) => {
                json!({ "ev": edge, "chart": solved.summary.chart.to_csv(house) })
            }
            Response::LearntChart(summary) => {
                json!({ "ev": null, "chart": summary.chart.to_csv(house), "estimated": true })
            }
            Response::Drilled(Drilled { is_right, right, asked, answer, options, why, .. }) => {
                json!({ "is_right": is_right, "right": right, "asked": asked, "answer": answer, "moves": values(options), "text": why })
            }
        })
    }
}
