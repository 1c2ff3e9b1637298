//! A tuned count, in words.

use std::collections::BTreeSet;

use super::chart;
use super::heading::title;
use super::interval::{amount, rounded, share};
use super::section::{Field, Section, number, word};
use crate::jobs::{Index, Tuning, UsualPlay, Wishes};
use crate::request::Matchup;
use crate::sim::Z95;
use crate::table::{House, Move, Reply};
use crate::text::{grouped, listed, plural, signed};

/// How many indices a terminal is shown, unless a number was asked for.
const SHOWN: usize = 18;
/// Fewer rounds than this cannot show that a count loses.
const ENOUGH_ROUNDS: u64 = 100_000;
/// The betting correlation of any count that people keep is above this.
const FAIR_FIT: f64 = 0.8;

/// A `page` has room for every index, and for the chart.
pub fn tuning(tuning: &Tuning, matchup: &Matchup, wishes: &Wishes, is_page: bool) -> Vec<Section> {
    let shown = tuning.indices.len().min(if is_page || wishes.top.is_some() { usize::MAX } else { SHOWN });
    let mut sections = lead(tuning, matchup, wishes);
    sections.extend(replaced_hooks(tuning));
    sections.extend(shoe(&matchup.game.house).filter(|_| is_page));
    sections.extend([Section::Gap, bets(tuning), Section::Gap]);
    sections.extend(
        tuning
            .insure_from
            .map(|count| Section::Note(format!("Insure from a playing count of {}.", signed(count)))),
    );
    if shown > 0 {
        let more = match tuning.indices.len() - shown {
            0 => String::new(),
            more => format!(
                " The figures take in {more} more, which --report and --export list; --top {shown} leaves those out."
            ),
        };
        sections.push(Section::Note(format!(
            "Depart from the usual play at these playing counts, the most valuable first.{more}"
        )));
        sections.push(indices(&tuning.indices[..shown], &matchup.game.house));
    }
    sections.extend([Section::Gap, tags(tuning), Section::Gap, Section::Note(method(tuning))]);
    if is_page {
        sections.extend([Section::Gap, Section::Lead("The usual play".to_owned())]);
        sections.extend(chart::stakes(&tuning.summary, &matchup.game.house.scoring));
        sections.extend(usual_play(&tuning.usual, &matchup.game.house));
    }
    sections
}

fn replaced_hooks(tuning: &Tuning) -> Option<Section> {
    if tuning.replaced_hooks.is_empty() {
        return None;
    }
    Some(Section::Note(format!(
        "`{}` has its own {}, which these figures and the exported script leave out: they go by the bets and \
         plays below. To use a function of your own, write it in a script that extends the exported one.",
        tuning.strategy,
        listed(tuning.replaced_hooks.iter().map(|hook| format!("`{hook}`")), "and"),
    )))
}

fn usual_play(usual: &UsualPlay, House { scoring, labels, .. }: &House) -> [Section; 2] {
    let columns = usual.columns.iter().map(|column| word(column.label(scoring)));
    let mut table: Vec<Vec<Field>> = vec![std::iter::once(word("")).chain(columns).collect()];
    for (line, cells) in &usual.rows {
        let cells =
            cells.iter().map(|cell| Field { tint: cell.0.first().copied(), ..word(cell.code(labels)) });
        table.push(std::iter::once(word(line.label(scoring))).chain(cells).collect());
    }
    let cells = usual.rows.iter().flat_map(|row| &row.1);
    let used: BTreeSet<Move> = cells.flat_map(|cell| cell.0.iter().copied()).chain([Move::Hit]).collect();
    let meaning =
        |made: &Move| Some(format!("{} {}", made.letter()?.to_uppercase(), labels.word(Reply::Move(*made))));
    let key = format!(
        "Make the first move in the cell that is allowed: {}. Play a pair by its total where its cell is a dash \
         or it has no row. With any other hand that has no row, {}.",
        used.iter().filter_map(meaning).collect::<Vec<_>>().join(", "),
        labels.word(Reply::Move(Move::Hit)),
    );
    [Section::Chart(table), Section::Note(key)]
}

