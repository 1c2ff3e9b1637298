//! Reads a chart that has one row for each cell, as in `hand,dealer,play`.

use super::header::Header;
use super::labels::{BlockTitle, squeezed};
use super::plays::Plays;
use super::separator::Line;
use super::{Cell, Column, advice};
use crate::cards::Scoring;
use crate::text::{Error, Result, Source, listed};

/// The words that head each part of a row.
const DEALER: [&str; 4] = ["dealer", "upcard", "up card", "up_card"];
const PLAY: [&str; 6] = ["action", "move", "decision", "strategy", "advice", "play"];
const HAND: [&str; 9] = ["hand", "player", "total", "sum", "type", "kind", "category", "soft", "pair"];

/// What programs write in a cell that does not apply to its row.
const BLANKS: [&str; 6] = ["na", "n/a", "nan", "null", "none", "-"];
/// How many lines are looked at to tell headings from a sentence that uses the same words.
const SAMPLE_LINES: usize = 8;

/// Which cells of a row hold what. Any others are remarks.
pub struct List {
    /// The index of the line of headings.
    top: usize,
    /// The index and the heading of each cell that is part of the hand. There may be none.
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
                let holds_a_kind =
                    ["hard", "soft", "pair"].contains(&squeezed(pair[1].cell(*index)).as_str());
                ![dealer, play].contains(index)
                    && !has(heading, &DEALER)
                    && (has(heading, &HAND) || holds_a_kind)
            };
            let hand: Vec<_> = headings.into_iter().enumerate().filter(is_hand).collect();
            let is_card = |line: &Line, index| Column::read(line.cell(index), scoring).is_some();
            let sample = &lines[top + 1..lines.len().min(top + 1 + SAMPLE_LINES)];
            let entries = sample.iter().filter(|line| is_card(line, dealer)).count();
            let is_list = is_card(&pair[1], dealer) && !is_card(&pair[1], play) && 2 * entries > sample.len();
            let is_of_plays = !hand.is_empty() || Cell::is_one(pair[1].cell(play));
            // Where the hands and the plays are plain, the fault lies in any cell that names no card of the dealer's.
            let has_one_play =
                |line: &&Line| Cell::is_one(line.cell(play)) && !Cell::is_one(line.cell(dealer));
            let is_plain = !hand.is_empty()
                && sample.iter().all(|line| Header::of(&line.cells, scoring).is_none())
                && 2 * sample.iter().filter(has_one_play).count() > sample.len();
            (is_list && is_of_plays || is_plain).then_some(List { top, hand, dealer, play })
        })
    }

    pub fn has_a_hand(&self) -> bool {
        !self.hand.is_empty()
    }

    /// The index and the heading of each column that is not read.
    fn unread<'a>(&self, headings: &Line<'a>) -> Vec<(usize, &'a str)> {
        let is_read =
            |index| [self.dealer, self.play].contains(&index) || self.hand.iter().any(|part| part.0 == index);
        let columns = headings.cells.iter().copied().enumerate();
        columns.filter(|&(index, heading)| !heading.is_empty() && !is_read(index)).collect()
    }

    /// Refuses a list whose plays depend on the count.
    fn check_for_counts(&self, source: &Source, headings: &Line, entries: &[Line]) -> Result<()> {
        for (index, heading) in self.unread(headings) {
            if advice::heads_a_count(heading)
                && entries.windows(2).any(|pair| pair[0].cell(index) != pair[1].cell(index))
            {
                return Err(advice::count_column(heading).at(source.place_of(heading)));
            }
        }
        Ok(())
    }

    pub fn read(&self, source: &Source, lines: &[Line], block: BlockTitle, plays: &mut Plays) -> Result<()> {
        let headings = &lines[self.top].cells;
        let is_entry = |line: &&Line| {
            let filled = line.cells.iter().filter(|cell| !cell.is_empty()).count();
            filled > 1 && !line.is_remark() && line.cells != *headings
        };
        let entries = lines[self.top + 1..].iter().filter(is_entry);
        let entries: Vec<Line> = entries.map(|line| self.with_whole_hand(line, headings.len())).collect();
        self.check_for_counts(source, &lines[self.top], &entries)?;
        let unread: Vec<String> =
            self.unread(&lines[self.top]).iter().map(|column| format!("`{}`", column.1)).collect();
        let unknown = (!unread.is_empty()).then(|| format!("nothing is read under {}", listed(unread, "or")));
        let mend = "head the hand's column `hand`, or give its parts as in `type,total` or `total,is_soft`";
        if !self.has_a_hand() {
            let cause = unknown.map_or(String::new(), |unknown| format!(", and {unknown}"));
            return Err(Error::new(format!("no heading is known to name the player's hand{cause}"))
                .at(source.place_of(lines[self.top].text))
                .note(mend));
        }
        // Rows that seem to disagree may be told apart by a column that is not read.
        let hint = unknown.map(|unknown| format!("{unknown}; if that is part of the hand, {mend}"));
        // A heading such as `Pair value` is a title, as the corner of a grid is.
        let block = match &self.hand[..] {
            [(_, heading)] => BlockTitle::titled(heading).unwrap_or(block),
            _ => block,
        };
        plays.start_sheet(entries.iter().map(|line| self.name(line)));
        for line in &entries {
            if let Err(fault) = self.read_entry(source, line, block, plays, hint.as_deref()) {
                plays.pass_over_row(&self.name(line), block, fault)?;
            }
        }
        Ok(())
    }

    /// `hint` is a note for a play that cannot be taken.
    fn read_entry(
        &self,
        source: &Source,
        line: &Line,
        block: BlockTitle,
        plays: &mut Plays,
        hint: Option<&str>,
    ) -> Result<()> {
        let name = self.name(line);
        let rows = plays
            .rows_named(&name, block)
            .ok_or_else(|| advice::not_a_row(&name, block).at(source.place_of(line.text)))?;
        let heading = line.cell(self.dealer);
        let column = Column::read(heading, plays.scoring).ok_or_else(|| {
            Error::new(format!("`{heading}` is not one of the dealer's cards"))
                .at(source.place_of(heading))
                .note("give the hand a row for each of the dealer's cards, 2 to 10 and A")
        })?;
        let spot = format!("row `{name}`, against `{heading}`");
        for row in rows {
            plays
                .take(source.place_of(line.cell(self.play)), (row, column), &spot)
                .map_err(|error| error.notes(hint.map(String::from)))?;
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

    /// Joins the parts of a hand into its name. A yes in a column such as `is_soft` stands for `soft`.
    fn name(&self, line: &Line) -> String {
        let part = |(index, heading): &(usize, String)| {
            let kind =
                ["soft", "pair"].into_iter().find(|kind| self.hand.len() > 1 && heading.contains(kind));
            match (kind, line.cell(*index).to_lowercase().as_str()) {
                (Some(kind), "true" | "yes" | "y" | "1") => Some(kind),
                (Some(_), "false" | "no" | "n" | "0") => None,
                (_, cell) if BLANKS.contains(&cell) => None,
                _ => Some(line.cell(*index)),
            }
        };
        self.hand.iter().filter_map(part).collect::<Vec<_>>().join(" ")
    }
}
