//! A counter's figures, in words.

use super::interval::{amount, rounded, share};
use super::section::{Section, number};
use crate::sim::{BettingRow, Counting, SideEstimate, Z95};
use crate::text::signed;

/// The first and the last row take in all beyond them. Each side bet has a column for its edge.
pub fn by_count(rows: &[BettingRow], side_bets: &[SideEstimate]) -> Section {
    let heading = ["betting count", "of rounds", "edge per unit bet", "mean bet"].map(number);
    let heading = heading.into_iter().chain(side_bets.iter().map(|side| number(&side.name))).collect();
    let beyond = |place: usize| match (place, rows.len() - 1 - place) {
        (0, 1..) => " or less",
        (1.., 0) => " or more",
        _ => "",
    };
    let rows = rows.iter().enumerate().map(|(place, row)| {
        let count = signed(row.count) + beyond(place);
        let of_side_bet = |side: &SideEstimate| {
            let is_in_row =
                |each: &&BettingRow| each.count.clamp(rows[0].count, rows[rows.len() - 1].count) == row.count;
            pooled(side.by_count.iter().filter(is_in_row)).map(share).unwrap_or_default()
        };
        let figures = [
            count,
            format!("{:.2}%", 100.0 * row.share),
            share([row.ev, row.se]),
            format!("{:.2}", row.mean_bet),
        ];
        figures.into_iter().chain(side_bets.iter().map(of_side_bet)).map(number).collect()
    });
    Section::Table(std::iter::once(heading).chain(rows).collect())
}

/// The edge over some rows together, and its standard error.
pub fn pooled<'a>(rows: impl Iterator<Item = &'a BettingRow> + Clone) -> Option<[f64; 2]> {
    let all: f64 = rows.clone().map(|row| row.share).sum();
    let ev = rows.clone().map(|row| row.share * row.ev).sum::<f64>() / all;
    let se = rows.map(|row| (row.share * row.se).powi(2)).sum::<f64>().sqrt() / all;
    (all > 0.0).then_some([ev, se])
}

/// What a counter can expect in the long run. `se` is the standard error of the mean net.
pub fn outlook(counting: &Counting, se: f64) -> String {
    let win = format!("The win per 100 rounds is {} units.", amount([counting.win_per_100, 100.0 * se]));
    let Some((ruin, ruin_se)) = counting.risk_of_ruin.zip(counting.risk_of_ruin_se) else { return win };
    let long_run = match [counting.n0, counting.n0_se, counting.score, counting.score_se] {
        _ if counting.win_per_100.abs() < 200.0 * Z95 * se => {
            "N0, SCORE and the risk of ruin need a longer run.".to_owned()
        }
        [Some(n0), Some(n0_se), Some(score), Some(score_se)] => format!(
            "N0 is {} rounds, and SCORE is {}. The risk of ruin is {} with a bankroll of {} units.",
            amount([n0, n0_se]),
            amount([score, score_se]),
            risk(ruin, ruin_se),
            counting.bankroll
        ),
        _ => "A player who loses on average is ruined in the end, and has no N0 or SCORE.".to_owned(),
    };
    format!("{win} {long_run}")
}

/// A risk of ruin. The risk's logarithm is what varies evenly, so the interval is given as a range.
pub fn risk(risk: f64, se: f64) -> String {
    let factor = (Z95 * se / risk).exp();
    let [low, high] = [risk / factor, (risk * factor).min(1.0)];
    if risk == 0.0 || high < 1e-4 {
        return "under 0.01%".to_owned();
    }
    let [risk, low, high] = [risk, low, high].map(|each| rounded(100.0 * each, 100.0 * se));
    format!("{risk}% ({low}% to {high}%)")
}
