//! The fast path: rounds played from an [automaton] of the game, without asking any script.
//!
//! The fast path only peeks at the cards until it knows how a round ends. Wherever it cannot tell, it leaves
//! the sitting as it was, and the sitting plays that round. The results are the same either way.
//!
//! Three things keep them the same. The fast path runs only at a table whose features are all [listed](may_play)
//! here. An automaton has a link only where the cards that led there [settle](learn::knowledge) every fact that was
//! read. And each run [checks](super::check) its fast path against the real round before it starts.

mod automaton;
mod chain;
mod counts;
mod final_hands;
mod learn;
mod link;
mod luck;
mod one_round;
mod run;
mod side_memory;
mod side_values;
mod switches;
mod values;
mod walk;

use std::rc::Rc;

pub use learn::{Aim, learn};
pub use luck::LuckMeter;

use automaton::Automaton;
use one_round::OneRound;
use run::Runs;

use super::plan::Plan;
use super::stats::Sheet;
use crate::hooks::{Caching, Feature, Rules, Settles};
use crate::sitting::{Funding, Sitting};

/// Fewer rounds than this are over before any game could be learnt.
const FEW_ROUNDS: u64 = 100_000;

/// The features that the fast path handles at a table without side bets.
const WITHOUT_SIDE_BETS: &[Feature] = &[
    Feature::StakeStep,
    Feature::RaiseStep,
    Feature::Actions,
    Feature::HiddenCards,
    Feature::SeveralHands,
    Feature::Switch,
    Feature::Bankroll,
];

/// The features that it handles at a table with side bets. An automaton does not tell the stake that a hand got in
/// the deal, which a side bet may read.
const WITH_SIDE_BETS: &[Feature] = &[
    Feature::SideBet(Settles::OnTheDeal),
    Feature::SideBet(Settles::AtTheEnd),
    Feature::Actions,
    Feature::HiddenCards,
    Feature::SeveralHands,
    Feature::Switch,
    Feature::Bankroll,
];

/// Whether a run may use the fast path at all. This is the only place that decides it.
pub fn may_play(sitting: &Sitting, plan: &Plan) -> bool {
    let features = sitting.features(Funding::of(plan.bankroll));
    let is_handled = features.are_within(WITHOUT_SIDE_BETS) || features.are_within(WITH_SIDE_BETS);
    is_handled && plan.caching == Caching::On && plan.rounds >= FEW_ROUNDS
}

pub struct FastPath {
    one_round: OneRound,
    /// Plays many rounds at once, at a table that allows it.
    runs: Option<Runs>,
}

impl FastPath {
    /// Takes an automaton for each seat, as they were learnt at this sitting.
    pub fn new(automata: Vec<Rc<Automaton>>, sitting: &Sitting, plan: &Plan) -> FastPath {
        FastPath { runs: Runs::new(&automata[0], sitting, plan), one_round: OneRound::new(automata, sitting) }
    }

    /// Bets on, plays and pays as many of the next rounds as it can, up to `most`. Returns how many.
    #[inline]
    pub fn play_run(
        &mut self,
        sitting: &mut Sitting,
        most: u64,
        luck: Option<&LuckMeter>,
        sheet: &mut Sheet,
    ) -> u64 {
        self.runs.as_mut().map_or(0, |runs| runs.play(sitting, most, luck, sheet))
    }

    /// Whether it needs no cards to be ready for a run of more than one round.
    pub fn shuffles_as_it_goes(&self) -> bool {
        self.runs.as_ref().is_some_and(|runs| runs.shuffles_as_it_goes)
    }

    pub fn plays_runs(&self) -> bool {
        self.runs.is_some()
    }

    /// Plays and pays the round whose bets are on the table, if it can. Returns whether it did.
    #[inline(always)]
    pub fn play_round(&mut self, sitting: &mut Sitting, sheet: &mut Sheet) -> bool {
        self.one_round.play(sitting, sheet).is_some()
    }

    /// Completes the sheet's entries for the rounds that have been played in runs.
    pub fn complete(&mut self, sheet: &mut Sheet, rules: &Rules) {
        if let Some(runs) = &mut self.runs {
            runs.complete(sheet, rules);
        }
    }
}
