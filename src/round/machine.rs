//! The rules of a round: who is dealt, asked and paid, and in what order.
//!
//! A [`Round`] wants a card, wants a reply from a seat, or is over. Given what it wants, it asks the
//! game's [`Rules`] until it wants something more. The private steps below stand in the order of
//! play, and each goes on to the next unless it has to wait.

use super::Event;
use crate::cards::Card;
use crate::hooks::{Hook, Rules};
use crate::table::{
    Hidden, Layout, Move, Moves, Offers, Payout, Question, Reply, SeatId, ShapeId, Side, Stake, Step,
    VerdictId,
};
use crate::text::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Card,
    Reply(Ask),
    Nothing,
}

/// A question for a seat, about the hand at this place in the layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ask {
    pub seat: SeatId,
    pub hand: usize,
    pub question: Question,
}

/// Where a round waits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Stage {
    Deal {
        step: usize,
        hand: usize,
    },
    Offer {
        hand: usize,
        offer: Move,
        later: Offers,
    },
    Choice {
        hand: usize,
        moves: Moves,
    },
    Draw {
        hand: usize,
    },
    DealerDraws,
    DealerShows,
    #[default]
    Over,
}

#[derive(Clone, Debug, Default)]
pub struct Round {
    pub layout: Layout,
    /// Every reply so far, with its seat.
    pub replies: Vec<(SeatId, Reply)>,
    /// Collects what happens, if anyone wants to know.
    pub events: Option<Vec<Event>>,
    stage: Stage,
}

/// A round of one hand with its very cards left out. Rounds of one outline go on alike, for as long
/// as the rules and the player go by shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outline {
    stage: Stage,
    stake: Stake,
    owed: u8,
    shapes: [ShapeId; 3],
}

impl Round {
    /// Takes the last round away, finished or not. Bets are then placed on the layout.
    pub fn clear(&mut self) {
        self.layout.clear();
        self.replies.clear();
        self.stage = Stage::Over;
    }

    pub fn start(&mut self, rules: &mut Rules) -> Result<()> {
        self.deal(0, rules)
    }

    #[inline]
    pub fn want(&self) -> Want {
        let ask = |hand, question| Want::Reply(Ask { seat: self.layout.spot_of(hand).seat, hand, question });
        match self.stage {
            Stage::Deal { .. } | Stage::Draw { .. } | Stage::DealerDraws | Stage::DealerShows => Want::Card,
            Stage::Offer { hand, offer, .. } => ask(hand, Question::Offer(offer)),
            Stage::Choice { hand, moves } => ask(hand, Question::Move(moves)),
            Stage::Over => Want::Nothing,
        }
    }

    /// The card that it wants.
    #[inline]
    pub fn take_card(&mut self, card: Card, rules: &mut Rules) -> Result<()> {
        match self.stage {
            Stage::Deal { step, hand } => self.take_opening_card(card, step, hand, rules),
            Stage::Draw { hand } => {
                self.layout.hands[hand].owed -= 1;
                self.give(hand, card, rules)?;
                self.play_hands(hand, rules)
            }
            Stage::DealerDraws => self.give_dealer(card, rules).and_then(|()| self.play_dealer(rules)),
            Stage::DealerShows => self.give_dealer(card, rules).and_then(|()| self.pay(rules)),
            Stage::Offer { .. } | Stage::Choice { .. } | Stage::Over => unreachable!("no card is wanted"),
        }
    }

    /// The reply that it wants, which is one of the question's.
    #[inline]
    pub fn take_reply(&mut self, reply: Reply, rules: &mut Rules) -> Result<()> {
        let Want::Reply(Ask { seat, hand, .. }) = self.want() else { unreachable!("no reply is wanted") };
        self.replies.push((seat, reply));
        self.tell(|layout| Event::Replied { seat, hand: layout.place_at_seat(hand), reply });
        match (self.stage, reply) {
            (Stage::Offer { later, .. }, Reply::Decline) => self.offer(hand, later, rules),
            (Stage::Offer { later, .. }, Reply::Move(taken)) => {
                self.make(hand, taken, Moves::NONE, rules)?;
                self.offer(hand, if taken == Move::Surrender { Offers::default() } else { later }, rules)
            }
            (Stage::Choice { moves, .. }, Reply::Move(made)) => {
                let goes_on = self.make(hand, made, moves, rules)?;
                self.play_hands(if goes_on { hand } else { hand + 1 }, rules)
            }
            _ => unreachable!("`{reply}` is no reply to the question"),
        }
    }

