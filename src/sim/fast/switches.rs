//! Which pairs of hands a player switches, by the kinds of their cards.
//!
//! Like an automaton, this is learnt by dealing the real round. Hands that are kept go on by the seat's usual
//! automaton, and hands that are switched go on by an automaton of their own.

use super::automaton::Automaton;
use super::learn::Aim;
use crate::cards::Card;
use crate::hooks::{self, Fact, HandFact, Rules, Scene, Trace};
use crate::round::{Round, Want};
use crate::sitting::Sitting;
use crate::table::{Question, Reply, SeatId, Side, Step};

/// A deal with more combinations of kinds than this is left to the sitting.
const MAX_CELLS: usize = 400_000;

pub struct Switches {
    pub switched: Automaton,
    /// By the kinds of one hand's cards and the dealer's: whether the offers and the peek leave the hand free
    /// to switch. It is `None` where the kinds do not settle that, or where an offer is taken.
    is_free: Vec<Option<bool>>,
    /// By the kinds of both hands' cards and the dealer's face-up cards: whether the player switches.
    replies: Vec<Option<bool>>,
}

impl Switches {
    pub fn learn(
        usual: &Automaton,
        scratch: &mut Sitting,
        seat: SeatId,
        real: &mut Rules,
        aim: Aim,
    ) -> Option<Switches> {
        let house = real.house.clone();
        let seen = 2 * house.opening_cards() + house.dealt(Step::Up);
        let cells = usual.kinds.checked_pow(seen as u32).filter(|&cells| cells <= MAX_CELLS)?;
        let is_simple =
            usual.opening == house.deal.len() && house.stakes_after.or(house.raise_after).is_none();
        if !house.switch || !is_simple || aim.hands() < 10 * cells as u64 {
            return None;
        }
        let switched = Automaton::learn(scratch, seat, real, Aim::AfterSwitch(aim.hands()))?;
        let mut dealer = Dealer { scratch, seat, round: Round::default(), cards: house.samples() };

        // A hand beside its twin is asked to switch if it is free to.
        let twins = |place| {
            let kinds = digits(place, usual.kinds, house.deal.len());
            let copies = |step: &Step| if step.side() == Side::Player { 2 } else { 1 };
            house.deal.iter().zip(kinds).flat_map(|(step, kind)| vec![kind; copies(step)]).collect::<Vec<_>>()
        };
        let openings = usual.kinds.pow(usual.opening as u32);
        let is_free =
            (0..openings).map(|place| Some(dealer.reply(&twins(place), false)?.is_some())).collect();

        // The player does not see the hole cards, so any hole card serves that lets the question be put.
        let mut reply = |cell| {
            (0..usual.kinds).find_map(|hole| {
                let mut seen = digits(cell, usual.kinds, seen).into_iter();
                let of_step = |step: &Step| match step {
                    Step::Hole => vec![hole],
                    Step::Up => seen.by_ref().take(1).collect(),
                    Step::Player | Step::Down => seen.by_ref().take(2).collect(),
                };
                dealer
                    .reply(&house.deal.iter().flat_map(of_step).collect::<Vec<_>>(), true)
                    .map_or(Some(None), |reply| reply.map(Some))
            })?
        };
        Some(Switches { switched, is_free, replies: (0..cells).map(&mut reply).collect() })
    }

    /// Whether the hand on `first` of this many spots is switched with the next. Gives nothing if that is not known.
    #[inline]
    pub fn are_made(&self, cards: &[Card], first: usize, spots: usize) -> Option<bool> {
        let (automaton, mut openings, mut cell) = (&self.switched, [0, 0], 0);
        for ((start, stride), &step) in automaton.places(spots).zip(&automaton.deal) {
            let own = automaton.kind(*cards.get(start + stride * first)?);
            let next = automaton.kind(*cards.get(start + stride * (first + 1))?);
            openings = [openings[0] * automaton.kinds + own, openings[1] * automaton.kinds + next];
            cell = match step {
                Step::Hole => cell,
                Step::Up => cell * automaton.kinds + own,
                Step::Player | Step::Down => (cell * automaton.kinds + own) * automaton.kinds + next,
            };
        }
        if self.is_free[openings[0]]? & self.is_free[openings[1]]? { self.replies[cell] } else { Some(false) }
    }
}

/// The last `count` digits of a number in a base, the highest first.
fn digits(number: usize, base: usize, count: usize) -> Vec<usize> {
    (0..count as u32).rev().map(|place| number / base.pow(place) % base).collect()
}

/// Deals two hands at a scratch sitting.
struct Dealer<'a> {
    scratch: &'a mut Sitting,
    seat: SeatId,
    round: Round,
    /// A card of each kind.
    cards: Vec<Card>,
}

impl Dealer<'_> {
    /// Deals cards of these kinds. Gives `Some(None)` if the player is not asked to switch, and `None` if the kinds
    /// do not settle what happens. The reply to the switch has to be settled only if it is `wanted`.
    fn reply(&mut self, kinds: &[usize], is_wanted: bool) -> Option<Option<bool>> {
        let (round, scratch) = (&mut self.round, &mut *self.scratch);
        scratch.rules.trace = Some(Trace::beyond_shapes());
        round.clear();
        (0..2).for_each(|_| round.layout.place(0, 1));
        round.start(&mut scratch.rules).ok()?;
        kinds.iter().try_for_each(|&kind| round.take_card(self.cards[kind], &mut scratch.rules)).ok()?;
        loop {
            let ask = match round.want() {
                Want::Reply(ask) if ask.question == Question::Switch && !is_wanted => {
                    return is_settled(scratch, false).then_some(Some(false));
                }
                Want::Reply(ask) if matches!(ask.question, Question::Offer(_) | Question::Switch) => ask,
                _ => return is_settled(scratch, false).then_some(None),
            };
            let is_sure = is_settled(scratch, false);
            let reply = scratch.with_player(self.seat, |player, scratch| {
                scratch.show(round, ask, |scene| {
                    hooks::ask(player, ask.question, &Scene { trace: scratch.rules.trace.as_ref(), ..*scene })
                })
            });
            match reply.ok()? {
                _ if !is_sure || !is_settled(scratch, ask.question == Question::Switch) => return None,
                Reply::Decline => round.take_reply(Reply::Decline, &mut scratch.rules).ok()?,
                Reply::Move(_) => return None,
                reply => return Some(Some(reply == Reply::Switch)),
            }
        }
    }
}

/// Whether the kinds of the cards settle all that has been read since the last look.
fn is_settled(scratch: &Sitting, may_read_second: bool) -> bool {
    let by_kinds = |fact| {
        matches!(fact, HandFact::Worths | HandFact::ValueAt(_))
            || HandFact::aspect(fact).is_settled_by_shape()
    };
    scratch.rules.trace.iter().flat_map(Trace::take).all(|fact| match fact {
        Fact::Hand(_, fact) => by_kinds(fact),
        Fact::Second(fact) => may_read_second && by_kinds(fact),
        _ => fact.dependence(hooks::Asker::Punter).is_settled_by_shapes(true),
    })
}
