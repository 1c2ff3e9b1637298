//! Exact values, in words.

use std::collections::HashSet;

use super::chart::chart_sections;
use super::equilibrium::{charts, edge_within, percent_within};
use super::heading::{notes, title};
use super::section::{Section, number, percent, word};
use crate::cards::Notation;
use crate::chart::{Column, Row};
use crate::jobs::{Chance, SideValuation, Solution, Valuation, Valued};
use crate::request::Matchup;
use crate::solve::{Advice, Bounds, NextCard, Position, Solved};
use crate::table::{House, Move, Outcome, Reply};

const MAX_DEPARTURES: usize = 10;
const SUITS: &str =
    "Suits change a payout here, so this is the exact value of the best play that ignores suits.";
const SUITS_TO_COME: &str = "Suits change a payout here. These values are exact for the cards given, \
    with a play that ignores the suits of the cards to come.";

/// The figures that stand beside the edge that was asked for, where they are known.
#[derive(Default)]
pub struct Beside {
    /// For each result or for none, the value of the game's own play.
    pub house_values: Vec<Option<f64>>,
    /// For a lone result, the value under the best play of both sides.
    pub best_banker: Option<Bounds>,
    /// For a lone result, what the front end says of a better banker.
    pub good_banker: Vec<Section>,
}

/// Gives the figures, and then the chart or the strategy's mistakes. The chart's cells that are `marked` stand out.
pub fn solution(
    solution: &Solution,
    details: &[Valued],
    matchups: &[Matchup],
    beside: &Beside,
    marked: &[(Row, Column)],
) -> [Vec<Section>; 2] {
    let results = &solution.results;
    let mut play = Vec::new();
    let mut figures = match details {
        [Valued::Round(solved)] => {
            play = best_play(&results[0], solved, &matchups[0], marked);
            one_round(&results[0], solved, &matchups[0], beside)
        }
        [Valued::Equilibrium(equilibrium, of_strategy)] => {
            if of_strategy.is_none() {
                play = [vec![Section::Gap], charts(equilibrium, &matchups[0].game.house)].concat();
            }
            against_best_banker(equilibrium.bounds, *of_strategy, &matchups[0])
        }
        [Valued::Round(_) | Valued::Equilibrium(..), ..] => {
            comparison(results, details, matchups, &beside.house_values)
        }
        _ => {
            let each = details.iter().zip(matchups).filter_map(|(valued, matchup)| match valued {
                Valued::Hand(position, advice, notation) => {
                    Some(one_hand(position, advice, *notation, matchup))
                }
                Valued::Round(_) | Valued::Equilibrium(..) => None,
            });
            each.collect::<Vec<_>>().join(&Section::Gap)
        }
    };
    figures.splice(1..1, notes(results.iter().map(|result| &result.notes)));
    let is_whole_round = matches!(details, [Valued::Round(_), ..]);
    if is_whole_round {
        if results.iter().any(|result| result.one_hand) {
            let alone = "This is for one hand, alone at the table. A simulation plays the whole round.";
            figures.insert(1, Section::Lead(alone.to_owned()));
        }
        for (result, matchup) in results.iter().zip(matchups) {
            let label = if results.len() > 1 { format!(" ({})", matchup.label) } else { String::new() };
            figures.extend(result.side_bets.iter().flat_map(|each| side_bet(each, &label, matchup)));
        }
    }
    figures.extend(removal(results, matchups));
    if results.iter().any(|result| result.ignores_suits) {
        play.push(Section::Note(if is_whole_round { SUITS } else { SUITS_TO_COME }.to_owned()));
    }
    [figures, play]
}

