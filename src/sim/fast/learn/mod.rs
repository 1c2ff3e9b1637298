//! Learns an automaton, by dealing the real round every kind of card wherever the round wants one.
//!
//! One card stands for its whole kind, and one round for all the rounds that have its [key](cards). That is sound
//! only while no hook looks closer. So every fact that a hook reads is traced, and a link is kept only if what is
//! [known](knowledge) at that link settles all those facts.
//!
//! Learning takes place at a scratch sitting, whose scripts print nothing, so the real one is left as it was.

mod cards;
pub(super) mod knowledge;
mod questions;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, Ending, Fork};
use super::counts::CountSurvey;
use super::link::Link;
use super::switches::Switches;
use crate::cards::Card;
use crate::hooks::Trace;
use crate::round::Round;
use crate::sitting::{Occupant, Sitting};
use crate::table::{House, Money, Numbering, Payout, SeatId, SideStake};
use crate::text::{ErrorKind, Result};
use cards::StateKey;
use knowledge::Discernment;

/// No more cards than this are tried, which bounds the time and the memory.
const MAX_TRIES: u64 = 2_000_000;
/// Splits are rare and their hands are many, so only a run of this many hands learns them.
const HANDS_FOR_SPLITS: u64 = 10_000_000;

/// What an automaton is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// To play this many hands. Trying a card costs about as much as playing a hand at the sitting.
    Speed(u64),
    /// To play hands and to tell their luck, however many they are.
    Luck,
    /// To play this many hands that have just been switched.
    AfterSwitch(u64),
    /// To tell the luck of this side bet alone.
    LuckOfSideBet(usize),
}

impl Aim {
    pub(super) fn hands(self) -> u64 {
        match self {
            Aim::Speed(hands) | Aim::AfterSwitch(hands) => hands,
            Aim::Luck | Aim::LuckOfSideBet(_) => u64::MAX,
        }
    }

    /// Whether a link that is not sure gets a guess.
    fn wants_guesses(self) -> bool {
        matches!(self, Aim::Luck | Aim::LuckOfSideBet(_))
    }
}

/// An automaton for each punter's seat. `alike` has, for each seat, the first seat that plays as it does. Gives
/// nothing if the table is too large to learn.
pub fn learn(scratch: &mut Sitting, alike: &[SeatId], aim: Aim) -> Option<Vec<Rc<Automaton>>> {
    scratch.load_players().ok()?;
    // A strategy that banks for the house has the last seat, and is part of every punter's automaton.
    let punters = scratch.seats().iter().filter(|seat| seat.occupant != Occupant::House).count();
    let mut automata: Vec<Rc<Automaton>> = Vec::new();
    for (seat, &first_alike) in alike.iter().enumerate().take(punters) {
        if first_alike < seat {
            automata.push(automata[first_alike].clone());
        } else {
            let mut automaton = Automaton::learn(scratch, seat, aim)?;
            automaton.switches = Switches::learn(&automaton, scratch, seat, aim).map(Box::new);
            automata.push(Rc::new(automaton));
        }
    }
    Some(automata)
}

impl Automaton {
    pub(super) fn learn(scratch: &mut Sitting, seat: SeatId, aim: Aim) -> Option<Automaton> {
        // Telling hands apart by the worths of their cards is slower to learn. It pays only in a shoe so small that a
        // few cards often change the play.
        let worths_may_pay = scratch.seats()[seat].player()?.goes_by_worths()
            && (1..=2).contains(&scratch.house().decks)
            && aim.hands() >= HANDS_FOR_SPLITS;
        let mut attempt =
            |by_worths| traced(scratch, |scratch| Learner::new(scratch, seat, aim, by_worths)?.learn());
        if worths_may_pay && let Some(automaton) = attempt(true) {
            return Some(automaton);
        }
        attempt(false)
    }
}

/// Does some work while the rules note each fact that is read, other than those that the shapes settle.
pub(super) fn traced<T>(scratch: &mut Sitting, work: impl FnOnce(&mut Sitting) -> T) -> T {
    scratch.rules_mut().trace = Some(Trace::beyond_shapes());
    let done = work(scratch);
    scratch.rules_mut().trace = None;
    done
}

struct Learner<'a> {
    automaton: Automaton,
    aim: Aim,
    scratch: &'a mut Sitting,
    /// The seat whose play is learnt.
    seat: SeatId,
    /// The card that stands for each kind.
    cards: Vec<Card>,
    discernment: Discernment,
    counts: CountSurvey,
    /// Whether the seat's strategy has a hook for its playing count or its betting count.
    has_own_counts: bool,
    /// The learning fails once no try is left.
    tries_left: u64,
    /// Splits are learnt only until they have taken this many more tries, so that the rest of the game has enough.
    tries_for_splits: u64,
    /// The largest stake that has been on offer in the deal.
    largest_stake: u16,
    /// The split whose hands are being learnt.
    split: Option<Link>,
    /// Rounds to deal to, so that no memory is asked for.
    spare_rounds: Vec<Round>,
    state_of_key: FxHashMap<StateKey, Link>,
    split_of_keys: FxHashMap<[Option<StateKey>; 2], Link>,
    /// States with the same links become one, which leaves few enough of them to stay in the processor's cache. The
    /// flag says whether the state wants a card of the dealer's.
    state_of_row: FxHashMap<(bool, Vec<Link>), Link>,
    endings: Numbering<Ending>,
    forks: Numbering<Fork>,
}

