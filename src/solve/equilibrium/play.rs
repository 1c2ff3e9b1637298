//! The equilibrium at a table: which replies a side makes, how often, and what each is worth.

use super::banker::BlockId;
use super::hands::{Holding, InView};
use super::punter::PunterSituation;
use super::tree::{TreeNode, largest};
use super::{Equilibrium, SideSolution};
use crate::cards::Card;
use crate::hooks::Scene;
use crate::solve::kinds::Pile;
use crate::table::{Marks, Question, Reply, Side, face_up};

/// A reply that is made at least this often is one of the best. What it seems to lose is the error of the search.
const OFTEN: f64 = 0.01;

/// What a side knows when it is asked.
#[derive(Clone, Debug)]
pub struct Knowledge {
    question: Question,
    /// The side's own cards, and the other side's face-up cards.
    own: Vec<Card>,
    others: Vec<Card>,
    /// Of the punter's hand.
    marks: Marks,
}

impl Knowledge {
    /// For a table with one punter.
    pub fn of(question: Question, scene: &Scene) -> Knowledge {
        let (others, marks) = match scene.other(0) {
            Some((cards, shape)) if question.is_for_banker() => (cards.into_owned(), shape.marks),
            _ => (scene.dealer.cards.to_vec(), scene.shape(Side::Player).marks),
        };
        Knowledge { question, own: scene.hand.cards.to_vec(), others, marks }
    }
}

/// One node at which a side has a choice, for a chart.
pub struct ChartedChoice {
    /// The side's own cards, the punter's face-up cards, and the dealer's.
    pub own: Vec<Card>,
    pub shown: Vec<Card>,
    pub upcards: Vec<Card>,
    /// Of the punter's hand.
    pub marks: Marks,
    /// Each reply, with the chance that a round comes to this node and has that reply made.
    pub replies: Vec<(Reply, f64)>,
}

impl Equilibrium {
    /// The stakes of the tree that are next to this one, each with its share: `λ` and `1 − λ` in [`punter`](super::punter).
    pub(super) fn stakes_around(&self, stake: f64) -> Vec<(u16, f64)> {
        let below = self.stakes.iter().rfind(|&&known| f64::from(known) <= stake);
        match (below, self.stakes.iter().find(|&&known| f64::from(known) >= stake)) {
            (Some(&below), Some(&above)) if below < above => {
                let share = (f64::from(above) - stake) / f64::from(above - below);
                vec![(below, share), (above, 1.0 - share)]
            }
            (below, above) => vec![(below.or(above).map_or(1, |&stake| stake), 1.0)],
        }
    }

    /// The side that is asked, and the nodes that stand for what it knows. Each node has its part in the answer.
    fn nodes(&self, known: &Knowledge) -> Option<(&SideSolution, Vec<(TreeNode, f64)>)> {
        let side = if known.question.is_for_banker() { &self.banker } else { &self.punter };
        if let Question::Stake(_) = known.question {
            return Some((side, vec![(self.node(known, known.marks)?, 1.0)]));
        }
        let Marks { multiple, stake, raised, .. } = known.marks;
        let raise = 1 + u16::from(raised);
        let at_stake = |(chosen, share): (u16, f64)| {
            let marks =
                Marks { multiple: chosen * raise, stake: stake / multiple * chosen * raise, ..known.marks };
            Some((self.node(known, marks)?, share * f64::from(chosen)))
        };
        let around = self.stakes_around(f64::from(multiple) / f64::from(raise));
        Some((side, around.into_iter().map(at_stake).collect::<Option<_>>()?))
    }

    fn node(&self, known: &Knowledge, marks: Marks) -> Option<TreeNode> {
        let is_banker = known.question.is_for_banker();
        // The cards that the banker draws count with the hole cards.
        let dealt = self.house.deal.len() - self.house.opening_cards();
        let (open, down) = match is_banker {
            true => (&known.own[..dealt.min(known.own.len())], self.house.dealt_down(Side::Dealer)),
            false => (&known.own[..], marks.face_down(known.own.len(), &self.house)),
        };
        let own_face_up = Pile::of(face_up(open.iter(), down).map(|&card| self.kinds.of(card)));
        let hidden = self.kinds.pile(&known.own) - own_face_up;
        let others = self.kinds.pile(&known.others);
        let [upcards, shown] = if is_banker { [own_face_up, others] } else { [others, own_face_up] };
        let seen = InView { upcards, shown, marks };
        match known.question {
            Question::Raise(_) => self.blocks.get(&BlockId::Raise(seen.at_first()))?.node(hidden),
            Question::Bank(_) => self.blocks.get(&BlockId::Draws(seen))?.node(hidden),
            Question::Stake(_) => {
                self.situations.get_index_of(&PunterSituation::Stake(Holding { seen, hidden }))
            }
            _ => self.situations.get_index_of(&PunterSituation::Turn(Holding { seen, hidden })),
        }
    }

