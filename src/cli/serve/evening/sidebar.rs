//! The standings and the rules in words, which are the same on every screen.

use std::path::Path;

use maud::{Markup, html};

use super::Evening;
use super::guests::Intent;
use crate::felt;
use crate::report::markup;
use crate::script::Setting;
use crate::text::listed;

/// Settings that say who plays, and not how.
const NOT_RULES: [&str; 3] = ["SEATS", "STRATEGY", "PLAYER"];

/// A setting that the host has changed, or a plain one that the game has of its own.
fn is_worth_telling(setting: &Setting) -> bool {
    let is_games_own = setting.is_simple && !setting.is_only_in_root && !setting.help.is_empty();
    (setting.overridden || is_games_own) && !NOT_RULES.contains(&setting.name.as_str())
}

/// As in "Max stake" for `MAX_STAKE`.
fn name_in_words(setting: &Setting) -> String {
    let mut letters = setting.name.chars();
    let first = letters.next().into_iter().collect::<String>();
    format!("{first}{}", letters.as_str().to_lowercase().replace('_', " "))
}

fn value_in_words(setting: &Setting) -> &str {
    match &setting.json {
        serde_json::Value::Bool(true) => "yes",
        serde_json::Value::Bool(false) => "no",
        serde_json::Value::String(text) => text,
        _ => &setting.literal,
    }
}

/// Both are HTML.
#[derive(PartialEq, serde::Serialize)]
pub struct Sidebar {
    standings: String,
    rules: String,
}

impl Evening {
    pub(super) fn sidebar(&self) -> Sidebar {
        Sidebar {
            standings: self.standings_in_html().into_string(),
            rules: self.rules_in_html().into_string(),
        }
    }

    fn standings_in_html(&self) -> Markup {
        let standings = felt::standings(self.table(), self.standings());
        let joining: Vec<&str> =
            self.guests.with_intent(Intent::Join).map(|guest| guest.name.as_str()).collect();
        html! {
            @if let Some(standings) = standings {
                h2 { "Standings" }
                (markup::sections(&[standings]))
            }
            (markup::sections(&self.reckoning))
            @if !joining.is_empty() { p { "Joining for the next round: " (listed(joining, "and")) "." } }
        }
    }

    /// They are the rules of the next round.
    fn rules_in_html(&self) -> Markup {
        let table = self.table().latest();
        let name = Path::new(&table.game_name).file_stem().unwrap_or_default().display();
        let house = &table.game.house;
        html! {
            h2 { "The rules of " (name) }
            @if self.table().has_waiting_change() { p { b { "These rules start with the next round." } } }
            p { (table.game.lineage.description()) }
            ul {
                @if house.bets { li { "A bet is from " (house.min_bet) " to " (house.max_bet) "." } }
                @for setting in table.game.settings.iter().filter(|setting| is_worth_telling(setting)) {
                    li {
                        b { (name_in_words(setting)) ": " (value_in_words(setting)) }
                        @if setting.overridden { " (set by the host)" }
                        ". " (setting.help)
                    }
                }
                @for side_bet in &table.side_bets {
                    li { b { "Side bet " (side_bet.name) ". " } (side_bet.lineage.description()) }
                }
            }
        }
    }
}
