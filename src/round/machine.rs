//! The rules of a round: who is dealt, asked and paid, and in what order.
//!
//! A [`Round`] wants a card, wants a reply from a seat, or is over. Given what it wants, it asks the
//! game's [`Rules`] until it wants something more. The private steps below stand in the order of
//! play, and each goes on to the next unless it has to wait. After an error a round wants nothing more.

use super::telling::record_turn;
use super::{Event, Occurrence, pay_from_pot, table_stakes};
use crate::cards::Card;
use crate::hooks::{AskedHand, Fact, HandFact, Hook, Rules, Settles};
use crate::table::{
    CallChoice, DealStep, Hand, HandChange, Hidden, Insurance, Layout, Marks, Move, MoveEffect, Moves,
    Offers, Payout, PlayerHand, Question, Reply, SeatId, Side, SideStake, Spot, Stakes, Step, Verdict,
    VerdictId,
};
use crate::text::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Card,
    Reply(Ask),
    Nothing,
}

/// A question for a seat, about the hand at this place in the layout; or for the banker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ask {
    pub seat: SeatId,
    pub hand: usize,
    pub question: Question,
}

/// Where a round waits. It is tested at every step, and a tag of its own is quicker to test than a niche.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Stage {
    Deal,
    Stake,
    /// Waits for the banker. Holds whether the house would raise.
    Raise(bool),
    Offer,
    Switch,
    Choice,
    Draw,
    /// Waits for the banker. Holds the move that the house would make.
    Bank(Move),
    /// Waits for the banker, who may also call a seat.
    Call(CallChoice),
    /// Waits for a seat that has no choice to give its only reply.
    Forced(Reply),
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
    pub record: Option<Vec<Occurrence>>,
    /// Whether a seat that has a hidden card is asked even where it has no choice.
    pub asks_without_choice: bool,
    pub(super) stage: Stage,
    /// The step of the deal, and the hand that is being dealt to or asked about.
    pub(super) step: usize,
    pub(super) hand: usize,
    /// The stakes that the hand may choose from.
    pub(super) stakes: Stakes,
    /// That hand's offers, from the one that is being put.
    pub(super) offers: Offers,
    /// The moves that the hand may make, and those that it could if its seat could pay for them.
    pub(super) moves: Moves,
    pub(super) withheld: Moves,
    /// Room for the verdicts of hands that are judged together.
    pub(super) verdicts: Vec<(usize, VerdictId)>,
}

