//! What each move is worth in each situation that a player tells apart, for fitting a count to a game.

use std::collections::BTreeMap;

use super::by_move::ByMove;
use super::kinds::Pile;
use super::opening::Root;
use super::pass::ValuedHand;
use super::subgame::Subgame;
use super::summary::OFF_PATH;
use super::{Attempt, Solved, Solver};
use crate::cards::Card;
use crate::chart::{Column, Row};
use crate::table::{Move, Moves, Side, Tags};
use crate::text::Result;

/// Unsplit hands that look the same to one who goes by totals and by how many cards they hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation {
    pub total: Row,
    /// It is a pair that may be split.
    pub is_pair: bool,
    pub column: Column,
    pub cards: usize,
    pub is_doubled: bool,
    pub moves: Moves,
}

/// Sums over the hands of a situation, each weighted by its chance of coming up in a round.
#[derive(Clone, Default)]
pub struct Weighed {
    pub chance: f64,
    values: ByMove<f64>,
    /// The tags of the hand and the face-up cards, and how many cards those are.
    seen: [f64; 2],
}

#[derive(Clone, Default)]
pub struct Survey(pub BTreeMap<Situation, Weighed>);

/// What a survey is made with.
#[derive(Clone, Copy)]
pub struct SurveyTerms {
    pub tags: Tags,
    /// Each card's share, by id, of an infinite deck that is to stand in for the game's shoe.
    pub shares: Option<[f64; Card::IDS]>,
}

impl Situation {
    /// Every hand that is offered insurance. To decline is to stand.
    pub const INSURANCE: Situation = Situation {
        total: Row::NO_CARDS,
        is_pair: false,
        column: Column::Any,
        cards: 0,
        is_doubled: false,
        moves: Moves(1 << Move::Insure.index() | 1 << Move::Stand.index()),
    };
}

impl Weighed {
    pub fn value(&self, of: Move) -> f64 {
        self.values[of] / self.chance
    }

    /// The mean sum of the tags that have been seen in it, and the mean number of those cards.
    pub fn seen(&self) -> [f64; 2] {
        self.seen.map(|sum| sum / self.chance)
    }
}

impl Solver {
    /// As [`Solver::solve`] for the best play, with [`Solved::survey`] filled in.
    pub fn survey(&mut self, seen: &[Card], terms: SurveyTerms) -> Result<Solved> {
        self.terms = Some(terms);
        let solved = self.solve(seen, None);
        self.terms = None;
        solved
    }
}

impl Survey {
    pub(super) fn add(&mut self, other: Survey) {
        for (situation, Weighed { chance, values, seen }) in other.0 {
            self.enter(situation, chance, &values.map(|sum| sum / chance), seen.map(|sum| sum / chance));
        }
    }

    fn enter(&mut self, situation: Situation, chance: f64, values: &ByMove<f64>, seen: [f64; 2]) {
        if chance > 0.0 {
            let sums = self.0.entry(situation).or_default();
            sums.chance += chance;
            situation.moves.iter().for_each(|each| sums.values[each] += chance * values[each]);
            sums.seen = [0, 1].map(|which| sums.seen[which] + chance * seen[which]);
        }
    }

    pub(super) fn collect(
        &mut self,
        subgame: &mut Subgame,
        valued_hands: &[ValuedHand],
        roots: &[Root],
    ) -> Attempt<()> {
        let Some(SurveyTerms { tags, .. }) = subgame.solver.terms else { return Ok(()) };
        let kinds = subgame.solver.detail().kinds.clone();
        let tag = |kind| {
            kinds.cards(kind).iter().map(|&card| tags.of(card)).sum::<f64>() / kinds.cards(kind).len() as f64
        };
        let seen = |subgame: &Subgame, hand: usize| {
            let pile: Pile = subgame.solver.hands.nodes[hand].out + subgame.upcards.pile;
            [pile.kinds().map(tag).sum(), pile.len() as f64]
        };
        for root in roots.iter().filter(|root| root.opened.offers.iter().any(|offer| offer == Move::Insure)) {
            let mut values = ByMove::default();
            values[Move::Insure] = root.opened.insurance;
            self.enter(Situation::INSURANCE, root.chance, &values, seen(subgame, root.opened.hand));
        }
        let chances: Vec<_> = roots.iter().map(|root| (root.opened.hand, root.chance)).collect();
        subgame.follow(valued_hands, &chances, |subgame, valued, chance| {
            let mut shares = ByMove::default();
            valued.moves.iter().for_each(|each| shares[each] = OFF_PATH);
            if let Some((best, _)) = valued.best() {
                shares[best] = 1.0;
            }

            let node = &subgame.solver.hands.nodes[valued.hand];
            let tally = &subgame.solver.oracle.rules.shapes.get(Side::Player, node.shape).tally;

            let (moves, values) = valued.with_early_surrender(Root::of(roots, valued.hand));
            if moves.forced().is_none() {
                let situation = Situation {
                    total: Row::of_total(tally),
                    is_pair: tally.pair() && moves.can(Move::Split),
                    column: subgame.column(),
                    cards: tally.len(),
                    is_doubled: node.key.state.marks.doubles > 0,
                    moves,
                };

                self.enter(situation, chance, &values, seen(subgame, valued.hand));
            }
            Ok(shares)
        })?;
        Ok(())
    }
}
