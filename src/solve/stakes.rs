//! The stake that is chosen within the deal.
//!
//! It is chosen on a *sight*: the player's cards and the face-up cards so far. So each multiple is
//! worth the sum, over all the deals that start with that sight, of their chances times their values.
//! A game with no such step has one sight, of no cards, with the one multiple 1.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::departures::{Losses, Mistake};
use super::detail::Witness;
use super::graph::{HandState, NodeId};
use super::kinds::{Kind, Pile};
use super::opening::Upcards;
use super::oracle::Oracle;
use super::{Attempt, Solver};
use crate::chart::{Column, Row};
use crate::hooks::Player;
use crate::table::{Marks, Question, Reply, Side, Stakes};

/// The hand so far, and the [number](super::kinds::Kinds::number) of the face-up cards.
pub type Sight = (NodeId, usize);

pub struct Staking {
    cell: (Row, Column),
    legal: Stakes,
    /// The strategy's choice.
    chosen: u16,
    pub chance: f64,
    /// By multiple.
    pub values: BTreeMap<u16, f64>,
}

#[derive(Default)]
pub struct Stakings(pub BTreeMap<Sight, Staking>);

/// The opening hands against one set of face-up cards.
#[derive(Default)]
pub struct Deals {
    /// Each one's [`Root::chance`](super::opening::Root) and `followed`.
    pub roots: BTreeMap<NodeId, [f64; 2]>,
    stakings: Stakings,
    /// So many times a root's value goes to a multiple of a sight.
    terms: Vec<(Sight, u16, NodeId, f64)>,
}

impl Staking {
    /// Of equal ones, the smallest.
    fn best(&self) -> (u16, f64) {
        best_of(self.values.iter().map(|(&multiple, &value)| (multiple, value)))
    }
}

fn best_of(values: impl Iterator<Item = (u16, f64)>) -> (u16, f64) {
    values.reduce(|best, other| if other.1 > best.1 + 1e-15 { other } else { best }).unwrap_or((1, 0.0))
}

/// The marks that a hand with this stake can start with. The dealer's hole cards decide whether it is raised.
pub(super) fn opening_marks(multiple: u16, oracle: &Oracle) -> impl Iterator<Item = Marks> + use<> {
    let raised = oracle.rules.house.has_raise().then(|| oracle.raised_marks(multiple));
    std::iter::once(Marks::staked(multiple)).chain(raised)
}

impl Solver {
    /// Those that start with the kinds `only`, where the face-up cards have this chance.
    pub(super) fn deals(
        &mut self,
        upcards: &Upcards,
        chance: f64,
        only: &[Kind],
        strategy: &mut Option<&mut dyn Player>,
    ) -> Attempt<Deals> {
        let house = self.oracle.rules.house.clone();
        let [held, shown] = house.cards_at_stakes();
        let runs = upcards
            .stock
            .runs(house.opening_cards(), Pile::EMPTY)
            .ok_or_else(|| self.detail().too_large())?;
        let mut deals = Deals::default();
        for (run, run_chance) in runs.into_iter().filter(|run| run.0.starts_with(only)) {
            let sight = (
                self.hands.dealt(run[..held].iter().copied(), &mut self.oracle)?,
                self.detail().kinds.number(&upcards.cards[..shown]),
            );
            let staking = match deals.stakings.0.entry(sight) {
                std::collections::btree_map::Entry::Occupied(known) => known.into_mut(),
                std::collections::btree_map::Entry::Vacant(new) => {
                    new.insert(self.staking(sight.0, shown, upcards, strategy)?)
                }
            };
            let hand = self.hands.dealt(run, &mut self.oracle)?;
            let chance = chance * run_chance;
            staking.chance += chance;
            // A fold is worth 0, and leads to no opening hand.
            let mut openings = Vec::new();
            for multiple in staking.legal.iter().filter(|&multiple| multiple > 0) {
                openings.extend(opening_marks(multiple, &self.oracle).map(|marks| (multiple, marks)));
            }
            for (multiple, marks) in openings {
                let weight = chance * f64::from(self.detail().scale(marks));
                let root = self.hands.with_state(hand, HandState::at_first(marks), &mut self.oracle)?;
                let [dealt, followed] = deals.roots.entry(root).or_default();
                *dealt += chance / staking.values.len() as f64;
                *followed += if multiple == staking.chosen { weight } else { 0.0 };
                deals.terms.push((sight, multiple, root, weight));
                if house.switch {
                    // These are never dealt, but `best` has to know what they are worth, and how to play them.
                    let switched = HandState::at_first(Marks { switched: true, ..marks });
                    deals.roots.entry(self.hands.with_state(hand, switched, &mut self.oracle)?).or_default();
                }
            }
        }
        Ok(deals)
    }