/// The effects of removal, with a column for each result's main bet, and for each of its side bets.
fn removal(results: &[Valuation], matchups: &[Matchup]) -> Vec<Section> {
    let mut columns: Vec<(String, &[(String, f64)])> = Vec::new();
    for (result, matchup) in results.iter().zip(matchups) {
        let label = |bet: &str| {
            if results.len() == 1 {
                bet.to_owned()
            } else if result.side_bets.is_empty() {
                matchup.label.clone()
            } else {
                format!("{bet} ({})", matchup.label)
            }
        };
        columns.push((label("main bet"), &result.removal));
        columns.extend(result.side_bets.iter().map(|side| (label(&side.name), &side.removal[..])));
    }
    let ranks: indexmap::IndexSet<&String> =
        columns.iter().flat_map(|column| column.1).map(|each| &each.0).collect();
    let heading =
        std::iter::once(word("one card out")).chain(columns.iter().map(|column| number(&column.0))).collect();
    let row = |&rank: &&String| {
        let effects = columns.iter().map(|column| column.1.iter().find(|each| each.0 == *rank));
        std::iter::once(word(rank))
            .chain(effects.map(|effect| number(effect.map(|each| percent(each.1, 4)).unwrap_or_default())))
            .collect()
    };
    let table = Section::Table(std::iter::once(heading).chain(ranks.iter().map(row)).collect());
    let lead = format!(
        "The effects of removal: what taking one card out of the shoe adds to the {}'s edge.",
        matchups[0].game.house.player
    );
    if ranks.is_empty() { Vec::new() } else { vec![Section::Gap, Section::Lead(lead), table] }
}

fn side_bet(side: &SideValuation, label: &str, matchup: &Matchup) -> [Section; 4] {
    let heading = vec![word("outcome"), number("pays"), number("chance"), number("return")];
    let rows = side.outcomes.iter().map(|each| {
        let figures = [
            format!("{:+}", each.pays),
            format!("{:.6}%", 100.0 * each.chance),
            percent(each.chance * each.pays, 4),
        ];
        std::iter::once(word(each.reason.as_deref().unwrap_or("anything else")))
            .chain(figures.map(number))
            .collect()
    });
    let lead = format!("On the side bet {}{label}, {}.", side.name, edge(side.ev, &matchup.game.house));
    let spread = format!(
        "It wins {:.4}% of the time, and its SD is {:.4} units for each unit staked.",
        100.0 * side.hit_rate,
        side.sd
    );
    [
        Section::Gap,
        Section::Lead(lead),
        Section::Note(spread),
        Section::Table(std::iter::once(heading).chain(rows).collect()),
    ]
}

/// The charts that [`solution`] leaves out, since a page has room for them.
pub fn charts_for_print(details: &[Valued], matchups: &[Matchup]) -> Vec<Section> {
    let mut sections = Vec::new();
    for (valued, matchup) in details.iter().zip(matchups) {
        if let Valued::Round(solved) = valued
            && solved.doubt.is_none()
            && matchup.game.house.is_for_money()
            && (details.len() > 1 || !matchup.strategy.is_best())
        {
            sections.extend([
                Section::Gap,
                Section::Lead(format!("The best play at {}", title(std::slice::from_ref(matchup)))),
            ]);
            sections.extend(chart_sections(&solved.summary, &matchup.game.house, &[]));
        }
    }
    sections
}

/// What a chart that has been written is worth.
pub fn exported(path: &std::path::Path, ev: f64, matchup: &Matchup) -> Section {
    Section::Note(format!(
        "Wrote {}. Played by totals alone, {}.",
        path.display(),
        edge(ev, &matchup.game.house)
    ))
}

/// Says that a result is against a weak banker. `command` solves the game with the best one.
pub fn good_banker(command: &str, house: &House) -> [Section; 2] {
    let dealer = house.labels.dealer();
    [
        Section::Note(format!(
            "A good {dealer} does far better than the house's way. This finds the best one:"
        )),
        Section::Verbatim(format!("  {command}")),
    ]
}

/// A pot covers fewer stakes of a larger bet, so there an exact value holds for the smallest bet alone.
pub(super) fn solved_bet(house: &House) -> u32 {
    if house.pot.is_some() { house.min_bet } else { 1 }
}

/// The round and the bet that an exact value in units is for.
pub(super) fn which_round(house: &House) -> String {
    let round = if house.pot.is_some() { "in the first round of a full pot" } else { "a round" };
    format!("{round}, for a bet of {}", solved_bet(house))
}

/// The edge, with its share of the stakes where those vary.
pub(super) fn edge_and_share(ev: f64, solved: &Solved, house: &House) -> String {
    let edge = edge(ev, house);
    if !house.has_varying_stakes() || solved.mean_stake == 0.0 {
        return edge;
    }
    format!(
        "{edge}. That is {:.2}% of the {:.2} units that are staked in the deal, on average",
        100.0 * ev.abs() / solved.mean_stake,
        solved.mean_stake * f64::from(solved_bet(house))
    )
}

