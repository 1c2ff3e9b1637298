//! The chance of each way that a round can end, in a game with no dealer and no bets.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Attempt;
use super::by_move::ByMove;
use super::graph::NodeId;
use super::opening::Root;
use super::pass::ValuedHand;
use super::subgame::Subgame;
use crate::hooks::{Hook, Player};
use crate::table::{Move, Outcome};

/// By a verdict's outcome and reason.
#[derive(Default)]
pub struct Endings(BTreeMap<(Outcome, Arc<str>), f64>);

impl Endings {
    /// Each ending with its chance. There are none unless they account for every round, which they do not
    /// where hands are split or something is offered.
    pub fn all(&self) -> impl Iterator<Item = (Outcome, &str, f64)> {
        let is_whole = (self.0.values().sum::<f64>() - 1.0).abs() < 1e-9;
        self.0
            .iter()
            .filter(move |_| is_whole)
            .map(|((outcome, reason), &chance)| (*outcome, &**reason, chance))
    }

    pub(super) fn add(&mut self, other: Endings) {
        for (ending, chance) in other.0 {
            *self.0.entry(ending).or_default() += chance;
        }
    }

    /// Follows the strategy from these opening hands, or the best play if there is no strategy.
    pub(super) fn collect(
        &mut self,
        subgame: &mut Subgame,
        valued_hands: &[ValuedHand],
        roots: &[Root],
        strategy: &mut Option<&mut dyn Player>,
    ) -> Attempt<()> {
        let mut playing = Vec::new();
        for root in roots.iter().filter(|root| root.opened.offers.first().is_none()) {
            self.enter(subgame, Hook::Opening, root.opened.hand, root.followed)?;
            playing.push((root.opened.hand, root.followed * root.opened.peek.goes_on[0]));
        }
        let reached = subgame.follow(valued_hands, &playing, |subgame, valued, chance| {
            let played = match strategy {
                Some(player) => subgame.consult(*player, valued.hand)?,
                None => valued.best().map(|(best, _)| best),
            };
            if played == Some(Move::Stand) {
                self.enter(subgame, Hook::Showdown, valued.hand, chance)?;
            }
            let mut shares = ByMove::default();
            if let Some(played) = played {
                shares[played] = 1.0;
            }
            Ok(shares)
        })?;
        for (hand, chance) in reached.into_iter().enumerate() {
            if subgame.solver.hands.nodes[hand].key.state.owed == 0 {
                self.enter(subgame, Hook::Outright, hand, chance)?;
            }
        }
        Ok(())
    }

    /// Enters the verdicts that a hook gives for a hand which is held with this chance.
    fn enter(&mut self, subgame: &mut Subgame, hook: Hook, hand: NodeId, chance: f64) -> Attempt<()> {
        if chance == 0.0 {
            return Ok(());
        }
        let hands = [subgame.solver.hands.witness(hand), subgame.upcards.witness()];
        subgame.solver.oracle.ask(
            hook,
            hands,
            |rules, hand, dealer| Ok(rules.judge(hook, hand, dealer)?.map(|id| rules.verdict(id).clone())),
            |share, verdict| {
                if let Some(verdict) = verdict {
                    *self.0.entry((verdict.outcome, verdict.reason)).or_default() += chance * share;
                }
            },
        )
    }
}
