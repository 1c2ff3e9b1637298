//! Hands that have stood meet thousands of the dealer's hands. So both are first sorted into
//! classes that agree on every fact that `dealer_hits` and `showdown` have been seen to read, and
//! the hooks are asked about one member of each.

use rustc_hash::FxHashMap;

use super::detail::Witness;
use super::graph::{Graph, NodeId};
use super::kinds::Pile;
use super::oracle::Oracle;
use super::reads::HandRead;
use super::suits::places_read;
use super::{Attempt, Halt};
use crate::hooks::{HandFact, Hook};
use crate::table::{Marks, ShapeId, Side};

/// The values of some facts, for one hand.
pub type Signature = Vec<i64>;

pub type ClassId = usize;

#[derive(Default)]
pub struct Classes {
    /// What `dealer_hits` reads of the player's hand.
    pub watched: Vec<HandFact>,
    /// What either hook reads of the player's hand, and what `showdown` reads of the dealer's.
    compared: [Vec<HandFact>; 2],
    numbers: FxHashMap<Signature, ClassId>,
    /// One member of each class of the player's hands, and its shape when the round ends.
    members: Vec<(NodeId, ShapeId)>,
    /// Each hand's class plus one, for each final number of splits.
    of_hand: Vec<Vec<u32>>,
}

pub fn signature(facts: &[HandFact], side: Side, hand: Witness, oracle: &Oracle) -> Signature {
    const UNSETTLED: i64 = -2;
    let (shapes, detail) = (&oracle.rules.shapes, &oracle.detail);
    let read = |&fact: &HandFact| match detail.settles(fact, hand) {
        true => fact.read(hand.cards, shapes.get(side, hand.shape), shapes.scoring()),
        false => UNSETTLED,
    };
    let mut signature: Signature = facts.iter().map(read).collect();
    // How the suits may fall depends on the kinds of the cards whose suits are read, and on which of
    // them have been shown.
    let places: Vec<usize> = places_read(facts.iter().copied(), hand.cards.len()).collect();
    let kind_at = |&place: &usize| detail.kinds.of(hand.cards[place]);
    let (ordered, unordered) = places.split_at(places.partition_point(|&place| place < hand.ordered));
    let kinds = ordered.iter().map(kind_at).chain(Pile::of(unordered.iter().map(kind_at)).kinds());
    signature.extend(kinds.map(|kind| kind as i64));
    // Shown cards are entered below zero, so that none is taken for a kind.
    let shown = |&place: &usize| oracle.shown.card(side, hand.origin, place, &oracle.rules.house);
    signature.extend(places.iter().filter_map(shown).map(|card| !(card.id() as i64)));
    signature
}

impl Classes {
    pub fn forget_hands(&mut self) {
        (self.numbers, self.members, self.of_hand) = Default::default();
    }

    /// `final_splits` is how many splits the round ends with.
    #[inline]
    pub fn of_hand(&mut self, id: NodeId, final_splits: u8, hands: &Graph, oracle: &mut Oracle) -> ClassId {
        let list = usize::from(if oracle.detail.final_splits { final_splits } else { 0 });
        match self.of_hand.get(list).and_then(|classes| classes.get(id)) {
            Some(&class @ 1..) => class as usize - 1,
            _ => self.classify(id, list, hands, oracle),
        }
    }

    fn classify(&mut self, id: NodeId, list: usize, hands: &Graph, oracle: &mut Oracle) -> ClassId {
        let mut hand = hands.witness(id);
        if list > 0 {
            let marks = Marks { splits: list as u8, ..hands.nodes[id].key.state.marks };
            hand.shape = oracle.rules.shapes.of(Side::Player, hand.cards, marks);
        }
        let class = *self.numbers.entry(self.of_player(hand, oracle)).or_insert(self.members.len());
        if class == self.members.len() {
            self.members.push((id, hand.shape));
        }
        self.of_hand.resize(self.of_hand.len().max(list + 1), Vec::new());
        self.of_hand[list].resize(hands.nodes.len(), 0);
        self.of_hand[list][id] = class as u32 + 1;
        class
    }

    pub fn member<'a>(&self, class: ClassId, hands: &'a Graph) -> Witness<'a> {
        let (id, shape) = self.members[class];
        Witness { shape, ..hands.witness(id) }
    }

    pub fn facts_of_player(&self) -> &[HandFact] {
        &self.compared[0]
    }

    fn of_player(&self, hand: Witness, oracle: &Oracle) -> Signature {
        signature(&self.compared[0], Side::Player, hand, oracle)
    }

    pub fn of_dealer(&self, dealer: Witness, oracle: &Oracle) -> Signature {
        signature(&self.compared[1], Side::Dealer, dealer, oracle)
    }

    /// Checks that the classes go by all that `dealer_hits` or `showdown` has just read.
    pub fn cover(&mut self, hook: Hook, reads: &[HandRead]) -> Attempt<()> {
        let mut grown = false;
        let mut learn = |facts: &mut Vec<HandFact>, fact| {
            if !facts.contains(&fact) {
                facts.push(fact);
                grown = true;
            }
        };
        for read in reads {
            if hook == Hook::Showdown {
                learn(&mut self.compared[read.side as usize], read.fact);
            } else if read.side == Side::Player {
                // `dealer_hits` is asked about every hand of the dealer's, so those hands need no classes.
                learn(&mut self.watched, read.fact);
                learn(&mut self.compared[0], read.fact);
            }
        }
        if grown { Err(Halt::Reclassify) } else { Ok(()) }
    }
}
