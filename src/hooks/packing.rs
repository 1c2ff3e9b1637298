//! A hook's answer as one number below 2^31, which is what the caches keep.
//!
//! A small answer is its own number. A larger one is put in a list, and its place in that list is kept. Each hook gives
//! one kind of answer, so whoever has asked knows how to unpack the number.

use std::hash::Hash;
use std::num::NonZeroU32;
use std::rc::Rc;

use super::memory::Effects;
use super::{AfterRound, Answer, BankersChoice};
use crate::cards::OwnTotals;
use crate::table::{Numbering, Odds, Offers, Stakes, VerdictId, Verdicts, Wager};

/// A packed wager below this is a plain bet. No table's limit is as high.
const FIRST_LISTED_WAGER: u32 = 1 << 30;
/// From here on, a number stands for another packed answer together with that answer's effects.
const FIRST_WITH_EFFECTS: u32 = 3 << 29;

/// The bits of a [`BankersChoice`].
const BY_HOUSE: u32 = 1;
const AT_WILL: u32 = 2;
/// A packed score has its lowest total in so many bits, and its total above those.
const BITS_OF_A_TOTAL: u32 = 14;

/// How many answers of one kind keep their places. The rest share one more place, until the next of them takes it.
const LASTING: usize = 1 << 14;
const MOST_BYTES_AFTER_ROUNDS: usize = 8 << 20;

#[derive(Clone, Copy)]
pub struct Packed {
    pub number: u32,
    /// Whether the number will go on standing for this answer, so that a cache may keep it.
    pub lasts: bool,
}

impl Packed {
    fn lasting(number: u32) -> Packed {
        Packed { number, lasts: true }
    }

    /// The answer's place in a list.
    fn listed<T: Eq + Hash>(answer: T, list: &mut Numbering<T>) -> Packed {
        list.truncate(LASTING);
        let (place, _) = list.insert_full(answer);
        Packed { number: place as u32, lasts: place < LASTING }
    }

    fn map(self, change: impl FnOnce(u32) -> u32) -> Packed {
        Packed { number: change(self.number), ..self }
    }
}

/// The lists of one script's larger answers.
#[derive(Default)]
pub struct Packer {
    pub verdicts: Verdicts,
    odds: Numbering<Odds>,
    stakes: Numbering<Stakes>,
    wagers: Numbering<Wager>,
    after_rounds: Numbering<Rc<AfterRound>>,
    /// Roughly the memory that those take.
    bytes_after_rounds: usize,
    passing_after_round: Rc<AfterRound>,
    with_effects: Numbering<(u32, Effects)>,
}

impl Packer {
    pub fn pack(&mut self, answer: Answer) -> Packed {
        let bit_if = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        match answer {
            Answer::Offers(offers, odds) => {
                Packed::listed(odds, &mut self.odds).map(|place| offers.at_odds(place as usize).0)
            }
            Answer::Verdict(None) => Packed::lasting(0),
            Answer::Verdict(Some(verdict)) => {
                let id = self.verdicts.number(verdict);
                Packed { number: id.0.get(), lasts: id.lasts() }
            }
            Answer::Moves(moves) => Packed::lasting(moves.0),
            Answer::Flag(flag) => Packed::lasting(flag.into()),
            Answer::AtWill(by_house) => Packed::lasting(AT_WILL | bit_if(by_house, BY_HOUSE)),
            Answer::AfterRound(after) => self.pack_after_round(after),
            Answer::Score(OwnTotals { total, lowest }) => {
                Packed::lasting(u32::from(total) << BITS_OF_A_TOTAL | u32::from(lowest))
            }
            Answer::Stakes(stakes) => Packed::listed(stakes, &mut self.stakes),
            Answer::Move(chosen) => Packed::lasting(chosen.index() as u32),
            Answer::Count(count) => Packed::lasting(count.cast_unsigned().into()),
            Answer::Units(units) | Answer::Wager(Wager::Each(units)) => {
                Packed::lasting(units.min(FIRST_LISTED_WAGER - 1))
            }
            Answer::Wager(wager) => {
                Packed::listed(wager, &mut self.wagers).map(|place| FIRST_LISTED_WAGER + place)
            }
        }
    }

    /// Such an answer may be large, so the list of them is bounded by its memory too. Once that is used up, a new
    /// answer is kept only until the next is given.
    fn pack_after_round(&mut self, after: Rc<AfterRound>) -> Packed {
        if let Some(place) = self.after_rounds.get_index_of(&after) {
            return Packed::lasting(place as u32 + 1);
        }
        let reminders = after.reminders.iter().map(|each| 64 + each.key.len() + each.json.len());
        let transfers = after.transfers.iter().map(|each| 96 + each.reason.len());
        self.bytes_after_rounds =
            self.bytes_after_rounds.saturating_add(128 + reminders.chain(transfers).sum::<usize>());
        if self.bytes_after_rounds > MOST_BYTES_AFTER_ROUNDS {
            self.passing_after_round = after;
            return Packed { number: 0, lasts: false };
        }
        Packed::lasting(self.after_rounds.insert_full(after).0 as u32 + 1)
    }

    pub fn after_round(&self, packed: u32) -> Rc<AfterRound> {
        packed
            .checked_sub(1)
            .map_or(&self.passing_after_round, |place| &self.after_rounds[place as usize])
            .clone()
    }

    /// A packed answer together with what its call did besides answering.
    pub fn pack_with_effects(&mut self, answer: u32, effects: &Effects) -> Packed {
        if *effects == Effects::default() {
            return Packed::lasting(answer);
        }
        Packed::listed((answer, effects.clone()), &mut self.with_effects)
            .map(|place| FIRST_WITH_EFFECTS + place)
    }

    /// The plain answer and its effects, for a number that [has effects](has_effects).
    #[inline]
    pub fn answer_and_effects(&self, packed: u32) -> &(u32, Effects) {
        &self.with_effects[(packed - FIRST_WITH_EFFECTS) as usize]
    }

    #[inline]
    pub fn wager(&self, packed: u32) -> Wager {
        match packed.checked_sub(FIRST_LISTED_WAGER) {
            Some(place) => self.wagers[place as usize].clone(),
            None => Wager::Each(packed),
        }
    }

    pub fn stakes(&self, packed: u32) -> Stakes {
        self.stakes[packed as usize]
    }

    pub fn odds_of_insurance(&self, offers: Offers) -> Odds {
        self.odds[offers.odds()]
    }
}

#[inline(always)]
pub fn has_effects(packed: u32) -> bool {
    packed >= FIRST_WITH_EFFECTS
}

/// Whether a packed wager is the same bet on each hand. The number is then that bet.
#[inline(always)]
pub fn is_plain_bet(packed: u32) -> bool {
    packed < FIRST_LISTED_WAGER
}

#[inline(always)]
pub fn verdict(packed: u32) -> Option<VerdictId> {
    NonZeroU32::new(packed).map(VerdictId)
}

#[inline(always)]
pub fn bankers_choice(packed: u32) -> BankersChoice {
    BankersChoice { by_house: packed & BY_HOUSE != 0, at_will: packed & AT_WILL != 0 }
}

pub fn score(packed: u32) -> OwnTotals {
    OwnTotals { total: (packed >> BITS_OF_A_TOTAL) as u16, lowest: (packed % (1 << BITS_OF_A_TOTAL)) as u16 }
}

pub fn count(packed: u32) -> i32 {
    (packed as u16).cast_signed().into()
}
