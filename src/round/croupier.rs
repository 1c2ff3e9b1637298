//! One round, from the deal to the last verdict. Playing, dealing and simulating all use this.
//!
//! It is inlined whole into the simulator's loop, and what is rare is kept out of line.

use arrayvec::ArrayVec;

use super::turn::{Packed, Turn};
use super::{
    Dealt, Holding, Hook, House, Move, Payout, Player, PlayerHand, Purse, Question, Round, Rules, Scene,
    Seat, Shoe, Side,
};
use crate::cards::Card;
use crate::text::Result;

pub(super) struct Croupier<'a> {
    pub round: &'a mut Round,
    pub shoe: &'a mut Shoe,
    pub purse: &'a Purse,
    pub rules: &'a mut Rules,
    pub player: &'a mut dyn Player,
}

impl Croupier<'_> {
    #[inline(always)]
    pub fn play(mut self) -> Result<()> {
        self.deal()?;
        let offers = self.rules.offers(&self.round.hands.at(0).hand, &self.round.face_up)?;
        let mut verdict = None;
        if offers.is_empty() || !self.aside().put_offers(offers)? {
            verdict = self.rules.judge(Hook::Opening, &self.round.hands.at(0).hand, &self.round.dealer)?;
        }
        self.round.hands.at(0).verdict = verdict;
        if verdict.is_none() {
            self.play_hand(0)?;
        }
        if self.round.hands.len() > 1 {
            return self.aside().play_split_hands();
        }
        self.shoe.turn_up_holes();
        self.follow_dealer_turns()?;
        self.pay(1)
    }

    /// A copy to hand to code that is not inlined, so that the original can stay in registers.
    #[inline(always)]
    fn aside(&mut self) -> Croupier<'_> {
        Croupier {
            round: self.round,
            shoe: self.shoe,
            purse: self.purse,
            rules: self.rules,
            player: self.player,
        }
    }

    #[inline(always)]
    fn deal(&mut self) -> Result<()> {
        // The default deal is spelt out for speed.
        if self.rules.deals_as_usual
            && let &[first, up, second, hole] = self.shoe.open(&Dealt::USUAL)?
        {
            self.round.open([&[first, second], &[up, hole], &[up]], &mut self.rules.shapes);
            return Ok(());
        }
        self.aside().deal_as_listed()
    }

    #[inline(never)]
    fn deal_as_listed(self) -> Result<()> {
        let Rules { house, shapes, .. } = self.rules;
        let [mut hand, mut dealer, mut face_up] =
            [(); 3].map(|()| ArrayVec::<Card, { House::MAX_OPENING_CARDS }>::new());
        for (&card, &whom) in self.shoe.open(&house.deal)?.iter().zip(&house.deal) {
            if whom == Dealt::Player { &mut hand } else { &mut dealer }.push(card);
            face_up.extend((whom == Dealt::Up).then_some(card));
        }
        self.round.open([&hand, &dealer, &face_up], shapes);
        Ok(())
    }

    /// Returns whether the hand surrendered, which also ends the offers.
    #[inline(never)]
    fn put_offers(mut self, offers: super::Offers) -> Result<bool> {
        for offer in offers.iter() {
            match self.ask(Question::Offer(offer))? {
                Some(Move::Surrender) => {
                    self.round.surrender(&mut self.rules.shapes);
                    return Ok(true);
                }
                taken => self.round.insured |= taken.is_some(),
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn play_split_hands(mut self) -> Result<()> {
        while self.round.active + 1 < self.round.hands.len() {
            self.round.active += 1;
            self.draw(self.round.active)?;
            self.play_hand(self.round.active)?;
        }
        self.shoe.turn_up_holes();
        self.aside().finish()?;
        self.pay(self.round.hands.len())
    }

    #[inline(always)]
    fn play_hand(&mut self, active: usize) -> Result<()> {
        loop {
            let mut next =
                self.rules.turns.get(self.round.hands.at(active).hand.shape(), self.round.face_up.shape());
            while next != Packed::HIT {
                if next == Packed::STAND {
                    return Ok(());
                }
                next = match next.turn() {
                    Some(Turn::Ends(verdict)) => {
                        self.round.hands.at(active).verdict = Some(verdict);
                        return Ok(());
                    }
                    Some(Turn::Makes(Move::Double, moves)) => {
                        self.round.double(moves.is_free(Move::Double), &mut self.rules.shapes)?;
                        Packed::HIT
                    }
                    Some(Turn::Makes(Move::Split, moves)) => {
                        self.round.split(moves.is_free(Move::Split), &mut self.rules.shapes)?;
                        Packed::HIT
                    }
                    Some(Turn::Makes(..)) => {
                        self.round.surrender(&mut self.rules.shapes);
                        self.aside().work_out_turn()?
                    }
                    Some(Turn::Chooses(moves)) => Packed::of(Turn::Makes(
                        self.ask(Question::Move(moves))?.unwrap_or(Move::Stand),
                        moves,
                    )),
                    None => self.aside().work_out_turn()?,
                };
            }
            self.draw(active)?;
        }
    }

    /// Puts the questions one by one, and remembers as much as the two shapes settle.
    #[inline(never)]
    fn work_out_turn(mut self) -> Result<Packed> {
        let (hand, face_up) = (&self.round.hands[self.round.active].hand, &self.round.face_up);
        let shapes = (hand.shape(), face_up.shape());
        let verdict = self.rules.judge(Hook::Outright, hand, face_up)?;
        let mut is_settled = self.rules.is_settled(Hook::Outright, shapes);
        let mut turn = match verdict {
            Some(verdict) => Turn::Ends(verdict),
            None => {
                let moves = self.rules.moves(hand, face_up)?;
                is_settled &= self.rules.is_settled(Hook::Moves, shapes);
                moves.forced().map_or(Turn::Chooses(moves), |only| Turn::Makes(only, moves))
            }
        };
        let mut lasting = turn;
        if let Turn::Chooses(moves) = turn {
            turn = Turn::Makes(self.ask(Question::Move(moves))?.unwrap_or(Move::Stand), moves);
            let (question, seat) = (Question::Move(moves), Seat::new(self.shoe.count(), self.purse));
            let always = |scene: &Scene| self.player.goes_by_shapes(scene);
            if is_settled
                && self.rules.has_one_player
                && self.round.show(question, &self.rules.shapes, seat, always)
            {
                lasting = turn;
            }
        }
        if is_settled {
            self.rules.turns.set(shapes.0, shapes.1, Packed::of(lasting));
        }
        Ok(Packed::of(turn))
    }

    #[inline(always)]
    fn ask(&mut self, question: Question) -> Result<Option<Move>> {
        let seat = Seat::new(self.shoe.count(), self.purse);
        self.round.show(question, &self.rules.shapes, seat, |scene| question.ask(self.player, scene))
    }

    #[inline(always)]
    fn draw(&mut self, active: usize) -> Result<()> {
        self.round.hands.at(active).hand.take(self.shoe.draw()?, Side::Player, &mut self.rules.shapes)
    }

    #[inline(always)]
    fn draw_for_dealer(&mut self) -> Result<()> {
        self.round.dealer.take(self.shoe.draw()?, Side::Dealer, &mut self.rules.shapes)
    }

    /// Finishes a round of one hand by what is remembered, as far as that goes.
    #[inline(always)]
    fn follow_dealer_turns(&mut self) -> Result<()> {
        if self.round.hands.at(0).verdict.is_some() {
            return Ok(());
        }
        let hand = self.round.hands.at(0).hand.shape();
        loop {
            let next = self.rules.dealer_turns.get(hand, self.round.dealer.shape());
            if next != Packed::HIT {
                self.round.hands.at(0).verdict = next.verdict();
                return if next.verdict().is_some() { Ok(()) } else { self.aside().finish() };
            }
            self.draw_for_dealer()?;
        }
    }

    /// The rest of the dealer's turn, and the showdown.
    #[inline(never)]
    fn finish(mut self) -> Result<()> {
        while !self.round.dealer.is_empty() && self.dealer_hits()? {
            self.draw_for_dealer()?;
        }
        let Round { hands, dealer, .. } = self.round;
        for each in hands.iter_mut().filter(|each| each.verdict.is_none()) {
            let shapes = (each.hand.shape(), dealer.shape());
            each.verdict = self.rules.dealer_turns.get(shapes.0, shapes.1).verdict();
            if each.verdict.is_none() {
                each.verdict = self.rules.judge(Hook::Showdown, &each.hand, &*dealer)?;
                let stands = dealer.is_empty() || self.rules.is_settled(Hook::DealerHits, shapes);
                if let Some(verdict) =
                    each.verdict.filter(|_| stands && self.rules.is_settled(Hook::Showdown, shapes))
                {
                    self.rules.dealer_turns.set(shapes.0, shapes.1, Packed::of(Turn::Ends(verdict)));
                }
            }
        }
        Ok(())
    }

    /// Whether the dealer draws against any undecided hand.
    #[inline(always)]
    fn dealer_hits(&mut self) -> Result<bool> {
        for each in self.round.hands.iter().filter(|each| each.verdict.is_none()) {
            let shapes = (each.hand.shape(), self.round.dealer.shape());
            let known = self.rules.dealer_turns.get(shapes.0, shapes.1);
            if known == Packed::HIT {
                return Ok(true);
            }
            if known == Packed::UNKNOWN && self.rules.dealer_hits(&each.hand, &self.round.dealer)? {
                if self.rules.is_settled(Hook::DealerHits, shapes) {
                    self.rules.dealer_turns.set(shapes.0, shapes.1, Packed::HIT);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Settles this many hands, which are all that there are, and then insurance.
    #[inline(always)]
    fn pay(&mut self, hands: usize) -> Result<()> {
        self.round.payout = Payout::ZERO;
        for index in 0..hands {
            let PlayerHand { verdict, stake, .. } = *self.round.hands.at(index);
            self.round.payout =
                self.round.payout + verdict.map_or(Payout::ZERO, |verdict| self.rules.payout(verdict, stake));
        }
        if self.round.insured { self.aside().settle_insurance() } else { Ok(()) }
    }

    /// Comes after the showdown, so that a card drawn only for insurance changes no verdict.
    #[inline(never)]
    fn settle_insurance(mut self) -> Result<()> {
        while self.round.dealer.cards().len() < 2 {
            self.draw_for_dealer()?;
        }
        let scoring = self.rules.shapes.scoring();
        self.round.insurance =
            Payout::of_insurance(scoring.tally(&self.round.dealer.cards()[..2]).natural(scoring));
        self.round.payout = self.round.payout + self.round.insurance;
        Ok(())
    }
}