    fn staking(
        &mut self,
        hand: NodeId,
        shown: usize,
        upcards: &Upcards,
        strategy: &mut Option<&mut dyn Player>,
    ) -> Attempt<Staking> {
        let oracle = &mut self.oracle;
        let cards = &upcards.cards[..shown];
        let shape = oracle.rules.shapes.of(Side::Dealer, cards, Marks::NONE);
        let hands =
            [self.hands.witness(hand), Witness { cards, shape, ordered: cards.len(), ..upcards.witness() }];
        let legal = oracle.stakes(hands)?;
        let mut chosen = legal.nearest(1);
        if let Some(player) = strategy
            && legal.forced().is_none()
            && let Reply::Stake(wanted) = oracle.consult(*player, hands, Question::Stake(legal))?
        {
            chosen = wanted;
        }
        let scoring = &oracle.rules.house.scoring;
        let cell = (Row::of_total(&scoring.tally(hands[0].cards)), Column::of(cards, scoring));
        Ok(Staking {
            cell,
            legal,
            chosen,
            chance: 0.0,
            values: legal.iter().map(|multiple| (multiple, 0.0)).collect(),
        })
    }
}

impl Deals {
    /// Takes each root's value under the best play.
    pub fn valued(mut self, values: &FxHashMap<NodeId, f64>) -> Stakings {
        for (sight, multiple, root, weight) in &self.terms {
            let value = self.stakings.0.get_mut(sight).and_then(|staking| staking.values.get_mut(multiple));
            if let Some(value) = value {
                *value += weight * values[root];
            }
        }
        self.stakings
    }
}

impl Stakings {
    pub fn add(&mut self, other: Stakings) {
        for (sight, mut staking) in other.0 {
            if let Some(known) = self.0.get(&sight) {
                staking.chance += known.chance;
                staking
                    .values
                    .values_mut()
                    .zip(known.values.values())
                    .for_each(|(value, known)| *value += known);
            }
            self.0.insert(sight, staking);
        }
    }

    /// Of the whole round, under the best play.
    pub fn value(&self) -> f64 {
        self.0.values().map(|staking| staking.best().1).sum()
    }

    /// The mean multiple that is staked: by the strategy if it `is_followed`, and otherwise by the best play.
    pub fn mean_stake(&self, is_followed: bool) -> f64 {
        let stake = |staking: &Staking| if is_followed { staking.chosen } else { staking.best().0 };
        self.0.values().map(|staking| staking.chance * f64::from(stake(staking))).sum()
    }

    /// The best stake for each sight, with its value.
    pub fn best(&self) -> FxHashMap<Sight, (u16, f64)> {
        self.0.iter().map(|(sight, staking)| (*sight, staking.best())).collect()
    }

    /// Enters what the strategy's stakes give away.
    pub fn audit(&self, losses: &mut Losses) {
        for staking @ &Staking { cell: (row, column), chosen, .. } in self.0.values() {
            let (best, value) = staking.best();
            let mistake = Mistake { row, column, played: Reply::Stake(chosen), best: Reply::Stake(best) };
            losses.charge(mistake, value - staking.values[&chosen]);
        }
    }

    /// The best that go by totals alone, wherever there is a choice.
    pub fn by_totals(&self) -> BTreeMap<(Row, Column), u16> {
        let mut cells = BTreeMap::<_, Vec<&Staking>>::new();
        self.0
            .values()
            .filter(|staking| staking.legal.forced().is_none())
            .for_each(|staking| cells.entry(staking.cell).or_default().push(staking));
        let best = |stakings: Vec<&Staking>| {
            let value = |wanted: u16| {
                stakings.iter().map(|each| each.values[&each.legal.nearest(wanted.into())]).sum()
            };
            let legal = (0..=Stakes::MAX)
                .filter(|multiple| stakings.iter().any(|each| each.values.contains_key(multiple)));
            best_of(legal.map(|wanted| (wanted, value(wanted)))).0
        };
        cells.into_iter().map(|(cell, stakings)| (cell, best(stakings))).collect()
    }
}
