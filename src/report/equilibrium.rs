//! The best play of a banker and a punter: what the game is worth, and a short chart for each side.

use std::collections::BTreeMap;

use super::section::{Section, word};
use super::solution::{solved_bet, which_round};
use crate::cards::Card;
use crate::solve::{Bounds, ChartedChoice, Equilibrium};
use crate::table::{House, Reply};
use crate::text::listed;

/// A chart keeps this many of its likeliest lines.
const MOST_LINES: usize = 20;
/// A line leaves out the totals that have less than this share of its rounds, and the replies that have less than
/// this share of a total's.
const RARE_TOTAL: f64 = 0.005;
const RARE_REPLY: f64 = 0.05;

/// A percentage that lies between two others, to the digits that they share, if they share two decimals.
/// Fewer would mislead, since the digits are cut off and not rounded.
fn shared_digits(low: f64, high: f64) -> Option<String> {
    (2..=4).rev().find_map(|decimals: usize| {
        let scale = 10_f64.powi(decimals as i32);
        let [low, high] = [low, high].map(|bound| (bound * scale).trunc());
        (low == high).then(|| format!("{:.decimals$}%", low / scale + 0.0))
    })
}

/// As in `-11.63%` and `-9.42% to -9.17%`.
pub(super) fn percent_within(Bounds { low, high }: Bounds) -> String {
    let [low, high] = [low, high].map(|bound| 100.0 * bound);
    let outward =
        || format!("{:.2}% to {:.2}%", (100.0 * low).floor() / 100.0, (100.0 * high).ceil() / 100.0);
    shared_digits(low, high).unwrap_or_else(outward)
}

pub(super) fn edge_within(bounds @ Bounds { low, high }: Bounds, house: &House) -> String {
    if house.has_varying_stakes() {
        let (side, won) = if high < 0.0 {
            (house.labels.dealer(), [-high, -low])
        } else {
            (house.player.as_ref(), [low, high])
        };
        let [least, most] = won.map(|each| format!("{:.4}", each * f64::from(solved_bet(house))));
        let units = if least == most { least } else { format!("{least} to {most}") };
        format!("the {side} wins {units} units {}", which_round(house))
    } else if high < 0.0 {
        format!(
            "the {} has an edge of {}",
            house.labels.dealer(),
            percent_within(Bounds { low: -high, high: -low })
        )
    } else {
        format!("the {} has an edge of {}", house.player, percent_within(bounds))
    }
}

/// Whether a total is soft, and its value.
type Total = (bool, u32);

/// What a line of a chart is for. A total is missing where there are no such cards, or the line does not go by them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Heading {
    is_in_play: bool,
    is_raised: bool,
    stake: Option<u16>,
    upcards: Option<u32>,
    shown: Option<u32>,
}

struct PolicyLine {
    heading: Heading,
    /// The line also holds for the face-up totals up to this one.
    last_shown: Option<u32>,
    plays: String,
    chance: f64,
}

/// As in `hit (35%) or stand`.
fn mix_in_words(replies: &BTreeMap<Reply, f64>, house: &House) -> String {
    let all: f64 = replies.values().sum();
    let made: Vec<_> = replies.iter().filter(|each| *each.1 >= RARE_REPLY * all).collect();
    let words = made.iter().enumerate().map(|(place, (reply, chance))| {
        let word = house.labels.word(**reply);
        if place + 1 == made.len() { word } else { format!("{word} ({:.0}%)", 100.0 * **chance / all) }
    });
    listed(words, "or")
}

/// Says how often each reply is best made, if more than one is.
pub fn mixed_play(mix: &[(Reply, f64)], house: &House) -> Option<Section> {
    let is_mixed = mix.iter().filter(|each| each.1 >= RARE_REPLY).count() > 1;
    is_mixed.then(|| {
        Section::Note(format!(
            "Choose at random, so as not to be read: {}.",
            mix_in_words(&mix.iter().copied().collect(), house)
        ))
    })
}

/// As in `hit up to 4½; hit (35%) or stand on 5; stand from 5½`.
fn plays_in_words(totals: &BTreeMap<Total, BTreeMap<Reply, f64>>, chance: f64, house: &House) -> String {
    let common = totals.iter().filter(|(_, replies)| replies.values().sum::<f64>() >= RARE_TOTAL * chance);
    let plays: Vec<(Total, String)> =
        common.map(|(&total, replies)| (total, mix_in_words(replies, house))).collect();
    if plays.iter().all(|play| play.1 == plays[0].1) {
        return plays.into_iter().take(1).map(|play| play.1).collect();
    }
    let mut phrases = Vec::new();
    for alike in plays.chunk_by(|a, b| a.0.0 == b.0.0) {
        let runs: Vec<_> = alike.chunk_by(|a, b| a.1 == b.1).collect();
        for (place, run) in runs.iter().enumerate() {
            let ((is_soft, first), play) = &run[0];
            let ((_, last), _) = &run[run.len() - 1];
            let soft = if *is_soft { "soft " } else { "" };
            let [first, last] = [*first, *last].map(|total| house.scoring.written(total));
            phrases.push(match place {
                _ if first == last => format!("{play} on {soft}{first}"),
                0 if runs.len() > 1 => format!("{play} up to {soft}{last}"),
                1.. if place + 1 == runs.len() => format!("{play} from {soft}{first}"),
                _ => format!("{play} on {soft}{first} to {last}"),
            });
        }
    }
    phrases.join("; ")
}

