//! Playing a round out to see what a reply would bring. No card is dealt for good, and no money moves.

use super::Sitting;
use crate::hooks::Scene;
use crate::round::{Ask, Round, Want};
use crate::table::{Money, Party, Question, Reply, SeatId, Shoe, net_of};
use crate::text::Result;

impl Sitting {
    /// What the seat that is asked would net in all, if it gave this reply and `choose` gave every later reply of a
    /// person's. Each reply is tried on the same cards. `kept` is a copy of the round, from which the round is put back.
    pub fn try_reply(
        &mut self,
        kept: &Round,
        ask: Ask,
        reply: Reply,
        mut choose: impl FnMut(Question, &Scene) -> Reply,
    ) -> Result<Money> {
        let mut drawn = 0;
        // The shoe is copied only if the round takes more cards than are ready to deal.
        let mut copy: Option<Shoe> = None;
        self.round.take_reply(reply, &mut self.rules)?;
        loop {
            match self.round.want() {
                Want::Card => {
                    let card = match self.shoe.undealt().get(drawn) {
                        Some(&card) => card,
                        None => copy.get_or_insert_with(|| self.shoe.without_ready_cards()).draw()?,
                    };
                    drawn += 1;
                    self.round.take_card(card, &mut self.rules)?;
                }
                Want::Reply(next) => {
                    let reply = if self.seats[next.seat].is_person() {
                        self.show(&self.round, next, |scene| choose(next.question, scene))
                    } else {
                        self.consult(next)?
                    };
                    self.round.take_reply(reply, &mut self.rules)?;
                }
                Want::Nothing => break,
            }
        }
        let net = self.round.layout.net(ask.seat) + self.payments_due_to(ask.seat)?;
        self.round.copy(kept);
        Ok(net)
    }

    /// What `after_round` would bring a seat, after a round that is over but not yet in the ledger.
    #[inline]
    fn payments_due_to(&mut self, seat: SeatId) -> Result<Money> {
        if !self.rules.has_after_round {
            return Ok(Money::ZERO);
        }
        let layout = &mut self.round.layout;
        let mut bankrolls = std::mem::take(&mut layout.surroundings.bankrolls_after);
        bankrolls.clear();
        bankrolls.extend(self.ledger.bankrolls().enumerate().map(|(seat, before)| before + layout.net(seat)));
        layout.surroundings.bankrolls_after = bankrolls;
        let Some(after) = self.rules.after_round(layout)? else { return Ok(Money::ZERO) };
        Ok(net_of(&self.transfers_as_made(&after.transfers), Party::Seat(seat)))
    }
}