/// The chances of a round's results where those are known, and otherwise the edge.
fn worth(solved: &Solved, chances: &[Chance], house: &House) -> String {
    if chances.is_empty() {
        return edge_and_share(solved.value, solved, house);
    }
    let [wins, losses, pushes] = [Outcome::Win, Outcome::Lose, Outcome::Push].map(|outcome| {
        chances.iter().filter(|each| each.outcome == outcome).fold(0.0, |sum, each| sum + 100.0 * each.chance)
    });
    format!("{wins:.4}% of rounds are won, {losses:.4}% are lost, and {pushes:.4}% are neither")
}

fn chance_table(chances: &[Chance]) -> Section {
    let heading = vec![word("how rounds end"), word(""), number("chance")];
    let row = |each: &Chance| {
        vec![word(&each.reason), word(each.outcome.name()), number(format!("{:.4}%", 100.0 * each.chance))]
    };
    Section::Table(std::iter::once(heading).chain(chances.iter().map(row)).collect())
}

fn edge(ev: f64, house: &House) -> String {
    match ev {
        _ if ev.abs() < 5e-13 => "neither side has an edge".to_owned(),
        _ if !house.is_for_money() => {
            format!("the rounds won less the rounds lost come to {}", percent(ev, 4))
        }
        _ if house.has_varying_stakes() => {
            let verb = if ev < 0.0 { "loses" } else { "wins" };
            let units = ev.abs() * f64::from(solved_bet(house));
            format!("the {} {verb} {units:.4} units {}", house.player, which_round(house))
        }
        ..0.0 => format!("the house has an edge of {:.4}%", -100.0 * ev),
        _ => format!("the {} has an edge of {:.4}%", house.player, 100.0 * ev),
    }
}

fn against_best_banker(bounds: Bounds, of_strategy: Option<f64>, matchup: &Matchup) -> Vec<Section> {
    let title = title(std::slice::from_ref(matchup));
    let house = &matchup.game.house;
    let both_best = edge_within(bounds, house);
    match of_strategy {
        None => vec![Section::Lead(format!("{title}: with the best play of both sides, {both_best}."))],
        Some(ev) => vec![
            Section::Lead(format!(
                "{title}: with `{}` against the best {}, {}.",
                matchup.strategy.name,
                house.labels.dealer(),
                edge(ev, house)
            )),
            Section::Note(format!("With the best play of both sides, {both_best}.")),
        ],
    }
}

/// Which banker an edge is against, as words that follow the play. There are none if the banker has no choice.
pub(super) fn against(solved: &Solved, matchup: &Matchup) -> String {
    if !solved.banker_has_choice {
        return String::new();
    }
    let dealer = matchup.game.house.labels.dealer();
    match matchup.banker().filter(|banker| !banker.is_best()) {
        Some(banker) => format!(" against `{}` as the {dealer}", banker.name),
        None => format!(" against a {dealer} who keeps to the house's way"),
    }
}

fn one_round(result: &Valuation, solved: &Solved, matchup: &Matchup, beside: &Beside) -> Vec<Section> {
    let play = if matchup.strategy.is_best() {
        "the best play".to_owned()
    } else {
        format!("`{}`", matchup.strategy.name)
    };
    let mut sections = vec![Section::Lead(format!(
        "{}: with {play}{}, {}.",
        title(std::slice::from_ref(matchup)),
        against(solved, matchup),
        worth(solved, &result.chances, &matchup.game.house)
    ))];
    sections.push(if result.chances.is_empty() {
        let bet = match solved_bet(&matchup.game.house) {
            1 => "a bet of 1".to_owned(),
            bet => format!("each unit of a bet of {bet}"),
        };
        Section::Note(format!("Exactly {:+.12} units a round, for {bet} off the top of the shoe.", result.ev))
    } else {
        chance_table(&result.chances)
    });
    if let Some(bounds) = beside.best_banker {
        let edge = edge_within(bounds, &matchup.game.house);
        sections.push(Section::Lead(format!(
            "With the best play of both sides (the bank held by `best`), {edge}."
        )));
    }
    sections.extend(beside.good_banker.iter().cloned());
    if let [Some(ev)] = beside.house_values[..] {
        sections.push(Section::Lead(format!(
            "With the game's own play (`house`), {}.",
            edge(ev, &matchup.game.house)
        )));
        sections.push(Section::Note(format!("Exactly {ev:+.12} units a round.")));
    }
    sections
}