    pub fn replies_of(&self, seat: SeatId) -> Vec<Reply> {
        self.replies.iter().filter(|reply| reply.0 == seat).map(|reply| reply.1).collect()
    }

    /// Nothing, where the round holds more than an outline can tell.
    pub fn outline(&self) -> Option<Outline> {
        let Layout { hands, spots, dealer, face_up, .. } = &self.layout;
        let ([only], None) = (&hands[..], spots.first()?.insurance) else { return None };
        // Nothing looks at the face-up cards alone once the hole cards are turned.
        let face_up = if self.stage == Stage::DealerDraws { ShapeId::default() } else { face_up.shape() };
        let shapes = [only.hand.shape(), dealer.shape(), face_up];
        Some(Outline { stage: self.stage, stake: only.stake, owed: only.owed, shapes })
    }

    // The deal: a player's step gives a card to every hand in turn.

    #[inline]
    fn deal(&mut self, step: usize, rules: &mut Rules) -> Result<()> {
        if step < rules.house.deal.len() {
            return self.wait(Stage::Deal { step, hand: 0 });
        }
        let offers = self.offers_to(0, rules)?;
        self.offer(0, offers, rules)
    }

    #[inline]
    fn take_opening_card(&mut self, card: Card, step: usize, hand: usize, rules: &mut Rules) -> Result<()> {
        match rules.house.deal[step] {
            Step::Player => {
                self.give(hand, card, rules)?;
                if hand + 1 < self.layout.hands.len() {
                    return self.wait(Stage::Deal { step, hand: hand + 1 });
                }
            }
            Step::Up => {
                self.layout.face_up.take(card, Side::Dealer, &mut rules.shapes)?;
                self.give_dealer(card, rules)?;
            }
            Step::Hole => {
                self.layout.dealer.take(card, Side::Dealer, &mut rules.shapes)?;
                self.layout.hidden.push(Hidden { card });
                self.tell(|_| Event::DealerCard(None));
            }
        }
        self.deal(step + 1, rules)
    }

    // The offers, hand by hand, and then the peek.

    #[inline]
    fn offers_to(&self, hand: usize, rules: &mut Rules) -> Result<Offers> {
        rules.offers(&self.layout.hands[hand].hand, &self.layout.face_up)
    }

    fn offer(&mut self, mut hand: usize, mut offers: Offers, rules: &mut Rules) -> Result<()> {
        loop {
            if let Some((offer, later)) = offers.split_first() {
                return self.wait(Stage::Offer { hand, offer, later });
            }
            hand += 1;
            if hand == self.layout.hands.len() {
                return self.peek(rules);
            }
            offers = self.offers_to(hand, rules)?;
        }
    }

    /// A hand that has surrendered escapes it.
    #[inline]
    fn peek(&mut self, rules: &mut Rules) -> Result<()> {
        for hand in 0..self.layout.hands.len() {
            let cards = &self.layout.hands[hand].hand;
            if !rules.shapes.get(Side::Player, cards.shape()).marks.surrendered {
                let verdict = rules.judge(Hook::Opening, cards, &self.layout.dealer)?;
                self.decide(hand, verdict);
            }
        }
        self.play_hands(0, rules)
    }

    // Each hand's turn.

    fn play_hands(&mut self, mut hand: usize, rules: &mut Rules) -> Result<()> {
        while let Some(playing) = self.layout.hands.get(hand) {
            if playing.owed > 0 {
                return self.wait(Stage::Draw { hand });
            }
            if playing.verdict.is_some() {
                hand += 1;
            } else if let Some(verdict) = rules.judge(Hook::Outright, &playing.hand, &self.layout.face_up)? {
                self.decide(hand, Some(verdict));
                hand += 1;
            } else {
                let moves = rules.moves(&playing.hand, &self.layout.face_up)?;
                let Some(only) = moves.forced() else { return self.wait(Stage::Choice { hand, moves }) };
                if !self.make(hand, only, moves, rules)? {
                    hand += 1;
                }
            }
        }
        self.turn_hidden_cards();
        self.play_dealer(rules)
    }

