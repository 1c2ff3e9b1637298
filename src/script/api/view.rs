//! A hook's arguments are views of one [`Call`], and every look through them is noted as a read.

use std::rc::Rc;

use rhai::Dynamic;

use super::hand::HandValue;
use super::rulings::MoveValue;
use super::table::TableValue;
use crate::cards::Card;
use crate::hooks::{Fact, Hook, Scene};
use crate::script::context::Context;
use crate::table::{Move, Shape, Side};

/// A [`Scene`] that Rhai can own.
pub struct Call {
    pub context: Rc<Context>,
    hands: [(Vec<Card>, Shape); 2],
    upcard: u8,
    table: Vec<(Fact, i64)>,
}

impl Call {
    pub fn new(context: &Rc<Context>, scene: &Scene) -> Call {
        Call {
            context: context.clone(),
            hands: [Side::Player, Side::Dealer]
                .map(|side| (scene.side(side).cards.to_vec(), *scene.shape(side))),
            upcard: scene.upcard(),
            table: scene
                .table
                .iter()
                .flat_map(|table| Fact::of_tables().map(|fact| (fact, table.read(fact))))
                .collect(),
        }
    }

    pub fn read(&self, fact: Fact) -> i64 {
        self.context.note(fact);
        match fact {
            Fact::Hand(side, fact) => {
                let (cards, shape) = &self.hands[side as usize];
                fact.read(cards, shape, &self.context.scoring.get())
            }
            Fact::Upcard => self.upcard.into(),
            _ => self.table.iter().find(|known| known.0 == fact).map_or(0, |known| known.1),
        }
    }

    /// Not a read: whoever looks at the cards notes what it looked at.
    pub(super) fn cards(&self, side: Side) -> &[Card] {
        &self.hands[side as usize].0
    }
}

/// In the order of [`Hook::parameters`].
pub fn arguments(hook: Hook, call: &Rc<Call>) -> Vec<Dynamic> {
    let argument = |name: &&str| match *name {
        "hand" => Dynamic::from(HandValue::in_play(call, Side::Player)),
        "dealer" => Dynamic::from(HandValue::in_play(call, Side::Dealer)),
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
