//! Every hand met so far, on one side of the table, linked by the cards that lead from one to the next.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::detail::{Detail, Witness};
use super::kinds::{Kind, Kinds, Pile};
use super::oracle::Oracle;
use super::shown::ShownStart;
use super::work::Task;
use crate::cards::Card;
use crate::table::{HandChange, Marks, MovingHand, ShapeId, Side, Stake};
use crate::text::Result;

/// Keeps the solver's memory under 1 GiB.
const MAX_HANDS: usize = 1_500_000;

pub type NodeId = usize;

/// All that a hand is, besides its cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandState {
    pub marks: Marks,
    pub stake: Stake,
    /// For a split hand, the kinds of the two cards that the round's first split parted.
    pub parted: Option<[u8; 2]>,
    /// The cards that it is to be dealt before anything more is asked of it.
    pub owed: u8,
    /// Its own discards, and those from before the round's first split, by their [`Graph::discards`].
    pub discards: [u32; 2],
    /// Other than [`ShownStart::Deal`] only where one hand is valued under rules that read suits.
    pub origin: ShownStart,
}

impl HandState {
    /// Of a hand that has just been dealt.
    pub fn at_first(marks: Marks) -> HandState {
        HandState {
            marks: marks.at_first(),
            stake: Stake { paid: marks.multiple, free: 0 },
            ..HandState::FRESH
        }
    }

    /// The state after a move has changed a hand. The cards that the hand discards are not counted yet.
    pub fn changed(self, change: HandChange) -> HandState {
        // The solver tells which cards lie face down by the marks.
        // A game in which an action reveals is refused.
        let HandChange { marks, stake, owed, discards, shows: _, is_owed_down: _, reveals: _ } = change;
        let origin = if discards > 0 { ShownStart::Deal } else { self.origin };
        HandState { marks, stake, owed, origin, ..self }
    }