    /// Returns whether the hand's turn goes on.
    #[inline]
    fn make(&mut self, hand: usize, made: Move, legal: Moves, rules: &mut Rules) -> Result<bool> {
        let (layout, shapes) = (&mut self.layout, &mut rules.shapes);
        match made {
            Move::Hit => layout.hands[hand].owed = 1,
            Move::Stand => return Ok(false),
            Move::Double => layout.double(hand, legal.is_free(made), shapes)?,
            Move::Split => layout.split(hand, legal.is_free(made), shapes)?,
            Move::Surrender => layout.surrender(hand, shapes),
            Move::Insure => layout.spots[layout.hands[hand].spot].insurance = Some(Payout::ZERO),
        }
        Ok(true)
    }

    // The dealer's turn, and the showdown.

    #[inline]
    fn turn_hidden_cards(&mut self) {
        if let Some(events) = &mut self.events {
            events.extend(self.layout.hidden.iter().map(|hidden| Event::Turned(hidden.card)));
        }
        self.layout.hidden.clear();
    }

    /// A dealer who was dealt a card draws while any undecided hand calls for it.
    fn play_dealer(&mut self, rules: &mut Rules) -> Result<()> {
        let Layout { hands, dealer, .. } = &self.layout;
        for each in hands.iter().filter(|each| each.verdict.is_none() && !dealer.cards().is_empty()) {
            if rules.dealer_hits(&each.hand, dealer)? {
                return self.wait(Stage::DealerDraws);
            }
        }
        for hand in 0..hands.len() {
            let each = &self.layout.hands[hand];
            if each.verdict.is_none() {
                let verdict = rules.judge(Hook::Showdown, &each.hand, &self.layout.dealer)?;
                self.decide(hand, verdict);
            }
        }
        self.pay(rules)
    }

    /// Insurance may need the dealer's second card. It comes last, so that it changes no verdict.
    #[inline]
    fn pay(&mut self, rules: &mut Rules) -> Result<()> {
        let Layout { spots, hands, dealer, .. } = &mut self.layout;
        for spot in spots.iter_mut().filter(|spot| spot.insurance.is_some()) {
            let Some(first_two) = dealer.cards().get(..2) else { return self.wait(Stage::DealerShows) };
            let scoring = rules.shapes.scoring();
            spot.payout = Payout::of_insurance(scoring.tally(first_two).natural(scoring));
            spot.insurance = Some(spot.payout);
        }
        for each in hands {
            let won = each.verdict.map_or(Payout::ZERO, |verdict| rules.payout(verdict, each.stake));
            spots[each.spot].payout = spots[each.spot].payout + won;
        }
        self.wait(Stage::Over)
    }

    // What the steps share.

    #[inline]
    fn wait(&mut self, stage: Stage) -> Result<()> {
        self.stage = stage;
        Ok(())
    }

    #[inline]
    fn give(&mut self, hand: usize, card: Card, rules: &mut Rules) -> Result<()> {
        self.tell(|layout| Event::Card {
            seat: layout.spot_of(hand).seat,
            hand: layout.place_at_seat(hand),
            card,
        });
        self.layout.hands[hand].hand.take(card, Side::Player, &mut rules.shapes)
    }

    #[inline]
    fn give_dealer(&mut self, card: Card, rules: &mut Rules) -> Result<()> {
        self.tell(|_| Event::DealerCard(Some(card)));
        self.layout.dealer.take(card, Side::Dealer, &mut rules.shapes)
    }

    #[inline]
    fn decide(&mut self, hand: usize, verdict: Option<VerdictId>) {
        self.layout.hands[hand].verdict = verdict;
        if let Some(verdict) = verdict {
            self.tell(|layout| Event::Decided {
                seat: layout.spot_of(hand).seat,
                hand: layout.place_at_seat(hand),
                verdict,
            });
        }
    }

    #[inline]
    fn tell(&mut self, event: impl FnOnce(&Layout) -> Event) {
        if let Some(events) = &mut self.events {
            events.push(event(&self.layout));
        }
    }
}
