//! The best play, kept as tables, and a player that follows them.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::detail::Detail;
use super::graph::{Graph, HandState, NodeId};
use super::kinds::Kind;
use super::stakes::Sight;
use crate::cards::{Card, Tally};
use crate::hooks::{Fact, HandFact, Player, Scene};
use crate::table::{House, Marks, Move, Question, Shape, Shapes, Side};
use crate::text::{Error, Recipe, Result};

/// Which list of choices an opening hand follows, the offers that it takes, and its value if play
/// goes on.
type OpeningPlay = (usize, Vec<Move>, f64);

/// The best plays against one set of face-up cards.
#[derive(Default)]
pub(super) struct BestPlays {
    /// By opening hand.
    roots: Vec<OpeningPlay>,
    /// By hand. Opening hands that the peek treats alike share a list.
    choices: Vec<Vec<Option<Move>>>,
}

impl BestPlays {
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
    /// By the number of the face-up cards.
    plays: Vec<BestPlays>,
    stakes: FxHashMap<Sight, u16>,
    opening_cards: usize,
    has_pot: bool,
    /// Whether the solver has told cards of one worth apart.
    has_finer_kinds: bool,
    /// The hands of each shape, and the places in `plays` of the face-up cards of each tally.
    by_shape: FxHashMap<Shape, Vec<NodeId>>,
    by_tally: FxHashMap<Tally, Vec<usize>>,
}

impl Policy {
    pub(super) fn new(
        hands: Graph,
        detail: Detail,
        by_face_up: Vec<(Vec<Kind>, BestPlays)>,
        stakes: FxHashMap<Sight, u16>,
        house: &House,
        shapes: &Shapes,
    ) -> Policy {
        let mut by_shape = FxHashMap::<_, Vec<_>>::default();
        for (id, node) in hands.nodes.iter().enumerate() {
            by_shape.entry(*shapes.get(Side::Player, node.shape)).or_default().push(id);
        }
        let mut plays = Vec::new();
        let mut by_tally = FxHashMap::<_, Vec<_>>::default();
        for (face_up, found) in by_face_up {
            let cards: Vec<Card> = face_up.iter().map(|&kind| detail.kinds.witness(kind)).collect();
            let index = detail.kinds.number(&cards);
            by_tally.entry(shapes.scoring().tally(&cards)).or_default().push(index);
            plays.resize_with(plays.len().max(index + 1), BestPlays::default);
            plays[index] = found;
        }
        let worths = detail.kinds.all().map(|kind| shapes.scoring().place(detail.kinds.witness(kind)));
        let has_finer_kinds = worths.clone().collect::<FxHashSet<_>>().len() < worths.len();
        Policy {
            has_finer_kinds,
            hands,
            detail,
            plays,
            stakes,
            opening_cards: house.opening_cards(),
            has_pot: house.pot.is_some(),
            by_shape,
            by_tally,
        }
    }

    /// Tells a trace what the reply goes by beyond the shapes. The first card stands for them all.
    #[inline]
    fn note(&self, question: Question, scene: &Scene) {
        if scene.trace.is_none() || self.is_unanimous(question, scene, |_| true) {
            return;
        }
        let worths =
            |cards: &[Card]| HandFact::Worths.read(cards, scene.shape(Side::Player), scene.shapes.scoring());
        let own = worths(scene.hand.cards);
        // With so few cards, no digit of that number carries over.
        let goes_by_worths = scene.hand.cards.len() < 18
            && self.is_unanimous(question, scene, |hand| worths(self.hands.witness(hand).cards) == own);
        let fact = match (goes_by_worths, self.has_finer_kinds) {
            (true, _) => HandFact::Worths,
            (false, true) => HandFact::RankAt(0),
            (false, false) => HandFact::ValueAt(0),
        };
        scene.note(&[Fact::Hand(Side::Player, fact)]);
    }

    /// Whether all hands of the scene's two shapes that are `alike` get one reply.
    fn is_unanimous(&self, question: Question, scene: &Scene, alike: impl Fn(NodeId) -> bool) -> bool {
        fn agree<T: PartialEq>(mut replies: impl Iterator<Item = T>) -> bool {
            replies.next().is_some_and(|first| replies.all(|other| other == first))
        }
        let Shape { tally, marks } = *scene.shape(Side::Player);
        let hands = self.by_shape.get(&Shape { tally, marks: self.detail.blurred(marks, tally.len()) });
        let hands = hands.into_iter().flatten().copied().filter(|&hand| alike(hand));
        let plays = self
            .by_tally
            .get(&scene.shape(Side::Dealer).tally)
            .into_iter()
            .flatten()
            .map(|&index| &self.plays[index]);
        match question {
            Question::Stake(_) => {
                // Only a lone face-up card is told by its tally.
                let shown = scene.dealer.cards;
                let is_alike = |&kind: &Kind| {
                    shown.iter().all(|&card| {
                        scene.shapes.scoring().place(self.detail.kinds.witness(kind))
                            == scene.shapes.scoring().place(card)
                    })
                };
                let numbers = self.detail.kinds.all().filter(is_alike);
                shown.len() < 2
                    && agree(hands.flat_map(|hand| {
                        numbers.clone().filter_map(move |number| self.stakes.get(&(hand, number)))
                    }))
            }
            Question::Offer(offer) => agree(hands.flat_map(|hand| {
                plays.clone().filter_map(move |plays| Some(plays.roots.get(hand)?.1.contains(&offer)))
            })),
            _ => agree(hands.flat_map(|hand| {
                plays.clone().flat_map(|plays| &plays.choices).filter_map(move |list| *list.get(hand)?)
            })),
        }
    }

