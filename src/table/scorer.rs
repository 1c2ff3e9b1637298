//! What a hand counts, in a game that may have a `score` of its own.

use std::fmt;
use std::rc::Rc;

use super::Marks;
use crate::cards::{Card, Scoring, Tally};
use crate::text::Result;

/// Asks a game's `score` about a hand that has at least one card.
pub type OwnScore = Rc<dyn Fn(&[Card], Marks) -> Result<Tally>>;

#[derive(Clone)]
pub struct Scorer {
    pub scoring: Scoring,
    pub own: Option<OwnScore>,
}

impl Scorer {
    /// Goes by the values of the cards alone.
    pub fn plain(scoring: Scoring) -> Scorer {
        Scorer { scoring, own: None }
    }

    pub fn tally(&self, cards: &[Card], marks: Marks) -> Result<Tally> {
        match &self.own {
            Some(score) if !cards.is_empty() => score(cards, marks),
            _ => Ok(self.scoring.tally(cards)),
        }
    }

    /// For the cards of a hand that can be seen. A game's `score` need not cope with only a part of a hand, so where it
    /// fails, the values of the cards count.
    pub fn tally_in_view(&self, cards: &[Card], marks: Marks) -> Tally {
        self.tally(cards, marks).unwrap_or_else(|_| self.scoring.tally(cards))
    }

    /// Whether the first two of the dealer's cards make the target.
    pub fn starts_with_natural(&self, cards: &[Card]) -> bool {
        cards.get(..2).is_some_and(|first| self.tally_in_view(first, Marks::NONE).natural(&self.scoring))
    }
}

impl fmt::Debug for Scorer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").finish_non_exhaustive()
    }
}
