//! A tuned count, in words.

use super::counting::pooled;
use super::heading::title;
use super::interval::{amount, rounded, share};
use super::section::{Section, number, word};
use crate::jobs::{Earnings, Index, Tuning, Tunings, Wishes};
use crate::request::Matchup;
use crate::sim::Z95;
use crate::table::House;
use crate::text::{grouped, listed, signed};

/// How many indices a terminal is shown, unless a number was asked for.
const SHOWN: usize = 18;
/// Fewer rounds than this cannot show that a count loses.
const ENOUGH_ROUNDS: u64 = 100_000;
/// The betting correlation of any count that people keep is above this.
const FAIR_FIT: f64 = 0.8;

/// The tables from the best to the worst, if there are several.
pub fn ranking_of_tables(tunings: &Tunings, matchups: &[Matchup], wishes: &Wishes) -> Vec<Section> {
    let mut ranked: Vec<(&Tuning, &Matchup)> = tunings.results.iter().zip(matchups).collect();
    ranked.sort_by_key(|each| each.0.place);
    let [(best, first), _, ..] = ranked[..] else { return Vec::new() };
    let label = &first.label;
    let risk = risk_asked_for(wishes);
    let lead = match &best.earnings {
        Some(earnings) if !earnings.is_within_risk => {
            format!("No table can be played at a risk of ruin of {risk}. `{label}` is the safest.")
        }
        Some(_) if wishes.bankroll.is_some() => {
            format!("`{label}` wins most an hour, at a risk of ruin of {risk} or less.")
        }
        Some(_) => {
            format!("`{label}` wins most an hour for the bankroll that a risk of ruin of {risk} needs.")
        }
        None => format!("The count is not seen to win at any of these tables. `{label}` comes nearest."),
    };
    let last = if wishes.bankroll.is_some() { "risk of ruin" } else { "bankroll needed" };
    let heading =
        vec![word(""), word("table"), number("win an hour"), number("bets"), number(last), word("")];
    let row = |&(tuning, matchup): &(&Tuning, &Matchup)| {
        let (last, remark) = match &tuning.earnings {
            Some(earnings) if wishes.bankroll.is_some() => {
                (real_risk(earnings), if earnings.is_within_risk { "" } else { "too risky" })
            }
            Some(earnings) => (bankroll_needed(earnings, tuning), ""),
            None => (String::new(), "no win"),
        };
        vec![
            number(tuning.place),
            word(&matchup.label),
            number(amount(hourly(tuning, wishes))),
            number(range_of_bets(tuning)),
            number(last),
            word(remark),
        ]
    };
    vec![
        Section::Lead(lead),
        Section::Table(std::iter::once(heading).chain(ranked.iter().map(row)).collect()),
        Section::Gap,
    ]
}

pub fn tuning(tuning: &Tuning, matchup: &Matchup, wishes: &Wishes) -> Vec<Section> {
    let shown = tuning.indices.len().min(wishes.top.unwrap_or(SHOWN));
    let mut sections = lead(tuning, matchup, wishes);
    sections.extend(betting(tuning));
    if shown > 0 {
        let more = match tuning.indices.len() - shown {
            0 => String::new(),
            more => format!(
                " The figures take in {more} more, which --report and --export list; --top {shown} leaves those out."
            ),
        };
        sections.push(Section::Note(format!("{DEPART}{more}")));
        sections.push(indices(&tuning.indices[..shown], &matchup.game.house));
        sections.extend(surrender_first(&tuning.indices[..shown]));
    }
    sections.extend([Section::Gap, tags(tuning), Section::Gap, Section::Note(method(tuning))]);
    sections
}

pub(super) const DEPART: &str =
    "Depart from the usual play at these playing counts, the most valuable first.";

pub(super) fn surrender_first(indices: &[Index]) -> Option<Section> {
    let note =
        "* Surrender first if you may, and if the chart or another index says so. Otherwise use this index.";
    indices.iter().any(|index| index.follows_surrender).then(|| Section::Note(note.to_owned()))
}

/// The bets, and all else that goes by the count before the hand is played.
pub(super) fn betting(tuning: &Tuning) -> Vec<Section> {
    let mut sections = vec![Section::Gap, bets(tuning), Section::Gap];
    for rule in &tuning.habits.side_bets {
        let name = &rule.name;
        sections.push(Section::Note(match rule.from {
            Some(count) => format!("Stake on {name} from a betting count of {}.", signed(count)),
            None if rule.is_chosen => format!("Never stake on {name}: it is not seen to pay from any count."),
            None => format!("Never stake on {name}."),
        }));
    }
    if let Some(count) = tuning.insure_from {
        sections.push(Section::Note(format!("Insure from a playing count of {}.", signed(count))));
    }
    sections
}

