//! Reads a chart that has one row for each cell, as in `hand,dealer,play`.

use super::labels::Block;
use super::plays::Plays;
use super::separator::Line;
use super::{Column, Row, advice};
use crate::cards::Scoring;
use crate::text::{Result, Source};

/// The words that head each part of a row.
const DEALER: [&str; 4] = ["dealer", "upcard", "up card", "up_card"];
const PLAY: [&str; 6] = ["action", "move", "decision", "strategy", "advice", "play"];
const HAND: [&str; 9] = ["hand", "player", "total", "sum", "type", "kind", "category", "soft", "pair"];

/// Which cells of a row hold what. Any others are remarks.
pub struct List {
    /// The index of the line of headings.
    top: usize,
    /// Each with its heading.
    hand: Vec<(usize, String)>,
    dealer: usize,
    play: usize,
}

impl List {
    pub fn find(lines: &[Line], scoring: &Scoring) -> Option<List> {
        lines.windows(2).enumerate().find_map(|(top, pair)| {
            let headings: Vec<String> = pair[0].cells.iter().map(|cell| cell.to_lowercase()).collect();
            let has = |heading: &str, words: &[&str]| words.iter().any(|word| heading.contains(word));
            let dealer = headings.iter().position(|heading| has(heading, &DEALER))?;
            let play = headings.iter().position(|heading| has(&heading.replace("player", ""), &PLAY))?;
            let is_hand = |(index, heading): &(usize, String)| {
                ![dealer, play].contains(index) && has(heading, &HAND) && !has(heading, &DEALER)
            };
            let hand: Vec<_> = headings.into_iter().enumerate().filter(is_hand).collect();
            let is_card = |index| Column::read(pair[1].cell(index), scoring).is_some();
            (!hand.is_empty() && is_card(dealer) && !is_card(play)).then_some(List {
                top,
                hand,
                dealer,
                play,
            })
        })
    }

    pub fn read(&self, source: &Source, lines: &[Line], block: Block, plays: &mut Plays) -> Result<()> {
        let (headings, scoring) = (&lines[self.top].cells, plays.scoring);
        let is_entry = |line: &&Line| {
            let filled = line.cells.iter().filter(|cell| !cell.is_empty()).count();
            filled > 1 && !line.is_remark() && line.cells != *headings
        };
        for line in lines[self.top + 1..].iter().filter(is_entry) {
            let line = &self.with_whole_hand(line, headings.len());
            let name = self.name(line);
            let rows = Row::read(&name, block, scoring)
                .ok_or_else(|| advice::not_a_row(&name, block).at(source.place_of(line.text)))?;
            let heading = line.cell(self.dealer);
            let column = Column::read(heading, scoring)
                .ok_or_else(|| advice::not_a_column(heading).at(source.place_of(heading)))?;
            let spot = format!("row `{name}`, against `{heading}`");
            for row in rows {
                plays.take(source.place_of(line.cell(self.play)), (row, column), &spot)?;
            }
        }
        Ok(())
    }

    /// Joins the two cells that an unquoted `A,7` makes.
    fn with_whole_hand<'a>(&self, line: &Line<'a>, width: usize) -> Line<'a> {
        let mut line = line.clone();
        if let [.., (index, _)] = self.hand[..]
            && line.cells.len() == width + 1
            && !line.cell(width).is_empty()
        {
            let offset = |cell: &str| cell.as_ptr().addr() - line.text.as_ptr().addr();
            let second = line.cells.remove(index + 1);
            line.cells[index] = &line.text[offset(line.cells[index])..offset(second) + second.len()];
        }
        line
    }

    /// A column such as `is_soft` gives its kind to the hands that it says yes to.
    fn name(&self, line: &Line) -> String {
        let part = |(index, heading): &(usize, String)| {
            let kind = ["soft", "pair"].into_iter().find(|kind| heading.contains(kind));
            match (kind, line.cell(*index).to_lowercase().as_str()) {
                (Some(kind), "true" | "yes" | "y" | "1") => Some(kind),
                (Some(_), "false" | "no" | "n" | "0") => None,
                _ => Some(line.cell(*index)),
            }
        };
        self.hand.iter().filter_map(part).collect::<Vec<_>>().join(" ")
    }
}
