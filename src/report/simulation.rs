//! A simulation's results, in words.

use super::comparison::comparison;
use super::counting;
use super::heading::{notes, title};
use super::interval::{amount, decimals, share};
use super::section::{Section, number, percent, word};
use super::sim_parts::{SKEWED, rate, side_bets, trips, with_side_bets};
use crate::jobs::Simulation;
use crate::request::Matchup;
use crate::sim::{Estimate, Plan, Z95};
use crate::text::{grouped, plural};

const MAX_REASONS: usize = 12;
const FEW_ROUNDS: u64 = 100;
/// A margin above this many units is worth narrowing.
const WIDE: f64 = 0.0005;

pub fn simulation(simulation: &Simulation, matchups: &[Matchup], plan: &Plan) -> Vec<Section> {
    let mut sections = match &simulation.results[..] {
        [only] if !matchups[0].game.house.is_for_money() => chances(only, &matchups[..1]),
        [only] => single(only, &matchups[..1], plan),
        several => comparison(several, matchups, plan),
    };
    sections.splice(1..1, notes(simulation.results.iter().map(|result| &result.notes)));
    let stopped = if simulation.interrupted { "Interrupted: these are the results so far. " } else { "" };
    let is_short = simulation.results.iter().any(|result| result.rounds < FEW_ROUNDS);
    let doubt = if is_short { ", but means little after so few rounds" } else { "" };
    sections.push(Section::Gap);
    sections.extend(about_luck(simulation, matchups, plan).into_iter().map(Section::Note));
    let seed = &simulation.seed;
    sections.push(Section::Note(format!("{stopped}Each ± is a 95% interval{doubt}. The seed is {seed}.")));
    sections
}

/// The edge of a game that the solver refuses.
pub fn simulated_edge(result: &Estimate, matchup: &Matchup) -> Section {
    let [_, [ev, se]] = result.leading();
    let house = &matchup.game.house;
    if house.has_varying_stakes() && result.mean_staked > 0.0 {
        return Section::Lead(format!(
            "{}: with `{}`, the {} {} {} units a round, in a simulation of {} rounds. \
             The net is {} of all that is staked. These rules have no exact value.",
            matchup.game_name,
            result.strategy,
            house.player,
            if ev < 0.0 { "loses" } else { "wins" },
            amount([ev.abs(), se]),
            grouped(result.rounds),
            share(share_of_stakes(result))
        ));
    }
    let side = if ev < 0.0 { "house" } else { &house.player };
    Section::Lead(format!(
        "{}: with `{}`, the {side} has an edge of {}%, in a simulation of {} rounds. These rules have no exact edge.",
        matchup.game_name,
        result.strategy,
        amount([100.0 * ev.abs(), 100.0 * se]).replacen(" ±", "% ±", 1),
        grouped(result.rounds)
    ))
}

fn about_luck(simulation: &Simulation, matchups: &[Matchup], plan: &Plan) -> Vec<String> {
    if matchups.iter().all(|matchup| !matchup.game.house.is_for_money()) {
        return Vec::new();
    }
    let results = &simulation.results;
    let is_wider = |margin: f64| results.iter().any(|result| Z95 * result.leading()[0][1] > margin);
    if !plan.adjusted {
        let advice = "For a far narrower interval, try --within 0.01%, which takes the luck out.";
        return if is_wider(WIDE) { vec![advice.to_owned()] } else { Vec::new() };
    }
    let is_plain = |result: &Estimate| result.adjusted.is_none_or(|adjusted| !adjusted.is_narrower);
    let plain: Vec<&str> =
        results.iter().zip(matchups).filter(|each| is_plain(each.0)).map(|each| &*each.1.label).collect();
    let said = match plain.len() {
        0 => "The luck of the cards has been taken out of the means.".to_owned(),
        all if all == results.len() => "Taking the luck of the cards out gives no narrower interval here, \
             so these are the plain figures."
            .to_owned(),
        _ => format!(
            "The luck of the cards has been taken out of the means, except for these entries, \
             whose intervals it would not narrow: {}.",
            plain.join(", ")
        ),
    };
    let mut notes = vec![said];
    if !simulation.interrupted && plan.within.is_some_and(is_wider) {
        notes.push("The rounds ran out before the interval was as narrow as was asked.".to_owned());
    }
    notes
}

/// The net of the main game for each unit that is staked, and its standard error.
fn share_of_stakes(result: &Estimate) -> [f64; 2] {
    result.leading()[1].map(|each| each * result.mean_bet / result.mean_staked)
}

