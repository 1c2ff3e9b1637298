//! One cell of a chart.

use crate::round::Move::{self, Double, Hit, Split, Stand, Surrender};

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
}

impl Cell {
    /// `stands_if_refused` says what a bare `D` does where it cannot double.
    pub(super) fn read(text: &str, stands_if_refused: bool) -> Option<Cell> {
        let text = text.to_lowercase();
        let words = text
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !["", "or", "else", "otherwise", "down"].contains(word));
        let letters = |word| match word {
            "hit" => "h",
            "stand" | "stay" | "stick" => "s",
            "double" | "dbl" | "dd" => "d",
            "split" | "sp" | "spl" | "yes" | "y" => "p",
            "surrender" | "sur" | "sr" | "su" => "r",
            "no" => "n",
            other => other,
        };
        Some(match words.map(letters).collect::<String>().as_str() {
            "h" => Cell::Hit,
            "s" => Cell::Stand,
            "d" if stands_if_refused => Cell::DoubleOrStand,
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

    pub fn code(self) -> &'static str {
        ["H", "S", "Dh", "Ds", "P", "Ph", "Y/N", "N", "Rh", "Rs", "Rp"][self as usize]
    }

    pub fn is_for_pairs_only(self) -> bool {
        matches!(
            self,
            Cell::Split | Cell::SplitOrHit | Cell::SplitOrTotal | Cell::Total | Cell::SurrenderOrSplit
        )
    }

    /// The moves to try, in order.
    pub fn moves(self, splits_may_double: bool) -> &'static [Move] {
        match self {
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
        }
    }

    /// What a chart does where the game forbids what its cell says.
    pub const LAST_RESORTS: [Move; 5] = [Stand, Hit, Double, Split, Surrender];
}
