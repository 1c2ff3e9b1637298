//! The facts that the solvers can follow.
//!
//! A solver asks a hook about one pair of hands, and takes the answer for every round that holds such hands. That
//! is right only if the answer goes by nothing but those two hands and the question. So every fact that a hook has
//! read passes through [`HandRead::of`], which refuses all that it does not name.

use std::fmt;

use crate::hooks::{Asker, Dependence, Fact, HandFact, Holder};
use crate::table::Side;

/// A fact of the punter's hand or of the dealer's, which a hook has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandRead {
    pub side: Side,
    pub fact: HandFact,
    /// Whether the script has asked for it as `table.upcard`.
    is_upcard: bool,
}

/// A fact that depends on more than the two hands and the question.
pub struct Unfollowed(pub Fact);

impl HandRead {
    /// What a game, a side bet or a punter's strategy has read of a hand. There is nothing if the solver's own
    /// question settles the fact.
    #[inline]
    pub fn of(written: Fact) -> Result<Option<HandRead>, Unfollowed> {
        match written.dependence(Asker::Punter) {
            Dependence::Hand(Holder::Punter | Holder::Dealer, _) => match written {
                Fact::Hand(side, fact) => Ok(Some(HandRead { side, fact, is_upcard: false })),
                _ => Err(Unfollowed(written)),
            },
            Dependence::Upcard => {
                Ok(Some(HandRead { side: Side::Dealer, fact: HandFact::ValueAt(0), is_upcard: true }))
            }
            Dependence::Nothing | Dependence::Question | Dependence::Stakes | Dependence::Output => Ok(None),
            // The solver knows no bankroll, and tells a strategy which moves the pot withholds.
            Dependence::Money if written == Fact::Withheld => Ok(None),
            Dependence::Hand(Holder::PuntersSecondHand | Holder::AnotherSeat, _)
            | Dependence::NumberOfHands
            | Dependence::Shoe
            | Dependence::Money
            | Dependence::Table
            | Dependence::Memory
            | Dependence::Unrepeatable => Err(Unfollowed(written)),
        }
    }

    /// The read in backticks, for a hand of `len` cards. A script may have asked for the last card as `cards[-1]`.
    pub fn described(self, len: usize) -> String {
        if len > 2 && self.fact.place() == Some(len as u8 - 1) {
            format!("`{self}` (of the last card)")
        } else {
            format!("`{self}`")
        }
    }
}

/// As a script would write it.
impl fmt::Display for HandRead {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = if self.is_upcard { Fact::Upcard } else { Fact::Hand(self.side, self.fact) };
        written.fmt(f)
    }
}