    #[inline]
    fn draw(&self, from: NodeId, cards: &[Card]) -> Option<NodeId> {
        cards.iter().try_fold(from, |hand, &card| self.hands.known_after(hand, self.detail.kinds.of(card)))
    }

    /// The opening hand, and what is known of it.
    #[inline]
    fn root(&self, scene: &Scene) -> Option<(NodeId, &BestPlays, &OpeningPlay)> {
        self.opening(scene.table?.opening(self.opening_cards)?, scene.shape(Side::Player).marks, scene)
    }

    #[inline]
    fn opening(
        &self,
        cards: &[Card],
        marks: Marks,
        scene: &Scene,
    ) -> Option<(NodeId, &BestPlays, &OpeningPlay)> {
        let root = if marks.switched || marks.raised || self.detail.scale(marks) < marks.multiple {
            self.hands.find(cards, HandState::at_first(marks), &self.detail)
        } else {
            self.draw(Graph::EMPTY, cards)
        }?;
        let plays = self.plays.get(self.detail.kinds.number(scene.dealer.cards))?;
        Some((root, plays, plays.roots.get(root)?))
    }

    #[inline]
    fn choice(&self, scene: &Scene) -> Option<Move> {
        let (root, plays, &(list, ..)) = self.root(scene)?;
        let marks = scene.shape(Side::Player).marks;
        let table = scene.table?;
        let hand = if marks == marks.at_first() {
            self.draw(root, &scene.hand.cards[self.opening_cards..])?
        } else {
            let parted = table.parted.map(|parted| parted.map(|card| self.detail.kinds.of(card) as u8));
            let [own, earlier] = table.discards(marks).map(|cards| {
                if cards.is_empty() { Some(0) } else { self.hands.discards(self.detail.kinds.pile(cards)) }
            });
            self.hands.find(
                scene.hand.cards,
                HandState {
                    marks,
                    stake: table.stake,
                    parted,
                    discards: [own?, earlier?],
                    ..HandState::FRESH
                },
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
        let chosen = match self.0.choice(scene) {
            Some(best) if scene.table.is_some_and(|table| table.withheld.can(best)) => {
                scene.move_without_money()
            }
            // A pot of another size, or a raise that the seat could not cover, may leave a stake that was never solved.
            None if self.0.has_pot || scene.shape(Side::Player).marks.raised => scene.move_without_money(),
            // With a second set of cards, a hand may hold more of a card than the solved shoe does.
            None if scene.table.is_some_and(|table| table.count.has_fresh_cards()) => {
                scene.move_without_money()
            }
            best => best.filter(|&best| scene.moves().can(best)),
        };
        chosen.ok_or_else(|| {
            Error::refused("the solver found no play for this hand")
                .suggest("name another strategy", Recipe::default().with("strategy", "STRATEGY"))
        })
    }

    fn stake(&mut self, scene: &Scene) -> Result<u32> {
        let policy = &self.0;
        policy.note(Question::Stake(crate::table::Stakes::ONE), scene);
        let sight = policy
            .draw(Graph::EMPTY, scene.hand.cards)
            .map(|hand| (hand, policy.detail.kinds.number(scene.dealer.cards)));
        Ok(sight.and_then(|sight| policy.stakes.get(&sight)).map_or(1, |&multiple| multiple.into()))
    }

    fn swap(&mut self, scene: &Scene) -> Result<bool> {
        let Some((second, shape)) = scene.second() else { return Ok(false) };
        // The reply goes by the kinds of all four cards. The first card stands for them all.
        let fact = if self.0.has_finer_kinds { HandFact::SuitAt(0) } else { HandFact::ValueAt(0) };
        scene.note(&[Fact::Hand(Side::Player, fact)]);
        let mut hands = [scene.hand.cards, &second]
            .map(|cards| cards.iter().copied().collect::<ArrayVec<_, { House::MAX_OPENING_CARDS }>>());
        let worth = |hands: &[ArrayVec<_, _>; 2], switched| -> Option<f64> {
            let value = |(cards, marks): (&ArrayVec<_, _>, Marks)| {
                Some(
                    self.0.opening(cards, Marks { switched, ..marks }, scene)?.2.2
                        * f64::from(self.0.detail.scale(marks)),
                )
            };
            hands.iter().zip([scene.shape(Side::Player).marks, shape.marks]).map(value).sum()
        };
        let kept = worth(&hands, false);
        (hands[0][1], hands[1][1]) = (hands[1][1], hands[0][1]);
        Ok(kept.zip(worth(&hands, true)).is_some_and(|(kept, switched)| switched > kept + 1e-12))
    }

    fn may_be_remembered(&self) -> bool {
        true
    }

    fn goes_by_worths(&self) -> bool {
        true
    }

    fn bets_by_count(&self, _: &Scene) -> bool {
        true
    }

    fn accept(&mut self, offer: Move, scene: &Scene) -> Result<bool> {
        self.0.note(Question::Offer(offer), scene);
        Ok(self.0.root(scene).is_some_and(|(.., (_, taken, _))| taken.contains(&offer)))
    }
}
