//! A simulation's results, in words.

use super::{Section, number, percent, title, word};
use crate::jobs::{Matchup, Simulation};
use crate::sim::{Counting, Estimate, Percentiles, Plan, Trips, Z95};
use crate::text::{grouped, plural};

const MAX_REASONS: usize = 12;
const FEW_ROUNDS: u64 = 100;
const SKEWED: &str = "A few very large rounds decide a skewed result, so its ± may be far too narrow. \
    Play many more rounds.";

pub fn simulation(simulation: &Simulation, matchups: &[Matchup], plan: &Plan) -> Vec<Section> {
    let mut sections = match &simulation.results[..] {
        [only] => single(only, &matchups[0], plan),
        several => comparison(several, matchups, plan),
    };
    let stopped = if simulation.interrupted { "Interrupted: these are the results so far. " } else { "" };
    let is_short = simulation.results.iter().any(|result| result.rounds < FEW_ROUNDS);
    let doubt = if is_short { ", but means little after so few rounds" } else { "" };
    sections.extend([
        Section::Gap,
        Section::Note(format!("{stopped}Each ± is a 95% interval{doubt}. The seed is {}.", simulation.seed)),
    ]);
    sections
}

fn with_interval(share: f64, se: f64) -> String {
    format!("{} ± {:.3}%", percent(share, 3), 100.0 * Z95 * se)
}

fn rate(count: u64, all: u64) -> String {
    format!("{:.2}%", 100.0 * count as f64 / all.max(1) as f64)
}

fn single(result: &Estimate, matchup: &Matchup, plan: &Plan) -> Vec<Section> {
    let verb = if result.ev < 0.0 { "loses" } else { "wins" };
    let (size, margin) = (100.0 * result.ev.abs(), 100.0 * Z95 * result.se);
    let noise = if size < margin { ", which is within noise of breaking even" } else { "" };
    let mut rows = vec![
        vec![word(plural(result.rounds as usize, "round")), number(""), word("")],
        vec![
            word("mean net per round"),
            number(format!("{:+.5}", result.ev)),
            word(format!("± {:.5} units", Z95 * result.se)),
        ],
        vec![
            word("edge per unit bet"),
            number(percent(result.ev_per_unit, 3)),
            word(format!("± {:.3}%", 100.0 * Z95 * result.se_per_unit)),
        ],
        vec![word("SD of one round"), number(format!("{:.4}", result.sd)), word("units")],
        vec![word("mean bet"), number(format!("{:.3}", result.mean_bet)), word("units")],
    ];
    let counts = [
        ("wins", result.wins),
        ("losses", result.losses),
        ("pushes", result.pushes),
        ("watched", result.watched),
    ];
    let shown = counts.into_iter().filter(|&(name, count)| count > 0 || name != "watched");
    rows.extend(shown.map(|(name, count)| {
        vec![word(name), number(rate(count, result.rounds)), word(format!("of rounds ({})", grouped(count)))]
    }));

    let (game, strategy) = (title(matchup, false), &result.strategy);
    let lead = match result.skewed {
        true => format!("{game}: `{strategy}` has results too skewed to judge from so few rounds."),
        false => format!("{game}: `{strategy}` {verb} {size:.3}% ± {margin:.3}% of a unit a round{noise}."),
    };
    let mut sections = vec![Section::Lead(lead)];
    sections.extend(result.skewed.then(|| Section::Note(SKEWED.to_owned())));
    sections.extend([Section::Gap, Section::Table(rows), Section::Gap, reasons(result)]);
    sections.extend(side_bets(result).into_iter().flat_map(|table| [Section::Gap, table]));
    if let Some(counting) = &result.counting {
        sections.extend([Section::Gap, by_count(counting), Section::Gap, Section::Note(outlook(counting))]);
    }
    sections.extend(result.trips.iter().flat_map(|each| [Section::Gap, Section::Note(trips(each, plan))]));
    sections
}

fn reasons(result: &Estimate) -> Section {
    let hands: u64 = result.reasons.iter().map(|reason| reason.hands).sum();
    let (common, rare) = result.reasons.split_at(result.reasons.len().min(MAX_REASONS));
    let heading = if result.watched > 0 { "how hands ended, watched too" } else { "how hands ended" };
    let mut rows = vec![vec![word(heading), word(""), number("of hands")]];
    rows.extend(
        common
            .iter()
            .map(|each| vec![word(&each.reason), word(each.outcome.name()), number(rate(each.hands, hands))]),
    );
    rows.extend((!rare.is_empty()).then(|| {
        vec![word("(others)"), word(""), number(rate(rare.iter().map(|each| each.hands).sum(), hands))]
    }));
    Section::Table(rows)
}

fn side_bets(result: &Estimate) -> Option<Section> {
    let heading =
        vec![word("side bet, part of the net"), number("units staked"), number("edge per unit staked")];
    let rows = result.side_bets.iter().map(|each| {
        vec![
            word(&each.name),
            number(grouped(each.wagered as u64)),
            number(with_interval(each.ev_per_unit, each.se_per_unit)),
        ]
    });
    (!result.side_bets.is_empty()).then(|| Section::Table(std::iter::once(heading).chain(rows).collect()))
}

