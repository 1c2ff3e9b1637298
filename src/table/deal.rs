//! The steps of the deal.

use super::Side;

/// Who gets one of the opening cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Player,
    /// The player's, face down to all others.
    Down,
    Up,
    Hole,
}

impl Step {
    pub fn side(self) -> Side {
        match self {
            Step::Player | Step::Down => Side::Player,
            Step::Up | Step::Hole => Side::Dealer,
        }
    }
}

/// One entry of a game's `DEAL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DealStep {
    Card(Step),
    /// Each hand's stake is chosen.
    Stake,
    /// The banker may double every stake.
    Raise,
}

impl DealStep {
    /// Who gets a card at this step, if anyone does.
    pub fn card(self) -> Option<Step> {
        match self {
            DealStep::Card(step) => Some(step),
            DealStep::Stake | DealStep::Raise => None,
        }
    }
}
