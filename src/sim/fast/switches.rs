//! Which pairs of hands a player switches, by the kinds of their cards.
//!
//! Like an automaton, this is learnt by dealing the real round, and holds only where the kinds settle every fact that
//! was read. Hands that are kept go on by the seat's usual automaton, and hands that are switched go on by an
//! automaton of their own.

use super::automaton::Automaton;
use super::learn::knowledge::Discernment;
use super::learn::{Aim, traced};
use crate::cards::Card;
use crate::hooks::{self, Asker, Dependence, Fact, Feature, Holder, Scene, Settles, Trace};
use crate::round::{Ask, Round, Want};
use crate::sitting::Sitting;
use crate::table::{Question, Reply, SeatId, Side, Step};

/// A deal with more combinations of kinds than this is left to the sitting.
const MAX_CELLS: usize = 400_000;

/// The features of the games whose switches are learnt. No question comes before the offers in any of them.
const HANDLED: &[Feature] = &[
    Feature::Switch,
    Feature::SeveralHands,
    Feature::Actions,
    Feature::HiddenCards,
    Feature::SideBet(Settles::OnTheDeal),
    Feature::SideBet(Settles::AtTheEnd),
];

/// What becomes of two hands between the deal and their turns.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// The kinds of the cards do not settle it, or an offer is taken.
    Unknown,
    /// The offers or the peek leave no switch to make.
    NotAsked,
    Kept,
    Switched,
}

pub struct Switches {
    pub switched: Automaton,
    /// By the kinds of one hand's cards and the dealer's: the fate of that hand beside its twin, if it never switches.
    twins: Vec<Fate>,
    /// By the kinds of both hands' cards and the dealer's face-up cards: their fate, if both are free to switch.
    pairs: Vec<Fate>,
}

impl Switches {
    pub fn learn(usual: &Automaton, scratch: &mut Sitting, seat: SeatId, aim: Aim) -> Option<Switches> {
        let features = scratch.rules().features();
        if !features.has(Feature::Switch) || !features.are_within(HANDLED) || !usual.looks_up_whole_deal() {
            return None;
        }
        let house = scratch.rules().house.clone();
        let seen = 2 * house.opening_cards() + house.dealt(Step::Up);
        let cells = usual.kinds.checked_pow(seen as u32)?;
        if cells > MAX_CELLS || aim.hands() < 10 * cells as u64 {
            return None;
        }
        let switched = Automaton::learn(scratch, seat, Aim::AfterSwitch(aim.hands()))?;
        traced(scratch, |scratch| {
            let mut trial = TwoHands {
                scratch,
                seat,
                round: Round::default(),
                cards: house.samples(),
                deal: &house.deal,
                discernment: Discernment::new(&house, false),
            };
            let twins = (0..usual.openings())
                .map(|number| trial.fate_of_twins(&digits(number, usual.kinds, house.deal.len())))
                .collect();
            let pairs = (0..cells).map(|cell| trial.fate_of_pair(&digits(cell, usual.kinds, seen))).collect();
            Some(Switches { switched, twins, pairs })
        })
    }

    /// Whether the hand on `first` of this many spots is switched with the next. Gives nothing if that is not known.
    #[inline]
    pub fn are_made(&self, cards: &[Card], first: usize, spots: usize) -> Option<bool> {
        let automaton = &self.switched;
        let append = |number: usize, kind: usize| number * automaton.kinds + kind;
        let mut openings = [0, 0];
        let mut cell = 0;
        for (places, &step) in automaton.places(spots).zip(&automaton.deal) {
            let own = automaton.kind(*cards.get(places.of_spot(first))?);
            let next = automaton.kind(*cards.get(places.of_spot(first + 1))?);
            openings = [append(openings[0], own), append(openings[1], next)];
            cell = match step {
                Step::Hole => cell,
                Step::Up => append(cell, own),
                Step::Player | Step::Down => append(append(cell, own), next),
            };
        }
        let fate = match openings.map(|opening| self.twins[opening]) {
            [Fate::Unknown, _] | [_, Fate::Unknown] => Fate::Unknown,
            [Fate::NotAsked, _] | [_, Fate::NotAsked] => Fate::NotAsked,
            _ => self.pairs[cell],
        };
        (fate != Fate::Unknown).then_some(fate == Fate::Switched)
    }
}

/// The last `count` digits of a number in a base, the highest first.
fn digits(number: usize, base: usize, count: usize) -> Vec<usize> {
    (0..count as u32).rev().map(|place| number / base.pow(place) % base).collect()
}

