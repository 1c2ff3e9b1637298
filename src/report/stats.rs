//! A sitting's result so far, in words.

use super::section::{Section, number, word};
use crate::text::plural;
use crate::trainer::{Standing, Stats};

pub fn stats(stats: &Stats) -> Vec<Section> {
    let Stats { name, game, wins, losses, pushes, net, bankroll, pot, breakdown, graded, standings } = stats;
    let rounds = plural((wins + losses + pushes) as usize, "round");
    let bankroll = bankroll.map_or(String::new(), |bankroll| format!(" Bankroll: {bankroll}."));
    let pot = pot.map_or(String::new(), |pot| format!(" Pot: {pot}."));
    let rounds = if standings.is_empty() { rounds } else { format!("{name}: {rounds}") };

    let mut sections = Vec::from_iter(table(standings));
    sections.push(Section::Lead(format!(
        "{rounds} of {game}: {wins} won, {losses} lost, {pushes} level. Net: {net:+}.{bankroll}{pot}"
    )));
    sections.extend(graded.map(|graded| {
        Section::Note(format!("{} of {} moves and bets were the strategy's.", graded.right, graded.asked))
    }));
    let Some(breakdown) = breakdown else { return sections };
    let mistakes = format!("mistakes ({})", breakdown.mistakes);
    let mut parts = vec![
        (breakdown.edge, "the game's edge on your bets, with the best play"),
        (-breakdown.cost, &mistakes),
    ];
    if breakdown.side_bets != 0.0 {
        parts.push((breakdown.side_bets, "side bets"));
    }
    if breakdown.bank != 0.0 {
        parts.push((breakdown.bank, "as banker"));
    }
    parts.push((breakdown.luck, "luck"));
    for (amount, what) in parts {
        sections.push(Section::Verbatim(format!("  {:+10.3}  {what}", amount + 0.0)));
    }
    if breakdown.unpriced > 0 {
        let decisions = plural(breakdown.unpriced, "decision");
        sections.push(Section::Note(format!("Luck includes {decisions} left unpriced.")));
    }
    sections
}

type FigureOf = fn(&Standing) -> Option<String>;

/// The standings as a table, if there are any. A column that no row has a figure for is left out.
pub fn table(standings: &[Standing]) -> Option<Section> {
    let columns: [(&str, FigureOf); 4] = [
        ("bought", |each| Some(each.bought?.to_string())),
        ("holds", |each| Some(each.bankroll?.to_string())),
        ("won", |each| Some(format!("{:+}", each.net))),
        ("mistakes", |each| Some(each.mistakes?.to_string())),
    ];
    let mut rows = vec![vec![word("standings")]];
    for each in standings {
        let remark = if each.banks {
            " (bank)"
        } else if each.has_left {
            " (left)"
        } else {
            ""
        };
        rows.push(vec![word(format!("{}{remark}", each.name))]);
    }
    for (heading, figure) in columns {
        if standings.iter().any(|each| figure(each).is_some()) {
            rows[0].push(number(heading));
            for (row, each) in rows[1..].iter_mut().zip(standings) {
                row.push(number(figure(each).unwrap_or_default()));
            }
        }
    }
    (!standings.is_empty()).then_some(Section::Table(rows))
}
