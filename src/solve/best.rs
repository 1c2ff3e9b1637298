//! The best play, kept as tables, and a player that follows them.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::detail::Detail;
use super::graph::{Graph, HandState, NodeId};
use super::kinds::Kind;
use crate::cards::{Card, Tally};
use crate::hooks::{Fact, HandFact, Player, Scene};
use crate::table::{House, Marks, Move, Question, Shape, Shapes, Side};
use crate::text::{Error, Recipe, Result};

/// Which list of choices an opening hand follows, the offers that it takes, and its value if play
/// goes on.
type Start = (usize, Vec<Move>, f64);

/// The best plays against one set of face-up cards.
#[derive(Default)]
pub(super) struct Plays {
    /// By opening hand.
    roots: Vec<Start>,
    /// By hand. Opening hands that the peek treats alike share a list.
    choices: Vec<Vec<Option<Move>>>,
}

impl Plays {
    pub fn add(&mut self, roots: Vec<(NodeId, Vec<Move>, f64)>, choices: Vec<Option<Move>>) {
        for (root, offers, value) in roots {
            self.roots.resize(self.roots.len().max(root + 1), Default::default());
            self.roots[root] = (self.choices.len(), offers, value);
        }
        self.choices.push(choices);
    }
}

/// The best play of a whole game.
pub struct Policy {
    hands: Graph,
    detail: Detail,
    /// By the face-up cards' kinds, read as the digits of a number.
    plays: Vec<Plays>,
    opening_cards: usize,
    /// The hands of each shape, and the places in `plays` of the face-up cards of each tally.
    by_shape: FxHashMap<Shape, Vec<NodeId>>,
    by_tally: FxHashMap<Tally, Vec<usize>>,
}

fn number(kinds: impl Iterator<Item = Kind>, detail: &Detail) -> usize {
    kinds.fold(0, |number, kind| number * detail.kinds.all().len() + kind)
}

impl Policy {
    pub(super) fn new(
        hands: Graph,
        detail: Detail,
        by_face_up: Vec<(Vec<Kind>, Plays)>,
        opening_cards: usize,
        shapes: &Shapes,
    ) -> Policy {
        let mut by_shape = FxHashMap::<_, Vec<_>>::default();
        for (id, node) in hands.nodes.iter().enumerate() {
            by_shape.entry(*shapes.get(Side::Player, node.shape)).or_default().push(id);
        }
        let (mut plays, mut by_tally) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (face_up, found) in by_face_up {
            let cards: Vec<Card> = face_up.iter().map(|&kind| detail.kinds.witness(kind)).collect();
            let index = number(face_up.into_iter(), &detail);
            by_tally.entry(shapes.scoring().tally(&cards)).or_default().push(index);
            plays.resize_with(plays.len().max(index + 1), Plays::default);
            plays[index] = found;
        }
        Policy { hands, detail, plays, opening_cards, by_shape, by_tally }
    }

    /// Tells a trace if the reply goes by the very cards. The first stands for them all.
    #[inline]
    fn note(&self, question: Question, scene: &Scene) {
        if scene.trace.is_some() && !self.goes_by_shapes(question, scene) {
            let scoring = scene.shapes.scoring();
            let kinds =
                self.detail.kinds.all().map(|kind| scoring.worth(self.detail.kinds.witness(kind).rank()));
            let goes_by_ranks = kinds.clone().collect::<FxHashSet<_>>().len() < kinds.len();
            scene.note(&[Fact::Hand(
                Side::Player,
                if goes_by_ranks { HandFact::RankAt(0) } else { HandFact::ValueAt(0) },
            )]);
        }
    }