/// The chart of the best play, or what a strategy gives away to that play.
fn best_play(
    result: &Valuation,
    solved: &Solved,
    matchup: &Matchup,
    marked: &[(Row, Column)],
) -> Vec<Section> {
    if !matchup.game.house.is_for_money() && !matchup.strategy.is_best() {
        return Vec::new();
    }
    let mut sections = vec![Section::Gap];
    if let Some(doubt) = &solved.doubt {
        sections.push(Section::Note(format!(
            "What the strategy loses against the best play is not known, since {}.",
            doubt.message()
        )));
        return sections;
    }
    let Some(departures) = result.departures() else {
        sections.extend(chart_sections(&solved.summary, &matchup.game.house, marked));
        return sections;
    };
    if departures.is_empty() {
        sections.push(Section::Note("The strategy gives nothing away: no play does better.".to_owned()));
        return sections;
    }
    let lost = 100.0 * (solved.best - solved.value);
    sections.push(Section::Note(format!(
        "It gives away {lost:.4}% of a bet each round to the best play ({}), most of all here:",
        percent(solved.best, 4)
    )));
    let mut rows = vec![vec![
        word("hand"),
        word("against"),
        word("it plays"),
        word("best is"),
        number("costs, % a round"),
    ]];
    for price in departures.iter().take(MAX_DEPARTURES) {
        let best = if price.played == price.best { "other play after the split" } else { &price.best };
        rows.push(vec![
            word(&price.hand),
            word(&price.dealer),
            word(&price.played),
            word(best),
            number(format!("{:.5}", 100.0 * price.cost)),
        ]);
    }
    sections.push(Section::Table(rows));
    let mut spots = HashSet::new();
    let mut shown = departures.iter().take(MAX_DEPARTURES);
    let has_repeat = shown.any(|price| !spots.insert((&price.hand, &price.dealer, &price.played)));
    if has_repeat {
        sections.push(Section::Note(
            "A total is listed more than once where the best play depends on its cards.".to_owned(),
        ));
    }
    sections
}

fn comparison(
    results: &[Valuation],
    details: &[Valued],
    matchups: &[Matchup],
    house_values: &[Option<f64>],
) -> Vec<Section> {
    let by_house = house_values.iter().any(Option::is_some);
    let is_for_money = matchups.iter().any(|matchup| matchup.game.house.is_for_money());
    let stakes_vary = matchups.iter().any(|matchup| matchup.game.house.has_varying_stakes());
    let (figure, heading, unit) = if stakes_vary {
        ("the exact net of a round", "player's net", "a bet of 1")
    } else if is_for_money {
        ("the exact edge", "player's edge", "the bet")
    } else {
        ("the rounds won less the rounds lost", "won less lost", "all rounds")
    };
    let mut headings = vec![word(""), number(heading), number("from the best")];
    if stakes_vary {
        headings.push(number("of the deal's stakes"));
    }
    if by_house {
        headings.push(number("its own play"));
    }
    let mut rows = vec![headings];
    let mut order: Vec<usize> = (0..results.len()).collect();
    order.sort_by(|&a, &b| results[b].ev.total_cmp(&results[a].ev));
    for &index in &order {
        let result = &results[index];
        let bounds = |result: &Valuation| Bounds {
            low: result.ev_low.unwrap_or(result.ev),
            high: result.ev_high.unwrap_or(result.ev),
        };
        let written = |Bounds { low, high }| {
            if low == high { percent(low, 4) } else { percent_within(Bounds { low, high }) }
        };
        let own = bounds(result);
        let best = bounds(&results[order[0]]);
        let difference = if index == order[0] {
            String::new()
        } else {
            written(Bounds { low: own.low - best.high, high: own.high - best.low })
        };
        let of_stakes = match &details[index] {
            Valued::Round(solved) if solved.mean_stake > 0.0 => percent(result.ev / solved.mean_stake, 2),
            _ => String::new(),
        };
        let mut row = vec![word(&matchups[index].label), number(written(own)), number(difference)];
        if stakes_vary {
            row.push(number(of_stakes));
        }
        if let Some(Some(ev)) = house_values.get(index) {
            row.push(number(percent(*ev, 4)));
        }
        rows.push(row);
    }
    let play =
        if matchups.iter().all(|matchup| matchup.strategy.is_best()) { " with the best play" } else { "" };
    let House { player, labels, .. } = &*matchups[0].game.house;
    let bankers = details.iter().zip(matchups).map(|(valued, matchup)| match valued {
        Valued::Round(solved) => against(solved, matchup),
        _ => format!(" against the best {}", labels.dealer()),
    });
    let bankers: HashSet<String> = bankers.collect();
    let against = match Vec::from_iter(&bankers)[..] {
        [only] => only,
        _ => ", against each game's own way of banking",
    };
    let mut sections = vec![
        Section::Lead(format!("{}: {figure}{play}{against}, in % of {unit}.", title(matchups))),
        Section::Table(rows),
    ];
    if matchups.iter().any(|matchup| matchup.game.house.pot.is_some()) {
        sections.push(Section::Note(
            "Where there is a pot, the figure is for the first round of a full pot.".to_owned(),
        ));
    }
    if !against.is_empty() && !matchups[0].swept.is_empty() {
        sections.push(Section::Note(format!(
            "The first row is the best for the {player}, and the last row is the best for the {}.",
            labels.dealer()
        )));
    }
    sections
}

