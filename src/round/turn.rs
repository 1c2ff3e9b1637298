//! What comes next for a hand. `outright`, `moves` and the player's choice are three questions, but
//! where the two shapes settle them all, they are remembered as one answer.

use std::num::NonZeroU32;

use super::{Move, Moves, VerdictId};

#[derive(Clone, Copy)]
pub enum Turn {
    Ends(VerdictId),
    /// The move, among these legal ones.
    Makes(Move, Moves),
    /// The player has to be asked.
    Chooses(Moves),
}

/// A [`Turn`] as a grid's cell. The commonest are told by one comparison each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Packed(pub u32);

impl Packed {
    pub const STAND: Packed = Packed(1);
    pub const HIT: Packed = Packed(2);
    const ENDS: u32 = 3;
    const CHOOSES: u32 = 4;
    /// Plus the move's number.
    const MAKES: u32 = 5;

    #[inline(always)]
    pub fn of(turn: Turn) -> Packed {
        match turn {
            Turn::Makes(Move::Stand, _) => Packed::STAND,
            Turn::Makes(Move::Hit, _) => Packed::HIT,
            Turn::Makes(other, moves) => Packed(u32::from(moves.0) << 8 | (Packed::MAKES + other as u32)),
            Turn::Ends(verdict) => Packed(verdict.0.get() << 8 | Packed::ENDS),
            Turn::Chooses(moves) => Packed(u32::from(moves.0) << 8 | Packed::CHOOSES),
        }
    }

    /// Nothing, for a cell that has not been set.
    #[inline(always)]
    pub fn turn(self) -> Option<Turn> {
        let (kind, moves) = (self.0 & 0xff, Moves((self.0 >> 8) as u8));
        if self == Packed::STAND {
            Some(Turn::Makes(Move::Stand, Moves::NONE))
        } else if self == Packed::HIT {
            Some(Turn::Makes(Move::Hit, Moves::NONE))
        } else if kind == Packed::CHOOSES {
            Some(Turn::Chooses(moves))
        } else if kind >= Packed::MAKES {
            Some(Turn::Makes(Move::nth(kind - Packed::MAKES), moves))
        } else {
            NonZeroU32::new(self.0 >> 8).map(|id| Turn::Ends(VerdictId(id)))
        }
    }
}
