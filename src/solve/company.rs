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
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::classes::{ClassId, signature};
use super::detail::Witness;
use super::{Best, Solver, refusal};
use crate::cards::Card;
use crate::hooks::{Fact, HandFact, Player, Scene};
use crate::table::{Hand, Marks, Move, ShapeId, Side};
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
        if !company.has_unknown_hands || self.classes.watched.is_empty() {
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
        if self.classes.watched.is_empty() || !self.oracle.rules.house.has_several_hands() {
            return Ok(false);
        }
        Ok((value - self.value_beside_every_hand(seen, strategy)?).abs() > ROUNDING)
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
            let value = self.beside(every_hand, |solver| solver.solve(seen, strategy))?.value;
            if self.one_hand_of_each_class().len() == classes_known {
                return Ok(value);
            }
        }
    }

    /// The waiting hands that can be on the table with a hand of this class. A raise is of every hand or of none.
    pub(super) fn waiting_beside(&self, class: ClassId) -> Vec<Hand> {
        let is_raised = |shape| self.oracle.rules.shapes.get(Side::Player, shape).marks.raised;
        let mut waiting = self.waiting.clone();
        if self.classes.watched.contains(&HandFact::Raised) {
            let own = self.classes.member(class, &self.hands);
            waiting.retain(|other| is_raised(other.shape()) == is_raised(own.shape));
        }
        waiting
    }

    fn hands_of(&mut self, company: &Company) -> Vec<Hand> {
        let shapes = &mut self.oracle.rules.shapes;
        company
            .standing
            .iter()
            .map(|(cards, marks)| Hand::of(cards, shapes.of(Side::Player, cards, *marks)))
            .collect()
    }

    fn beside<T>(&mut self, waiting: Vec<Hand>, work: impl FnOnce(&mut Solver) -> Result<T>) -> Result<T> {
        self.waiting = waiting;
        let done = work(self);
        self.waiting.clear();
        done
    }

    /// Of the hands that have been seen to stand, one for each set of values of the facts that `dealer_hits` reads.
    pub(super) fn one_hand_of_each_class(&self) -> Vec<Hand> {
        let mut classes_met = FxHashSet::default();
        let hands = self.standing_hands.hands.iter().map(|(cards, shape)| Hand::of(cards, *shape));
        let class_of =
            |hand: &Hand| signature(&self.classes.watched, Side::Player, hand.into(), &self.oracle);
        hands.filter(|hand| classes_met.insert(class_of(hand))).collect()
    }
}

/// The player that makes the best moves beside the hands that have stood. It solves the game once for each way
/// that those hands make the dealer draw.
pub struct BestInCompany {
    solver: Solver,
    /// Every hand that the dealer can come to hold.
    dealers: Vec<Hand>,
    /// For each class of standing hand, the hands of the dealer that it calls for a card on.
    calls: FxHashMap<Vec<i64>, DealerSet>,
    plays: FxHashMap<DealerSet, Best>,
}

/// A bit for each of [`BestInCompany::dealers`].
type DealerSet = Vec<u64>;

impl BestInCompany {
    pub fn new(mut solver: Solver) -> Result<BestInCompany> {
        solver.solve(&[], None)?;
        let witnesses = (1..solver.dealers.nodes.len()).map(|id| solver.dealers.witness(id));
        let house = &solver.oracle.rules.house;
        let dealers = witnesses
            .filter(|dealer| dealer.cards.len() >= house.deal.len() - house.opening_cards())
            .map(|dealer| Hand::of(dealer.cards, dealer.shape))
            .collect();
        Ok(BestInCompany { solver, dealers, calls: FxHashMap::default(), plays: FxHashMap::default() })
    }

    fn player_for(&mut self, scene: &Scene) -> Result<&mut Best> {
        scene.note(&[Fact::Others]);
        let BestInCompany { solver, dealers, calls, plays } = self;
        let standing = solver.hands_of(&Company::of(scene));
        let mut called: DealerSet = vec![0; dealers.len().div_ceil(64)];
        for hand in &standing {
            let class = signature(&solver.classes.watched, Side::Player, hand.into(), &solver.oracle);
            if !calls.contains_key(&class) {
                let mut set = vec![0; called.len()];
                for (place, dealer) in dealers.iter().enumerate() {
                    set[place / 64] |=
                        u64::from(solver.oracle.rules.dealer_hits(hand, dealer)?) << (place % 64);
                }
                solver.oracle.drop_reads();
                calls.insert(class.clone(), set);
            }
            called.iter_mut().zip(&calls[&class]).for_each(|(all, more)| *all |= more);
        }
        Ok(match plays.entry(called) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(new) => {
                let picks = solver.beside(standing, |solver| solver.solve(&[], None))?.picks;
                new.insert(Best(solver.take_policy(picks).into()))
            }
        })
    }
}

impl Player for BestInCompany {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        self.player_for(scene)?.decide(scene)
    }

    fn accept(&mut self, offer: Move, scene: &Scene) -> Result<bool> {
        self.player_for(scene)?.accept(offer, scene)
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        self.player_for(scene)?.stake(scene)
    }

    fn swap(&mut self, scene: &Scene) -> Result<bool> {
        self.player_for(scene)?.swap(scene)
    }

    fn bets_by_count(&self, _: &Scene) -> bool {
        true
    }
}
