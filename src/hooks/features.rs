//! The features of a table, by which each short cut decides whether it may run.
//!
//! The real round plays every table. A short cut lists the features that it has been shown to handle, and is refused
//! any table that has another. Every setting of the house and every hook is named here, so a new one does not compile
//! until it has been placed. Once it is placed as a feature, no short cut follows it.

use std::fmt;

use super::{Hook, Settles};
use crate::table::{DealStep, House, Step};

/// Something that a table has, beyond one hand that plays against the house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    StakeStep,
    RaiseStep,
    Pot,
    Actions,
    /// A punter may hold a card that the others do not see.
    HiddenCards,
    SeveralHands,
    Switch,
    AfterRound,
    /// The game moves money after a round.
    Payments,
    OwnScore,
    /// The dealer may have a showdown with some hands before the others.
    Calls,
    /// An action turns the dealer's hidden cards up.
    Reveal,
    SideBet(Settles),
    /// A strategy holds the bank for the house.
    StrategyBanks,
    /// One of the players holds the bank, which may then pass.
    SeatBanks,
    /// Each seat may stake only what its bankroll covers.
    Bankroll,
}

/// Completes a sentence that starts "it has".
impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Feature::StakeStep => "a stake that is chosen in the deal",
            Feature::RaiseStep => "a raise by the banker",
            Feature::Pot => "a pot",
            Feature::Actions => "moves of its own",
            Feature::HiddenCards => "a punter's card that lies face down",
            Feature::SeveralHands => "several hands",
            Feature::Switch => "hands that switch cards",
            Feature::AfterRound => "the hook `after_round`",
            Feature::Payments => "payments beside the bets, which `round.pay` makes",
            Feature::OwnScore => "a `score` of its own",
            Feature::Calls => "a dealer who settles some hands early, by `dealer_calls`",
            Feature::Reveal => "an action that reveals the dealer's hidden cards",
            Feature::SideBet(_) => "a side bet",
            Feature::StrategyBanks => "a strategy that holds the bank",
            Feature::SeatBanks => "a bank that passes from seat to seat",
            Feature::Bankroll => "a bankroll",
        })
    }
}

/// All the features of one table.
#[derive(Clone, Debug, Default)]
pub struct Features(Vec<Feature>);

impl Features {
    pub(super) fn of_house(house: &House) -> Features {
        let House {
            deal,
            deal_steps,
            pot,
            actions,
            seats,
            hands,
            switch,
            // Every short cut takes its cards from the shoe that these describe.
            decks: _,
            ranks: _,
            scoring: _,
            penetration: _,
            burn: _,
            // The sitting applies these to the bets, before any short cut has a part in the round.
            walk: _,
            min_bet: _,
            max_bet: _,
            bets: _,
            // These change only what is shown.
            labels: _,
            player: _,
            notation: _,
        } = house;
        let hides_cards = deal.contains(&Step::Down) || actions.iter().any(|(_, action)| action.down);
        let of_deal = deal_steps.iter().fold(Features::default(), |features, step| match step {
            DealStep::Card(_) => features,
            DealStep::Stake => features.with(Feature::StakeStep),
            DealStep::Raise => features.with(Feature::RaiseStep),
        });
        of_deal
            .with_if(pot.is_some(), Feature::Pot)
            .with_if(actions.iter().next().is_some(), Feature::Actions)
            .with_if(actions.iter().any(|(_, action)| action.reveal), Feature::Reveal)
            .with_if(hides_cards, Feature::HiddenCards)
            .with_if(seats * hands > 1, Feature::SeveralHands)
            .with_if(*switch, Feature::Switch)
    }

    /// Adds what a table has because its game defines this hook.
    pub(super) fn with_hook(self, hook: Hook) -> Features {
        match hook {
            Hook::AfterRound => self.with(Feature::AfterRound),
            Hook::Score => self.with(Feature::OwnScore),
            Hook::DealerCalls => self.with(Feature::Calls),
            // Every round asks these.
            Hook::Offers
            | Hook::Opening
            | Hook::Outright
            | Hook::Moves
            | Hook::DealerHits
            | Hook::Showdown => self,
            // These are asked only at a table that has another feature: a step of the deal, or a seat that banks.
            Hook::Stakes | Hook::DealerRaises | Hook::BankPasses => self,
            // These are not a game's hooks.
            Hook::Decide
            | Hook::Bet
            | Hook::SideBet
            | Hook::Stake
            | Hook::Accept
            | Hook::Swap
            | Hook::PlayingCount
            | Hook::BettingCount
            | Hook::Settle => self,
        }
    }

    pub fn with(mut self, feature: Feature) -> Features {
        self.0.push(feature);
        self
    }

    pub fn with_if(self, is_present: bool, feature: Feature) -> Features {
        if is_present { self.with(feature) } else { self }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.0.contains(&feature)
    }

    /// The first of the table's features that is not among those that a short cut handles.
    pub fn first_beyond(&self, handled: &[Feature]) -> Option<Feature> {
        self.0.iter().copied().find(|feature| !handled.contains(feature))
    }

    pub fn are_within(&self, handled: &[Feature]) -> bool {
        self.first_beyond(handled).is_none()
    }
}
