//! A pot limits the stakes, so each size of pot has an automaton of its own. Each is learnt when it is first needed.

use super::automaton::Automaton;
use super::learn::Aim;
use crate::hooks::Rules;
use crate::sitting::Sitting;
use crate::table::{Layout, Money};

/// Only a pot of fewer half bets than this gets an automaton.
const SIZES: usize = 512;
/// No more than this share of a run's work goes into learning one size.
const ROUNDS_FOR_EACH_CARD_TRIED: u64 = 200;
/// This bounds the memory of all the automata together.
const MAX_LINKS: usize = 4_000_000;

pub struct Pots {
    scratch: Sitting,
    aim: Aim,
    /// By the size of the pot in half bets, once that size has come up.
    automata: Vec<Option<Option<Automaton>>>,
    links: usize,
}

impl Pots {
    pub fn new(scratch: Sitting, rounds: u64) -> Pots {
        let aim = Aim::Speed(rounds / ROUNDS_FOR_EACH_CARD_TRIED);
        Pots { scratch, aim, automata: std::iter::repeat_with(|| None).take(SIZES).collect(), links: 0 }
    }

    /// The automaton for the bets on the table, if there is just one bet.
    #[inline]
    pub fn automaton(&mut self, layout: &Layout, real: &mut Rules) -> Option<&Automaton> {
        let ([spot], half_units) = (&layout.spots[..], u32::try_from(layout.pot?.as_fact()).ok()?) else {
            return None;
        };
        let size = half_units
            .checked_div(spot.bet)
            .filter(|size| size * spot.bet == half_units && spot.seat == self.scratch.you)?;
        let learn = || {
            self.scratch.round.layout.pot = Some(Money::nearest(f64::from(size) / 2.0));
            let automaton = (self.links < MAX_LINKS)
                .then(|| Automaton::learn(&mut self.scratch, spot.seat, real, self.aim))??;
            self.links += automaton.links.len();
            Some(automaton)
        };
        self.automata.get_mut(size as usize)?.get_or_insert_with(learn).as_ref()
    }
}
