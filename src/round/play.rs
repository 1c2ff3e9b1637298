//! One round, from the deal to the last verdict. Playing, dealing and simulating all use this.

use arrayvec::ArrayVec;

use super::{
    Dealt, Hand, Hook, Marks, Money, Move, Payout, Player, Purse, Question, Rules, Scene, Seat, Shapes, Shoe,
    Side, Stake, VerdictId,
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
    pub hands: Vec<PlayerHand>,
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
            hands: vec![PlayerHand { hand: Hand::default(), stake: Stake::ONE, verdict: None }],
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

    #[inline]
    fn clear(&mut self) {
        self.hands.truncate(1);
        let first = &mut self.hands[0];
        first.hand.clear();
        (first.stake, first.verdict) = (Stake::ONE, None);
        self.dealer.clear();
        self.face_up.clear();
        self.parted.clear();
        (self.active, self.insured, self.insurance) = (0, false, Payout::ZERO);
    }
}

/// Runs one round: deals the cards, puts the questions and pays.
pub(super) struct Croupier<'a> {
    pub round: &'a mut Round,
    pub shoe: &'a mut Shoe,
    pub purse: &'a Purse,
    pub rules: &'a mut Rules,
    pub player: &'a mut dyn Player,
}

impl Croupier<'_> {
    #[inline(always)]
    pub fn play(&mut self) -> Result<()> {
        self.deal()?;
        if !self.put_offers()? {
            let first = &mut self.round.hands[0];
            first.verdict = self.rules.judge(Hook::Opening, first.hand.held(), self.round.dealer.held())?;
        }
        if self.round.hands[0].verdict.is_none() {
            self.play_hands()?;
        }
        self.turn_up_hole_cards();
        self.play_dealer()?;
        self.settle()
    }

    #[inline(always)]
    fn deal(&mut self) -> Result<()> {
        self.round.clear();
        let Rules { house, shapes, .. } = self.rules;
        let Round { hands, dealer, face_up, .. } = self.round;
        let hand = &mut hands[0].hand;
        for whom in &house.deal {
            match whom {
                Dealt::Player => hand.take(self.shoe.draw()?, Side::Player, shapes)?,
                Dealt::Hole => dealer.take(self.shoe.draw_hidden()?, Side::Dealer, shapes)?,
                Dealt::Up => {
                    let card = self.shoe.draw()?;
                    dealer.take(card, Side::Dealer, shapes)?;
                    face_up.take(card, Side::Dealer, shapes)?;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the hand surrendered, which also ends the offers.
    #[inline(always)]
    fn put_offers(&mut self) -> Result<bool> {
        for offer in self.rules.offers(self.round.hands[0].hand.held(), self.round.face_up.held())?.iter() {
            if self.ask(Question::Offer(offer))?.is_none() {
                continue;
            }
            if offer == Move::Surrender {
                self.mark(|marks| marks.surrendered = true);
                return Ok(true);
            }
            self.round.insured = true;
        }
        Ok(false)
    }

    #[inline(always)]
    fn play_hands(&mut self) -> Result<()> {
        loop {
            self.play_hand()?;
            if self.round.active + 1 == self.round.hands.len() {
                return Ok(());
            }
            self.round.active += 1;
            self.draw()?;
        }
    }

    #[inline(always)]
    fn play_hand(&mut self) -> Result<()> {
        loop {
            let active = &mut self.round.hands[self.round.active];
            let (hand, face_up) = (active.hand.held(), self.round.face_up.held());
            if let Some(verdict) = self.rules.judge(Hook::Outright, hand, face_up)? {
                active.verdict = Some(verdict);
                return Ok(());
            }
            let moves = self.rules.moves(hand, face_up)?;
            let chosen = match moves.forced() {
                Some(only) => only,
                None => self.ask(Question::Move(moves))?.unwrap_or(Move::Stand),
            };
            if chosen == Move::Stand {
                return Ok(());
            }
            if chosen != Move::Hit {
                match chosen {
                    Move::Double => self.double(moves.is_free(chosen))?,
                    Move::Split => self.split(moves.is_free(chosen))?,
                    _ => {
                        self.mark(|marks| marks.surrendered = true);
                        continue;
                    }
                }
            }
            self.draw()?;
        }
    }

    #[inline(always)]
    fn ask(&mut self, question: Question) -> Result<Option<Move>> {
        self.round.ask(question, &self.rules.shapes, Seat::new(self.shoe.count(), self.purse), self.player)
    }

    #[inline(always)]
    fn draw(&mut self) -> Result<()> {
        self.round.hands[self.round.active].hand.take(self.shoe.draw()?, Side::Player, &mut self.rules.shapes)
    }

    fn mark(&mut self, change: impl FnOnce(&mut Marks)) {
        self.round.hands[self.round.active].hand.mark(&mut self.rules.shapes, change);
    }

    fn double(&mut self, free: bool) -> Result<()> {
        let stake = &mut self.round.hands[self.round.active].stake;
        *stake = stake.doubled(free)?;
        self.mark(|marks| *marks = marks.doubled(free));
        Ok(())
    }

    /// The new hand goes next in line. `moves` never lists a split for other than two cards.
    fn split(&mut self, free: bool) -> Result<()> {
        let Round { hands, active, parted, .. } = self.round;
        let shapes = &mut self.rules.shapes;
        if hands.len() == MAX_HANDS {
            return Err(Error::new(format!("the round never ends: it has split into {MAX_HANDS} hands"))
                .note("limit splitting in `moves`, with `hand.splits`"));
        }
        let pair = [hands[*active].hand.cards()[0], hands[*active].hand.cards()[1]];
        if parted.is_empty() {
            *parted = pair.into();
        }
        let stake = hands[*active].stake.matched(free);
        hands.insert(*active + 1, PlayerHand { hand: Hand::default(), stake, verdict: None });
        for (each, kept) in hands[*active..].iter_mut().zip(pair) {
            each.hand.clear();
            each.hand.take(kept, Side::Player, shapes)?;
            let (split_from, free) = (shapes.scoring().value(kept), each.stake.free > 0);
            each.hand.mark(shapes, |marks| (marks.split_from, marks.free) = (split_from, free));
        }
        let splits = hands.len() as u8 - 1;
        for (index, each) in hands.iter_mut().enumerate() {
            each.hand.mark(shapes, |marks| (marks.splits, marks.index) = (splits, index as u8));
        }
        Ok(())
    }

    #[inline(always)]
    fn turn_up_hole_cards(&mut self) {
        let dealers = self.rules.house.deal.iter().filter(|&&whom| whom != Dealt::Player);
        for (&whom, &card) in dealers.zip(self.round.dealer.cards()) {
            if whom == Dealt::Hole {
                self.shoe.turn_up(card);
            }
        }
    }

    #[inline(always)]
    fn play_dealer(&mut self) -> Result<()> {
        if self.round.dealer.cards().is_empty() {
            return Ok(());
        }
        'draw: loop {
            for each in self.round.hands.iter().filter(|each| each.verdict.is_none()) {
                if self.rules.dealer_hits(each.hand.held(), self.round.dealer.held())? {
                    self.round.dealer.take(self.shoe.draw()?, Side::Dealer, &mut self.rules.shapes)?;
                    continue 'draw;
                }
            }
            return Ok(());
        }
    }

    #[inline(always)]
    fn settle(&mut self) -> Result<()> {
        let mut payout = Payout::ZERO;
        for each in &mut self.round.hands {
            if each.verdict.is_none() {
                each.verdict =
                    self.rules.judge(Hook::Showdown, each.hand.held(), self.round.dealer.held())?;
            }
            payout =
                payout + each.verdict.map_or(Payout::ZERO, |verdict| self.rules.payout(verdict, each.stake));
        }
        if self.round.insured {
            self.settle_insurance()?;
        }
        self.round.payout = payout + self.round.insurance;
        Ok(())
    }

    /// Comes after the showdown, so that a card drawn only for insurance changes no verdict.
    fn settle_insurance(&mut self) -> Result<()> {
        while self.round.dealer.cards().len() < 2 {
            self.round.dealer.take(self.shoe.draw()?, Side::Dealer, &mut self.rules.shapes)?;
        }
        let scoring = self.rules.shapes.scoring();
        self.round.insurance =
            Payout::of_insurance(scoring.tally(&self.round.dealer.cards()[..2]).natural(scoring));
        Ok(())
    }
}
