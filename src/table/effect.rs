//! What a move does to a hand, and what the move costs. The round and both solvers go by this file alone.
//!
//! No match on a [`Move`] here has a catch-all arm, so a new move does not compile until it has been placed.

use super::shapes::MAX_CARDS;
use super::{Action, House, Marks, Move, Moves, Side, Stake, first_places};
use crate::text::{Error, Result};

/// All that the effect of a move depends on.
#[derive(Clone, Copy, Debug)]
pub struct MovingHand {
    pub marks: Marks,
    pub stake: Stake,
    /// How many cards the hand holds.
    pub cards: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum MoveEffect {
    /// The hand draws one card face up, and nothing else changes.
    Draws,
    /// The hand's turn is over.
    Stands,
    /// The hand's spot is insured, and the hand stays as it is.
    Insures,
    /// The hand becomes two hands, with these stakes in the order of play. [`Marks::split`] gives their marks.
    Splits([Stake; 2]),
    Changes(HandChange),
}

/// A hand shows its cards, discards, takes new marks and a new stake, and is then owed cards.
#[derive(Clone, Copy, Debug)]
pub struct HandChange {
    /// Whether the hand turns its face-down cards up.
    pub shows: bool,
    /// Whether the dealer does.
    pub reveals: bool,
    /// How many of its last cards the hand discards.
    pub discards: u8,
    pub marks: Marks,
    pub stake: Stake,
    /// How many cards the hand is dealt before anything more is asked of it.
    pub owed: u8,
    /// Whether those cards are dealt face down.
    pub is_owed_down: bool,
}

impl House {
    /// What one of the `legal` moves does to a hand. An offer is never free, so it needs no legal moves. The commonest
    /// moves do not depend on the hand, so `hand` is called only for the others.
    #[inline(always)]
    pub fn effect_of(&self, made: Move, legal: Moves, hand: impl Fn() -> MovingHand) -> Result<MoveEffect> {
        Ok(match made {
            Move::Hit => MoveEffect::Draws,
            Move::Stand => MoveEffect::Stands,
            Move::Insure => MoveEffect::Insures,
            Move::Split => {
                let stake = hand().stake;
                MoveEffect::Splits([stake, stake.matched(legal.is_free(made))])
            }
            Move::Double => MoveEffect::Changes(hand().doubled(legal.is_free(made))?),
            Move::Surrender => MoveEffect::Changes(hand().surrendered()),
            Move::Action(place) => MoveEffect::Changes(hand().acted(place, self)?),
        })
    }

    /// How many times its bet a move adds to what a hand with these marks has paid. Insurance is no stake of
    /// the hand's.
    #[inline]
    pub fn cost_of(&self, made: Move, legal: Moves, marks: Marks) -> u32 {
        match made {
            Move::Hit | Move::Stand | Move::Surrender | Move::Insure => 0,
            Move::Double | Move::Split if legal.is_free(made) => 0,
            Move::Double | Move::Split => marks.stake.into(),
            Move::Action(place) => added_by(&self.actions.0[usize::from(place)], marks),
        }
    }
}

/// How many times its bet an action adds to a hand's stake.
fn added_by(action: &Action, marks: Marks) -> u32 {
    u32::from(action.add) * u32::from(marks.multiple)
}

impl MovingHand {
    #[inline]
    fn unchanged(self) -> HandChange {
        let MovingHand { marks, stake, cards: _ } = self;
        HandChange { shows: false, reveals: false, discards: 0, marks, stake, owed: 0, is_owed_down: false }
    }

    #[inline]
    pub fn surrendered(self) -> HandChange {
        HandChange { marks: Marks { surrendered: true, ..self.marks }, ..self.unchanged() }
    }

    #[inline]
    fn doubled(self, is_free: bool) -> Result<HandChange> {
        let stake = self.stake.doubled(is_free)?;
        let marks = Marks {
            doubles: self.marks.doubles + 1,
            free: self.marks.free || is_free,
            stake: 2 * self.marks.stake,
            unhit: self.marks.unhit.saturating_add(1),
            ..self.marks
        };
        Ok(HandChange { marks, stake, owed: 1, ..self.unchanged() })
    }

    /// `moves` never lists an action that discards more cards than the hand holds.
    fn acted(self, place: u8, house: &House) -> Result<HandChange> {
        let action = &house.actions.0[usize::from(place)];
        let kept = self.cards - usize::from(action.discard);
        let held = kept + usize::from(action.draw);
        if action.down && held > u16::BITS as usize {
            return Err(Error::new(format!("only the first {} cards of a hand can be face down", u16::BITS))
                .note("limit the action in `moves`, with `hand.len`"));
        }
        let stake = self.stake.raised(added_by(action, self.marks))?;
        let discarded = self.marks.discarded.saturating_add(action.discard);
        if usize::from(discarded) >= MAX_CARDS - 20 {
            return Err(Error::new("the round never ends: a hand discards again and again")
                .note("limit the action in `moves`, with `hand.did`"));
        }

        let still_down = if action.show { 0 } else { self.marks.face_down(kept, house) };
        let drawn_down = if action.down { first_places(held) & !first_places(kept) } else { 0 };
        let marks = Marks {
            stake: stake.whole() as u16,
            actions: self.marks.actions | 1 << place,
            ended: action.ends,
            discarded,
            unhit: self.marks.unhit.saturating_add(action.draw as i8 - action.discard as i8),
            flipped: (still_down | drawn_down) ^ house.dealt_down(Side::Player),
            ..self.marks
        };
        Ok(HandChange {
            shows: action.show,
            reveals: action.reveal,
            discards: action.discard,
            marks,
            stake,
            owed: action.draw,
            is_owed_down: action.down,
        })
    }
}