fn by_count(counting: &Counting) -> Section {
    let mut rows = vec![["true count", "of rounds", "edge per unit bet", "mean bet"].map(number).into()];
    for row in &counting.by_true_count {
        rows.push(
            [
                row.label(),
                format!("{:.2}%", 100.0 * row.share),
                with_interval(row.ev, row.se),
                format!("{:.2}", row.mean_bet),
            ]
            .map(number)
            .into(),
        );
    }
    Section::Table(rows)
}

fn outlook(counting: &Counting) -> String {
    let long_run = match counting.n0.zip(counting.score) {
        Some((n0, score)) => format!("N0 is {} rounds, and SCORE is {score:.2}.", grouped(n0.round() as u64)),
        None => "N0 and SCORE are for a player who wins.".to_owned(),
    };
    let risk = format!(
        "The risk of ruin is {:.2}% with a bankroll of {} units.",
        100.0 * counting.risk_of_ruin,
        counting.bankroll
    );
    format!("The win per 100 rounds is {:+.3} units. {long_run} {risk}", counting.win_per_100)
}

fn trips(trips: &Trips, plan: &Plan) -> String {
    let Percentiles { p5, p25, p50, p75, p95 } = trips.percentiles;
    let credit =
        if p5 < 0.0 { " It can end below 0, since a last double or split is allowed on credit." } else { "" };
    format!(
        "Of {} trips of up to {} rounds with {} units, {:.2}% went broke. Percentiles of the final bankroll, in units: \
         5th {p5}, 25th {p25}, median {p50}, 75th {p75}, 95th {p95}.{credit}",
        grouped(trips.count),
        grouped(plan.trip.min(plan.rounds)),
        trips.bankroll,
        100.0 * trips.broke,
    )
}

fn comparison(results: &[Estimate], matchups: &[Matchup], plan: &Plan) -> Vec<Section> {
    let mut ranked: Vec<(&Estimate, &str)> =
        results.iter().zip(matchups.iter().map(|matchup| matchup.label.as_str())).collect();
    ranked.sort_by(|a, b| b.0.ev.total_cmp(&a.0.ev));
    let gap = |result: &Estimate| (result.difference.unwrap_or(0.0), result.difference_se.unwrap_or(0.0));
    let is_noise = |result: &Estimate| gap(result).0.abs() <= Z95 * gap(result).1;

    let mut rows = vec![vec![word(""), word(""), number("net per round"), number("from the best"), word("")]];
    let mut details = vec![
        [
            word(""),
            number("per unit bet"),
            number("SD, units"),
            number("wins"),
            number("losses"),
            number("pushes"),
        ]
        .into(),
    ];
    let mut notes = Vec::new();
    for (rank, &(result, label)) in ranked.iter().enumerate() {
        let behind = if rank == 0 { String::new() } else { with_interval(gap(result).0, gap(result).1) };
        let remark = match result.skewed {
            true => "skewed",
            false if rank > 0 && !ranked[0].0.skewed && is_noise(result) => "within noise",
            false => "",
        };
        rows.push(vec![
            number(rank + 1),
            word(label),
            number(with_interval(result.ev, result.se)),
            number(behind),
            word(remark),
        ]);
        let rates = [result.wins, result.losses, result.pushes].map(|count| rate(count, result.rounds));
        let figures = [with_interval(result.ev_per_unit, result.se_per_unit), format!("{:.3}", result.sd)]
            .into_iter()
            .chain(rates);
        details.push(std::iter::once(word(label)).chain(figures.map(number)).collect());
        notes.extend(
            side_bets(result)
                .into_iter()
                .flat_map(|table| [Section::Gap, Section::Note(format!("{label}:")), table]),
        );
        let said =
            result.counting.iter().map(outlook).chain(result.trips.iter().map(|each| trips(each, plan)));
        notes.extend(said.flat_map(|said| [Section::Gap, Section::Note(format!("{label}: {said}"))]));
    }
    let is_skewed = results.iter().any(|result| result.skewed);
    notes.extend(is_skewed.then(|| [Section::Gap, Section::Note(SKEWED.to_owned())]).into_iter().flatten());
    let verdict = if is_skewed {
        "leads, but the results are too skewed to rank from so few rounds".to_owned()
    } else if is_noise(ranked[1].0) {
        format!("leads, but its lead over `{}` is within noise", ranked[1].1)
    } else {
        "does best".to_owned()
    };
    let most = if results.iter().all(|result| result.rounds == results[0].rounds) { "" } else { "up to " };
    let rounds = grouped(results.iter().map(|result| result.rounds).max().unwrap_or(0));
    let mut sections = vec![
        Section::Lead(format!("{}: `{}` {verdict}.", title(&matchups[0], true), ranked[0].1)),
        Section::Note(format!(
            "Each played the same shuffles for {most}{rounds} rounds. Nets are in % of a unit."
        )),
    ];
    sections.extend(
        [Section::Gap, Section::Table(rows), Section::Gap, Section::Table(details)].into_iter().chain(notes),
    );
    sections
}