fn lead(result: &Estimate, matchup: &[Matchup]) -> String {
    let [[ev, se], [edge, edge_se]] = result.leading();
    let verb = if ev < 0.0 { "loses" } else { "wins" };
    let digits = decimals(se);
    let size = 100.0 * ev.abs();
    let margin = 100.0 * Z95 * se;
    let noise = if size < margin { ", which is within noise of breaking even" } else { "" };
    let game = title(matchup);
    let strategy = &result.strategy;
    let with_side_bets = with_side_bets(std::slice::from_ref(result));
    let of_main_bet = if with_side_bets.is_empty() { "" } else { ", without side bets," };
    if result.watched == result.rounds {
        format!(
            "{game}: `{strategy}` never bets. It has watched every round, since each of its bets came to 0."
        )
    } else if result.skewed {
        format!("{game}: `{strategy}` has results too skewed to judge from so few rounds.")
    } else if matchup[0].game.house.has_varying_stakes() && result.mean_staked > 0.0 {
        format!(
            "{game}: {with_side_bets}`{strategy}` {verb} {} units a round{noise}. \
             Its net{of_main_bet} is {} of all that is staked.",
            amount([ev.abs(), se]),
            share(share_of_stakes(result))
        )
    } else if [result.smallest_bet, result.largest_bet] == [1, 1] {
        format!(
            "{game}: {with_side_bets}`{strategy}` {verb} {size:.digits$}% ± {margin:.digits$}% of a unit a round{noise}."
        )
    } else {
        format!(
            "{game}: {with_side_bets}`{strategy}` {verb} {} units a round{noise}. \
             Its edge{of_main_bet} is {} per unit bet.",
            amount([ev.abs(), se]),
            share([edge, edge_se])
        )
    }
}

fn single(result: &Estimate, matchup: &[Matchup], plan: &Plan) -> Vec<Section> {
    let [[ev, se], [edge, edge_se]] = result.leading();
    let net = |name: &str, ev: f64, se: f64| {
        let digits = decimals(se) + 2;
        vec![word(name), number(format!("{ev:+.digits$}")), word(format!("± {:.digits$} units", Z95 * se))]
    };
    let mut rows = vec![
        vec![word(plural(result.rounds as usize, "round")), number(""), word("")],
        net("mean net per round", ev, se),
        vec![
            word("edge per unit bet"),
            number(percent(edge, decimals(edge_se))),
            word(format!("± {:.*}%", decimals(edge_se), 100.0 * Z95 * edge_se)),
        ],
        vec![word("SD of one round"), number(format!("{:.4}", result.sd)), word("units")],
        vec![word("mean bet"), number(format!("{:.3}", result.mean_bet)), word("units")],
    ];
    if result.mean_staked > 0.0 && result.mean_staked != result.mean_bet {
        let [risk, risk_se] = share_of_stakes(result);
        rows.push(vec![
            word("mean staked in all"),
            number(format!("{:.3}", result.mean_staked)),
            word("units"),
        ]);
        rows.push(vec![
            word("element of risk"),
            number(percent(risk, decimals(risk_se))),
            word(format!("± {:.*}% of all that is staked", decimals(risk_se), 100.0 * Z95 * risk_se)),
        ]);
    }
    if se < result.se {
        rows.insert(2, net("with the luck left in", result.ev, result.se));
    }
    let mut counts = vec![("wins", result.wins), ("losses", result.losses), ("pushes", result.pushes)];
    if result.watched > 0 {
        counts.push(("watched", result.watched));
    }
    rows.extend(counts.into_iter().map(|(name, count)| {
        vec![word(name), number(rate(count, result.rounds)), word(format!("of rounds ({})", grouped(count)))]
    }));

    let mut sections = vec![Section::Lead(lead(result, matchup))];
    if result.skewed {
        sections.push(Section::Note(SKEWED.to_owned()));
    }
    sections.extend([Section::Gap, Section::Table(rows), Section::Gap, reasons(result)]);
    if !result.side_bets.is_empty() {
        sections.push(Section::Gap);
        sections.extend(side_bets(result));
    }
    if let Some(figures) = &result.counting {
        let outlook = Section::Note(counting::outlook(figures, se));
        sections.extend([
            Section::Gap,
            counting::by_count(&figures.by_count, &result.side_bets),
            Section::Gap,
            outlook,
        ]);
    }
    sections.extend(result.trips.iter().flat_map(|each| [Section::Gap, Section::Note(trips(each, plan))]));
    sections
}

/// The result of a game that is not played for money.
fn chances(result: &Estimate, matchup: &[Matchup]) -> Vec<Section> {
    let [wins, losses, pushes] = [result.wins, result.losses, result.pushes].map(|count| {
        // The interval of Agresti and Coull (1998), which also holds for a result that has not come up.
        let rounds = result.rounds as f64 + Z95 * Z95;
        let share = (count as f64 + Z95 * Z95 / 2.0) / rounds;
        let margin = (1e4 * Z95 * (share * (1.0 - share) / rounds).sqrt()).ceil() / 100.0;
        format!("{} ± {margin:.2}%", rate(count, result.rounds))
    });
    let lead = format!(
        "{}: `{}` wins {wins} of {}, loses {losses}, and does neither in {pushes}.",
        title(matchup),
        result.strategy,
        plural(result.rounds as usize, "round")
    );
    vec![Section::Lead(lead), Section::Gap, reasons(result)]
}

fn reasons(result: &Estimate) -> Section {
    let hands: u64 = result.reasons.iter().map(|reason| reason.hands).sum();
    let (common, rare) = result.reasons.split_at(result.reasons.len().min(MAX_REASONS));
    let heading = if result.watched > 0 { "how hands ended (with watched hands)" } else { "how hands ended" };
    let mut rows = vec![vec![word(heading), word(""), number("of hands")]];
    rows.extend(
        common
            .iter()
            .map(|each| vec![word(&each.reason), word(each.outcome.name()), number(rate(each.hands, hands))]),
    );
    if !rare.is_empty() {
        let rare_hands = rare.iter().map(|each| each.hands).sum();
        rows.push(vec![word("(others)"), word(""), number(rate(rare_hands, hands))]);
    }
    Section::Table(rows)
}
