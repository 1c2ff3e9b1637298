//! Hands that have stood meet thousands of the dealer's hands. So the hands of both sides are sorted into classes,
//! and `dealer_hits` and `showdown` are asked only once about each pair of classes.
//!
//! Each hook has classes of its own, whose hands agree on every fact that the hook has been seen to read. An answer
//! is kept only if it went by no other fact, so it holds for every pair of hands from the same two classes.

use rustc_hash::FxHashMap;

use super::detail::Witness;
use super::graph::{Graph, NodeId};
use super::kinds::Pile;
use super::oracle::{MeanVerdict, Oracle};
use super::reads::HandRead;
use super::suits::places_read;
use super::work::Task;
use super::{Attempt, Halt};
use crate::hooks::{HandFact, Hook};
use crate::table::{Hand, Marks, Side};

/// Past so many answers of one hook, they are all forgotten.
const MAX_ANSWERS: usize = 1_000_000;

/// The values of some facts, for one hand.
pub type Signature = Vec<i64>;

pub type ClassId = usize;

/// A hand's class for each of the two hooks.
#[derive(Clone, Copy)]
pub struct HandClasses {
    of_dealer_hits: u32,
    of_showdown: u32,
}

/// A hand to show to the hooks, with its classes.
#[derive(Clone, Copy)]
pub struct Classed<'a> {
    pub witness: Witness<'a>,
    pub classes: HandClasses,
}

/// The classes of one hook, and its answers about them. The arrays are by side.
#[derive(Default)]
struct HookClasses<T> {
    facts: [Vec<HandFact>; 2],
    numbers: [FxHashMap<Signature, u32>; 2],
    answers: FxHashMap<[u32; 2], T>,
}

#[derive(Default)]
pub struct Classes {
    dealer_hits: HookClasses<bool>,
    showdown: HookClasses<MeanVerdict>,
    /// By the final number of splits, and then by the player's hand.
    of_hands: Vec<Vec<Option<HandClasses>>>,
    /// By the dealer's hand.
    of_dealers: Vec<Option<HandClasses>>,
    /// Whether another hand at the table makes the dealer draw, by the raise and by the dealer's class.
    calls_of_company: FxHashMap<(bool, ClassId), bool>,
}

pub fn signature(facts: &[HandFact], side: Side, hand: Witness, oracle: &Oracle) -> Signature {
    const UNSETTLED: i64 = -2;
    let shapes = &oracle.rules.shapes;
    let detail = &oracle.detail;
    let read = |&fact: &HandFact| match detail.settles(fact, hand) {
        true => fact.read(hand.cards, shapes.get(side, hand.shape), shapes.scoring()),
        false => UNSETTLED,
    };
    let mut signature: Signature = facts.iter().map(read).collect();
    if !facts.iter().any(|fact| fact.is_about_suits()) {
        return signature;
    }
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

impl HandClasses {
    pub fn of_dealer_hits(self) -> ClassId {
        self.of_dealer_hits as ClassId
    }

    pub fn of_showdown(self) -> ClassId {
        self.of_showdown as ClassId
    }
}

impl<T> HookClasses<T> {
    fn forget_hands(&mut self) {
        self.numbers = Default::default();
        self.answers = FxHashMap::default();
    }

    fn class_of(&mut self, side: Side, hand: Witness, oracle: &Oracle) -> u32 {
        let numbers = &mut self.numbers[side as usize];
        let next = numbers.len() as u32;
        *numbers.entry(signature(&self.facts[side as usize], side, hand, oracle)).or_insert(next)
    }

    /// Checks that the classes go by all of these reads.
    fn cover<'a>(&mut self, reads: impl IntoIterator<Item = &'a HandRead>) -> Attempt<()> {
        let mut has_grown = false;
        for read in reads {
            let facts = &mut self.facts[read.side as usize];
            if !facts.contains(&read.fact) {
                facts.push(read.fact);
                has_grown = true;
            }
        }
        if has_grown { Err(Halt::Reclassify) } else { Ok(()) }
    }
}

impl<T: Copy> HookClasses<T> {
    /// The answer about two classes. `ask` asks the hook, if that has not been done.
    fn answer(
        &mut self,
        classes: [u32; 2],
        oracle: &mut Oracle,
        ask: impl FnOnce(&mut Oracle) -> Attempt<T>,
    ) -> Attempt<T> {
        oracle.workload.add(Task::LookUp, 1);
        if let Some(&known) = self.answers.get(&classes) {
            return Ok(known);
        }
        let answer = ask(oracle)?;
        self.cover(&oracle.reads)?;
        if self.answers.len() >= MAX_ANSWERS {
            self.answers.clear();
        }
        self.answers.insert(classes, answer);
        Ok(answer)
    }
}

impl Classes {
    pub fn forget_hands(&mut self) {
        self.dealer_hits.forget_hands();
        self.showdown.forget_hands();
        self.of_hands.clear();
        self.of_dealers.clear();
        self.forget_company();
    }

    pub fn forget_company(&mut self) {
        self.calls_of_company.clear();
    }

