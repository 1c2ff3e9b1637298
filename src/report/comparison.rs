//! Several results from the same shuffles, in words.

use super::counting;
use super::heading::title;
use super::interval::{amount, share};
use super::section::{Section, number, word};
use super::sim_parts::{SKEWED, rate, side_bets, trips, with_side_bets};
use crate::request::Matchup;
use crate::sim::{Estimate, Plan, RankedBy, Ranking, Z95};
use crate::text::{grouped, listed};

struct Placed<'a> {
    result: &'a Estimate,
    ranking: &'a Ranking,
    label: &'a str,
}

impl Placed<'_> {
    fn never_bets(&self) -> bool {
        self.result.mean_bet == 0.0 && self.result.sd == 0.0
    }

    fn is_within_noise(&self) -> bool {
        self.ranking.difference.abs() <= Z95 * self.ranking.difference_se
    }

    /// The figure that is ranked by, and how far it is from the best.
    fn figures(&self) -> [String; 2] {
        if self.never_bets() {
            return ["never bets".to_owned(), String::new()];
        }
        let Ranking { place, by, value, se, difference, difference_se } = *self.ranking;
        let written = if by == RankedBy::Score { amount } else { share };
        [
            if by == RankedBy::Score && value == 0.0 { "loses".to_owned() } else { written([value, se]) },
            if place == 1 { String::new() } else { written([difference, difference_se]) },
        ]
    }
}

pub fn comparison(results: &[Estimate], matchups: &[Matchup], plan: &Plan) -> Vec<Section> {
    let placed = results.iter().zip(matchups).filter_map(|(result, matchup)| {
        Some(Placed { result, ranking: result.ranking.as_ref()?, label: &matchup.label })
    });
    let mut placed: Vec<Placed> = placed.collect();
    placed.sort_by_key(|each| each.ranking.place);

    let is_skewed = results.iter().any(|result| result.skewed);
    let most = if results.iter().all(|result| result.rounds == results[0].rounds) { "" } else { "up to " };
    let rounds = grouped(results.iter().map(|result| result.rounds).max().unwrap_or(0));
    let is_for_money = matchups.iter().any(|matchup| matchup.game.house.is_for_money());
    let goes_by = match placed[0].ranking.by {
        RankedBy::Ev if !is_for_money => {
            "The ranking goes by the net: the share of rounds won, less the share lost."
        }
        RankedBy::Ev => "The ranking goes by the net per round, in % of a unit.",
        RankedBy::Score => "Their bets differ, so the ranking goes by SCORE: what each wins at equal risk.",
        RankedBy::EvPerUnit if results.iter().any(|result| result.ev > 0.0) => {
            "Their bets differ, so the ranking goes by the edge per unit bet."
        }
        RankedBy::EvPerUnit => {
            "Their bets differ and none wins, so the ranking goes by the edge per unit bet."
        }
    };
    let with_side_bets = with_side_bets(results);
    let mut sections = vec![
        Section::Lead(format!("{}: {with_side_bets}{}.", title(matchups), verdict(&placed, &matchups[0]))),
        Section::Note(format!("Each played the same shuffles for {most}{rounds} rounds. {goes_by}")),
        Section::Gap,
        ranks(&placed),
        Section::Gap,
        details(&placed),
    ];
    for Placed { result, label, .. } in &placed {
        if !result.side_bets.is_empty() {
            sections.extend([Section::Gap, Section::Note(format!("{label}:"))]);
            sections.extend(side_bets(result));
        }
        let outlook = result.counting.iter().map(|each| counting::outlook(each, result.leading()[0][1]));
        let said = outlook.chain(result.trips.iter().map(|each| trips(each, plan)));
        sections.extend(said.flat_map(|said| [Section::Gap, Section::Note(format!("{label}: {said}"))]));
    }
    if is_skewed {
        sections.extend([Section::Gap, Section::Note(SKEWED.to_owned())]);
    }
    sections
}

/// Says who is first, and how sure that is.
fn verdict(placed: &[Placed], matchup: &Matchup) -> String {
    if placed[0].never_bets() {
        return "no entry ever bets, so there is nothing to rank".to_owned();
    }
    let (first, others) = placed.split_at(placed.partition_point(|each| each.ranking.place == 1));
    let names = listed(first.iter().map(|each| format!("`{}`", each.label)), "and");
    let is_shared = first.len() > 1;
    let leads = if is_shared { "share first place" } else { "leads" };
    let close_second = others.first().filter(|second| !second.never_bets() && second.is_within_noise());
    if placed.iter().any(|each| each.result.skewed) {
        format!("{names} {leads}, but the results are too skewed to rank from so few rounds")
    } else if let Some(second) = close_second {
        let whose = if is_shared { "their" } else { "its" };
        format!("{names} {leads}, but {whose} lead over `{}` is within noise", second.label)
    } else if is_shared {
        format!("{names} {leads}")
    } else if matchup.swept.iter().any(|change| !matchup.is_strategys(change)) {
        format!("{names} is best for the {}", matchup.game.house.player)
    } else {
        format!("{names} does best")
    }
}

const NET: &str = "net per round";
const EDGE: &str = "per unit bet";

fn ranks(placed: &[Placed]) -> Section {
    let figure = match placed[0].ranking.by {
        RankedBy::Ev => NET,
        RankedBy::Score => "SCORE",
        RankedBy::EvPerUnit => EDGE,
    };
    let bets = |result: &Estimate| match [result.smallest_bet, result.largest_bet].map(grouped) {
        [smallest, largest] if smallest == largest => smallest,
        [smallest, largest] => format!("{smallest} to {largest}"),
    };
    let shows_bets = placed.iter().any(|each| bets(each.result) != "1");
    let mut heading = vec![word(""), word(""), number(figure), number("from the best")];
    if shows_bets {
        heading.push(number("bets"));
    }
    heading.push(word(""));
    let row = |each: &Placed| {
        let is_close_behind = each.ranking.place > 1 && !placed[0].result.skewed && each.is_within_noise();
        let remark = if each.result.skewed {
            "skewed"
        } else if is_close_behind && !each.never_bets() {
            "within noise"
        } else {
            ""
        };
        let [figure, behind] = each.figures().map(number);
        let mut row = vec![number(each.ranking.place), word(each.label), figure, behind];
        if shows_bets {
            row.push(number(bets(each.result)));
        }
        row.push(word(remark));
        row
    };
    Section::Table(std::iter::once(heading).chain(placed.iter().map(row)).collect())
}

/// The table of further figures, with whichever of the two means the ranking does not show.
fn details(placed: &[Placed]) -> Section {
    let is_by_net = placed[0].ranking.by == RankedBy::Ev;
    let heading =
        ["", if is_by_net { EDGE } else { NET }, "SD, units", "wins", "losses", "pushes"].map(number);
    let row = |Placed { result, label, .. }: &Placed| {
        let rates = [result.wins, result.losses, result.pushes].map(|count| rate(count, result.rounds));
        let figures = [share(result.leading()[usize::from(is_by_net)]), format!("{:.3}", result.sd)];
        std::iter::once(word(label)).chain(figures.into_iter().chain(rates).map(number)).collect()
    };
    Section::Table(std::iter::once(heading.into()).chain(placed.iter().map(row)).collect())
}