/// An hour's win, and its standard error.
fn hourly(tuning: &Tuning, wishes: &Wishes) -> [f64; 2] {
    [tuning.ev, tuning.se].map(|each| each * wishes.rounds_per_hour as f64)
}

fn risk_asked_for(wishes: &Wishes) -> String {
    format!("{}%", (wishes.risk * 1e8).round() / 1e6)
}

fn real_risk(earnings: &Earnings) -> String {
    if earnings.risk < 1e-4 {
        "under 0.01%".to_owned()
    } else {
        format!("{}%", rounded(100.0 * earnings.risk, 100.0 * earnings.risk_se))
    }
}

fn bankroll_needed(earnings: &Earnings, tuning: &Tuning) -> String {
    rounded(earnings.units_needed, earnings.units_needed * tuning.se / tuning.ev)
}

/// The counts that the table of bets has a row for. Its first and last rows serve beyond them.
fn counts_with_rows(tuning: &Tuning) -> std::ops::RangeInclusive<i32> {
    let habits = &tuning.habits;
    let mut first = tuning.ramp.first().map_or(0, |step| step.count);
    let mut last = tuning.ramp.last().map_or(0, |step| step.count);
    if let Some(at) = habits.two_hands_at {
        first = first.min(at - 1);
        last = last.max(at);
    }
    if let Some(at) = habits.leave_at {
        first = at;
        last = last.max(at + 1);
    }
    first..=last
}

/// What to put on the table at a count, as in `50` and `2 × 75`.
fn bet_in_words(tuning: &Tuning, count: i32) -> String {
    match tuning.habits.bet_of_each_hand(tuning.bet_at(count), count) {
        _ if tuning.habits.leaves(count) => "leave".to_owned(),
        bet @ 1.. if tuning.habits.plays_two_hands(count) => format!("2 × {}", grouped(bet.into())),
        bet => grouped(bet.into()),
    }
}

fn range_of_bets(tuning: &Tuning) -> String {
    let mut bets = counts_with_rows(tuning)
        .filter(|&count| !tuning.habits.leaves(count))
        .map(|count| bet_in_words(tuning, count));
    let least = bets.next().unwrap_or_default();
    bets.next_back().filter(|most| *most != least).map_or(least.clone(), |most| format!("{least} to {most}"))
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

pub(super) fn lead(tuning: &Tuning, matchup: &Matchup, wishes: &Wishes) -> Vec<Section> {
    let game = title(std::slice::from_ref(matchup));
    let count =
        if tuning.tags_are_chosen { "the count below".to_owned() } else { format!("`{}`", tuning.strategy) };
    let [hourly, hourly_se] = hourly(tuning, wishes);
    let (lead, note) = match &tuning.earnings {
        Some(earnings) => {
            let bets = range_of_bets(tuning);
            let asked = risk_asked_for(wishes);
            let needed = bankroll_needed(earnings, tuning);
            let (risk, bankroll) = match earnings.bankroll {
                Some(bankroll) => (real_risk(earnings), grouped(bankroll as u64)),
                None => (asked.clone(), needed.clone()),
            };
            let mut lead = format!(
                "{game}: bet {bets} by {count} to win {} an hour, with a risk of ruin of {risk} on a bankroll of {bankroll}.",
                amount([hourly, hourly_se])
            );
            if !earnings.is_within_risk {
                lead += &format!(
                    " No bets that this table takes are safer. A risk of {asked} needs a bankroll of {needed}."
                );
            }
            (lead, long_run(tuning, wishes))
        }
        None if tuning.rounds < ENOUGH_ROUNDS => (
            format!("{game}: {} rounds are too few to tell whether {count} wins.", grouped(tuning.rounds)),
            "Leave out -n, or make it larger.".to_owned(),
        ),
        None => {
            let outcome = match tuning.ev {
                _ if tuning.ramp.iter().all(|step| step.bet == 0) => "At best it never bets".to_owned(),
                ev if ev < -Z95 * tuning.se => {
                    format!("At best it loses {} an hour", amount([-hourly, hourly_se]))
                }
                _ => "At best it is within noise of breaking even".to_owned(),
            };
            (
                format!("{game}: {count} cannot win with a spread of 1 to {}. {outcome}.", wishes.spread),
                remedy(tuning, wishes).to_owned(),
            )
        }
    };
    [Section::Lead(lead), Section::Note(note)].into_iter().chain(replaced_hooks(tuning)).collect()
}

fn long_run(tuning: &Tuning, wishes: &Wishes) -> String {
    let hour = format!("An hour is {} rounds.", wishes.rounds_per_hour);
    match [tuning.score, tuning.score_se, tuning.n0, tuning.n0_se] {
        [Some(score), Some(score_se), Some(n0), Some(n0_se)] if tuning.ev > 2.0 * Z95 * tuning.se => {
            format!(
                "{hour} SCORE is {}, and N0 is {} rounds.",
                amount([score, score_se]),
                amount([n0, n0_se])
            )
        }
        _ => hour,
    }
}

/// The advice for a count that does not win.
fn remedy(tuning: &Tuning, wishes: &Wishes) -> &'static str {
    let has_an_edge = tuning.by_count.iter().any(|row| row.ev > Z95 * row.se);
    let fit = if tuning.tags_are_chosen { 1.0 } else { tuning.betting_correlation };
    if fit < -FAIR_FIT {
        "The count's tags have the wrong signs for this game. Swap their plus and minus signs."
    } else if fit < FAIR_FIT {
        "The count's tags fit this game poorly. Leave out -s, and `tune` chooses better tags."
    } else if !has_an_edge {
        "No count that comes up gives an edge, so no way of betting would win."
    } else if wishes.wong {
        "Some counts do give an edge. Try a shoe that is dealt deeper."
    } else {
        "Some counts do give an edge. Try a wider --spread, --wong, or a shoe that is dealt deeper."
    }
}

