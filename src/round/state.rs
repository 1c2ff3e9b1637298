//! The cards and stakes on the table, and what each move does to them.

use arrayvec::ArrayVec;

use super::{
    Hand, Holding, Marks, Money, Move, Payout, Player, Question, Scene, Seat, Shapes, Side, Stake, VerdictId,
};
use crate::cards::Card;
use crate::text::{Error, Result};

pub const MAX_HANDS: usize = 64;

#[derive(Clone, Debug)]
pub struct PlayerHand {
    pub hand: Hand,
    pub stake: Stake,
    pub verdict: Option<VerdictId>,
}

/// The cards and stakes of a round, finished or not.
#[derive(Clone, Debug)]
pub struct Round {
    pub bet: u32,
    /// In the order played. There is always one.
    pub hands: ArrayVec<PlayerHand, MAX_HANDS>,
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
            hands: [PlayerHand { hand: Hand::default(), stake: Stake::ONE, verdict: None }]
                .into_iter()
                .collect(),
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

    /// Puts a question about the active hand. No move declines an offer.
    #[inline(always)]
    pub(super) fn ask(
        &self,
        question: Question,
        shapes: &Shapes,
        seat: Seat,
        player: &mut dyn Player,
    ) -> Result<Option<Move>> {
        let active = &self.hands[self.active];
        let seat = Seat { stake: active.stake, parted: &self.parted, ..question.put_to(seat) };
        question.ask(
            player,
            &Scene {
                shapes,
                hand: active.hand.held(),
                dealer: self.face_up.held(),
                seat: Some(&seat),
                trace: None,
            },
        )
    }

    /// Clears the last round away, and starts the next with these cards.
    #[inline(always)]
    pub(super) fn open(&mut self, [hand, dealer, face_up]: [&[Card]; 3], shapes: &mut Shapes) {
        if self.hands.len() > 1 || self.insured {
            std::hint::cold_path();
            self.hands.truncate(1);
            self.parted.clear();
            (self.active, self.insured, self.insurance) = (0, false, Payout::ZERO);
        }
        let first = &mut self.hands[0];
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
        let active = &mut self.hands[self.active];
        active.stake = active.stake.doubled(free)?;
        active.hand.double(free, shapes);
        Ok(())
    }

    /// The new hand goes next in line. `moves` never lists a split for other than two cards.
    #[inline(never)]
    pub(super) fn split(&mut self, free: bool, shapes: &mut Shapes) -> Result<()> {
        let (hands, active) = (&mut self.hands, self.active);
        if hands.is_full() {
            return Err(Error::new(format!("the round never ends: it has split into {MAX_HANDS} hands"))
                .note("limit splitting in `moves`, with `hand.splits`"));
        }
        let pair = [hands[active].hand.cards()[0], hands[active].hand.cards()[1]];
        if self.parted.is_empty() {
            self.parted = pair.into();
        }
        hands.insert(
            active + 1,
            PlayerHand { hand: Hand::default(), stake: hands[active].stake.matched(free), verdict: None },
        );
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