    pub const FRESH: HandState = HandState {
        marks: Marks::NONE,
        stake: Stake::ONE,
        parted: None,
        owed: 0,
        discards: [0; 2],
        origin: ShownStart::Deal,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandKey {
    pub pile: Pile,
    /// The kinds of the cards that keep their places, at four bits each.
    order: u64,
    pub state: HandState,
}

impl HandKey {
    pub fn new(side: Side, cards: &[Card], state: HandState, detail: &Detail) -> HandKey {
        let ordered = &cards[..detail.ordered(side, cards.len())];
        let stake = match detail.scale(state.marks) {
            1 => state.stake,
            scale => Stake { paid: state.stake.paid / scale, free: state.stake.free / scale },
        };
        HandKey {
            pile: detail.kinds.pile(cards),
            order: ordered.iter().fold(0, |order, &card| order << 4 | detail.kinds.of(card) as u64),
            state: HandState { marks: detail.blurred(state.marks, cards.len()), stake, ..state },
        }
    }

    /// A hash of all that often differs.
    #[inline]
    fn digest(&self) -> u32 {
        let HandState { marks, parted, discards: [own, earlier], .. } = self.state;
        let parted = u16::from_le_bytes(parted.unwrap_or_default());
        FxBuildHasher.hash_one((self.pile, self.order, marks, parted, own, earlier)) as u32
    }
}

#[derive(Clone)]
pub struct HandNode {
    pub key: HandKey,
    /// Its cards and its own discards.
    pub out: Pile,
    pub shape: ShapeId,
    /// Where its cards start in [`Graph::cards`], and how many of them keep their places.
    start: u32,
    ordered: u8,
    /// The hand after each kind is drawn. 0 is "not met yet", since no draw leads to the first node.
    next: [u32; Kinds::MAX],
}

/// A node's entry in the index. The entry holds the hash, so that the index can grow without reading the nodes.
#[derive(Clone, Copy)]
struct IndexEntry {
    id: u32,
    digest: u32,
}

/// The index takes some bits from each end of a hash.
fn widened(digest: u32) -> u64 {
    u64::from(digest) << 32 | u64::from(digest)
}

#[derive(Clone)]
pub struct Graph {
    side: Side,
    pub nodes: Vec<HandNode>,
    /// The nodes, by the hashes of their keys.
    numbers: HashTable<IndexEntry>,
    cards: Vec<Card>,
    /// A number for each pile that has been discarded. The empty one's is 0.
    discards: FxHashMap<Pile, u32>,
    piles: Vec<Pile>,
}

impl Graph {
    /// The hand of no cards.
    pub const EMPTY: NodeId = 0;

    pub fn new(side: Side) -> Graph {
        let key = HandKey { pile: Pile::EMPTY, order: 0, state: HandState::FRESH };
        let empty = HandNode {
            key,
            out: Pile::EMPTY,
            shape: ShapeId::default(),
            start: 0,
            ordered: 0,
            next: Default::default(),
        };
        let mut graph = Graph {
            side,
            nodes: Vec::new(),
            numbers: HashTable::new(),
            cards: Vec::new(),
            discards: FxHashMap::from_iter([(Pile::EMPTY, 0)]),
            piles: vec![Pile::EMPTY],
        };
        graph.add(empty);
        graph
    }

    fn add(&mut self, node: HandNode) -> NodeId {
        let id = self.nodes.len();
        let entry = IndexEntry { id: id as u32, digest: node.key.digest() };
        self.numbers.insert_unique(widened(entry.digest), entry, |entry| widened(entry.digest));
        self.nodes.push(node);
        id
    }

    pub fn discards(&self, pile: Pile) -> Option<u32> {
        self.discards.get(&pile).copied()
    }

    /// The hand without its last cards, in another state.
    pub fn discarding(
        &mut self,
        id: NodeId,
        count: usize,
        state: HandState,
        oracle: &mut Oracle,
    ) -> Result<NodeId> {
        let start = self.copy_cards(id);
        let gone = self.cards.split_off(self.cards.len() - count);
        let pile = self.piles[state.discards[0] as usize] + oracle.detail.kinds.pile(&gone);
        let number = *self.discards.entry(pile).or_insert(self.piles.len() as u32);
        if number as usize == self.piles.len() {
            self.piles.push(pile);
        }
        self.number_last(start, HandState { discards: [number, state.discards[1]], ..state }, None, oracle)
    }

    #[inline]
    pub fn witness(&self, id: NodeId) -> Witness<'_> {
        let node = &self.nodes[id];
        Witness {
            cards: &self.cards[node.start as usize..][..node.key.pile.len()],
            shape: node.shape,
            ordered: node.ordered.into(),
            origin: node.key.state.origin,
        }
    }

    /// The hand as [`House::effect_of`](crate::table::House::effect_of) takes it.
    #[inline]
    pub fn moving(&self, id: NodeId) -> MovingHand {
        let key = &self.nodes[id].key;
        MovingHand { marks: key.state.marks, stake: key.state.stake, cards: key.pile.len() }
    }

    pub fn find(&self, cards: &[Card], state: HandState, detail: &Detail) -> Option<NodeId> {
        self.with_key(&HandKey::new(self.side, cards, state, detail))
    }

    #[inline]
    fn with_key(&self, key: &HandKey) -> Option<NodeId> {
        let digest = key.digest();
        let has_key =
            |entry: &IndexEntry| entry.digest == digest && self.nodes[entry.id as usize].key == *key;
        self.numbers.find(widened(digest), has_key).map(|entry| entry.id as NodeId)
    }

    #[inline]
    pub fn known_after(&self, id: NodeId, kind: Kind) -> Option<NodeId> {
        Some(self.nodes[id].next[kind] as usize).filter(|&next| next != Graph::EMPTY)
    }

    /// A fresh hand of these kinds, with the way to it kept.
    pub fn dealt(&mut self, kinds: impl IntoIterator<Item = Kind>, oracle: &mut Oracle) -> Result<NodeId> {
        kinds.into_iter().try_fold(Graph::EMPTY, |hand, kind| self.after(hand, kind, oracle))
    }

    pub fn number(
        &mut self,
        kinds: impl IntoIterator<Item = Kind>,
        state: HandState,
        oracle: &mut Oracle,
    ) -> Result<NodeId> {
        let start = self.cards.len();
        self.cards.extend(kinds.into_iter().map(|kind| oracle.detail.kinds.witness(kind)));
        self.number_last(start, state, None, oracle)
    }

    /// The same cards in another state.
    pub fn with_state(&mut self, id: NodeId, state: HandState, oracle: &mut Oracle) -> Result<NodeId> {
        let start = self.copy_cards(id);
        self.number_last(start, state, None, oracle)
    }

    #[inline]
    pub fn after(&mut self, id: NodeId, kind: Kind, oracle: &mut Oracle) -> Result<NodeId> {
        self.known_after(id, kind).map_or_else(|| self.meet(id, kind, oracle), Ok)
    }

    fn meet(&mut self, id: NodeId, kind: Kind, oracle: &mut Oracle) -> Result<NodeId> {
        let card = oracle.detail.kinds.witness(kind);
        let shape = oracle.rules.shapes.after(self.side, self.nodes[id].shape, card)?;
        let start = self.copy_cards(id);
        self.cards.push(card);
        let state = self.nodes[id].key.state;
        let state = HandState { owed: state.owed.saturating_sub(1), ..state };
        let next = self.number_last(start, state, Some(shape), oracle)?;
        self.nodes[id].next[kind] = next as u32;
        Ok(next)
    }

    fn copy_cards(&mut self, id: NodeId) -> usize {
        let from = self.nodes[id].start as usize;
        let start = self.cards.len();
        self.cards.extend_from_within(from..from + self.nodes[id].key.pile.len());
        start
    }

    /// Numbers the hand whose cards are `cards[start..]`, and takes them back if it is known.
    fn number_last(
        &mut self,
        start: usize,
        state: HandState,
        shape: Option<ShapeId>,
        oracle: &mut Oracle,
    ) -> Result<NodeId> {
        let cards = &self.cards[start..];
        let key = HandKey::new(self.side, cards, state, &oracle.detail);
        if let Some(known) = self.with_key(&key) {
            self.cards.truncate(start);
            return Ok(known);
        }
        oracle.workload.add(Task::NewHand, 1);
        if self.nodes.len() >= MAX_HANDS {
            self.cards.truncate(start);
            return Err(oracle.detail.too_large());
        }
        let shape = match shape {
            Some(shape) if key.state == state => shape,
            _ => oracle.rules.shapes.of(self.side, cards, key.state.marks),
        };
        let ordered = oracle.detail.ordered(self.side, cards.len()) as u8;
        let out = key.pile + self.piles[state.discards[0] as usize];
        Ok(self.add(HandNode { key, out, shape, start: start as u32, ordered, next: Default::default() }))
    }
}