/// A page is read far from the command that made it.
fn shoe(house: &House) -> Option<Section> {
    let [decks, seats] =
        [(house.decks as usize, "deck"), (house.seats, "seat")].map(|(count, of)| plural(count, of));
    let dealt = 100.0 * house.penetration;
    (!house.is_infinite())
        .then(|| Section::Note(format!("The table has {seats}, and deals {dealt:.0}% of {decks}.")))
}

/// To three digits or a whole number, whichever is finer.
fn money(amount: f64) -> String {
    if amount >= 100.0 {
        grouped(amount.round() as u64)
    } else {
        format!("{amount:.*}", if amount >= 10.0 { 1 } else { 2 })
    }
}

fn lead(tuning: &Tuning, matchup: &Matchup, wishes: &Wishes) -> Vec<Section> {
    let game = title(std::slice::from_ref(matchup));
    let count =
        if tuning.tags_are_chosen { "the count below".to_owned() } else { format!("`{}`", tuning.strategy) };
    let [least, most] = [tuning.ramp.first(), tuning.ramp.last()].map(|step| step.map_or(0, |step| step.bet));
    let hourly =
        |unit: f64| [tuning.ev, tuning.se].map(|each| (each * unit * wishes.rounds_per_hour as f64).abs());
    let Some(earnings) = &tuning.earnings else {
        if tuning.rounds < ENOUGH_ROUNDS {
            let lead = format!(
                "{game}: {} rounds are too few to tell whether {count} wins.",
                grouped(tuning.rounds)
            );
            return vec![Section::Lead(lead), Section::Note("Leave out -n, or make it larger.".to_owned())];
        }
        let outcome = match tuning.ev {
            _ if most == 0 => "At best it never bets".to_owned(),
            ev if ev < -Z95 * tuning.se => format!("At best it loses {} units an hour", amount(hourly(1.0))),
            _ => "At best it is within noise of breaking even".to_owned(),
        };
        let spread = wishes.spread.min(matchup.game.house.max_bet);
        let lead = format!("{game}: {count} cannot win with bets of up to {spread}. {outcome}.");
        return vec![Section::Lead(lead), Section::Note(remedy(tuning, wishes).to_owned())];
    };
    let (unit, units) = earnings.unit.map_or((1.0, " units"), |unit| (unit, ""));
    let bet = |bet: u32| earnings.unit.map_or(bet.to_string(), |unit| money(unit * f64::from(bet)));
    let bets = if least == most { bet(most) } else { format!("{} to {}", bet(least), bet(most)) };
    let bets = if most == 1 && earnings.unit.is_none() { "1 unit".to_owned() } else { bets + units };
    let bankroll = match earnings.bankroll {
        Some(bankroll) => money(bankroll),
        None => {
            format!("{} units", rounded(earnings.units_needed, earnings.units_needed * tuning.se / tuning.ev))
        }
    };
    let long_run = match [tuning.score, tuning.score_se, tuning.n0, tuning.n0_se] {
        [Some(score), Some(score_se), Some(n0), Some(n0_se)] if tuning.ev > 2.0 * Z95 * tuning.se => {
            format!(" SCORE is {}, and N0 is {} rounds.", amount([score, score_se]), amount([n0, n0_se]))
        }
        _ => String::new(),
    };
    vec![
        Section::Lead(format!(
            "{game}: bet {bets} by {count} to win {}{units} an hour, with a {}% risk of ruin on a bankroll of {bankroll}.",
            amount(hourly(unit)),
            (earnings.risk * 1e8).round() / 1e6,
        )),
        Section::Note(format!("An hour is {} rounds.{long_run}", earnings.rounds_per_hour)),
    ]
}

