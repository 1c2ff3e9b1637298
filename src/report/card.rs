//! A tuned count as a card to print: the table, the bets, every index play and the usual play.

use std::collections::BTreeSet;

use super::count_method::how_to_count;
use super::section::{Field, Section, word};
use super::tuning::{DEPART, betting, counts_of, lead, method, said, surrender_first, tags};
use super::{chart, filing};
use crate::jobs::{Index, Tuning, UsualPlay, Wishes};
use crate::request::Matchup;
use crate::table::{House, Move, Reply};

pub fn card(tuning: &Tuning, matchup: &Matchup, wishes: &Wishes) -> Vec<Section> {
    let house = &matchup.game.house;
    let mut sections = lead(tuning, matchup, wishes);
    sections.extend([filing::table(matchup), Section::Gap, tags(tuning)]);
    sections.extend(how_to_count(tuning, house));
    sections.extend(betting(tuning));
    if !tuning.indices.is_empty() {
        sections.extend([Section::Note(DEPART.to_owned()), indices(&tuning.indices, house)]);
        sections.extend(surrender_first(&tuning.indices));
    }
    sections.extend([Section::Gap, Section::Lead("The usual play".to_owned())]);
    sections.extend(chart::stakes(&tuning.summary, &house.scoring));
    sections.extend(usual_play(&tuning.usual, house));
    sections.extend([Section::Gap, Section::Note(method(tuning))]);
    sections
}

/// The index plays, two to a row, with the more valuable half on the left.
fn indices(indices: &[Index], house: &House) -> Section {
    let fields = |index: &Index| {
        [
            format!("{} v {}", index.hand, index.dealer),
            format!("{} {}", said(&index.made, house), counts_of(index)),
        ]
        .map(word)
    };
    let (left, right) = indices.split_at(indices.len().div_ceil(2));
    let rows = left
        .iter()
        .enumerate()
        .map(|(place, index)| std::iter::once(index).chain(right.get(place)).flat_map(fields).collect());
    Section::Table(std::iter::once(["hand", "play", "hand", "play"].map(word).into()).chain(rows).collect())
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
