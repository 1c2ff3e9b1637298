//! A hook's arguments are views of one [`Call`], and every look through them is noted as a read.

use std::rc::Rc;

use rhai::Dynamic;

use super::hand::HandValue;
use super::rulings::MoveValue;
use super::table::TableValue;
use crate::cards::Card;
use crate::hooks::{Fact, HandFact, Hook, Scene};
use crate::script::context::Context;
use crate::table::{House, Move, Shape, Side};

use crate::text::{Error, Result};

/// Which hand in play a view is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whose {
    Side(Side),
    Other(u8),
    Second,
}

impl Whose {
    pub fn fact(self, fact: HandFact) -> Fact {
        match self {
            Whose::Side(side) => Fact::Hand(side, fact),
            Whose::Other(place) => Fact::Other(place, fact),
            Whose::Second => Fact::Second(fact),
        }
    }
}

/// A [`Scene`] that Rhai can own.
pub struct Call {
    pub context: Rc<Context>,
    pub hook: Hook,
    /// How many opening cards each side gets.
    dealt: [usize; 2],
    hands: Vec<(Whose, Vec<Card>, Shape)>,
    facts: Vec<(Fact, i64)>,
    /// The playing and the betting count, whose faults matter only if they are read.
    counts: [Result<i32>; 2],
    unseen: [i32; Card::IDS],
    side_bet: String,
}

impl Call {
    pub fn new(context: &Rc<Context>, hook: Hook, house: &House, scene: &Scene) -> Call {
        let sides = [Side::Player, Side::Dealer]
            .map(|side| (Whose::Side(side), scene.side(side).cards.to_vec(), *scene.shape(side)));
        let others = scene
            .others()
            .zip(0..=u8::MAX)
            .map(|((cards, shape), place)| (Whose::Other(place), cards.to_vec(), shape));
        let second = scene.second().map(|(cards, shape)| (Whose::Second, cards.to_vec(), shape));
        let facts = scene.table.iter().flat_map(|_| Fact::of_tables()).chain([Fact::Upcard, Fact::Others]);
        let count = |fact| match (hook, fact) {
            (Hook::PlayingCount, _) | (Hook::BettingCount, Fact::BettingCount) => {
                Err(Error::new(format!("`{hook}` cannot go by `{fact}`, which depends on it"))
                    .note("start from `table.running_count` or `table.true_count`"))
            }
            _ => scene.table.map_or(Ok(0), |table| table.read_count(fact)),
        };
        Call {
            counts: [Fact::PlayingCount, Fact::BettingCount].map(count),
            context: context.clone(),
            hook,
            dealt: [house.opening_cards(), house.deal.len() - house.opening_cards()],
            hands: sides.into_iter().chain(second).chain(others).collect(),
            facts: facts.map(|fact| (fact, scene.read(fact))).collect(),
            unseen: scene.table.map_or([0; Card::IDS], |table| table.count.unseen()),
            side_bet: scene
                .table
                .and_then(|table| table.side_bet)
                .map_or(String::new(), |side_bet| side_bet.1.to_owned()),
        }
    }

    pub fn read(&self, fact: Fact) -> i64 {
        self.context.note(fact);
        let of = |whose, fact: HandFact| {
            self.hand(whose)
                .map_or(-1, |(_, cards, shape)| fact.read(cards, shape, &self.context.scoring.get()))
        };
        match fact {
            Fact::Hand(side, fact) => of(Whose::Side(side), fact),
            Fact::Other(place, fact) => of(Whose::Other(place), fact),
            Fact::Second(fact) => of(Whose::Second, fact),
            Fact::Unseen(cards) => cards.sum(&self.unseen).into(),
            _ => self.facts.iter().find(|known| known.0 == fact).map_or(0, |known| known.1),
        }
    }

    /// [`Fact::PlayingCount`] or [`Fact::BettingCount`].
    pub(super) fn read_count(&self, fact: Fact) -> Result<i64> {
        self.context.note(fact);
        self.counts[usize::from(fact == Fact::BettingCount)].clone().map(i64::from)
    }

    pub(super) fn dealt(&self, whose: Whose) -> i64 {
        self.dealt[usize::from(whose == Whose::Side(Side::Dealer))] as i64
    }

    fn hand(&self, whose: Whose) -> Option<&(Whose, Vec<Card>, Shape)> {
        self.hands.iter().find(|hand| hand.0 == whose)
    }

    /// Not a read: whoever looks at the cards notes what it looked at.
    pub(super) fn cards(&self, whose: Whose) -> &[Card] {
        self.hand(whose).map_or(&[], |hand| &hand.1)
    }
}

/// In the order of [`Hook::parameters`].
pub fn arguments(hook: Hook, call: &Rc<Call>) -> Vec<Dynamic> {
    let argument = |name: &&str| match *name {
        "hand" | "first" => Dynamic::from(HandValue::in_play(call, Whose::Side(Side::Player))),
        "dealer" => Dynamic::from(HandValue::in_play(call, Whose::Side(Side::Dealer))),
        "second" => Dynamic::from(HandValue::in_play(call, Whose::Second)),
        "name" => {
            call.context.note(Fact::SideBet);
            call.side_bet.clone().into()
        }
        "offer" => Dynamic::from(MoveValue::paid(Move::nth(call.read(Fact::Offer) as u32))),
        _ => Dynamic::from(TableValue(call.clone())),
    };
    hook.parameters().iter().map(argument).collect()
}

/// Whether it is a hook's own argument, which nothing can change.
pub fn is_view(value: &Dynamic) -> bool {
    let is_argument = |hand: &HandValue| matches!(hand, HandValue::InPlay { is_copy: false, .. });
    value.read_lock::<TableValue>().is_some() || value.read_lock().is_some_and(|hand| is_argument(&hand))
}