    /// Each reply with the chance that it is made. There are none for a hand that a full pot and a full purse
    /// cannot lead to.
    pub fn mix(&self, known: &Knowledge) -> Option<Vec<(Reply, f64)>> {
        let (side, nodes) = self.nodes(known)?;
        // A node that the side's own play avoids has no weight, but still has a strategy.
        let mut mix = side.summed(&nodes, |option| side.weights[option] + 1e-12 * side.strategy[option]);
        let total: f64 = mix.iter().map(|each| each.1).sum();
        mix.iter_mut().for_each(|each| each.1 /= total);
        Some(mix)
    }

    /// What each reply is worth to the side that is asked, for a bet of 1, against the other side's best play.
    pub fn values(&self, known: &Knowledge) -> Option<Vec<(Reply, f64)>> {
        let (side, mut nodes) = self.nodes(known)?;
        if nodes.len() > 1 && !known.question.is_for_banker() {
            return None;
        }
        // The best punter never makes a stake between two others, so the banker takes it for the one or the other.
        let stake = f64::from(known.marks.multiple) / f64::from(1 + u16::from(known.marks.raised));
        let mut chance = 0.0;
        for ((node, part), (chosen, _)) in nodes.iter_mut().zip(self.stakes_around(stake)) {
            chance += *part * side.chances[*node];
            if !matches!(known.question, Question::Stake(_)) {
                *part *= stake / f64::from(chosen);
            }
        }
        let mut values = side.summed(&nodes, |option| side.values[option] / chance);
        let best = largest(&Vec::from_iter(values.iter().map(|each| each.1)));
        for ((_, value), (_, share)) in values.iter_mut().zip(self.mix(known)?) {
            if share >= OFTEN {
                *value = best;
            }
        }
        (chance > 0.0).then_some(values)
    }

    /// The choices of the punter and of the banker that come up at least once in ten million rounds.
    pub fn decisions(&self) -> [Vec<ChartedChoice>; 2] {
        let decision = |side: &SideSolution, node: TreeNode, seen: InView, own: Pile| {
            let chance = |option| side.weights[option] * side.chances[node];
            let options = side.tree.options(node);
            let cards = |pile: Pile| pile.kinds().map(|kind| self.kinds.witness(kind)).collect();
            (options.len() > 1 && options.map(chance).sum::<f64>() > 1e-7).then(|| ChartedChoice {
                own: cards(own),
                shown: cards(seen.shown),
                upcards: cards(seen.upcards),
                marks: seen.marks,
                replies: side.summed(&[(node, 1.0)], chance),
            })
        };
        let of_punter = self.situations.iter().enumerate().filter_map(|(node, &situation)| {
            let (PunterSituation::Stake(holding)
            | PunterSituation::Dealt(holding)
            | PunterSituation::Turn(holding)) = situation;
            decision(&self.punter, node, holding.seen, holding.seen.shown + holding.hidden)
        });
        let of_banker = self.blocks.iter().flat_map(|(&id, block)| {
            let (BlockId::Raise(seen) | BlockId::Dealt(seen) | BlockId::Draws(seen)) = id;
            let nodes = (block.first..).zip(block.hands.iter());
            nodes.filter_map(move |(node, &pile)| decision(&self.banker, node, seen, seen.upcards + pile))
        });
        [of_punter.collect(), of_banker.collect()]
    }
}

impl SideSolution {
    /// For each reply, the sum over some nodes that have the same replies: of a figure times the node's part.
    fn summed(&self, nodes: &[(TreeNode, f64)], figure: impl Fn(usize) -> f64) -> Vec<(Reply, f64)> {
        let replies = &self.tree.replies[self.tree.options(nodes[0].0)];
        let sum = |place: usize| {
            let of_node =
                |&(node, part): &(TreeNode, f64)| Some(part * figure(self.tree.options(node).nth(place)?));
            nodes.iter().filter_map(of_node).sum()
        };
        replies.iter().enumerate().map(|(place, &reply)| (reply, sum(place))).collect()
    }
}
