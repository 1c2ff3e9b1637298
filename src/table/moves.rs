//! What a player can do.

use std::fmt;
use std::str::FromStr;

use crate::text::{Error, Result, did_you_mean, listed};

/// A move, or an offer taken. It displays and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Draw a card.
    Hit,
    /// End the hand's turn.
    Stand,
    /// Double the hand's stake and draw a card.
    Double,
    /// Make two hands of two cards.
    Split,
    /// Give the hand up, as a move or as an offer.
    Surrender,
    /// Stake half the bet on the dealer's having a natural. It is only ever an offer.
    Insure,
    /// One of the game's own actions, by its place in the order that the game defines them. Records give its name.
    #[non_exhaustive]
    Action(u8),
}

impl Move {
    pub(crate) const MAX_ACTIONS: usize = 8;
    pub(crate) const COUNT: usize = Move::ALL.len() + Move::MAX_ACTIONS;
    /// Those that every game has.
    pub(crate) const ALL: [Move; 6] =
        [Move::Hit, Move::Stand, Move::Double, Move::Split, Move::Surrender, Move::Insure];
    pub(crate) fn actions() -> impl DoubleEndedIterator<Item = Move> + Clone {
        (0..Move::MAX_ACTIONS as u8).map(Move::Action)
    }

    pub(crate) fn every() -> impl Iterator<Item = Move> + Clone {
        Move::ALL.into_iter().chain(Move::actions())
    }

    /// The move's place among the game's actions, if it is one of them.
    #[inline]
    pub(crate) fn action(self) -> Option<usize> {
        if let Move::Action(place) = self { Some(place.into()) } else { None }
    }

    /// The move's place in [`Move::every`].
    #[inline]
    pub(crate) const fn index(self) -> usize {
        match self {
            Move::Hit => 0,
            Move::Stand => 1,
            Move::Double => 2,
            Move::Split => 3,
            Move::Surrender => 4,
            Move::Insure => 5,
            Move::Action(place) => Move::ALL.len() + place as usize,
        }
    }

    /// An action's own name is known to the game's [`Labels`](super::Labels).
    pub(crate) fn name(self) -> &'static str {
        ["hit", "stand", "double", "split", "surrender", "insure"].get(self.index()).unwrap_or(&"action")
    }

    /// Reads a name or a letter in lower case.
    pub(crate) fn named(word: &str) -> Option<Move> {
        Move::ALL.into_iter().find(|known| word == known.name() || word.chars().eq(known.letter()))
    }

    /// Its key at the table and in a list of moves.
    pub(crate) fn letter(self) -> Option<char> {
        ['h', 's', 'd', 'p', 'r', 'i'].get(self.index()).copied()
    }

    /// The move that [`Move::every`] has at `index`.
    #[inline]
    pub(crate) fn nth(index: u32) -> Move {
        Move::ALL
            .get(index as usize)
            .copied()
            .unwrap_or_else(|| Move::Action(index as u8 - Move::ALL.len() as u8))
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move> {
        let word = text.trim().to_lowercase();
        Move::named(&word).ok_or_else(|| {
            Error::usage(format!("`{text}` is not a move"))
                .notes(did_you_mean(&word, Move::ALL.map(Move::name)))
                .note(format!("the moves are {}", listed(Move::ALL, "and")))
        })
    }
}

/// The legal moves of a hand, and which of them are free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moves(pub u32);

impl Moves {
    pub const NONE: Moves = Moves(0);
    pub const HIT_OR_STAND: Moves = Moves(1 << Move::Hit.index() | 1 << Move::Stand.index());
    /// A bit for each legal move, and above those a bit for each free one.
    const LEGAL: u32 = (1 << Move::COUNT) - 1;

    pub fn with(self, legal: Move, free: bool) -> Moves {
        Moves(self.0 | Moves::bit(legal) | if free { Moves::free_bit(legal) } else { 0 })
    }

    /// The moves that `others` lacks.
    #[inline]
    pub fn less(self, others: Moves) -> Moves {
        Moves(self.0 & !others.0)
    }

    pub fn without(self, dropped: Move) -> Moves {
        Moves(self.0 & !Moves::bit(dropped) & !Moves::free_bit(dropped))
    }

    #[inline]
    pub fn can(self, wanted: Move) -> bool {
        self.0 & Moves::bit(wanted) != 0
    }

    #[inline]
    pub fn is_free(self, wanted: Move) -> bool {
        self.0 & Moves::free_bit(wanted) != 0
    }

    /// The move to make without asking: the only one, or standing where there is none.
    #[inline]
    pub fn forced(self) -> Option<Move> {
        let legal = self.0 & Moves::LEGAL;
        if legal & legal.wrapping_sub(1) != 0 {
            return None;
        }
        Some(if legal == 0 { Move::Stand } else { Move::nth(legal.trailing_zeros()) })
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        let mut rest = self.0 & Moves::LEGAL;
        std::iter::from_fn(move || {
            let first = (rest != 0).then(|| Move::nth(rest.trailing_zeros()));
            rest &= rest.wrapping_sub(1);
            first
        })
    }

    #[inline]
    fn bit(of: Move) -> u32 {
        1 << of.index()
    }

    #[inline]
    fn free_bit(of: Move) -> u32 {
        Moves::bit(of) << Move::COUNT
    }
}

/// The offers after the deal, in the order that they are put. Each takes three bits, and above the
/// last that there can be is the number of the odds that insurance pays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Offers(pub u32);

impl Offers {
    pub const NONE: Offers = Offers(0);

    #[inline]
    pub fn first(self) -> Option<Move> {
        (self.0 & 7).checked_sub(1).map(Move::nth)
    }

    /// All but the first.
    pub fn rest(self) -> Offers {
        Offers((self.0 & Offers::LIST) >> 3 | self.0 & !Offers::LIST)
    }

    const LIST: u32 = 0o77;

    pub fn odds(self) -> usize {
        (self.0 >> Offers::LIST.count_ones()) as usize
    }

    pub fn at_odds(self, number: usize) -> Offers {
        Offers(self.0 | (number as u32) << Offers::LIST.count_ones())
    }

    /// Adds an offer at the end, unless it is there already.
    pub fn then(self, offer: Move) -> Offers {
        if self.iter().any(|listed| listed == offer) {
            return self;
        }
        Offers(self.0 | (offer.index() as u32 + 1) << (3 * self.iter().count()))
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        let rests = std::iter::successors(Some(self.0 & Offers::LIST), |rest| Some(rest >> 3));
        rests.take_while(|&rest| rest != 0).map(|rest| Move::nth((rest & 7) - 1))
    }
}
