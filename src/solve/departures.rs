//! What a strategy gives away. Its value is the best play's, less the sum over hands of the chance
//! that it comes to hold the hand, times what its move there loses against the best one.

use std::collections::BTreeMap;

use super::Attempt;
use super::by_move::ByMove;
use super::opening::Root;
use super::pass::ValuedHand;
use super::subgame::Subgame;
use crate::chart::{Column, Row};
use crate::hooks::Player;
use crate::table::{Move, Moves, Question, Reply, Side};

/// A cost below this is rounding.
const NOTHING: f64 = 1e-13;

/// One kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mistake {
    pub row: Row,
    pub column: Column,
    /// Where both are a split, the fault is in the play after it.
    pub played: Reply,
    pub best: Reply,
}

#[derive(Clone, Copy, Debug)]
pub struct Departure {
    pub mistake: Mistake,
    /// In units for each round played.
    pub cost: f64,
}

#[derive(Default)]
pub(super) struct Losses(BTreeMap<Mistake, f64>);

impl Subgame<'_> {
    /// A pair is a row of its own where it may split.
    pub(super) fn row_of(&self, hand: usize, moves: Moves) -> Row {
        let shapes = &self.solver.oracle.rules.shapes;
        let tally = &shapes.get(Side::Player, self.solver.hands.nodes[hand].shape).tally;
        match self.solver.hands.witness(hand).cards {
            &[card, _] if tally.pair() && moves.can(Move::Split) => Row::Pair(shapes.scoring().value(card)),
            _ => Row::of_total(tally),
        }
    }

    pub(super) fn column(&self) -> Column {
        Column::of(&self.upcards.cards, self.solver.oracle.rules.shapes.scoring())
    }
}

impl Losses {
    pub fn add(&mut self, other: Losses) {
        other.0.into_iter().for_each(|(mistake, cost)| self.charge(mistake, cost));
    }

    pub fn charge(&mut self, mistake: Mistake, cost: f64) {
        if cost != 0.0 {
            *self.0.entry(mistake).or_default() += cost;
        }
    }

    pub fn total(&self) -> f64 {
        self.0.values().sum()
    }

    pub fn ranked(&self) -> Vec<Departure> {
        let mut all: Vec<Departure> = self
            .0
            .iter()
            .filter(|each| *each.1 > NOTHING)
            .map(|(&mistake, &cost)| Departure { mistake, cost })
            .collect();
        all.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        all
    }

    /// Follows the strategy from these opening hands. `offers` is what each root's offers are worth.
    pub fn audit(
        &mut self,
        subgame: &mut Subgame,
        valued_hands: &[ValuedHand],
        roots: &[Root],
        offers: &[Vec<(Move, [f64; 2])>],
        player: &mut dyn Player,
    ) -> Attempt<()> {
        let column = subgame.column();
        let mut playing = Vec::new();
        'roots: for (root, offers) in roots.iter().zip(offers) {
            let hand = root.opened.hand;
            for &(offer, [take, decline]) in offers {
                let played = subgame.solver.oracle.consult(
                    player,
                    [subgame.solver.hands.witness(hand), subgame.upcards.witness()],
                    Question::Offer(offer),
                )?;
                let mistake = Mistake {
                    row: subgame.row_of(hand, Moves::NONE),
                    column,
                    played,
                    best: if take > decline { Reply::Move(offer) } else { Reply::Decline },
                };
                self.charge(
                    mistake,
                    root.followed
                        * (take.max(decline) - if played == Reply::Decline { decline } else { take }),
                );
                if played == Reply::Move(Move::Surrender) {
                    continue 'roots;
                }
            }
            playing.push((hand, root.followed));
        }
        subgame.follow(valued_hands, &playing, |subgame, valued, chance| {
            let mut shares = ByMove::default();
            if let (Some((best, best_value)), Some(played)) =
                (valued.best(), subgame.consult(player, valued.hand)?)
            {
                let value = match played {
                    // The strategy plays the split hands too, and they are not in this pass.
                    Move::Split => subgame.split(valued.hand, Some(player))?,
                    Move::Hit
                    | Move::Stand
                    | Move::Double
                    | Move::Surrender
                    | Move::Insure
                    | Move::Action(_) => valued.values[played],
                };
                let mistake = Mistake {
                    row: subgame.row_of(valued.hand, valued.moves),
                    column,
                    played: Reply::Move(played),
                    best: Reply::Move(best),
                };
                self.charge(mistake, chance * (best_value - value));
                shares[played] = 1.0;
            }
            Ok(shares)
        })?;
        Ok(())
    }
}