fn one_hand(position: &Position, advice: &Advice, notation: Notation, matchup: &Matchup) -> Vec<Section> {
    let against = if position.face_up.is_empty() {
        String::new()
    } else {
        format!(" against {}", notation.cards(&position.face_up))
    };
    let spot =
        format!("{}: {}{against}", title(std::slice::from_ref(matchup)), notation.cards(&position.hand));
    let house = &matchup.game.house;
    let moves: Vec<_> =
        advice.moves.iter().map(|&(each, value)| (house.labels.word(Reply::Move(each)), value)).collect();
    if !moves.is_empty()
        && let Some(chances) = NextCard::of(position, house)
    {
        return vec![Section::Lead(format!("{spot}: {}.", next_card(chances, house)))];
    }
    let mut sections = match moves.first() {
        Some((best, _)) => vec![Section::Lead(format!("{spot}: {best}.")), move_table(&moves)],
        None => vec![Section::Lead(format!(
            "{spot} has no move to make. It is worth {:+.6} units for a bet of 1.",
            advice.value
        ))],
    };
    for &(offer, [take, decline]) in &advice.offers {
        let offer = match offer {
            Move::Insure => "insurance",
            Move::Surrender => "an early surrender",
            _ => offer.name(),
        };
        sections.push(Section::Note(format!(
            "Before that, taking {offer} is worth {:+.6} against declining it.",
            take - decline
        )));
    }
    sections
}

/// The chances of the next card, as a clause.
pub(super) fn next_card(chances: NextCard, house: &House) -> String {
    format!(
        "the next card has a chance of {:.2}% to bust the hand, and of {:.2}% to make {}",
        100.0 * chances.bust,
        100.0 * chances.target,
        house.scoring.written(house.scoring.target())
    )
}

/// The moves must be best first.
pub fn move_table(moves: &[(impl ToString, f64)]) -> Section {
    move_table_to(6, moves)
}

/// A [`move_table`], to so many decimal places.
pub fn move_table_to(places: usize, moves: &[(impl ToString, f64)]) -> Section {
    let line = |(index, (name, value)): (usize, &(_, f64))| {
        let loss = if index == 0 { "best".to_owned() } else { format!("{:.places$}", moves[0].1 - value) };
        vec![word(ToString::to_string(name)), number(format!("{value:+.places$}")), number(loss)]
    };
    Section::Table(
        std::iter::once(vec![word("move"), number("units per bet"), number("gives away")])
            .chain(moves.iter().enumerate().map(line))
            .collect(),
    )
}