impl Round {
    /// Takes the last round away, finished or not. Bets are then placed on the layout.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.layout.clear();
        self.replies.clear();
        self.stage = Stage::Over;
    }

    /// Becomes a copy of a round, without its replies and its record.
    pub fn copy(&mut self, other: &Round) {
        self.layout.copy(&other.layout);
        self.replies.clear();
        self.stage = other.stage;
        self.step = other.step;
        self.hand = other.hand;
        self.stakes = other.stakes;
        self.offers = other.offers;
        self.moves = other.moves;
        self.withheld = other.withheld;
    }

    pub fn start(&mut self, rules: &mut Rules) -> Result<()> {
        self.layout.open_hands();
        self.step = 0;
        self.deal(rules)
    }

    #[inline]
    pub fn want(&self) -> Want {
        if self.wants_card() {
            return Want::Card;
        }
        self.look_at_question(|ask| Some(Want::Reply(ask))).unwrap_or(Want::Nothing)
    }

    /// What `look` makes of the question that the round waits on, if there is a question. The compiler fits a copy of
    /// `look` to each kind of question, which is far quicker than to make an [`Ask`] and then take it apart.
    #[inline(always)]
    pub fn look_at_question<T>(&self, look: impl Fn(Ask) -> Option<T>) -> Option<T> {
        match self.stage {
            Stage::Choice => look(self.ask_punter(Question::Move(self.moves))),
            Stage::Stake => look(self.ask_punter(Question::Stake(self.stakes))),
            Stage::Offer => look(self.ask_punter(Question::Offer(self.offers.first()?))),
            Stage::Switch => look(self.ask_punter(Question::Switch)),
            Stage::Bank(way) => look(self.ask_banker(Question::Bank(way))),
            Stage::Call(choice) => look(self.ask_banker(Question::Call(choice))),
            Stage::Raise(way) => look(self.ask_banker(Question::Raise(way))),
            Stage::Forced(reply) => look(self.ask_for_forced_reply(reply)),
            Stage::Deal | Stage::Draw | Stage::DealerDraws | Stage::DealerShows | Stage::Over => None,
        }
    }

    #[inline(always)]
    pub(super) fn ask_punter(&self, question: Question) -> Ask {
        Ask { seat: self.layout.hands[self.hand].seat, hand: self.hand, question }
    }

    #[inline(always)]
    pub(super) fn ask_banker(&self, question: Question) -> Ask {
        Ask { seat: self.layout.banker.unwrap_or(0), hand: 0, question }
    }

    #[inline(always)]
    pub fn wants_card(&self) -> bool {
        matches!(self.stage, Stage::Deal | Stage::Draw | Stage::DealerDraws | Stage::DealerShows)
    }

    /// The card that it wants.
    #[inline(always)]
    pub fn take_card(&mut self, card: Card, rules: &mut Rules) -> Result<()> {
        match std::mem::take(&mut self.stage) {
            Stage::Deal => self.take_opening_card(card, rules),
            Stage::Draw => {
                let drawing = &mut self.layout.hands[self.hand];
                let is_down = drawing.is_owed_down;
                drawing.owed -= 1;
                drawing.is_owed_down &= drawing.owed > 0;
                self.give(card, is_down, rules)?;
                self.score(rules)?;
                self.play_hands(rules)
            }
            Stage::DealerDraws => self.give_dealer(card, rules).and_then(|()| self.play_dealer(rules)),
            Stage::DealerShows => self.give_dealer(card, rules).and_then(|()| self.pay(rules)),
            _ => unreachable!("no card is wanted"),
        }
    }

    /// The reply that it wants, which is one of the question's.
    #[inline(always)]
    pub fn take_reply(&mut self, reply: Reply, rules: &mut Rules) -> Result<()> {
        match (std::mem::take(&mut self.stage), reply) {
            (Stage::Choice, Reply::Move(made)) => {
                self.replies.push((self.layout.hands[self.hand].seat, reply));
                self.make(made, rules)?;
                self.score(rules)?;
                self.play_hands(rules)
            }
            (Stage::Forced(only), _) => self.take_forced_reply(only, rules),
            (Stage::Bank(_) | Stage::Call(_) | Stage::Raise(_), _) => self.take_bankers_reply(reply, rules),
            (stage, _) => self.take_opening_reply(stage, reply, rules),
        }
    }

    #[inline(always)]
    fn take_bankers_reply(&mut self, reply: Reply, rules: &mut Rules) -> Result<()> {
        self.replies.push((self.layout.banker.expect("only a seat is asked for the bank"), reply));
        match reply {
            Reply::Raise | Reply::Pass => self.raise_if(reply == Reply::Raise, rules),
            Reply::Move(Move::Hit) => self.wait(Stage::DealerDraws),
            Reply::Call(called) => self.call_seat(called.into(), rules),
            _ => self.show_down(rules),
        }
    }

    /// Takes a punter's reply to a question that comes before the hands are played.
    #[inline(always)]
    fn take_opening_reply(&mut self, stage: Stage, reply: Reply, rules: &mut Rules) -> Result<()> {
        self.replies.push((self.layout.hands[self.hand].seat, reply));
        match reply {
            Reply::Move(made) => self.make(made, rules)?,
            Reply::Switch => self.layout.switch(self.hand, &mut rules.shapes)?,
            Reply::Stake(multiple) => self.stake(multiple, rules),
            Reply::Decline | Reply::Keep | Reply::Raise | Reply::Pass | Reply::Call(_) => {}
        }
        self.score(rules)?;
        match stage {
            Stage::Stake => self.take_stakes(self.hand + 1, rules),
            Stage::Switch => self.offer_switches(self.hand + 1, rules),
            Stage::Offer => {
                self.offers =
                    if reply == Reply::Move(Move::Surrender) { Offers::NONE } else { self.offers.rest() };
                self.offer(rules)
            }
            _ => unreachable!("no such reply is wanted"),
        }
    }

    /// The legal moves that the table stakes keep from the hand that is asked for a move.
    #[inline(always)]
    pub fn withheld(&self) -> Moves {
        if matches!(self.stage, Stage::Choice) { self.withheld } else { Moves::NONE }
    }

    pub fn replies_of(&self, seat: SeatId) -> Vec<Reply> {
        self.replies.iter().filter(|reply| reply.0 == seat).map(|reply| reply.1).collect()
    }

    pub fn wants_dealers_card(&self) -> bool {
        matches!(self.stage, Stage::DealerDraws | Stage::DealerShows)
    }

    /// The round of a lone spot that has just split, as if this hand were its only one. The first
    /// hand has the insurance.
    pub fn alone(&self, hand: usize) -> Round {
        let mut alone = Round { hand: 0, ..self.clone() };
        alone.layout.hands = vec![self.layout.hands[hand]];
        alone.layout.spots[0].insurance.take_if(|_| hand > 0);
        alone
    }

    /// Takes a card for a round of one hand. If that ends the deal, the round goes on as if the offers and the
    /// peek were over, and the hand had got its cards by a switch.
    pub fn take_card_for_switched_hand(&mut self, card: Card, rules: &mut Rules) -> Result<()> {
        if self.stage != Stage::Deal || self.step + 1 < rules.house.deal_steps.len() {
            return self.take_card(card, rules);
        }
        self.place_opening_card(card, self.card_step(rules), rules)?;
        self.stage = Stage::Over;
        self.step += 1;
        self.hand = 0;
        self.layout.hands[0].hand.mark(&mut rules.shapes, |marks| Marks { switched: true, ..marks });
        self.play_hands(rules)
    }

    /// Puts the choice that it waits for again, as if the hand's spot had split this many times.
    pub fn suppose_splits(&mut self, splits: u8, rules: &mut Rules) -> Result<()> {
        self.layout.hands[self.hand].hand.mark(&mut rules.shapes, |marks| Marks { splits, ..marks });
        self.play_hands(rules)
    }

    // The deal: a player's step gives a card to every hand in turn.

    #[inline(always)]
    fn deal(&mut self, rules: &mut Rules) -> Result<()> {
        self.score(rules)?;
        let first = self.next_in_the_deal(0);
        self.hand = first.unwrap_or(0);
        let all_have_folded = first.is_none();
        match rules.house.deal_steps.get(self.step) {
            Some(DealStep::Card(step)) if all_have_folded && step.side() == Side::Player => {
                self.skip_step(rules)
            }
            Some(DealStep::Card(_)) => self.wait(Stage::Deal),
            Some(DealStep::Stake) => self.take_stakes(0, rules),
            Some(DealStep::Raise) if all_have_folded => self.skip_step(rules),
            Some(DealStep::Raise) => self.ask_for_raise(rules),
            None => self.end_deal(rules),
        }
    }

    /// Passes over a step that no hand is left for.
    #[cold]
    fn skip_step(&mut self, rules: &mut Rules) -> Result<()> {
        self.deal_on(rules)
    }

    fn end_deal(&mut self, rules: &mut Rules) -> Result<()> {
        self.settle_side_bets(Settles::OnTheDeal, rules)?;
        self.offers = self.offers_to_hand(rules)?;
        self.offer_or_say_there_is_none(rules)
    }

    /// Goes on to the next step of the deal.
    #[inline(always)]
    fn deal_on(&mut self, rules: &mut Rules) -> Result<()> {
        self.step += 1;
        self.deal(rules)
    }

    pub(super) fn take_stakes(&mut self, from: usize, rules: &mut Rules) -> Result<()> {
        for hand in from..self.layout.hands.len() {
            let legal = rules.stakes(AskedHand::at(&self.layout, hand), &self.layout.face_up)?;
            let stakes = table_stakes::covered_stakes(legal, &self.layout, hand);
            self.hand = hand;
            self.stakes = stakes;
            let Some(only) = stakes.forced() else { return self.wait(Stage::Stake) };
            if self.hand_keeps_a_secret() {
                return self.wait(Stage::Forced(Reply::Stake(only)));
            }
            self.stake(only, rules);
        }
        self.deal_on(rules)
    }

    #[inline(always)]
    pub(super) fn stake(&mut self, multiple: u16, rules: &mut Rules) {
        self.layout.stake(self.hand, multiple, &mut rules.shapes);
        if multiple == 0 {
            let folded = rules.number(Verdict::folded());
            self.decide(self.hand, folded, rules);
        }
    }

    fn ask_for_raise(&mut self, rules: &mut Rules) -> Result<()> {
        let choice = rules.raise(AskedHand::none_at(&self.layout), &self.layout.dealer)?;
        if choice.at_will && self.layout.banker.is_some() {
            return self.wait_for_banker(Stage::Raise(choice.by_house), rules);
        }
        if self.banker_keeps_a_secret() {
            return self.wait(Stage::Forced(Reply::of_raise(choice.by_house)));
        }
        self.raise_if(choice.by_house, rules)
    }

    pub(super) fn raise_if(&mut self, raises: bool, rules: &mut Rules) -> Result<()> {
        if raises {
            self.layout.is_raised = true;
            self.tell(|| Event::Notice {
                text: format!("The {} raises, so every stake is doubled.", rules.house.labels.dealer()),
            });
            for hand in 0..self.layout.hands.len() {
                let multiple = table_stakes::raised_stake(&self.layout, hand);
                self.layout.raise(hand, multiple, &mut rules.shapes);
            }
        }
        self.deal_on(rules)
    }

    /// The first hand from this one on that has not folded.
    #[inline(always)]
    fn next_in_the_deal(&self, from: usize) -> Option<usize> {
        (from..self.layout.hands.len()).find(|&hand| !self.layout.hands[hand].has_folded())
    }

    #[inline(always)]
    fn take_opening_card(&mut self, card: Card, rules: &mut Rules) -> Result<()> {
        let step = self.card_step(rules);
        self.place_opening_card(card, step, rules)?;
        if step.side() == Side::Player
            && let Some(next) = self.next_in_the_deal(self.hand + 1)
        {
            self.hand = next;
            return self.wait(Stage::Deal);
        }
        self.deal_on(rules)
    }

    /// Who gets the opening card that the round waits for.
    #[inline(always)]
    fn card_step(&self, rules: &Rules) -> Step {
        rules.house.deal_steps[self.step].card().expect("the deal waits for a card only at a card's step")
    }

    #[inline(always)]
    fn place_opening_card(&mut self, card: Card, step: Step, rules: &mut Rules) -> Result<()> {
        match step {
            Step::Player | Step::Down => self.give(card, step == Step::Down, rules),
            Step::Up => {
                self.layout.face_up.take(card, Side::Dealer, &mut rules.shapes)?;
                self.give_dealer(card, rules)
            }
            Step::Hole => {
                self.layout.hidden.push(Hidden { card, holder: None });
                self.tell_card(card, None, true);
                self.layout.dealer.take(card, Side::Dealer, &mut rules.shapes)
            }
        }
    }

    // The offers, hand by hand; the peek; and the switches.

    pub(super) fn offer(&mut self, rules: &mut Rules) -> Result<()> {
        while self.offers.first().is_none() {
            self.hand += 1;
            if self.hand == self.layout.hands.len() {
                return self.peek(rules);
            }
            self.offers = self.offers_to_hand(rules)?;
            if self.hides_lack_of_offer(rules) {
                return self.wait(Stage::Forced(Reply::Decline));
            }
        }
        if self.offers.first() == Some(Move::Insure)
            && !table_stakes::covers_insurance(&self.layout, self.hand)
        {
            self.offers = self.offers.rest();
            return self.offer_or_say_there_is_none(rules);
        }
        self.wait(Stage::Offer)
    }

    fn offer_or_say_there_is_none(&mut self, rules: &mut Rules) -> Result<()> {
        if self.hides_lack_of_offer(rules) {
            return self.wait(Stage::Forced(Reply::Decline));
        }
        self.offer(rules)
    }

    #[inline(always)]
    fn offers_to_hand(&self, rules: &mut Rules) -> Result<Offers> {
        if self.layout.hands[self.hand].has_folded() {
            return Ok(Offers::NONE);
        }
        rules.offers(AskedHand::at(&self.layout, self.hand), &self.layout.face_up)
    }

    /// A hand that has folded or surrendered escapes the peek.
    fn peek(&mut self, rules: &mut Rules) -> Result<()> {
        let is_peeked_for = |_, each: &PlayerHand, rules: &Rules| {
            !each.has_folded() && !rules.shapes.get(Side::Player, each.hand.shape()).marks.surrendered
        };
        self.judge_together(Hook::Opening, is_peeked_for, rules)?;
        self.offer_switches(0, rules)
    }

    /// To each seat that has two hands, if both are undecided.
    fn offer_switches(&mut self, from: usize, rules: &mut Rules) -> Result<()> {
        if !rules.house.switch {
            self.hand = 0;
            return self.play_hands(rules);
        }
        let may_switch = |&hand: &usize| {
            let is_open = |each: &PlayerHand| {
                each.verdict.is_none() && !rules.shapes.get(Side::Player, each.hand.shape()).marks.surrendered
            };
            let hands = self.layout.hands_of(self.layout.hands[hand].seat);
            hands.clone().map(|each| each.0).eq([hand, hand + 1]) && hands.map(|each| each.1).all(is_open)
        };
        let next = (from..self.layout.hands.len()).find(may_switch);
        self.hand = next.unwrap_or(0);
        if next.is_some() { self.wait(Stage::Switch) } else { self.play_hands(rules) }
    }

    // Each hand's turn.

    #[inline(always)]
    pub(super) fn play_hands(&mut self, rules: &mut Rules) -> Result<()> {
        // Every hit comes here only to wait for its card, and this spares it a call.
        if self.layout.hands.get(self.hand).is_some_and(|playing| playing.owed > 0) {
            return self.wait(Stage::Draw);
        }
        self.play_turns(rules)
    }

    fn play_turns(&mut self, rules: &mut Rules) -> Result<()> {
        while let Some(playing) = self.layout.hands.get(self.hand) {
            if playing.owed > 0 {
                return self.wait(Stage::Draw);
            }
            let asked = AskedHand::at(&self.layout, self.hand);
            if playing.verdict.is_some() || playing.stood {
                self.hand += 1;
            } else if let Some(verdict) = rules.judge(Hook::Outright, asked, &self.layout.face_up)? {
                self.decide(self.hand, verdict, rules);
            } else {
                let legal = rules.moves(asked, &self.layout.face_up)?;
                self.moves = table_stakes::covered_moves(legal, &self.layout, self.hand, rules);
                self.withheld = legal.less(self.moves);
                let Some(only) = self.moves.forced() else { return self.wait(Stage::Choice) };
                if self.hand_keeps_a_secret() {
                    return self.wait(Stage::Forced(Reply::Move(only)));
                }
                self.tell_forced_move(self.hand, only, rules);
                self.make(only, rules)?;
                self.score(rules)?;
            }
        }
        self.turn_hole_cards();
        self.play_dealer(rules)
    }

    /// The two commonest moves get an arm each, so that the compiler works their effects out ahead.
    #[inline(always)]
    pub(super) fn make(&mut self, made: Move, rules: &mut Rules) -> Result<()> {
        match made {
            Move::Hit => self.carry_out(Move::Hit, rules),
            Move::Stand => self.carry_out(Move::Stand, rules),
            _ => self.carry_out_rarer_move(made, rules),
        }
    }

    #[inline(never)]
    fn carry_out_rarer_move(&mut self, made: Move, rules: &mut Rules) -> Result<()> {
        self.carry_out(made, rules)
    }

    #[inline(always)]
    fn carry_out(&mut self, made: Move, rules: &mut Rules) -> Result<()> {
        let hand = self.hand;
        let effect = rules.house.effect_of(made, self.moves, || self.layout.moving(hand, &rules.shapes));
        match effect {
            Ok(MoveEffect::Draws) => self.layout.hands[hand].owed = 1,
            Ok(MoveEffect::Stands) => self.layout.hands[hand].stood = true,
            Ok(MoveEffect::Insures) => self.insure(rules),
            Ok(MoveEffect::Splits(stakes)) => {
                self.turn_up(hand, 0);
                self.layout.split(hand, stakes, &rules.house, &mut rules.shapes)?;
            }
            Ok(MoveEffect::Changes(change)) => self.change(change, rules)?,
            Err(error) => return Err(rules.shapes.blame(Side::Player, error)),
        }
        Ok(())
    }

    fn insure(&mut self, rules: &Rules) {
        let PlayerHand { spot, stake, .. } = self.layout.hands[self.hand];
        let odds = rules.odds_of_insurance(self.offers);
        self.layout.spots[spot].insurance =
            Some(Insurance { multiple: stake.paid, odds, payout: Payout::ZERO });
    }

    fn change(&mut self, change: HandChange, rules: &mut Rules) -> Result<()> {
        let kept = self.layout.hands[self.hand].hand.cards().len() - usize::from(change.discards);
        if change.discards > 0
            && kept > 0
            && let Some(trace) = &rules.trace
        {
            // What is left depends on the order of the cards.
            trace.note(Fact::Hand(Side::Player, HandFact::ValueAt(kept as u8)));
        }
        self.turn_up(self.hand, if change.shows { 0 } else { kept });
        self.layout.change(self.hand, change, &mut rules.shapes);
        if change.reveals { self.reveal_hole_cards(rules) } else { Ok(()) }
    }

    // The dealer's turn and the showdown are in `dealer.rs`. The payout follows them.

    /// Insurance may need the dealer's second card, and a side bet the dealer's whole hand. Those
    /// cards come last, so that they change no verdict.
    pub(super) fn pay(&mut self, rules: &mut Rules) -> Result<()> {
        let Layout { spots, dealer, side_stakes, .. } = &self.layout;
        let waits = |side: &SideStake| rules.side_bets[side.side_bet].settles == Settles::AtTheEnd;
        if dealer.cards().len() < 2 && spots.iter().any(|spot| spot.insurance.is_some())
            || side_stakes.iter().any(waits)
                && !dealer.cards().is_empty()
                && rules.dealer_hits(AskedHand::in_place_of(&Hand::default(), &self.layout, 0), dealer)?
        {
            return self.wait(Stage::DealerShows);
        }
        self.settle_side_bets(Settles::AtTheEnd, rules)?;
        self.tell_side_bets(rules);
        let Layout { spots, dealer, .. } = &mut self.layout;
        for Spot { insurance, payout, .. } in spots {
            if let Some(insurance) = insurance {
                insurance.payout = insurance.pays(rules.shapes.scorer().starts_with_natural(dealer.cards()));
                *payout = insurance.payout;
            }
        }
        pay_hands(&mut self.layout, rules);
        self.wait(Stage::Over)
    }

    /// The layout as it would be paid if the round were called off now. A hand that has been decided is paid, and the
    /// other stakes are returned.
    pub fn layout_if_called_off(&self, rules: &Rules) -> Layout {
        let mut layout = self.layout.clone();
        layout.side_stakes.clear();
        for spot in &mut layout.spots {
            spot.insurance = None;
        }
        pay_hands(&mut layout, rules);
        layout
    }

    // What the steps share.

    /// Each goes by its spot's first hand. A side stake on a hand that has folded is returned.
    #[inline(always)]
    fn settle_side_bets(&mut self, now: Settles, rules: &mut Rules) -> Result<()> {
        let Layout { hands, dealer, side_stakes, .. } = &mut self.layout;
        for side in side_stakes {
            if rules.side_bets[side.side_bet].settles == now
                && let Some(first) = hands.iter().find(|each| each.spot == side.spot && !each.has_folded())
            {
                (side.verdict, side.payout) = rules.settle(side.side_bet, &first.hand, dealer)?;
            }
        }
        Ok(())
    }

    /// In a game that has a `score` of its own, counts the hands again after a card or a move.
    #[inline(always)]
    pub(super) fn score(&mut self, rules: &mut Rules) -> Result<()> {
        if rules.shapes.scorer().own.is_some() { self.layout.score(&mut rules.shapes) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn wait(&mut self, stage: Stage) -> Result<()> {
        self.stage = stage;
        Ok(())
    }

    #[inline(always)]
    fn turn_up(&mut self, hand: usize, from: usize) {
        if self.layout.hands[hand].down != 0 {
            self.turn_up_hidden_cards(hand, from);
        }
    }

    fn turn_up_hidden_cards(&mut self, hand: usize, from: usize) {
        let seat = Some(self.layout.hands[hand].seat);
        self.layout.turn_up(hand, from, |card| record_turn(&mut self.record, seat, card));
    }

    #[inline(always)]
    fn give(&mut self, card: Card, is_down: bool, rules: &mut Rules) -> Result<()> {
        self.tell_card(card, Some(self.hand), is_down);
        let each = &mut self.layout.hands[self.hand];
        if is_down {
            self.layout.hidden.push(Hidden { card, holder: Some(each.seat) });
            each.down |= 1 << each.hand.cards().len();
        }
        each.hand.take(card, Side::Player, &mut rules.shapes)
    }

    #[inline(always)]
    fn give_dealer(&mut self, card: Card, rules: &mut Rules) -> Result<()> {
        self.tell_card(card, None, false);
        self.layout.dealer.take(card, Side::Dealer, &mut rules.shapes)?;
        self.score(rules)
    }

    #[inline(always)]
    pub(super) fn decide(&mut self, hand: usize, verdict: VerdictId, rules: &Rules) {
        self.layout.hands[hand].verdict = Some(verdict);
        self.turn_up(hand, 0);
        self.tell_verdict(hand, verdict, rules);
    }
}

/// Adds what each hand that has a verdict wins or loses to its spot's payout, as far as any pot can pay that.
#[inline(always)]
fn pay_hands(layout: &mut Layout, rules: &Rules) {
    for each in &layout.hands {
        let Some(verdict) = each.verdict else { continue };
        let spot = &mut layout.spots[each.spot];
        spot.payout += rules.payout(verdict, each.stake);
        spot.rides += each.stake.whole() * u32::from(rules.verdict(verdict).rides);
    }
    pay_from_pot(layout, rules);
}
