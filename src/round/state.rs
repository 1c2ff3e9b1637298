//! The cards and stakes on the table, and what each move does to them.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::{Hand, Holding, Marks, Money, Payout, Question, Scene, Seat, Shapes, Side, Stake, VerdictId};
use crate::cards::Card;
use crate::text::{Error, Result};

pub const MAX_HANDS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct PlayerHand {
    pub hand: Hand,
    pub stake: Stake,
    pub verdict: Option<VerdictId>,
}

/// The player's hands, in the order played. There is always one.
#[derive(Clone, Debug)]
pub struct Hands {
    places: [PlayerHand; MAX_HANDS],
    len: usize,
}

impl Hands {
    /// As indexing, but with no check to make.
    #[inline(always)]
    pub(super) fn at(&mut self, index: usize) -> &mut PlayerHand {
        &mut self.places[index % MAX_HANDS]
    }
}

impl Deref for Hands {
    type Target = [PlayerHand];

    #[inline(always)]
    fn deref(&self) -> &[PlayerHand] {
        &self.places[..self.len.min(MAX_HANDS)]
    }
}

impl DerefMut for Hands {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [PlayerHand] {
        &mut self.places[..self.len.min(MAX_HANDS)]
    }
}

/// The cards and stakes of a round, finished or not.
#[derive(Clone, Debug)]
pub struct Round {
    pub bet: u32,
    pub hands: Hands,
    /// Which hand's turn it is.
    pub active: usize,
    pub dealer: Hand,
    pub face_up: Hand,
    /// The two cards that the first split parted.
    pub parted: ArrayVec<Card, 2>,
    pub insured: bool,
    /// What insurance won or lost.
    pub insurance: Payout,
    /// What the whole round won or lost.
    pub payout: Payout,
}

impl Default for Round {
    fn default() -> Round {
        Round {
            bet: 0,
            hands: Hands {
                places: [PlayerHand { hand: Hand::default(), stake: Stake::ONE, verdict: None }; MAX_HANDS],
                len: 1,
            },
            active: 0,
            dealer: Hand::default(),
            face_up: Hand::default(),
            parted: ArrayVec::new(),
            insured: false,
            insurance: Payout::ZERO,
            payout: Payout::ZERO,
        }
    }
}

impl Round {
    #[inline]
    pub fn net(&self) -> Money {
        self.payout.on_bet(self.bet)
    }

    /// The player's own money on the table.
    pub fn at_risk(&self) -> Money {
        let stakes: u64 = self.hands.iter().map(|hand| u64::from(hand.stake.paid)).sum();
        Money::whole(stakes * u64::from(self.bet))
            + Payout::INSURANCE_STAKE.times(self.insured.into()).on_bet(self.bet)
    }

    /// Shows `look` what a player sees, when asked this about the active hand.
    #[inline(always)]
    pub(super) fn show<T>(
        &self,
        question: Question,
        shapes: &Shapes,
        seat: Seat,
        look: impl FnOnce(&Scene) -> T,
    ) -> T {
        let active = &self.hands.places[self.active % MAX_HANDS];
        let seat = Seat { stake: active.stake, parted: &self.parted, ..question.put_to(seat) };
        look(&Scene {
            shapes,
            hand: active.hand.held(),
            dealer: self.face_up.held(),
            seat: Some(&seat),
            trace: None,
        })
    }

    /// Clears the last round away, and starts the next with these cards.
    #[inline(always)]
    pub(super) fn open(&mut self, [hand, dealer, face_up]: [&[Card]; 3], shapes: &mut Shapes) {
        if self.hands.len() > 1 || self.insured {
            std::hint::cold_path();
            self.hands.len = 1;
            self.parted.clear();
            (self.active, self.insured, self.insurance) = (0, false, Payout::ZERO);
        }
        let first = self.hands.at(0);
        (first.stake, first.verdict) = (Stake::ONE, None);
        first.hand.open(hand, Side::Player, shapes);
        self.dealer.open(dealer, Side::Dealer, shapes);
        self.face_up.open(face_up, Side::Dealer, shapes);
    }

    #[inline(never)]
    pub(super) fn surrender(&mut self, shapes: &mut Shapes) {
        self.hands[self.active].hand.mark(shapes, |marks| marks.surrendered = true);
    }

    #[inline]
    pub(super) fn double(&mut self, free: bool, shapes: &mut Shapes) -> Result<()> {
        let active = self.hands.at(self.active);
        active.stake = active.stake.doubled(free).map_err(|error| shapes.blame(Side::Player, error))?;
        active.hand.double(free, shapes);
        Ok(())
    }

    /// The new hand goes next in line. `moves` never lists a split for other than two cards.
    #[inline(never)]
    pub(super) fn split(&mut self, free: bool, shapes: &mut Shapes) -> Result<()> {
        let (hands, active) = (&mut self.hands, self.active);
        if hands.len == MAX_HANDS {
            let error = Error::new(format!("the round never ends: it has split into {MAX_HANDS} hands"))
                .note("limit splitting in `moves`, with `hand.splits`");
            return Err(shapes.blame(Side::Player, error));
        }
        let pair = [hands[active].hand.cards()[0], hands[active].hand.cards()[1]];
        if self.parted.is_empty() {
            self.parted = pair.into();
        }
        hands.places.copy_within(active + 1..hands.len, active + 2);
        hands.len += 1;
        (hands[active + 1].stake, hands[active + 1].verdict) = (hands[active].stake.matched(free), None);
        let splits = hands.len() as u8 - 1;
        for (index, each) in hands.iter_mut().enumerate() {
            let place = Marks { splits, index: index as u8, ..Marks::NONE };
            match index.checked_sub(active).and_then(|which| pair.get(which)) {
                Some(&kept) => {
                    let marks = Marks {
                        split_from: shapes.scoring().value(kept),
                        free: each.stake.free > 0,
                        ..place
                    };
                    each.hand.restart(kept, marks, shapes)?;
                }
                None => {
                    each.hand.mark(shapes, |marks| (marks.splits, marks.index) = (place.splits, place.index))
                }
            }
        }
        Ok(())
    }
}