/// A card of each kind. They are of several suits, so that no guess takes a suit bonus for the usual thing.
fn cards_for_kinds(automaton: &Automaton, house: &House) -> Vec<Card> {
    let card_for = |kind: usize| {
        let alike: Vec<Card> =
            house.deck().into_iter().filter(|&card| automaton.kind(card) == kind).collect();
        alike[kind % alike.len()]
    };
    (0..automaton.kinds).map(card_for).collect()
}

impl<'a> Learner<'a> {
    fn new(scratch: &'a mut Sitting, seat: SeatId, aim: Aim, by_worths: bool) -> Option<Learner<'a>> {
        let house = scratch.house();
        let counter = scratch.seats()[seat].player()?.counter();
        let has_own_counts = counter.as_ref().is_some_and(|counter| counter.own.is_some());
        let mut automaton = Automaton::empty(house);
        let counts = CountSurvey::take(&automaton, house, counter)?;
        automaton.counts = counts.range.clone();

        let tries = aim.hands().min(if by_worths { 3 * MAX_TRIES } else { MAX_TRIES });
        let learns_splits = aim.hands() >= HANDS_FOR_SPLITS && automaton.looks_up_whole_deal();
        Some(Learner {
            cards: cards_for_kinds(&automaton, house),
            discernment: Discernment::new(house, by_worths),
            automaton,
            aim,
            scratch,
            seat,
            counts,
            has_own_counts,
            tries_left: tries,
            tries_for_splits: if learns_splits { tries / 2 } else { 0 },
            largest_stake: 1,
            split: None,
            spare_rounds: Vec::new(),
            state_of_key: FxHashMap::default(),
            split_of_keys: FxHashMap::default(),
            state_of_row: FxHashMap::default(),
            endings: Numbering::default(),
            forks: Numbering::default(),
        })
    }

    fn learn(mut self) -> Option<Automaton> {
        let round = self.first_round().ok()?;
        self.learn_openings(round);
        if self.tries_left == 0 {
            return None;
        }
        let most_at_stake = self.most_at_stake();
        let mut automaton = self.automaton;
        automaton.most_at_stake = most_at_stake;
        automaton.endings.extend(self.endings);
        automaton.forks.extend(self.forks);
        automaton.draws_lots = automaton.forks.iter().any(|fork| matches!(fork, Fork::Lot { .. }));
        if self.aim.wants_guesses() {
            for (place, count) in self.counts.range.clone().enumerate() {
                let values = automaton.work_out_values(place, &self.counts.shares(count));
                automaton.values.push(values);
            }
        }
        Some(automaton)
    }

    /// A round with one bet of 1 and any pot full, before its first card.
    fn first_round(&mut self) -> Result<Round> {
        let mut round = Round::default();
        round.layout.place(0, 1);
        round.layout.banker = self.scratch.banker();
        round.layout.pot = self.scratch.house().pot.map(|pot| Money::whole(pot.into()));
        if let Aim::LuckOfSideBet(side_bet) = self.aim {
            let side = SideStake { side_bet, spot: 0, stake: 1, verdict: None, payout: Payout::ZERO };
            round.layout.side_stakes.push(side);
        }
        round.start(self.scratch.rules_mut())?;
        Ok(round)
    }

    /// Each of two split hands may have the largest stake that has been seen. Beside that stake, the hand may be
    /// offered a double, insurance, and the action that adds most.
    fn most_at_stake(&self) -> u64 {
        let largest = self.endings.iter().map(|ending| ending.stake).fold(self.largest_stake, u16::max);
        let most_added = self.scratch.house().actions.iter().map(|(_, action)| action.add).max().unwrap_or(0);
        2 * u64::from(largest) * (3 + u64::from(most_added))
    }

    /// The link that `learn` gives, which is only a guess unless the way to it is sure.
    fn if_sure(&mut self, is_sure: bool, learn: impl FnOnce(&mut Self) -> Link) -> Link {
        if is_sure {
            learn(self)
        } else if self.aim.wants_guesses() {
            let guess = learn(self);
            self.fork(Fork::Guess(guess))
        } else {
            Link::UNKNOWN
        }
    }

    fn fork(&mut self, fork: Fork) -> Link {
        Link::to_fork(self.forks.insert_full(fork).0)
    }

    /// A fault is left for the sitting to meet. A fault in a script may be slow to show, so it also ends the learning.
    fn unless_failed<T>(&mut self, result: Result<T>) -> Option<T> {
        if result.as_ref().is_err_and(|error| error.has_place() || error.kind() == ErrorKind::Interrupted) {
            self.tries_left = 0;
        }
        result.ok()
    }
}
