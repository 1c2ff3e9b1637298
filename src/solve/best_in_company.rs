//! The player that makes the best moves beside the hands that have stood.
//!
//! Those hands matter only by the hands of the dealer's that they call for a card on. So the game is solved once for
//! each such set, when a round first brings that set about.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::classes::{Signature, signature};
use super::detail::Detail;
use super::{Best, Company, Policy, Solver, refusal};
use crate::cards::Card;
use crate::hooks::{Fact, HandFact, Player, Scene};
use crate::table::{Hand, Marks, Move, Side};
use crate::text::Result;

/// A bit for each of [`CompanyPlays::dealers`].
type DealerSet = Vec<u64>;

/// What all the seats and threads of one matchup share.
pub struct CompanyPlays {
    detail: Detail,
    /// What `dealer_hits` reads of the player's hand.
    watched: Vec<HandFact>,
    /// Every hand that the dealer can come to hold.
    dealers: Vec<Vec<Card>>,
    policies: Mutex<FxHashMap<DealerSet, Arc<Policy>>>,
}

pub struct BestInCompany {
    solver: Solver,
    shared: Arc<CompanyPlays>,
    /// The hands of [`CompanyPlays::dealers`], with this solver's numbers for their shapes.
    dealers: Vec<Hand>,
    /// For each class of standing hand, the hands of the dealer that it calls for a card on.
    calls: FxHashMap<Signature, DealerSet>,
    plays: FxHashMap<DealerSet, Best>,
}

impl Solver {
    /// For a solver that has just found that [company matters](Solver::company_matters). `alone` is the best play
    /// beside no other hand.
    pub fn company_plays(&self, alone: Arc<Policy>) -> CompanyPlays {
        let house = &self.oracle.rules.house;
        let dealt = house.deal.len() - house.opening_cards();
        let hands = (1..self.dealers.nodes.len()).map(|id| self.dealers.witness(id).cards);
        let dealers: Vec<_> = hands.filter(|cards| cards.len() >= dealt).map(<[Card]>::to_vec).collect();
        let no_calls = vec![0; dealers.len().div_ceil(64)];
        CompanyPlays {
            detail: self.detail().clone(),
            watched: self.classes.watched().to_vec(),
            dealers,
            policies: Mutex::new(FxHashMap::from_iter([(no_calls, alone)])),
        }
    }

    /// Refuses now a game that is too large to be solved again, in the middle of a run, for each way that the dealer
    /// draws. The last solve must be the one that found that company matters.
    pub fn check_size_in_company(&self) -> Result<()> {
        if self.oracle.workload.allows(self.notes.most_drawings as f64 * self.notes.work_of_round) {
            return Ok(());
        }
        Err(refusal("the game is too large to solve for each way that the other hands make the dealer draw"))
    }
}

impl BestInCompany {
    /// `solver` is a new one.
    pub fn new(mut solver: Solver, shared: Arc<CompanyPlays>) -> BestInCompany {
        solver.oracle.detail = shared.detail.clone();
        let shapes = &mut solver.oracle.rules.shapes;
        let as_hand = |cards: &Vec<Card>| Hand::of(cards, shapes.of(Side::Dealer, cards, Marks::NONE));
        let dealers = shared.dealers.iter().map(as_hand).collect();
        BestInCompany { solver, shared, dealers, calls: FxHashMap::default(), plays: FxHashMap::default() }
    }

    fn player_for(&mut self, scene: &Scene) -> Result<&mut Best> {
        scene.note(&[Fact::Others]);
        let standing = self.solver.hands_of(&Company::of(scene));
        let mut called: DealerSet = vec![0; self.dealers.len().div_ceil(64)];
        for hand in &standing {
            for (all, more) in called.iter_mut().zip(self.calls_of(hand)?) {
                *all |= more;
            }
        }
        let new = match self.plays.entry(called) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(new) => new,
        };
        // The lock is held while the game is solved, so that other threads wait for the answer.
        let mut shared = self.shared.policies.lock().unwrap_or_else(PoisonError::into_inner);
        let policy = match shared.entry(new.key().clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unsolved) => {
                let picks = self.solver.beside(standing, Solver::solve_without_chart)?.picks;
                unsolved.insert(self.solver.policy(picks).into())
            }
        };
        Ok(new.insert(Best(policy.clone())))
    }

    /// The hands of the dealer that a standing hand calls for a card on.
    fn calls_of(&mut self, hand: &Hand) -> Result<&DealerSet> {
        let oracle = &mut self.solver.oracle;
        let new = match self.calls.entry(signature(&self.shared.watched, Side::Player, hand.into(), oracle)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(new) => new,
        };
        let mut set = vec![0; self.dealers.len().div_ceil(64)];
        for (place, dealer) in self.dealers.iter().enumerate() {
            set[place / 64] |= u64::from(oracle.rules.dealer_hits(hand, dealer)?) << (place % 64);
        }
        oracle.drop_reads();
        Ok(new.insert(set))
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
