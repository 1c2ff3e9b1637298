//! Play beside other hands, in a game whose dealer draws by the hands on the table.
//!
//! The dealer draws for as long as any undecided hand calls for a card. In Vingt-Un, a punter who stands on 20
//! makes the dealer draw to 21 or bust, so standing on 13 beside that punter wins far more often than it loses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::signature;
use super::{Best, Solver, refusal};
use crate::cards::Card;
use crate::hooks::{Fact, Player, Scene};
use crate::table::{Hand, Marks, Move, Side};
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

impl Solver {
    /// The values that `work` gives beside this company. Refuses if a hand that is not known could change them.
    pub fn in_company<T>(
        &mut self,
        company: &Company,
        mut work: impl FnMut(&mut Solver) -> Result<Vec<(T, f64)>>,
    ) -> Result<Vec<(T, f64)>> {
        let standing = self.standing_hands(company);
        let values = self.beside(standing.clone(), &mut work)?;
        if company.has_unknown_hands && !self.classes.watched.is_empty() {
            let every_hand = [standing, self.one_hand_of_each_class()?].concat();
            let extremes = self.beside(every_hand, &mut work)?;
            if values.iter().zip(&extremes).any(|(value, extreme)| (value.1 - extreme.1).abs() > ROUNDING) {
                return Err(Error::new(
                    "the dealer draws by the hands on the table, and another hand is not played or not shown yet",
                )
                .note("a move has a price once all the other hands have stood or are decided"));
            }
        }
        Ok(values)
    }

    /// Whether the other hands at this table can change what one hand is worth. `best` is the value of the
    /// best play that this solver has just found for one hand alone, with these cards `seen`.
    pub fn company_matters(&mut self, seen: &[Card], best: f64) -> Result<bool> {
        if !self.has_several_drawings || !self.oracle.rules.house.has_several_hands() {
            return Ok(false);
        }
        let every_hand = self.one_hand_of_each_class()?;
        let extreme = self.beside(every_hand, |solver| solver.solve(seen, None))?.best;
        Ok((best - extreme).abs() > ROUNDING)
    }

    /// Refuses a table whose edge is not the value `best` of one hand alone. See [`Solver::company_matters`].
    pub fn check_that_one_hand_tells_the_edge(&mut self, seen: &[Card], best: f64) -> Result<()> {
        if self.company_matters(seen, best)? {
            return Err(refusal(
                "this table has no exact edge: it has several hands, and the dealer draws by all of them",
            ));
        }
        Ok(())
    }

    fn standing_hands(&mut self, company: &Company) -> Vec<Hand> {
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

    /// Hands that are not bust: one for each set of values of the facts that `dealer_hits` reads of a hand.
    pub(super) fn one_hand_of_each_class(&mut self) -> Result<Vec<Hand>> {
        // Hands of more cards than this tell `dealer_hits` nothing new, and in some games they never bust.
        const MOST_CARDS: usize = 24;
        let house = self.oracle.rules.house.clone();
        let (samples, mut hands, mut shapes_met) =
            (house.samples(), vec![Hand::default()], FxHashSet::default());
        let mut next = 0;
        while let Some(&shorter) = hands.get(next).filter(|hand| hand.cards().len() < MOST_CARDS) {
            for &card in &samples {
                let (mut hand, shapes) = (shorter, &mut self.oracle.rules.shapes);
                hand.take(card, Side::Player, shapes)?;
                if !shapes.get(Side::Player, hand.shape()).tally.busted() && shapes_met.insert(hand.shape()) {
                    hands.push(hand);
                }
            }
            next += 1;
        }
        let mut classes_met = FxHashSet::default();
        hands.retain(|hand| {
            hand.cards().len() >= house.opening_cards()
                && classes_met.insert(signature(
                    &self.classes.watched,
                    Side::Player,
                    hand.into(),
                    &self.oracle,
                ))
        });
        Ok(hands)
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
        let standing = solver.standing_hands(&Company::of(scene));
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
