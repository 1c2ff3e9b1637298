//! The fast path: rounds played from an [automaton](automaton) of the game, without asking any script.
//!
//! The fast path only peeks at the cards until it knows how a round ends. Wherever it cannot tell, it leaves
//! the sitting as it was, and the sitting plays that round. The results are the same either way.

mod automaton;
mod chain;
mod counts;
mod learn;
mod luck;
mod one_round;
mod pots;
mod run;
mod side_memory;
mod side_values;
mod switches;
mod values;
mod walk;

use std::rc::Rc;

pub use learn::{Aim, learn};
pub use luck::LuckMeter;

use automaton::{Automaton, KnownRound};
use chain::Chain;
use one_round::FinalHands;
use pots::Pots;
use side_memory::SideMemory;

use super::plan::Plan;
use super::stats::AlikeRounds;
use crate::hooks::Caching;
use crate::sitting::Sitting;

/// Fewer rounds than this are over before any game could be learnt.
const FEW_ROUNDS: u64 = 100_000;
/// No more rounds than this are followed before they are paid.
const LONGEST_RUN: usize = 256;

/// Whether a run may use the fast path at all. This is the only place that decides it.
pub fn may_be_used(sitting: &Sitting, plan: &Plan, is_logged: bool) -> bool {
    let house = &sitting.rules.house;
    let sizes_stakes = house.stakes_after.is_some() || house.raise_after.is_some() || house.pot.is_some();
    plan.caching == Caching::On
        && plan.rounds >= FEW_ROUNDS
        // A log needs each round's cards on the table.
        && !is_logged
        // An automaton knows one banker.
        && !sitting.bank_can_pass()
        // An automaton does not tell the stake that a hand got in the deal, which a side bet may read.
        && (!sizes_stakes || sitting.rules.side_bets.is_empty())
}

pub struct FastPath {
    /// By seat.
    automata: Vec<Rc<Automaton>>,
    draws_lots: bool,
    /// In a game with a pot, these serve in place of `automata`.
    pots: Option<Box<Pots>>,
    /// Whether whole runs of rounds can be played at once.
    plays_runs: bool,
    /// Whether rounds are played one by one, although none carries anything over to the next.
    pub may_repeat_bets: bool,
    /// For runs, unless the player counts cards or draws lots.
    chain: Option<Chain>,
    /// Room for a run of rounds, and for their bets and counts.
    rounds: Vec<KnownRound>,
    bets: Vec<(u32, i32)>,
    /// By ending, the rounds of runs whose entries on the sheet are not complete yet.
    ended: Vec<AlikeRounds>,
    side_memories: Vec<SideMemory>,
    final_hands: FinalHands,
}

impl FastPath {
    /// The automata have been learnt at the `scratch` sitting, for a run of so many rounds.
    pub fn new(automata: Vec<Rc<Automaton>>, sitting: &Sitting, scratch: Sitting, rounds: u64) -> FastPath {
        let (rules, first) = (&sitting.rules, &automata[0]);
        let carries_over = rules.house.pot.is_some()
            || rules.has_after_round
            || first.endings.iter().any(|ending| ending.rides > 0);
        let plays_runs = !rules.house.has_several_hands() && rules.side_bets.is_empty() && !carries_over;
        let can_chain = plays_runs && sitting.shoe.counter(sitting.you).is_none() && !first.draws_lots;
        FastPath {
            chain: if can_chain { Chain::new(first) } else { None },
            draws_lots: automata.iter().any(|automaton| automaton.draws_lots),
            ended: vec![AlikeRounds::default(); first.endings.len()],
            final_hands: FinalHands::default(),
            pots: rules.house.pot.map(|_| Box::new(Pots::new(scratch, rounds))),
            automata,
            plays_runs,
            may_repeat_bets: !plays_runs && !carries_over,
            rounds: vec![KnownRound::default(); LONGEST_RUN],
            bets: Vec::new(),
            side_memories: (0..rules.side_bets.len())
                .map(|side_bet| SideMemory::new(side_bet, &rules.house))
                .collect(),
        }
    }
}
