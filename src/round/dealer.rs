//! The dealer's turn: the draws, the banker's choices, the hands that are called early, and the showdown.

use super::machine::{Round, Stage};
use super::telling::record_turn;
use crate::hooks::{AskedHand, BankersChoice, Hook, Rules};
use crate::table::{CallChoice, Move, PlayerHand, SeatId, Side};
use crate::text::Result;

impl Round {
    #[inline]
    pub(super) fn turn_hole_cards(&mut self) {
        self.layout.hidden.retain(|hidden| {
            if hidden.holder.is_none() {
                record_turn(&mut self.record, None, hidden.card);
            }
            hidden.holder.is_some()
        });
    }

    /// Turns the hole cards up before the dealer's turn. They follow the cards that were dealt face up.
    pub(super) fn reveal_hole_cards(&mut self, rules: &mut Rules) -> Result<()> {
        for hole in self.layout.hidden.iter().filter(|hidden| hidden.holder.is_none()) {
            self.layout.face_up.take(hole.card, Side::Dealer, &mut rules.shapes)?;
        }
        self.turn_hole_cards();
        Ok(())
    }

    #[inline]
    pub(super) fn play_dealer(&mut self, rules: &mut Rules) -> Result<()> {
        match self.dealers_draw(rules)? {
            None => self.show_down(rules),
            Some(draw) if rules.has_calls => self.call_hands(draw, rules),
            Some(draw) => self.draw_or_ask(draw, rules),
        }
    }

    /// A dealer who was dealt a card draws while any undecided hand calls for it. A banker chooses where none does, and
    /// some hand leaves it open. Gives nothing if the dealer stands.
    #[inline(always)]
    fn dealers_draw(&self, rules: &mut Rules) -> Result<Option<BankersChoice>> {
        let layout = &self.layout;
        if layout.dealer.cards().is_empty() {
            return Ok(None);
        }
        let mut house_hits = None;
        for hand in layout.undecided_hands() {
            let draw = rules.draw(AskedHand::at(layout, hand), &layout.dealer)?;
            if draw.at_will && layout.banker.is_some() {
                house_hits = house_hits.max(Some(draw.by_house));
            } else if draw.by_house {
                return Ok(Some(BankersChoice { by_house: true, at_will: false }));
            }
        }
        Ok(house_hits.map(|by_house| BankersChoice { by_house, at_will: true }))
    }

    #[inline(always)]
    fn draw_or_ask(&mut self, draw: BankersChoice, rules: &mut Rules) -> Result<()> {
        if !draw.at_will {
            return self.wait(Stage::DealerDraws);
        }
        self.wait_for_banker(Stage::Bank(if draw.by_house { Move::Hit } else { Move::Stand }), rules)
    }

    /// Before a draw or a choice: the hands that the game calls have their showdown. A banker may then call those that
    /// the game leaves open.
    #[inline(never)]
    fn call_hands(&mut self, draw: BankersChoice, rules: &mut Rules) -> Result<()> {
        let mut choice =
            CallChoice { seats: 0, may_stand: draw.at_will, house_calls: None, house_hits: draw.by_house };
        let mut called = Vec::new();
        for hand in self.layout.undecided_hands() {
            let call = rules.call(AskedHand::at(&self.layout, hand), &self.layout.dealer)?;
            let seat = self.layout.hands[hand].seat as u8;
            if call.at_will && self.layout.banker.is_some() {
                choice.seats |= 1 << seat;
                choice.house_calls = choice.house_calls.or(call.by_house.then_some(seat));
            } else if call.by_house {
                called.push(hand);
            }
        }
        if !called.is_empty() {
            self.judge_together(Hook::Showdown, |hand, _, _| called.contains(&hand), rules)?;
            self.play_dealer(rules)
        } else if choice.seats == 0 {
            self.draw_or_ask(draw, rules)
        } else {
            self.wait_for_banker(Stage::Call(choice), rules)
        }
    }

    /// The banker has a showdown with each hand of a seat that may be called, and then plays on.
    pub(super) fn call_seat(&mut self, seat: SeatId, rules: &mut Rules) -> Result<()> {
        let mut called = Vec::new();
        for hand in self.layout.undecided_hands().filter(|&hand| self.layout.hands[hand].seat == seat) {
            let call = rules.call(AskedHand::at(&self.layout, hand), &self.layout.dealer)?;
            if call.at_will {
                called.push(hand);
            }
        }
        self.judge_together(Hook::Showdown, |hand, _, _| called.contains(&hand), rules)?;
        self.play_dealer(rules)
    }

    #[inline(always)]
    pub(super) fn wait_for_banker(&mut self, stage: Stage, rules: &mut Rules) -> Result<()> {
        let layout = &mut self.layout;
        layout.bankers_shape = rules.shapes.of_banker(layout.dealer.shape(), layout.is_raised, &rules.house);
        self.wait(stage)
    }

    pub(super) fn show_down(&mut self, rules: &mut Rules) -> Result<()> {
        self.judge_together(Hook::Showdown, |_, each, _| each.verdict.is_none(), rules)?;
        self.pay(rules)
    }

    /// Asks a hook about each hand that `is_judged`, against the dealer's whole hand. No verdict is entered until all are
    /// known, so every call sees the table as it was before the first.
    #[inline(always)]
    pub(super) fn judge_together(
        &mut self,
        hook: Hook,
        is_judged: impl Fn(usize, &PlayerHand, &Rules) -> bool,
        rules: &mut Rules,
    ) -> Result<()> {
        self.verdicts.clear();
        for (hand, each) in self.layout.hands.iter().enumerate() {
            if is_judged(hand, each, rules)
                && let Some(verdict) =
                    rules.judge(hook, AskedHand::at(&self.layout, hand), &self.layout.dealer)?
            {
                self.verdicts.push((hand, verdict));
            }
        }
        for place in 0..self.verdicts.len() {
            let (hand, verdict) = self.verdicts[place];
            self.decide(hand, verdict, rules);
        }
        Ok(())
    }
}
