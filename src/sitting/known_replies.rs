//! A cache of those replies of one player that depend on nothing but the question and the two shapes.
//!
//! A player notes every other fact that it goes by. So the first time that a question is put, the player's reads are
//! traced, and they tell whether the reply holds for all hands of those shapes.

use rustc_hash::FxHashMap;

use crate::hooks::{Asker, Dependence, Fact};
use crate::table::{Moves, Question, Reply, ShapeId};

/// So many first rows and so many later rows take about 4 MiB in all.
const MOST_ROWS: usize = 28_000;
/// A row has a cell for each of so many of the dealer's shapes, which keeps the rows in the processor's cache.
const COLUMNS_IN_A_ROW: usize = 16;

/// A question about two shapes.
#[derive(Clone, Copy)]
pub(super) struct ReplyKey {
    hand: ShapeId,
    dealer: ShapeId,
    /// In a form that is quick to hash and to compare.
    question: (u64, u64),
}

impl ReplyKey {
    /// `withheld` is the moves that the seat cannot pay for. There is no key for a question about other hands, or
    /// for one that leaves no choice.
    #[inline(always)]
    pub fn of(question: Question, withheld: Moves, hand: ShapeId, dealer: ShapeId) -> Option<ReplyKey> {
        // No stake has a bit as high as these.
        let kind = |number: u64| number << 56;
        let question = match question {
            Question::Stake(stakes) => (stakes.0[0], stakes.0[1]),
            Question::Move(moves) => (moves.0.into(), kind(1) | u64::from(withheld.0)),
            Question::Offer(offer) => (offer.index() as u64, kind(2)),
            Question::Bank(way) => (way.index() as u64, kind(3)),
            Question::Raise(way) => (way.into(), kind(4)),
            Question::Switch | Question::Call(_) | Question::Forced(_) => return None,
        };
        Some(ReplyKey { hand, dealer, question })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum KnownReply {
    Always(Reply),
    /// The player must be asked each time.
    Varies,
}

impl KnownReply {
    /// For a reply that has gone by these facts, where the dealer `shows_one_card` at most or does not.
    pub fn of(reply: Reply, question: Question, reads: &[Fact], shows_one_card: bool) -> KnownReply {
        let is_settled = |&fact: &Fact| {
            let dependence = fact.dependence(Asker::of(question));
            fact == Fact::Withheld
                || dependence == Dependence::Stakes
                || dependence.is_settled_by_shapes(shows_one_card)
        };
        if reads.iter().all(is_settled) { KnownReply::Always(reply) } else { KnownReply::Varies }
    }
}

/// What a row is about, besides its hand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RowKey {
    question: (u64, u64),
    /// Which run of columns the row has.
    run: u32,
}

impl RowKey {
    #[inline(always)]
    fn of(asked: ReplyKey, column: usize) -> RowKey {
        RowKey { question: asked.question, run: (column / COLUMNS_IN_A_ROW) as u32 }
    }
}

/// A cell has a place in a list of replies. A cell that has not been set has a place beyond them all.
type Cells = [u8; COLUMNS_IN_A_ROW];
const EMPTY_CELLS: Cells = [u8::MAX; _];

#[derive(Default)]
pub(super) struct KnownReplies {
    /// By the dealer's shape. The columns are numbered in the order that those shapes are met.
    columns: Vec<Option<u32>>,
    columns_used: u32,
    /// By the hand's shape. Most shapes are only ever put one question, and its row is then found without hashing.
    first_rows: Vec<Option<(RowKey, Cells)>>,
    later_rows: FxHashMap<(ShapeId, RowKey), Cells>,
    /// A game has fewer than 255 different replies.
    replies: Vec<KnownReply>,
}

impl KnownReplies {
    #[inline(always)]
    pub fn get(&self, asked: ReplyKey) -> Option<KnownReply> {
        let column = (*self.columns.get(asked.dealer.index())?)? as usize;
        let key = RowKey::of(asked, column);
        let (first_key, first_cells) = self.first_rows.get(asked.hand.index())?.as_ref()?;
        let cells =
            if *first_key == key { first_cells } else { self.later_row(asked.hand, key.question, key.run)? };
        self.replies.get(usize::from(cells[column % COLUMNS_IN_A_ROW])).copied()
    }

    #[inline(never)]
    fn later_row(&self, hand: ShapeId, question: (u64, u64), run: u32) -> Option<&Cells> {
        self.later_rows.get(&(hand, RowKey { question, run }))
    }

    pub fn has_room_for(&self, asked: ReplyKey) -> bool {
        asked.hand.index() < MOST_ROWS && self.later_rows.len() < MOST_ROWS
    }

    pub fn remember(&mut self, asked: ReplyKey, reply: KnownReply) {
        if !self.replies.contains(&reply) {
            self.replies.push(reply);
        }
        let place = self.replies.iter().take_while(|&&known| known != reply).count();
        let column = self.column_for(asked.dealer);
        let key = RowKey::of(asked, column);
        let hand = asked.hand.index();
        self.first_rows.resize(self.first_rows.len().max(hand + 1), None);
        let cells = match self.first_rows[hand].get_or_insert((key, EMPTY_CELLS)) {
            (first_key, cells) if *first_key == key => cells,
            _ => self.later_rows.entry((asked.hand, key)).or_insert(EMPTY_CELLS),
        };
        cells[column % COLUMNS_IN_A_ROW] = place as u8;
    }

    fn column_for(&mut self, dealer: ShapeId) -> usize {
        self.columns.resize(self.columns.len().max(dealer.index() + 1), None);
        let column = self.columns[dealer.index()].get_or_insert_with(|| {
            self.columns_used += 1;
            self.columns_used - 1
        });
        *column as usize
    }
}
