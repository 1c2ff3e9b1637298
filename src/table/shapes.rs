//! Hands that agree on everything but their very cards share a [`Shape`], and
//! shapes are numbered, so drawing a card and recalling an answer are each one table look-up.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{House, Scorer, Stake};
use crate::cards::{Card, Scoring, Tally};
use crate::text::{Error, Place, Result};

pub(super) const MAX_CARDS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Player,
    Dealer,
}

/// What has happened to a hand, besides its drawing cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    pub splits: u8,
    pub split_from: u8,
    pub index: u8,
    pub doubles: u8,
    pub surrendered: bool,
    pub free: bool,
    pub switched: bool,
    /// Whether the banker has raised.
    pub raised: bool,
    /// In bets: the stake that was chosen in the deal, and all that is on the hand now.
    pub multiple: u16,
    pub stake: u16,
    /// A bit for each action that it has made, and whether one of them has ended its turn.
    pub actions: u8,
    pub ended: bool,
    pub discarded: u8,
    /// How many more cards than the deal's it would hold, had it never hit.
    pub unhit: i8,
    /// A bit for each place whose card does not lie as the deal lays it: face up for face down, or the reverse.
    pub flipped: u16,
}

/// As one word, which is far quicker than field by field.
impl std::hash::Hash for Marks {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        let flags = u8::from(self.surrendered)
            | u8::from(self.free) << 1
            | u8::from(self.switched) << 2
            | u8::from(self.raised) << 3;
        let Marks { splits, split_from, index, doubles, actions, discarded, stake, .. } = *self;
        let bytes = [splits, split_from, index, doubles, actions, discarded, stake as u8, flags];
        hasher.write_u64(u64::from_le_bytes(bytes) ^ u64::from(self.flipped) << 8);
    }
}

/// Every field of some [`Marks`], in a form that is quick to hash and to compare.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PackedMarks(u64, u64);

impl Default for Marks {
    fn default() -> Marks {
        Marks::NONE
    }
}

impl Marks {
    pub const NONE: Marks = Marks {
        splits: 0,
        split_from: 0,
        index: 0,
        doubles: 0,
        surrendered: false,
        free: false,
        switched: false,
        raised: false,
        multiple: 1,
        stake: 1,
        actions: 0,
        ended: false,
        discarded: 0,
        unhit: 0,
        flipped: 0,
    };

    #[inline(always)]
    fn packed(self) -> PackedMarks {
        let Marks {
            splits,
            split_from,
            index,
            doubles,
            surrendered,
            free,
            switched,
            raised,
            multiple,
            stake,
            actions,
            ended,
            discarded,
            unhit,
            flipped,
        } = self;
        let flags = [surrendered, free, switched, raised, ended];
        let flags = flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag));
        let bytes = [splits, split_from, index, doubles, actions, discarded, unhit.cast_unsigned(), flags];
        PackedMarks(
            u64::from_le_bytes(bytes),
            u64::from(multiple) << 32 | u64::from(stake) << 16 | u64::from(flipped),
        )
    }

    /// Those that a hand had when the deal was over.
    pub fn at_first(self) -> Marks {
        Marks { switched: self.switched, raised: self.raised, ..Marks::staked(self.multiple) }
    }

    /// For the dealer's cards as a hand of the banker's.
    pub fn of_banker(house: &House, raised: bool) -> Marks {
        let unhit = house.deal.len() as i8 - 2 * house.opening_cards() as i8;
        Marks { unhit, raised, flipped: house.dealt_down(Side::Player), ..Marks::NONE }
    }

    /// A bit for the place of each face-down card, in a hand of so many cards.
    pub fn face_down(self, cards: usize, house: &House) -> u16 {
        (house.dealt_down(Side::Player) ^ self.flipped) & first_places(cards)
    }

    pub fn staked(multiple: u16) -> Marks {
        Marks { multiple, stake: multiple, ..Marks::NONE }
    }

    /// The marks of a hand whose stake the banker has raised to this multiple.
    pub fn raised_to(multiple: u16) -> Marks {
        Marks { raised: true, ..Marks::staked(multiple) }
    }

    /// The marks of a hand that this one is split into. Its cards are face up.
    pub fn split(self, split_from: u8, stake: Stake, house: &House) -> Marks {
        Marks {
            split_from,
            free: stake.free > 0,
            stake: stake.whole() as u16,
            unhit: 2 - house.opening_cards() as i8,
            raised: self.raised,
            flipped: house.dealt_down(Side::Player),
            ..Marks::staked(self.multiple)
        }
    }
}

/// A bit for each of the first so many places of a hand.
pub fn first_places(count: usize) -> u16 {
    u16::MAX.checked_shl(count as u32).map_or(u16::MAX, |later| !later)
}