fn lines(decisions: &[ChartedChoice], is_banker: bool, house: &House) -> Vec<PolicyLine> {
    let total = |cards: &[Card], matters: bool| {
        (matters && !cards.is_empty()).then(|| house.scoring.tally(cards).total())
    };
    let mut cells = BTreeMap::<Heading, BTreeMap<Total, BTreeMap<Reply, f64>>>::new();
    for ChartedChoice { own, shown, upcards, marks, replies } in decisions {
        let is_staked = !matches!(replies[0].0, Reply::Stake(_));
        let heading = Heading {
            is_in_play: matches!(replies[0].0, Reply::Move(_)),
            is_raised: marks.raised,
            stake: is_staked.then_some(marks.stake),
            upcards: total(upcards, !is_banker),
            shown: total(shown, is_banker || house.hides_cards()),
        };
        let tally = house.scoring.tally(own);
        let cell = cells.entry(heading).or_default().entry((tally.soft(), tally.total())).or_default();
        for &(reply, chance) in replies {
            *cell.entry(reply).or_default() += chance;
        }
    }
    let mut lines: Vec<PolicyLine> = Vec::new();
    for (heading, totals) in cells {
        let chance = totals.values().flat_map(BTreeMap::values).sum();
        let plays = plays_in_words(&totals, chance, house);
        match lines.last_mut() {
            Some(last)
                if last.plays == plays
                    && last.heading.shown.is_some()
                    && last.heading == (Heading { shown: last.heading.shown, ..heading }) =>
            {
                last.last_shown = heading.shown;
                last.chance += chance;
            }
            _ => lines.push(PolicyLine { heading, last_shown: heading.shown, plays, chance }),
        }
    }
    lines
}

fn chart(decisions: &[ChartedChoice], is_banker: bool, house: &House) -> Vec<Section> {
    let mut lines = lines(decisions, is_banker, house);
    let all: f64 = lines.iter().map(|line| line.chance).sum();
    lines.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    lines.truncate(MOST_LINES);
    lines.retain(|line| line.chance >= RARE_TOTAL * all / 5.0);
    lines.sort_by_key(|line| line.heading);

    let punter = &house.player;
    let banker = house.labels.dealer();
    let written =
        |total: Option<u32>| total.map_or("nothing".to_owned(), |total| house.scoring.written(total));
    let row = |line: &PolicyLine| {
        let Heading { is_raised, stake, upcards, shown, .. } = line.heading;
        let last_shown = line.last_shown;
        let raised = if is_raised { ", raised" } else { "" };
        let more = if last_shown == shown { String::new() } else { format!(" to {}", written(last_shown)) };
        [
            stake.map(|stake| format!("{stake}{raised}")).unwrap_or_default(),
            written(upcards),
            format!("{}{more}", written(shown)),
            line.plays.clone(),
        ]
    };
    let heading = [
        "stake".to_owned(),
        format!("{banker} shows"),
        format!("{punter} shows"),
        "play, by your own total".to_owned(),
    ];
    let is_used = [
        lines.iter().any(|line| line.heading.stake > Some(1)),
        lines.iter().any(|line| line.heading.upcards.is_some()),
        lines.iter().any(|line| line.heading.shown.is_some()),
        true,
    ];
    let fields = |row: [String; 4]| {
        row.into_iter().zip(is_used).filter(|field| field.1).map(|field| word(field.0)).collect()
    };
    let whose = if is_banker { banker } else { punter };
    if lines.is_empty() {
        return vec![Section::Note(format!("The {whose} has no choice to make.")), Section::Gap];
    }
    let share = 100.0 * lines.iter().map(|line| line.chance).sum::<f64>() / all;
    let part =
        if share < 99.0 { format!(", in the likeliest {share:.0}% of decisions") } else { String::new() };
    vec![
        Section::Lead(format!("The {whose}'s best play{part}:")),
        Section::Table(std::iter::once(heading).chain(lines.iter().map(row)).map(fields).collect()),
        Section::Gap,
    ]
}

pub(super) fn charts(equilibrium: &Equilibrium, house: &House) -> Vec<Section> {
    let [of_punter, of_banker] = equilibrium.decisions();
    let key =
        "A percentage is how often a play is made on that total, either at random or by the very cards.";
    [chart(&of_banker, true, house), chart(&of_punter, false, house), vec![Section::Note(key.to_owned())]]
        .concat()
}
