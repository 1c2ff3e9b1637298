//! Whether each read of suits may take the suits to have fallen at random.
//!
//! Suits are never part of a hand's state, so each question averages over them afresh. That is wrong once suits have
//! decided whether a hand goes on, since a hand that went on is no longer suited at random. A game is therefore
//! refused if a read of suits can follow such an ending in one round.

use super::reads::HandRead;
use super::refusal;
use crate::hooks::Hook;
use crate::table::{Marks, MoveEffect};
use crate::text::Result;

/// Puts the questions about a hand that only draws in the order that a round asks them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QuestionStage {
    cards: usize,
    within: u8,
}

impl QuestionStage {
    fn of(hook: Hook, cards: usize) -> QuestionStage {
        let within = match hook {
            Hook::Offers | Hook::Accept => 0,
            Hook::Opening => 1,
            Hook::Outright => 2,
            _ => 3,
        };
        QuestionStage { cards, within }
    }
}

#[derive(Default)]
pub struct SuitStages {
    /// The earliest stage at which suits decide whether a hand goes on, and the latest at which they are read.
    first_ending: Option<QuestionStage>,
    last_read: Option<(QuestionStage, Hook, HandRead)>,
    /// A read of the suits of a hand that has split, surrendered or made an action.
    read_after_move: Option<(Hook, HandRead)>,
    /// Whether a move brings a hand that suits might have ended back to the same stage.
    repeats_an_ending: bool,
    /// Whether a move discards, which may bring a hand back to any earlier stage.
    has_discards: bool,
}

impl SuitStages {
    pub fn has_reads(&self) -> bool {
        self.last_read.is_some()
    }

    /// Notes a read of suits, where the player's hand has so many cards and these marks.
    pub fn note_read(&mut self, hook: Hook, read: HandRead, cards: usize, marks: Marks) -> Result<()> {
        let stage = QuestionStage::of(hook, cards);
        if self.last_read.is_none_or(|(latest, ..)| stage >= latest) {
            self.last_read = Some((stage, hook, read));
        }
        if marks.splits > 0 || marks.surrendered || marks.actions != 0 {
            self.read_after_move = Some((hook, read));
        }
        self.check()
    }

    /// Notes that suits decide whether this hook ends a hand of so many cards.
    pub fn note_ending(&mut self, hook: Hook, cards: usize) -> Result<()> {
        let stage = QuestionStage::of(hook, cards);
        self.first_ending = Some(self.first_ending.map_or(stage, |first| first.min(stage)));
        self.check()
    }

    /// Notes a legal move of a hand that `outright` has let go on with the chance `goes_on`.
    #[inline]
    pub fn note_move(&mut self, effect: &MoveEffect, goes_on: f64) -> Result<()> {
        match effect {
            MoveEffect::Draws | MoveEffect::Stands | MoveEffect::Insures => return Ok(()),
            MoveEffect::Changes(change) if change.discards > 0 => self.has_discards = true,
            MoveEffect::Changes(change) if change.owed > 0 => return Ok(()),
            MoveEffect::Changes(_) | MoveEffect::Splits(_) => self.repeats_an_ending |= goes_on < 1.0,
        }
        self.check()
    }

    fn check(&self) -> Result<()> {
        let Some(ending) = self.first_ending else { return Ok(()) };
        let (hook, read) = match (self.last_read, self.read_after_move) {
            (Some((stage, hook, read)), _) if stage > ending => (hook, read),
            (_, Some(after_move)) if self.repeats_an_ending || self.has_discards => after_move,
            _ => return Ok(()),
        };
        let why = format!("suits end some hands, and `{hook}` reads `{read}` of the hands that go on");
        Err(refusal(format!("the game cannot be solved: {why}")))
    }
}
