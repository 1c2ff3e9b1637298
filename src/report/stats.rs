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
    let extras = [(breakdown.side_bets, "side bets"), (breakdown.bank, "as banker")];
    let mistakes = format!("mistakes ({})", breakdown.mistakes);
    let parts =
        [(breakdown.edge, "the game's edge on your bets, with the best play"), (-breakdown.cost, &mistakes)]
            .into_iter()
            .chain(extras.into_iter().filter(|part| part.0 != 0.0))
            .chain([(breakdown.luck, "luck")]);
    sections
        .extend(parts.map(|(amount, what)| Section::Verbatim(format!("  {:+10.3}  {what}", amount + 0.0))));
    sections.extend((breakdown.unpriced > 0).then(|| {
        Section::Note(format!("Luck includes {} left unpriced.", plural(breakdown.unpriced, "decision")))
    }));
    sections
}

fn table(standings: &[Standing]) -> Option<Section> {
    let or_blank = |text: Option<String>| number(text.unwrap_or_default());
    let bankroll = standings.first()?.bankroll.map(|_| "bankroll".to_owned());
    let heading = vec![word("standings"), number("net"), or_blank(bankroll), number("mistakes")];
    let row = |each: &Standing| {
        let [bankroll, mistakes] =
            [each.bankroll.map(|units| units.to_string()), each.mistakes.map(|count| count.to_string())];
        vec![
            word(format!("{}{}", each.name, if each.banks { " (bank)" } else { "" })),
            number(format!("{:+}", each.net)),
            or_blank(bankroll),
            or_blank(mistakes),
        ]
    };
    Some(Section::Table(std::iter::once(heading).chain(standings.iter().map(row)).collect()))
}
