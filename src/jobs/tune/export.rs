//! A tuned strategy as a script that extends `counter`, and so names hands as that does.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::habits::Habits;
use super::plays::{FineRow, Finer, Play};
use super::ramp::RampStep;
use super::usual::UsualPlay;
use crate::chart::{Chart, Column, Row};
use crate::script::COUNTER;
use crate::table::{House, Move, Reply};

const WIDTH: usize = 100;

/// All that stays the same while the indices and the ramp are found.
pub struct Draft<'a> {
    pub house: &'a House,
    pub summary: String,
    /// The lines that name the game and its settings.
    pub table: String,
    pub tags: &'a [(String, f64)],
    pub hooks: String,
    pub habits: &'a Habits,
    pub finer_lines: &'a BTreeSet<FineRow>,
    pub usual: &'a UsualPlay,
    /// The solver's chart, which has the stakes.
    pub solved: &'a Chart,
}

/// As a script writes it.
fn points(value: f64, house: &House) -> String {
    if house.scoring.has_halves() {
        format!("{:?}", house.scoring.points(value))
    } else {
        value.floor().to_string()
    }
}

fn line_name(line: FineRow, house: &House) -> String {
    let (FineRow::Total(total, _) | FineRow::Pair(total)) = line;
    let (kind, total) = match total {
        Row::Soft(total) => ("Soft", f64::from(total)),
        Row::Hard(total) => ("Hard", f64::from(total)),
        Row::Pair(value) => ("Hard", 2.0 * f64::from(value)),
    };
    match line {
        FineRow::Pair(Row::Soft(_)) => "Pair A".to_owned(),
        FineRow::Pair(_) => format!("Pair {}", points(total / 2.0, house)),
        FineRow::Total(_, finer) => format!("{kind} {}{finer}", points(total, house)),
    }
}

impl std::fmt::Display for Finer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(if self.is_doubled { ", doubled" } else { "" })?;
        self.cards.map_or(Ok(()), |cards| write!(f, ", {cards} cards"))
    }
}

fn column_name(column: Column, house: &House) -> String {
    match column {
        Column::Any => "any".to_owned(),
        Column::Upcard(value) if house.scoring.points(value) == 11.0 => "A".to_owned(),
        Column::Upcard(value) => points(value.into(), house),
        Column::Hard(total) => format!("h{}", points(total.into(), house)),
        Column::Soft(total) => format!("s{}", points(total.into(), house)),
    }
}

/// A setting that is a map, on as few lines as it takes.
fn map(name: &str, entries: impl IntoIterator<Item = (String, String)>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries.into_iter().map(|(key, value)| format!(" {key:?}: {value},")) {
        match lines.last_mut().filter(|line| line.len() + entry.len() <= WIDTH) {
            Some(line) => *line += &entry,
            None => lines.push(format!("   {entry}")),
        }
    }
    if lines.is_empty() { String::new() } else { format!("const {name} = #{{\n{}\n}};\n", lines.join("\n")) }
}

/// Nothing, where there is no setting to explain.
fn explained(comment: &str, setting: String) -> String {
    if setting.is_empty() { setting } else { format!("\n// {comment}\n{setting}") }
}

impl Draft<'_> {
    /// `indices` are the plays that go by their indices, in the order that they are to be listed.
    pub fn script(&self, indices: &[&Play], ramp: &[RampStep]) -> String {
        let house = self.house;
        let tags = self.tags.iter().filter(|tag| tag.1 != 0.0 || self.is_odd_one_out(&tag.0));
        let mut text = format!("//! {}\nconst EXTENDS = \"{COUNTER}\";\n{}\n", self.summary, self.table);
        text += &map("TAGS", tags.map(|(cards, tag)| (cards.clone(), tag.to_string())));
        let _ = write!(text, "\n{}", self.hooks);
        let (from, bets): (i32, Vec<u32>) =
            (ramp.first().map_or(0, |step| step.count), ramp.iter().map(|step| step.bet).collect());
        let _ = writeln!(text, "const COUNTER_RAMP_FROM = {from};\nconst RAMP = {bets:?};");
        text += &self.habits.script();
        let with_index = || indices.iter().filter_map(|play| Some((play, play.index.as_ref()?)));
        for (_, index) in with_index().filter(|each| each.0.made == Move::Insure) {
            let _ = writeln!(text, "const INSURE_AT = {};", index.count);
        }
        for (name, is_from, comment) in [
            (
                "COUNTER_FROM",
                true,
                "Each move is made at its count or above, and not otherwise. The most valuable come first.",
            ),
            ("COUNTER_BELOW", false, "Each move is made below its count, and not otherwise."),
        ] {
            let entries = with_index()
                .filter(|each| each.1.is_from == is_from && each.0.made != Move::Insure)
                .map(|(play, index)| {
                    let line = line_name(play.line, house);
                    let column = column_name(play.column, house);
                    (
                        format!("{line} v {column}: {}", house.labels.ours(Reply::Move(play.made))),
                        index.count.to_string(),
                    )
                });
            text += &explained(comment, map(name, entries));
        }
        text.extend([self.chart(), self.stakes()]);
        text
    }

    /// Whether it is one card, whose tag stands against its rank's.
    fn is_odd_one_out(&self, cards: &str) -> bool {
        crate::cards::Rank::named(cards).is_none()
    }

    fn chart(&self) -> String {
        let UsualPlay { columns, rows } = self.usual;
        let rows: Vec<(String, Vec<String>)> = (rows.iter())
            .map(|(line, cells)| {
                let codes = cells.iter().map(|cell| cell.code(&self.house.labels)).collect();
                (format!("{:?}:", line_name(*line, self.house)), codes)
            })
            .collect();
        let name_width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
        let names: Vec<String> = columns.iter().map(|&column| column_name(column, self.house)).collect();
        let width = |place: usize| {
            rows.iter().map(|row| row.1[place].len()).max().unwrap_or(0).max(names[place].len())
        };
        let set = |cells: &[String]| {
            let cells = cells.iter().enumerate().map(|(place, cell)| format!("{cell:0$}", width(place)));
            cells.collect::<Vec<_>>().join(" ").trim_end().to_owned()
        };
        let lines: String = rows
            .iter()
            .map(|(name, cells)| format!("    {name:name_width$} \"{}\",\n", set(cells)))
            .collect();
        let heading = format!("    {:name_width$}  {}", "//", set(&names));
        explained(
            "The first legal move is made: H hit, S stand, D double, P split, R surrender. Other hands hit.",
            format!("const COUNTER_COLUMNS = {names:?};\nconst COUNTER_CHART = #{{\n{heading}\n{lines}}};\n"),
        )
    }

    fn stakes(&self) -> String {
        let entries = self.solved.stakes.iter().filter(|cell| *cell.1 > 1).map(|(&(row, column), stake)| {
            let line = FineRow::finest(row, false, self.house.cards_at_stakes()[0]).among(self.finer_lines);
            (
                format!("{} v {}", line_name(line, self.house), column_name(column, self.house)),
                stake.to_string(),
            )
        });
        let hook =
            "\nfn stake(hand, table) { _STAKES[`${counter_row(hand)} v ${counter_column(table)}`] ?? 1 }\n";
        Some(explained("How many times the bet to stake, where that is not 1.", map("_STAKES", entries)))
            .filter(|setting| !setting.is_empty())
            .map_or(String::new(), |setting| setting + hook)
    }
}