fn bets(tuning: &Tuning) -> Section {
    let heading = ["betting count", "bet", "of rounds", "edge per unit bet"].map(String::from);
    let (first, last) = counts_with_rows(tuning).into_inner();
    let rows = (first..=last).filter_map(|count| {
        let rows = tuning.by_count.iter().filter(|row| row.count.clamp(first, last) == count);
        let name = if first == last {
            "any".to_owned()
        } else if count == first {
            signed(count) + " or less"
        } else if count == last {
            signed(count) + " or more"
        } else {
            signed(count)
        };
        let [of_rounds, edge] = match pooled(rows.clone()) {
            Some(edge) => [format!("{:.2}%", 100.0 * rows.map(|row| row.share).sum::<f64>()), share(edge)],
            None if count == first || count == last => Default::default(),
            None => return None,
        };
        Some([name, bet_in_words(tuning, count), of_rounds, edge])
    });
    Section::Table(std::iter::once(heading).chain(rows).map(|row| row.map(number).into()).collect())
}

/// A move that records call by our word, in the game's own word.
pub(super) fn said(ours: &str, house: &House) -> String {
    house.labels.reply(ours).map_or(ours.to_owned(), |reply| house.labels.word(reply))
}

/// As in `from +2`, with a mark if surrender comes first.
pub(super) fn counts_of(index: &Index) -> String {
    let from = index.from.map(|count| format!("from {}", signed(count)));
    let counts = from.or(index.below.map(|count| format!("below {}", signed(count)))).unwrap_or_default();
    format!("{counts}{}", if index.follows_surrender { " *" } else { "" })
}

fn indices(indices: &[Index], house: &House) -> Section {
    let heading = vec![
        word(""),
        word("hand"),
        word("against"),
        word("play"),
        word("count"),
        word("instead of"),
        number("gain in 100 rounds"),
    ];
    let rows = indices.iter().zip(1..).map(|(index, place)| {
        let gain = number(format!("{:.4}", 100.0 * index.gain));
        vec![
            number(place),
            word(&index.hand),
            word(&index.dealer),
            word(said(&index.made, house)),
            word(counts_of(index)),
            word(said(&index.instead_of, house)),
            gain,
        ]
    });
    Section::Table(std::iter::once(heading).chain(rows).collect())
}

pub(super) fn tags(tuning: &Tuning) -> Section {
    let cards = tuning.tags.iter().map(|tag| number(&tag.0));
    let tags = tuning.tags.iter().map(|tag| number(signed(tag.1)));
    Section::Chart(vec![
        std::iter::once(word("card")).chain(cards).collect(),
        std::iter::once(word("tag")).chain(tags).collect(),
    ])
}

pub(super) fn method(tuning: &Tuning) -> String {
    let insurance =
        tuning.insurance_correlation.map_or(String::new(), |found| format!(", and for insurance {found:.2}"));
    format!(
        "The tags' correlation for betting is {:.2}{insurance}. The figures are from {} rounds that played no part in the tuning, \
         with the seed {}. Each ± is a 95% interval.",
        tuning.betting_correlation,
        grouped(tuning.rounds),
        tuning.seed
    )
}