    /// What `dealer_hits` has been seen to read of the player's hand.
    pub fn watched(&self) -> &[HandFact] {
        &self.dealer_hits.facts[Side::Player as usize]
    }

    /// What `showdown` has been seen to read of one side's hand.
    pub fn compared(&self, side: Side) -> &[HandFact] {
        &self.showdown.facts[side as usize]
    }

    /// The classes of a player's hand, in a round that ends with `final_splits` splits.
    pub fn of_hand(
        &mut self,
        id: NodeId,
        final_splits: u8,
        hands: &Graph,
        oracle: &mut Oracle,
    ) -> HandClasses {
        let list = usize::from(if oracle.detail.final_splits { final_splits } else { 0 });
        if let Some(&Some(known)) = self.of_hands.get(list).and_then(|classes| classes.get(id)) {
            return known;
        }
        let hand = at_the_end(id, final_splits, hands, oracle);
        let classes = self.classify(Side::Player, hand, oracle);
        if self.of_hands.len() <= list {
            self.of_hands.resize(list + 1, Vec::new());
        }
        self.of_hands[list].resize(hands.nodes.len(), None);
        self.of_hands[list][id] = Some(classes);
        classes
    }

    pub fn of_dealer<'a>(&mut self, id: NodeId, dealers: &'a Graph, oracle: &Oracle) -> Classed<'a> {
        let witness = dealers.witness(id);
        if let Some(&Some(classes)) = self.of_dealers.get(id) {
            return Classed { witness, classes };
        }
        let classes = self.classify(Side::Dealer, witness, oracle);
        self.of_dealers.resize(dealers.nodes.len(), None);
        self.of_dealers[id] = Some(classes);
        Classed { witness, classes }
    }

    fn classify(&mut self, side: Side, hand: Witness, oracle: &Oracle) -> HandClasses {
        HandClasses {
            of_dealer_hits: self.dealer_hits.class_of(side, hand, oracle),
            of_showdown: self.showdown.class_of(side, hand, oracle),
        }
    }

    /// Whether the dealer draws against this hand, or against any other hand that waits at the table.
    pub fn dealer_hits(
        &mut self,
        hand: Classed,
        dealer: Classed,
        company: &[Hand],
        oracle: &mut Oracle,
    ) -> Attempt<bool> {
        let classes = [hand, dealer].map(|each| each.classes.of_dealer_hits);
        let ask = |oracle: &mut Oracle| oracle.dealer_hits([hand.witness, dealer.witness]);
        if self.dealer_hits.answer(classes, oracle, ask)? {
            return Ok(true);
        }
        if company.is_empty() {
            return Ok(false);
        }
        let is_raised = oracle.rules.shapes.get(Side::Player, hand.witness.shape).marks.raised;
        self.company_calls(company, is_raised, dealer, oracle)
    }

    /// Whether the dealer draws against any of the other hands. The answers hold until [`Classes::forget_company`].
    pub fn company_calls(
        &mut self,
        company: &[Hand],
        is_raised: bool,
        dealer: Classed,
        oracle: &mut Oracle,
    ) -> Attempt<bool> {
        let question = (is_raised, dealer.classes.of_dealer_hits());
        if let Some(&known) = self.calls_of_company.get(&question) {
            return Ok(known);
        }
        // A raise is of every hand or of none.
        let raise_matters = self.watched().contains(&HandFact::Raised);
        let mut calls = false;
        for other in company {
            if raise_matters && oracle.rules.shapes.get(Side::Player, other.shape()).marks.raised != is_raised
            {
                continue;
            }
            calls = oracle.dealer_hits([other.into(), dealer.witness])?;
            self.dealer_hits.cover(&oracle.reads)?;
            if calls {
                break;
            }
        }
        self.calls_of_company.insert(question, calls);
        Ok(calls)
    }

    pub fn showdown(&mut self, hand: Classed, dealer: Classed, oracle: &mut Oracle) -> Attempt<MeanVerdict> {
        let classes = [hand, dealer].map(|each| each.classes.of_showdown);
        let ask = |oracle: &mut Oracle| oracle.judge(Hook::Showdown, hand.witness, dealer.witness);
        self.showdown.answer(classes, oracle, ask)
    }

    /// Checks that the classes go by all that `dealer_hits` or `showdown` has just read.
    pub fn cover(&mut self, hook: Hook, reads: &[HandRead]) -> Attempt<()> {
        if hook == Hook::Showdown { self.showdown.cover(reads) } else { self.dealer_hits.cover(reads) }
    }
}

/// A player's hand as the dealer finds it, in a round that ends with `final_splits` splits.
pub fn at_the_end<'a>(id: NodeId, final_splits: u8, hands: &'a Graph, oracle: &mut Oracle) -> Witness<'a> {
    let hand = hands.witness(id);
    if !oracle.detail.final_splits || final_splits == 0 {
        return hand;
    }
    let marks = Marks { splits: final_splits, ..hands.nodes[id].key.state.marks };
    Witness { shape: oracle.rules.shapes.of(Side::Player, hand.cards, marks), ..hand }
}
