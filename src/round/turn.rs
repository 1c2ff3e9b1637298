//! What comes next for a hand. `outright`, `moves` and the player's choice are three questions, but
//! where the two shapes settle them all, they are remembered as one answer. So are `dealer_hits` and
//! `showdown`.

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

/// A [`Turn`] as a grid's cell: small, and with the commonest told by one comparison each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Packed(u16);

impl Packed {
    pub const UNKNOWN: Packed = Packed(0);
    pub const STAND: Packed = Packed(1);
    pub const HIT: Packed = Packed(2);
    /// Plus the legal moves, and for each later [`Move`] another step of the same size.
    const CHOOSES: u16 = 1 << 7;
    /// Plus the verdict's number.
    const ENDS: u16 = 1 << 10;

    #[inline(always)]
    pub fn of(turn: Turn) -> Packed {
        match turn {
            Turn::Makes(Move::Stand, _) => Packed::STAND,
            Turn::Makes(Move::Hit, _) => Packed::HIT,
            Turn::Makes(other, moves) => Packed(Packed::CHOOSES * other as u16 + u16::from(moves.0)),
            Turn::Chooses(moves) => Packed(Packed::CHOOSES + u16::from(moves.0)),
            Turn::Ends(verdict) => Packed(Packed::ENDS + verdict.0.get() as u16),
        }
    }

    #[inline(always)]
    pub fn verdict(self) -> Option<VerdictId> {
        NonZeroU32::new(self.0.saturating_sub(Packed::ENDS).into()).map(VerdictId)
    }

    /// For other than [`Packed::STAND`] and [`Packed::HIT`]. Nothing, if it is unknown.
    #[inline(always)]
    pub fn turn(self) -> Option<Turn> {
        let (step, moves) = (self.0 / Packed::CHOOSES, Moves((self.0 % Packed::CHOOSES) as u8));
        match self.verdict() {
            Some(verdict) => Some(Turn::Ends(verdict)),
            None if step == 1 => Some(Turn::Chooses(moves)),
            None => (step > 1).then(|| Turn::Makes(Move::nth(step.into()), moves)),
        }
    }
}
