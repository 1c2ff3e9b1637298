//! One cell of a chart.

use arrayvec::ArrayVec;

use super::Row;
use crate::cards::Scoring;
use crate::table::Move::{self, Double, Hit, Split, Stand, Surrender};
use crate::table::{Labels, Reply};

pub const CODES: &str =
    "the codes are H S P, D Dh Ds, Ph, R Rh Rs Rp, Y or N for a pair, or words such as Double/Stand";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cell {
    Hit,
    Stand,
    DoubleOrHit,
    DoubleOrStand,
    Split,
    /// Split if a split hand may double, and otherwise hit.
    SplitOrHit,
    /// Split if a split hand may double, and otherwise play the total.
    SplitOrTotal,
    /// Play the pair as its total.
    Total,
    SurrenderOrHit,
    SurrenderOrStand,
    SurrenderOrSplit,
    /// One of the game's own actions, and otherwise hit.
    ActionOrHit(Move),
    ActionOrStand(Move),
}

/// A cell's words as one letter each, so that `Double/Stand` is `ds`.
fn letters(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !["", "or", "else", "otherwise", "down", "if", "allowed", "possible"].contains(word));
    let letters = |word| match word {
        "hit" => "h",
        "stand" | "stay" | "stick" => "s",
        "double" | "dbl" | "dd" => "d",
        "split" | "sp" | "spl" | "yes" | "y" => "p",
        "surrender" | "surr" | "sur" | "sr" | "su" | "u" => "r",
        "uh" => "rh",
        "us" => "rs",
        "up" | "usp" | "rsp" => "rp",
        "no" => "n",
        other => other,
    };
    words.map(letters).collect()
}

impl Cell {
    /// Reads a standard code or the game's own words. Where the two would make different moves, as for
    /// an action that is named `rs`, the game's word wins.
    pub(super) fn read(text: &str, row: Row, scoring: &Scoring, labels: &Labels) -> Option<Cell> {
        match (Cell::of_code(text, row, scoring), Cell::of_game(text, labels)) {
            (Some(code), Some(own)) if code.moves(true).first() != own.moves(true).first() => Some(own),
            (code, own) => code.or(own),
        }
    }

    /// A bare `D` or `R` does not say what to do where it is not allowed, so it does what a player
    /// would with that hand: split eights and aces, stand on a high total, and otherwise hit.
    fn of_code(text: &str, row: Row, scoring: &Scoring) -> Option<Cell> {
        let stands = match row.as_blackjack(scoring) {
            Row::Hard(total) => total >= 17,
            Row::Soft(total) => total >= 18,
            Row::Pair(_) => false,
        };
        let splits = scoring.target() == 21 && matches!(row, Row::Pair(8 | 11));
        match letters(text).as_str() {
            "d" if stands => Some(Cell::DoubleOrStand),
            "r" if splits => Some(Cell::SurrenderOrSplit),
            "r" if stands => Some(Cell::SurrenderOrStand),
            letters => Cell::spelt(letters),
        }
    }

    /// Reads the game's own words, as in `twist` or `buy/stand`. An apostrophe may mark the cell as text.
    pub(super) fn of_game(text: &str, labels: &Labels) -> Option<Cell> {
        let named =
            |word: &str| if let Ok(Reply::Move(made)) = labels.reply(word) { Some(made) } else { None };
        let moves: Vec<Move> = text.trim_start_matches('\'').split('/').map(named).collect::<Option<_>>()?;
        if text.trim().chars().count() < 2 {
            return None;
        }
        match moves[..] {
            [made] | [made, Hit] if made.action().is_some() => Some(Cell::ActionOrHit(made)),
            [made, Stand] if made.action().is_some() => Some(Cell::ActionOrStand(made)),
            _ => Cell::spelt(&moves.iter().map(|made| made.letter()).collect::<Option<String>>()?),
        }
    }

    pub(super) fn is_one(text: &str) -> bool {
        Cell::spelt(&letters(text)).is_some()
    }

    /// Whether a cell of a surrender block says to surrender.
    pub(super) fn read_surrender(text: &str) -> Option<bool> {
        match text.to_lowercase().as_str() {
            "y" | "yes" => Some(true),
            "" | "n" | "no" | "-" | "–" | "." => Some(false),
            _ => ["r", "rh", "rs", "rp"].contains(&letters(text).as_str()).then_some(true),
        }
    }

    fn spelt(letters: &str) -> Option<Cell> {
        Some(match letters {
            "h" => Cell::Hit,
            "s" => Cell::Stand,
            "d" | "dh" => Cell::DoubleOrHit,
            "ds" => Cell::DoubleOrStand,
            "p" => Cell::Split,
            "ph" => Cell::SplitOrHit,
            "pn" => Cell::SplitOrTotal,
            "n" => Cell::Total,
            "r" | "rh" => Cell::SurrenderOrHit,
            "rs" => Cell::SurrenderOrStand,
            "rp" => Cell::SurrenderOrSplit,
            _ => return None,
        })
    }

    /// How the cell is written. A code that is also one of the game's words gets a slash, as in `R/s`.
    pub fn code(self, labels: &Labels) -> String {
        let code = match self {
            Cell::Hit => "H",
            Cell::Stand => "S",
            Cell::DoubleOrHit => "Dh",
            Cell::DoubleOrStand => "Ds",
            Cell::Split => "P",
            Cell::SplitOrHit => "Ph",
            Cell::SplitOrTotal => "Y/N",
            Cell::Total => "N",
            Cell::SurrenderOrHit => "Rh",
            Cell::SurrenderOrStand => "Rs",
            Cell::SurrenderOrSplit => "Rp",
            Cell::ActionOrHit(made) => return labels.ours(Reply::Move(made)),
            Cell::ActionOrStand(made) => return labels.ours(Reply::Move(made)) + "/S",
        };
        match Cell::of_game(code, labels) {
            Some(other) if other != self => format!("{}/{}", &code[..1], &code[1..]),
            _ => code.to_owned(),
        }
    }

    pub fn is_for_pairs_only(self) -> bool {
        matches!(
            self,
            Cell::Split | Cell::SplitOrHit | Cell::SplitOrTotal | Cell::Total | Cell::SurrenderOrSplit
        )
    }

    /// The moves to try, in order.
    pub fn moves(self, splits_may_double: bool) -> ArrayVec<Move, 2> {
        let moves: &[Move] = match self {
            Cell::ActionOrHit(made) => &[made, Hit],
            Cell::ActionOrStand(made) => &[made, Stand],
            Cell::SplitOrHit | Cell::SplitOrTotal if splits_may_double => &[Split],
            Cell::Hit | Cell::SplitOrHit => &[Hit],
            Cell::Stand => &[Stand],
            Cell::DoubleOrHit => &[Double, Hit],
            Cell::DoubleOrStand => &[Double, Stand],
            Cell::Split => &[Split],
            Cell::Total | Cell::SplitOrTotal => &[],
            Cell::SurrenderOrHit => &[Surrender, Hit],
            Cell::SurrenderOrStand => &[Surrender, Stand],
            Cell::SurrenderOrSplit => &[Surrender, Split],
        };
        moves.iter().copied().collect()
    }

    /// What a chart does where the game forbids what its cell says.
    pub fn last_resorts() -> impl Iterator<Item = Move> {
        [Stand, Hit, Double, Split, Surrender].into_iter().chain(Move::actions())
    }
}
