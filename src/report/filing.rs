//! What a printed page adds to a result, since a page is read far from the command that made it.

use super::section::{Section, number};
use crate::jobs::Simulation;
use crate::request::Matchup;
use crate::script::Setting;
use crate::sim::Estimate;
use crate::text::{grouped, plural, signed};

/// Settings that change only how a game is shown or who plays it, or that a script's description or the sentence
/// about the table gives.
const NOT_LISTED: [&str; 12] = [
    "DEAL",
    "SETTLES",
    "NEEDS",
    "PLAYER",
    "LABELS",
    "NOTATION",
    "BETS",
    "STRATEGY",
    "DECKS",
    "PENETRATION",
    "MIN_BET",
    "MAX_BET",
];

/// The settings of the game that say how it is played.
fn settings_of_play(matchup: &Matchup) -> impl Iterator<Item = &Setting> {
    let settings = matchup.game.settings.iter().filter(|each| !each.is_only_in_root || each.overridden);
    settings.filter(|each| !NOT_LISTED.contains(&each.name.as_str()))
}

/// A setting as the first clause of its help and its value, as in `The dealer hits soft 17: no.`
fn in_words(setting: &Setting) -> String {
    let ends = [". ", ": ", ", as in"].into_iter().filter_map(|end| setting.help.find(end));
    let clause = setting.help[..ends.min().unwrap_or(setting.help.len())].trim_end_matches('.');
    let rule = if clause.is_empty() { &setting.name } else { clause };
    let value = match setting.json.as_bool() {
        Some(true) => "yes",
        Some(false) => "no",
        None => setting.literal.trim_matches('"'),
    };
    format!(" {rule}: {value}.")
}

/// The shoe, the limits, and the rules of the game in words.
pub(super) fn table(matchup: &Matchup) -> Section {
    let house = &matchup.game.house;
    let decks = plural(house.decks as usize, "deck");
    let shoe = match 100.0 * house.penetration {
        _ if house.is_infinite() => "deals from an infinite deck".to_owned(),
        0.0 => format!("shuffles {decks} before every round"),
        dealt => format!("deals {dealt:.0}% of {decks}"),
    };
    let rules: String = settings_of_play(matchup).map(in_words).collect();
    let [least, most] = [house.min_bet, house.max_bet].map(|bet| grouped(bet.into()));
    Section::Note(format!(
        "The table has {}, {shoe}, and takes bets of {least} to {most}.{rules}",
        plural(house.seats, "seat")
    ))
}

/// The likeliest results, and one row for all the losses beyond them and one for all the wins.
fn nets(result: &Estimate) -> Section {
    const MOST_ROWS: usize = 20;
    let mut counts: Vec<u64> = result.nets.iter().map(|each| each.rounds).collect();
    counts.sort_by(|a, b| b.cmp(a));
    let rare = counts.get(MOST_ROWS).copied().unwrap_or(0);
    let row = |name: String, rounds: u64| {
        [name, grouped(rounds), format!("{:.4}%", 100.0 * rounds as f64 / result.rounds as f64)]
            .map(number)
            .into()
    };
    let mut rows = vec![["net of a round", "rounds", "of all"].map(number).into()];
    let common = result.nets.iter().filter(|each| each.rounds > rare);
    rows.extend(common.map(|each| row(signed((each.net * 1e4).round() / 1e4), each.rounds)));
    for (name, is_win) in [("any other loss", false), ("any other win", true)] {
        let others = result.nets.iter().filter(|each| each.rounds <= rare && (each.net > 0.0) == is_win);
        let rounds: u64 = others.map(|each| each.rounds).sum();
        if rounds > 0 {
            rows.push(row(name.to_owned(), rounds));
        }
    }
    Section::Table(rows)
}

/// The distribution of a round's result, and the rules that were played.
pub fn filing(simulation: &Simulation, matchups: &[Matchup]) -> Vec<Section> {
    let mut sections = Vec::new();
    if let [only] = &simulation.results[..]
        && !only.nets.is_empty()
    {
        sections.extend([Section::Gap, nets(only)]);
    }
    sections.extend(rules(matchups));
    sections
}

/// The rules of each table, with its side bets.
pub fn rules(matchups: &[Matchup]) -> Vec<Section> {
    let mut sections = Vec::new();
    for (place, matchup) in matchups.iter().enumerate() {
        if matchups[..place].iter().any(|earlier| earlier.is_same_table(matchup)) {
            continue;
        }
        let name = super::heading::title(std::slice::from_ref(matchup));
        let description = matchup.game.lineage.description();
        sections.extend([
            Section::Gap,
            Section::Lead(format!("The rules of {name}")),
            Section::Note(description),
            table(matchup),
        ]);
        let settings: Vec<String> = settings_of_play(matchup)
            .map(|each| format!("{}={}", each.name, each.literal.trim_matches('"')))
            .collect();
        if !settings.is_empty() {
            sections.push(Section::Note(format!("Its settings are {}.", settings.join(", "))));
        }
        for side_bet in &matchup.side_bets {
            let settings = side_bet
                .settings
                .iter()
                .filter(|each| !NOT_LISTED.contains(&each.name.as_str()))
                .map(|each| format!(" {}={}.", each.name, each.literal));
            let name = &side_bet.name;
            let description = side_bet.lineage.description();
            sections.push(Section::Note(format!(
                "The side bet {name}: {description}{}",
                settings.collect::<String>()
            )));
        }
    }
    sections
}
