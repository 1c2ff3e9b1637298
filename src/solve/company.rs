//! Play beside other hands, in a game whose dealer draws by the hands on the table.
//!
//! The dealer draws for as long as any undecided hand calls for a card. In Vingt-Un, a punter who stands on 20
//! makes the dealer draw to 21 or bust, so standing on 13 beside that punter wins far more often than it loses.
//!
//! A hand that is not known may be any hand that can stand. Those are not made up here. A solve of the whole
//! round tries every legal stake and move, and tells hands apart by all that `dealer_hits` reads of them, so
//! the hands that stand in that solve cover every fact. Beside those hands the dealer draws further, and
//! `dealer_hits` may then read more. So the solve is repeated until it shows no new class of hand.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::classes::signature;
use super::detail::Witness;
use super::whole::Charting;
use super::{Solver, refusal};
use crate::cards::Card;
use crate::hooks::{Player, Scene};
use crate::table::{Hand, Marks, ShapeId, Side};
use crate::text::{Error, Result};

/// A smaller difference between two values is rounding.
const ROUNDING: f64 = 1e-12;

/// The other undecided hands at a table, as one seat sees them.
#[derive(Clone, Debug, Default)]
pub struct Company {
    /// The hands that have stood with all their cards face up.
    standing: Vec<(Vec<Card>, Marks)>,
    /// Whether another hand has yet to be played, or has a card face down.
    has_unknown_hands: bool,
}

impl Company {
    pub fn of(scene: &Scene) -> Company {
        let mut company = Company::default();
        for hand in scene.undecided_others() {
            match hand {
                Some((cards, marks)) => company.standing.push((cards.to_vec(), marks)),
                None => company.has_unknown_hands = true,
            }
        }
        company
    }
}

/// The hands that the solver has seen stand, with their marks.
#[derive(Default)]
pub(super) struct StandingHands {
    hands: IndexSet<(Vec<Card>, ShapeId), FxBuildHasher>,
    /// Whether a whole round from a full shoe has been solved beside them all, and has shown no new class.
    are_complete: bool,
}

impl StandingHands {
    pub fn note(&mut self, hand: Witness) {
        self.hands.insert((hand.cards.to_vec(), hand.shape));
    }
}

impl Solver {
    /// The values that `work` gives beside this company. Refuses if a hand that is not known could change them.
    pub fn in_company<T>(
        &mut self,
        company: &Company,
        mut work: impl FnMut(&mut Solver) -> Result<Vec<(T, f64)>>,
    ) -> Result<Vec<(T, f64)>> {
        let standing = self.hands_of(company);
        let values = self.beside(standing.clone(), &mut work)?;
        self.check_that_the_banker_ignores_company()?;
        if !company.has_unknown_hands || self.classes.watched().is_empty() {
            return Ok(values);
        }
        if !self.standing_hands.are_complete {
            self.value_beside_every_hand(&[], None)?;
            self.standing_hands.are_complete = true;
        }
        let every_hand = [standing, self.one_hand_of_each_class()].concat();
        let extremes = self.beside(every_hand, &mut work)?;
        if values.iter().zip(&extremes).any(|(value, extreme)| (value.1 - extreme.1).abs() > ROUNDING) {
            let why =
                "the dealer draws by the hands on the table, and another hand is not played or not shown yet";
            let mend = "a move has a price once all the other hands have stood or are decided";
            return Err(Error::refused(why).note(mend));
        }
        Ok(values)
    }

    /// Whether the dealer's drawing for the other hands at this table can change what one hand is worth. `value`
    /// is what this solver has just found for one hand alone, with these cards `seen` and under this strategy.
    pub fn company_matters(
        &mut self,
        seen: &[Card],
        value: f64,
        strategy: Option<&mut dyn Player>,
    ) -> Result<bool> {
        if self.classes.watched().is_empty() || !self.oracle.rules.house.has_several_hands() {
            return Ok(false);
        }
        if !self.company_may_call(seen)? {
            return Ok(false);
        }
        Ok((value - self.value_beside_every_hand(seen, strategy)?).abs() > ROUNDING)
    }

