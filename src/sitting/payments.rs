//! What a game does once a round's bets have been paid: it moves money, and it remembers.

use std::rc::Rc;

use serde::Serialize;

use super::{Sitting, possessive};
use crate::hooks::{AfterRound, Hook};
use crate::round::Event;
use crate::table::{GameMemory, Layout, Money, Party, Transfer};
use crate::text::{Error, Result};

/// Money that the game has moved after a round, apart from the bets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Payment {
    /// Who has paid: a seat's name, `"house"` or `"kitty"`.
    pub from: String,
    /// Who has been paid, likewise.
    pub to: String,
    /// In units.
    pub amount: f64,
    /// Why, in the game's words.
    pub reason: String,
    #[serde(skip)]
    pub(crate) transfer: Transfer,
}

impl Payment {
    /// Those of the round on the table.
    pub(crate) fn all_on(layout: &Layout) -> Vec<Payment> {
        let name = |party| match party {
            Party::Seat(seat) => layout.surroundings.name(seat).to_owned(),
            Party::Bank | Party::House => "house".to_owned(),
            Party::Kitty => "kitty".to_owned(),
        };
        let payment = |transfer: &Transfer| Payment {
            from: name(transfer.from),
            to: name(transfer.to),
            amount: transfer.amount.units(),
            reason: transfer.reason.to_string(),
            transfer: transfer.clone(),
        };
        layout.transfers.iter().map(payment).collect()
    }
}

impl Sitting {
    /// Puts on the layout what the game may know of the table in the round that is about to be dealt.
    #[inline(always)]
    pub(super) fn show_surroundings(&mut self) {
        let banking_player = self.seat_that_banks();
        let around = &mut self.round.layout.surroundings;
        around.bankrolls.clear();
        around.bankrolls.extend(self.ledger.bankrolls());
        around.banking_player = banking_player;
        around.lead = self.lead;
        around.kitty = self.ledger.kitty();
        around.memory.clone_from(&self.memory);
    }

    /// Asks `after_round`, makes its payments, and keeps what it remembers. Returns its answer, if the game has the hook.
    #[inline]
    pub(super) fn pay_and_remember(&mut self) -> Result<Option<Rc<AfterRound>>> {
        if !self.rules.has_after_round && !self.bank_can_pass() {
            return Ok(None);
        }
        let after = &mut self.round.layout.surroundings.bankrolls_after;
        after.clear();
        after.extend(self.ledger.bankrolls());
        let Some(after) = self.rules.after_round(&self.round.layout)? else { return Ok(None) };
        if !after.reminders.is_empty() {
            self.remember(&after)?;
        }
        if !after.transfers.is_empty() {
            self.pay_as_asked(&after.transfers);
        }
        Ok(Some(after))
    }

    fn remember(&mut self, after: &AfterRound) -> Result<()> {
        let mut memory = self.memory.clone();
        after.reminders.iter().for_each(|reminder| memory.remember(reminder));
        if memory.keys() > GameMemory::MOST_KEYS {
            return Err(Error::new("the game's memory is full")
                .at(self.rules.place_of(Hook::AfterRound))
                .note(format!(
                    "it holds {} keys; `round.remember(key, ())` forgets one",
                    GameMemory::MOST_KEYS
                )));
        }
        self.memory = memory;
        Ok(())
    }

    pub(super) fn transfers_as_made(&self, asked: &[Transfer]) -> Vec<Transfer> {
        let kitty = self.ledger.kitty().unwrap_or_default();
        let limit_of = |seat| self.ledger.limit(seat).map(|limit| limit.max(Money::ZERO));
        Transfer::as_made(asked, kitty, self.seat_that_banks(), limit_of)
    }

    fn pay_as_asked(&mut self, asked: &[Transfer]) {
        let made = self.transfers_as_made(asked);
        made.iter().for_each(|transfer| self.ledger.transfer(transfer));
        self.round.layout.transfers = made;
        if self.round.record.is_some() {
            for Payment { from, to, amount, reason, .. } in Payment::all_on(&self.round.layout) {
                self.tell(Event::Payment { from, to, amount, reason });
            }
            self.tell_of_payments_cut(asked);
        }
    }

    fn tell_of_payments_cut(&mut self, asked: &[Transfer]) {
        let kitty = self.round.layout.surroundings.kitty.unwrap_or_default();
        let in_full = Transfer::as_made(asked, kitty, self.seat_that_banks(), |_| None);
        for seat in 0..self.seats.len() {
            let paid_in = |transfers: &[Transfer]| -> Money {
                transfers.iter().filter(|each| each.from == Party::Seat(seat)).map(|each| each.amount).sum()
            };
            let due = paid_in(&in_full);
            let paid = paid_in(&self.round.layout.transfers);
            if paid < due {
                let whose = possessive(&self.seats[seat].name);
                self.notice(format!("{whose} bankroll covers only {paid} of the {due} that is due."));
            }
        }
    }
}