/// Deals two hands to one seat of a scratch sitting.
struct TwoHands<'a> {
    scratch: &'a mut Sitting,
    seat: SeatId,
    round: Round,
    /// A card of each kind.
    cards: Vec<Card>,
    deal: &'a [Step],
    discernment: Discernment,
}

impl TwoHands<'_> {
    /// Takes a kind for each step of the deal. A hand beside its twin is asked to switch if it is free to.
    fn fate_of_twins(&mut self, kinds: &[usize]) -> Fate {
        let mut dealt = Vec::new();
        for (step, &kind) in self.deal.iter().zip(kinds) {
            let copies = if step.side() == Side::Player { 2 } else { 1 };
            dealt.extend(std::iter::repeat_n(kind, copies));
        }
        self.deal_up_to_the_switch(&dealt).err().unwrap_or(Fate::Kept)
    }

    /// Takes the kinds of the cards that the player sees, in the order dealt. The player does not see the hole cards,
    /// so any hole card serves that lets the question be put.
    fn fate_of_pair(&mut self, seen: &[usize]) -> Fate {
        for hole in 0..self.cards.len() {
            let mut seen = seen.iter();
            let mut dealt = Vec::new();
            for step in self.deal {
                match step {
                    Step::Hole => dealt.push(hole),
                    Step::Up => dealt.extend(seen.next()),
                    Step::Player | Step::Down => dealt.extend(seen.by_ref().take(2)),
                }
            }
            match self.deal_up_to_the_switch(&dealt).map(|ask| self.settled_reply(ask)) {
                Ok(Some(Reply::Switch)) => return Fate::Switched,
                Ok(Some(_)) => return Fate::Kept,
                Err(Fate::NotAsked) => {}
                Ok(None) | Err(_) => return Fate::Unknown,
            }
        }
        Fate::Unknown
    }

    /// Deals cards of these kinds, and passes the offers. Gives the question of the switch, or else the hands' fate.
    fn deal_up_to_the_switch(&mut self, kinds: &[usize]) -> Result<Ask, Fate> {
        self.take_reads();
        self.round.clear();
        self.round.layout.place(0, 1);
        self.round.layout.place(0, 1);
        self.round.start(self.scratch.rules_mut()).or(Err(Fate::Unknown))?;
        for &kind in kinds {
            self.round.take_card(self.cards[kind], self.scratch.rules_mut()).or(Err(Fate::Unknown))?;
        }
        while self.are_reads_settled(false) {
            let Want::Reply(ask) = self.round.want() else { return Err(Fate::NotAsked) };
            match ask.question {
                Question::Switch => return Ok(ask),
                Question::Offer(_) if self.settled_reply(ask) == Some(Reply::Decline) => {
                    self.round.take_reply(Reply::Decline, self.scratch.rules_mut()).or(Err(Fate::Unknown))?;
                }
                Question::Offer(_) => return Err(Fate::Unknown),
                _ => return Err(Fate::NotAsked),
            }
        }
        Err(Fate::Unknown)
    }

    /// The player's reply, if the kinds of the cards settle it.
    fn settled_reply(&mut self, ask: Ask) -> Option<Reply> {
        let reply = self.scratch.with_player(self.seat, |player, scratch| {
            scratch.show(&self.round, ask, |scene| {
                hooks::ask(player, ask.question, &Scene { trace: scratch.rules().trace.as_ref(), ..*scene })
            })
        });
        if self.are_reads_settled(ask.question == Question::Switch) { reply.ok() } else { None }
    }

    fn take_reads(&self) -> Vec<Fact> {
        self.scratch.rules().trace.as_ref().map(Trace::take).unwrap_or_default()
    }

    /// Whether the kinds of the cards settle all that has been read since the last look. The second hand's kinds are
    /// part of the key only for the switch itself.
    fn are_reads_settled(&self, knows_second_hand: bool) -> bool {
        self.take_reads().into_iter().all(|fact| match fact.dependence(Asker::Punter) {
            Dependence::Hand(Holder::Punter | Holder::Dealer, aspect) => {
                self.discernment.kinds_settle(aspect)
            }
            Dependence::Hand(Holder::PuntersSecondHand, aspect) => {
                knows_second_hand && self.discernment.kinds_settle(aspect)
            }
            Dependence::Upcard | Dependence::Question => true,
            _ => false,
        })
    }
}