/// For a count that does not win.
fn remedy(tuning: &Tuning, wishes: &Wishes) -> &'static str {
    let has_an_edge = tuning.by_count.iter().any(|row| row.ev > Z95 * row.se);
    let fit = if tuning.tags_are_chosen { 1.0 } else { tuning.betting_correlation };
    match has_an_edge {
        _ if fit < -FAIR_FIT => "Its tags have the wrong signs for this game. Turn them round.",
        _ if fit < FAIR_FIT => "Its tags fit this game poorly. Leave out -s, and better ones are chosen.",
        true if wishes.wong => "Some counts do give an edge. Try a shoe that is dealt deeper.",
        true => "Some counts do give an edge. Try a wider --spread, --wong, or a shoe that is dealt deeper.",
        false => "No count that comes up gives an edge, so no way of betting would win.",
    }
}

fn bets(tuning: &Tuning) -> Section {
    let unit = tuning.earnings.as_ref().and_then(|earnings| earnings.unit);
    let heading = [
        "betting count",
        "units",
        if unit.is_some() { "money" } else { "" },
        "of rounds",
        "edge per unit bet",
    ];
    let last = tuning.ramp.len().saturating_sub(1);
    let rows = tuning.ramp.iter().enumerate().filter_map(|(place, step)| {
        let is_in =
            |count: i32| (place == 0 || count >= step.count) && (place == last || count <= step.count);
        let rows = tuning.by_count.iter().filter(|row| is_in(row.count));
        let all: f64 = rows.clone().map(|row| row.share).sum();
        let ev = rows.clone().map(|row| row.share * row.ev).sum::<f64>() / all;
        let se = rows.map(|row| (row.share * row.se).powi(2)).sum::<f64>().sqrt() / all;
        let count = match (place, last - place) {
            (0, 0) => "any".to_owned(),
            (0, _) => signed(step.count) + " or less",
            (_, 0) => signed(step.count) + " or more",
            _ => signed(step.count),
        };
        let money = unit.map_or(String::new(), |unit| money(unit * f64::from(step.bet)));
        (all > 0.0)
            .then(|| [count, step.bet.to_string(), money, format!("{:.2}%", 100.0 * all), share([ev, se])])
    });
    Section::Table(
        std::iter::once(heading.map(String::from)).chain(rows).map(|row| row.map(number).into()).collect(),
    )
}

fn indices(indices: &[Index], house: &House) -> Section {
    let heading = vec![
        word(""),
        word("hand"),
        word("against"),
        word("play"),
        word("count"),
        word("instead of"),
        number("units per 100"),
    ];
    let said =
        |ours: &str| word(house.labels.reply(ours).map_or(ours.to_owned(), |reply| house.labels.word(reply)));
    let rows = indices.iter().zip(1..).map(|(index, place)| {
        let count = index
            .from
            .map(|count| format!("from {}", signed(count)))
            .or(index.below.map(|count| format!("below {}", signed(count))));
        let gain = number(format!("{:.4}", 100.0 * index.gain));
        vec![
            number(place),
            word(&index.hand),
            word(&index.dealer),
            said(&index.made),
            word(count.unwrap_or_default()),
            said(&index.instead_of),
            gain,
        ]
    });
    Section::Table(std::iter::once(heading).chain(rows).collect())
}

fn tags(tuning: &Tuning) -> Section {
    let cards = tuning.tags.iter().map(|tag| number(&tag.0));
    let tags = tuning.tags.iter().map(|tag| number(signed(tag.1)));
    Section::Chart(vec![
        std::iter::once(word("card")).chain(cards).collect(),
        std::iter::once(word("tag")).chain(tags).collect(),
    ])
}

fn method(tuning: &Tuning) -> String {
    let insurance =
        tuning.insurance_correlation.map_or(String::new(), |found| format!(", and for insurance {found:.2}"));
    format!(
        "The tags' correlation for betting is {:.2}{insurance}. The figures are from {} rounds that it was not tuned on, \
         with the seed {}. Each ± is a 95% interval.",
        tuning.betting_correlation,
        grouped(tuning.rounds),
        tuning.seed
    )
}