    /// Whether all hands of the scene's two shapes get one reply, whatever their cards.
    fn goes_by_shapes(&self, question: Question, scene: &Scene) -> bool {
        let Shape { tally, marks } = *scene.shape(Side::Player);
        let hands = self.by_shape.get(&Shape { tally, marks: self.detail.blurred(marks, tally.len()) });
        let Some((hands, indices)) = hands.zip(self.by_tally.get(&scene.shape(Side::Dealer).tally)) else {
            return false;
        };
        if let Question::Offer(offer) = question {
            let starts = indices
                .iter()
                .flat_map(|&index| hands.iter().filter_map(move |&hand| self.plays[index].roots.get(hand)));
            let mut taken = starts.map(|start| start.1.contains(&offer));
            return taken.next().is_some_and(|first| taken.all(|other| other == first));
        }
        let lists = indices.iter().flat_map(|&index| &self.plays[index].choices);
        let mut choices = lists.flat_map(|list| hands.iter().filter_map(|&hand| *list.get(hand)?));
        choices.next().is_some_and(|first| choices.all(|other| other == first))
    }

    #[inline]
    fn draw(&self, from: NodeId, cards: &[Card]) -> Option<NodeId> {
        cards.iter().try_fold(from, |hand, &card| self.hands.known_after(hand, self.detail.kinds.of(card)))
    }

    /// The opening hand, and what is known of it.
    #[inline]
    fn root(&self, scene: &Scene) -> Option<(NodeId, &Plays, &Start)> {
        let parted = scene.table.and_then(|table| table.parted.as_ref());
        let dealt = parted.map_or(scene.hand.cards, |parted| parted);
        self.opening(dealt.get(..self.opening_cards)?, scene.shape(Side::Player).marks.switched, scene)
    }

    #[inline]
    fn opening(&self, cards: &[Card], switched: bool, scene: &Scene) -> Option<(NodeId, &Plays, &Start)> {
        let root = if switched {
            self.hands.find(cards, HandState::SWITCHED, &self.detail)
        } else {
            self.draw(Graph::EMPTY, cards)
        }?;
        let plays = self
            .plays
            .get(number(scene.dealer.cards.iter().map(|&card| self.detail.kinds.of(card)), &self.detail))?;
        Some((root, plays, plays.roots.get(root)?))
    }

    #[inline]
    fn choice(&self, scene: &Scene) -> Option<Move> {
        let (root, plays, &(list, ..)) = self.root(scene)?;
        let (marks, table) = (scene.shape(Side::Player).marks, scene.table?);
        let hand = if marks == Marks::NONE {
            self.draw(root, &scene.hand.cards[self.opening_cards..])?
        } else {
            let parted = table.parted.map(|parted| parted.map(|card| self.detail.kinds.of(card) as u8));
            self.hands.find(
                scene.hand.cards,
                HandState { marks, stake: table.stake, parted, ..HandState::FRESH },
                &self.detail,
            )?
        };
        *plays.choices.get(list)?.get(hand)?
    }
}

/// The player that makes the best moves.
pub struct Best(pub Arc<Policy>);

impl Player for Best {
    fn decide(&mut self, scene: &Scene) -> Result<Move> {
        self.0.note(Question::Move(scene.moves()), scene);
        let chosen = self.0.choice(scene).filter(|&chosen| scene.moves().can(chosen));
        chosen.ok_or_else(|| {
            Error::new("the solver found no play for this hand")
                .suggest("name another strategy", Recipe::default().with("strategy", "STRATEGY"))
        })
    }

    fn swap(&mut self, scene: &Scene) -> Result<bool> {
        let Some((second, _)) = scene.second() else { return Ok(false) };
        let mut hands = [scene.hand.cards, second]
            .map(|cards| cards.iter().copied().collect::<ArrayVec<_, { House::MAX_OPENING_CARDS }>>());
        let worth = |hands: &[ArrayVec<_, _>; 2], switched| -> Option<f64> {
            hands.iter().map(|cards| Some(self.0.opening(cards, switched, scene)?.2.2)).sum()
        };
        let kept = worth(&hands, false);
        (hands[0][1], hands[1][1]) = (hands[1][1], hands[0][1]);
        Ok(kept.zip(worth(&hands, true)).is_some_and(|(kept, switched)| switched > kept + 1e-12))
    }

    fn bets_by_count(&self, _: &Scene) -> bool {
        true
    }

    fn accept(&mut self, offer: Move, scene: &Scene) -> Result<bool> {
        self.0.note(Question::Offer(offer), scene);
        Ok(self.0.root(scene).is_some_and(|(.., (_, taken, _))| taken.contains(&offer)))
    }
}