/// Those of some items that lie face up, where `down` has a bit for the place of each that does not.
pub fn face_up<T>(items: impl IntoIterator<Item = T>, down: u16) -> impl Iterator<Item = T> {
    items
        .into_iter()
        .zip(0..)
        .filter(move |(_, place)| down.checked_shr(*place).unwrap_or(0) & 1 == 0)
        .map(|each| each.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub tally: Tally,
    pub marks: Marks,
}

/// A shape's number on one side of one [`Shapes`]. The default is the empty hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShapeId(u32);

impl ShapeId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The shapes met so far. The dealer's are numbered apart, which keeps their numbers small.
pub struct Shapes {
    scorer: Scorer,
    /// By side.
    sides: [IndexSet<Shape, FxBuildHasher>; 2],
    /// By side and by shape: the shape after a card of each worth. The empty hand stands for "not met yet".
    after_card: [Vec<[ShapeId; 16]>; 2],
    /// The player's shape that has the tally of another, and some marks.
    marked: FxHashMap<(ShapeId, PackedMarks), ShapeId>,
    /// By a shape of the dealer's, and by whether the banker has raised: the same hand as a shape of the player's.
    of_banker: Vec<[Option<ShapeId>; 2]>,
    /// For each side, where the hook that lets a hand go on is written.
    drivers: [Option<Place>; 2],
}

impl Shapes {
    pub fn new(scorer: Scorer, drivers: [Option<Place>; 2]) -> Shapes {
        let mut shapes = Shapes {
            scorer,
            sides: Default::default(),
            after_card: Default::default(),
            marked: Default::default(),
            of_banker: Vec::new(),
            drivers,
        };
        for side in [Side::Player, Side::Dealer] {
            shapes.of(side, &[], Marks::NONE);
        }
        shapes
    }

    /// Whether they take more than about 20 MB.
    #[inline]
    pub fn are_many(&self) -> bool {
        self.sides.iter().map(IndexSet::len).sum::<usize>() > 100_000
    }

    #[cold]
    pub fn forget(&mut self) {
        *self = Shapes::new(self.scorer.clone(), self.drivers.clone());
    }

    /// Points the error of a hand that never ends at the hook that let it go on.
    #[cold]
    pub fn blame(&self, side: Side, error: Error) -> Error {
        error.at(self.drivers[side as usize].clone())
    }

    pub fn scoring(&self) -> &Scoring {
        &self.scorer.scoring
    }

    #[inline]
    pub fn scorer(&self) -> &Scorer {
        &self.scorer
    }

    /// The shape of a hand as the game's own `score` counts it. Every other shape goes by the values of the cards.
    pub fn scored(&mut self, side: Side, cards: &[Card], marks: Marks) -> Result<ShapeId> {
        Ok(self.number(side, Shape { tally: self.scorer.tally(cards, marks)?, marks }))
    }

    #[inline]
    pub fn get(&self, side: Side, id: ShapeId) -> &Shape {
        self.sides[side as usize].get_index(id.index()).expect("the shape has been numbered")
    }

    pub fn number(&mut self, side: Side, shape: Shape) -> ShapeId {
        let (number, is_new) = self.sides[side as usize].insert_full(shape);
        if is_new {
            self.after_card[side as usize].push(Default::default());
        }
        ShapeId(number as u32)
    }

    pub fn of(&mut self, side: Side, cards: &[Card], marks: Marks) -> ShapeId {
        self.number(side, Shape { tally: self.scorer.scoring.tally(cards), marks })
    }

    /// As [`Shapes::of`] for a player's hand. It is quicker, but also numbers the shape after each card.
    pub fn of_cards_in_turn(&mut self, cards: &[Card], marks: Marks) -> ShapeId {
        let empty = self.marked(ShapeId::default(), marks);
        let drawn = cards.iter().try_fold(empty, |shape, &card| self.after(Side::Player, shape, card));
        drawn.unwrap_or_else(|_| self.of(Side::Player, cards, marks))
    }

    #[inline(always)]
    pub(super) fn marked(&mut self, id: ShapeId, marks: Marks) -> ShapeId {
        match self.marked.get(&(id, marks.packed())) {
            Some(&known) => known,
            None => self.meet_marks(id, marks),
        }
    }

    #[cold]
    fn meet_marks(&mut self, id: ShapeId, marks: Marks) -> ShapeId {
        let marked = self.number(Side::Player, Shape { marks, ..*self.get(Side::Player, id) });
        self.marked.insert((id, marks.packed()), marked);
        marked
    }

    /// The dealer's hand as a hand of the banker's, which is a player's hand.
    #[inline(always)]
    pub fn of_banker(&mut self, dealer: ShapeId, is_raised: bool, house: &House) -> ShapeId {
        let known = self.of_banker.get(dealer.index()).and_then(|shapes| shapes[usize::from(is_raised)]);
        known.unwrap_or_else(|| self.meet_banker(dealer, is_raised, house))
    }

    #[cold]
    fn meet_banker(&mut self, dealer: ShapeId, is_raised: bool, house: &House) -> ShapeId {
        let tally = self.get(Side::Dealer, dealer).tally;
        let shape = self.number(Side::Player, Shape { tally, marks: Marks::of_banker(house, is_raised) });
        self.of_banker.resize(self.of_banker.len().max(dealer.index() + 1), [None; 2]);
        self.of_banker[dealer.index()][usize::from(is_raised)] = Some(shape);
        shape
    }

    #[inline(always)]
    pub fn after(&mut self, side: Side, id: ShapeId, card: Card) -> Result<ShapeId> {
        let known = self.after_card[side as usize][id.index()][self.scorer.scoring.place(card) % 16];
        if known == ShapeId(0) { self.meet(side, id, card) } else { Ok(known) }
    }

    #[cold]
    #[inline(never)]
    fn meet(&mut self, side: Side, id: ShapeId, card: Card) -> Result<ShapeId> {
        let Shape { tally, marks } = *self.get(side, id);
        if tally.len() >= MAX_CARDS {
            let hook = if side == Side::Player { "moves" } else { "dealer_hits" };
            let error = Error::new(format!("the round never ends: a hand has drawn {MAX_CARDS} cards"))
                .note(format!("see that `{hook}` stops the drawing, or that VALUES lets a hand bust"));
            return Err(self.blame(side, error));
        }
        let next = self.number(
            side,
            Shape { tally: self.scorer.scoring.add(tally, self.scorer.scoring.worth(card)), marks },
        );
        self.after_card[side as usize][id.index()][self.scorer.scoring.place(card) % 16] = next;
        Ok(next)
    }
}