    /// Whether a hand that can stand may make the dealer draw where the dealer stood in the round that has been solved.
    /// If no hand does, the round goes just the same beside them all.
    fn company_may_call(&mut self, seen: &[Card]) -> Result<bool> {
        let company = self.one_hand_of_each_class();
        let facts_watched = self.classes.watched().len();
        self.classes.forget_company();
        self.refining(|solver| {
            let Solver { oracle, dealers, classes, notes, .. } = solver;
            if notes.round_solved_without.as_deref() != Some(seen) || classes.watched().len() > facts_watched
            {
                return Ok(true);
            }
            for &(id, is_raised) in &notes.dealers_finals {
                let dealer = classes.of_dealer(id, dealers, oracle);
                if classes.company_calls(&company, is_raised, dealer, oracle)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Refuses a table whose edge is not the `value` of one hand alone. See [`Solver::company_matters`].
    pub fn check_that_one_hand_tells_the_edge(
        &mut self,
        seen: &[Card],
        value: f64,
        strategy: Option<&mut dyn Player>,
    ) -> Result<()> {
        self.check_that_the_banker_ignores_company()?;
        if self.company_matters(seen, value, strategy)? {
            return Err(refusal(
                "this table has no exact edge: it has several hands, and the dealer draws by all of them",
            ));
        }
        Ok(())
    }

    /// The solver shows a banker's strategy one punter's hand.
    fn check_that_the_banker_ignores_company(&self) -> Result<()> {
        let reads_the_punters = self.oracle.banker.as_ref().is_some_and(|banker| banker.reads_the_punters);
        if reads_the_punters && self.oracle.rules.house.has_several_hands() {
            return Err(refusal(
                "the banker cannot be solved: `decide` reads `table.others`, and the table has several hands",
            ));
        }
        Ok(())
    }

    /// The value of a round in which a hand of every class waits for the dealer too.
    fn value_beside_every_hand(
        &mut self,
        seen: &[Card],
        mut strategy: Option<&mut dyn Player>,
    ) -> Result<f64> {
        loop {
            let every_hand = self.one_hand_of_each_class();
            let classes_known = every_hand.len();
            let strategy = strategy.as_mut().map(|strategy| &mut **strategy as &mut dyn Player);
            let solve = |solver: &mut Solver| solver.solve_round(seen, strategy, Charting::Skipped);
            let value = self.beside(every_hand, solve)?.value;
            if self.one_hand_of_each_class().len() == classes_known {
                return Ok(value);
            }
        }
    }

    pub(super) fn hands_of(&mut self, company: &Company) -> Vec<Hand> {
        let shapes = &mut self.oracle.rules.shapes;
        company
            .standing
            .iter()
            .map(|(cards, marks)| Hand::of(cards, shapes.of(Side::Player, cards, *marks)))
            .collect()
    }

    pub(super) fn beside<T>(
        &mut self,
        waiting: Vec<Hand>,
        work: impl FnOnce(&mut Solver) -> Result<T>,
    ) -> Result<T> {
        self.waiting = waiting;
        self.classes.forget_company();
        let done = work(self);
        self.waiting.clear();
        done
    }

    /// Of the hands that have been seen to stand, one for each set of values of the facts that `dealer_hits` reads.
    pub(super) fn one_hand_of_each_class(&self) -> Vec<Hand> {
        let mut classes_met = FxHashSet::default();
        let hands = self.standing_hands.hands.iter().map(|(cards, shape)| Hand::of(cards, *shape));
        let class_of =
            |hand: &Hand| signature(self.classes.watched(), Side::Player, hand.into(), &self.oracle);
        hands.filter(|hand| classes_met.insert(class_of(hand))).collect()
    }
}
