//! The parts that the report of one simulation and the report of a comparison share.

use super::interval::share;
use super::section::{Section, number, word};
use crate::sim::{Estimate, Percentiles, Plan, SideEstimate, Trips};
use crate::text::grouped;

pub(super) const SKEWED: &str = "A few very large rounds decide a skewed result, so its ± may be far too narrow. \
    Play many more rounds.";

pub(super) fn rate(count: u64, all: u64) -> String {
    format!("{:.2}%", 100.0 * count as f64 / all.max(1) as f64)
}

fn edges_of_side_bets(result: &Estimate) -> Option<Section> {
    let heading = vec![
        word("side bet"),
        number("units staked"),
        number("edge per unit staked"),
        number("SD"),
        number("wins"),
    ];
    let rows = result.side_bets.iter().map(|each| {
        vec![
            word(&each.name),
            number(grouped(each.wagered as u64)),
            number(share([each.ev_per_unit, each.se_per_unit])),
            number(format!("{:.3}", each.sd)),
            number(format!("{:.2}%", 100.0 * each.hit_rate)),
        ]
    });
    (!result.side_bets.is_empty()).then(|| Section::Table(std::iter::once(heading).chain(rows).collect()))
}

/// How often each line of a side bet's pay table has come up.
fn pay_table(side: &SideEstimate) -> Section {
    let mut rows = vec![vec![word(&side.name), number("pays"), number("times"), number("frequency")]];
    for line in &side.outcomes {
        rows.push(vec![
            word(line.reason.as_deref().unwrap_or("anything else")),
            number(format!("{:+}", line.pays)),
            number(grouped(line.count)),
            number(format!("{:.4}%", 100.0 * line.share)),
        ]);
    }
    Section::Table(rows)
}

/// The side bets of a result, and the pay table of each one that has been staked.
pub(super) fn side_bets(result: &Estimate) -> Vec<Section> {
    let mut sections = Vec::from_iter(edges_of_side_bets(result));
    for side in result.side_bets.iter().filter(|side| !side.outcomes.is_empty()) {
        sections.extend([Section::Gap, pay_table(side)]);
    }
    sections
}

pub(super) fn trips(trips: &Trips, plan: &Plan) -> String {
    let Percentiles { p5, p25, p50, p75, p95 } = trips.percentiles;

    format!(
        "Of {} {} of up to {} rounds with {} units, {:.2}% went broke. Percentiles of the final bankroll, in units: \
         5th {p5}, 25th {p25}, median {p50}, 75th {p75}, 95th {p95}.",
        grouped(trips.count),
        if trips.count == 1 { "trip" } else { "trips" },
        grouped(plan.trip.min(plan.rounds)),
        trips.bankroll,
        100.0 * trips.broke,
    )
}

/// The words with which a headline opens, if its figure includes side bets.
pub(super) fn with_side_bets(results: &[Estimate]) -> &'static str {
    let is_any_staked = results.iter().flat_map(|result| &result.side_bets).any(|side| side.wagered > 0.0);
    if is_any_staked { "with side bets included, " } else { "" }
}
