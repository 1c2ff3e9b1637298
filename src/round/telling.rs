//! How a round records what happens, where anyone wants to know.
//!
//! A simulation keeps no record. So each function that tells only looks whether there is a record, and leaves the rest to
//! a function that stays out of the round's way.

use super::{Ask, Event, Occurrence, Round};
use crate::cards::Card;
use crate::hooks::Rules;
use crate::table::{Move, Reply, SeatId, Verdict, VerdictId};

/// Records that a card is turned up, for a seat or else for the dealer.
#[inline(always)]
pub(super) fn record_turn(record: &mut Option<Vec<Occurrence>>, seat: Option<SeatId>, card: Card) {
    #[inline(never)]
    fn push_turn(record: &mut Vec<Occurrence>, seat: Option<SeatId>, card: Card) {
        record.push(Occurrence::Open(Event::Turn { seat, card: card.name().to_owned() }));
    }
    if let Some(record) = record {
        push_turn(record, seat, card);
    }
}

impl Round {
    /// Records an event that everyone may be told of.
    #[inline]
    pub fn tell(&mut self, event: impl FnOnce() -> Event) {
        if let Some(record) = &mut self.record {
            record.push(Occurrence::Open(event()));
        }
    }

    /// Records a reply that is about to be taken. `by` is the strategy that chose it, if one did.
    pub fn tell_reply(&mut self, ask: Ask, reply: Reply, by: Option<&str>, rules: &Rules) {
        if self.record.is_none() {
            return;
        }
        let event = self.event_of_reply(ask.seat, ask.hand, reply, by, rules);
        // That an offer was made tells something of the hand's cards.
        let is_secret = reply == Reply::Decline && self.layout.hands[ask.hand].down != 0;
        let occurrence =
            if is_secret { Occurrence::private(ask.seat, event) } else { Occurrence::Open(event) };
        self.record.get_or_insert_default().push(occurrence);
    }

    #[inline(always)]
    pub(super) fn tell_verdict(&mut self, hand: usize, verdict: VerdictId, rules: &Rules) {
        if self.record.is_some() {
            self.record_verdict(hand, rules.verdict(verdict));
        }
    }

    #[inline(never)]
    fn record_verdict(&mut self, hand: usize, verdict: &Verdict) {
        let seat = self.layout.hands[hand].seat;
        let hand = self.layout.index_at_seat(hand);
        self.tell(|| Event::Verdict {
            seat,
            hand,
            outcome: verdict.outcome,
            reason: (*verdict.reason).to_owned(),
        });
    }

    /// Records what each side bet has won or lost.
    #[inline(always)]
    pub(super) fn tell_side_bets(&mut self, rules: &Rules) {
        if self.record.is_some() {
            self.record_side_bets(rules);
        }
    }

    #[inline(never)]
    fn record_side_bets(&mut self, rules: &Rules) {
        let results = self.layout.side_stakes.iter().map(|side| Event::SideBet {
            seat: self.layout.spots[side.spot].seat,
            name: rules.side_bets[side.side_bet].name.clone(),
            net: side.payout.on_bet(side.stake).units(),
        });
        self.record.get_or_insert_default().extend(results.map(Occurrence::Open));
    }

    fn event_of_reply(
        &self,
        seat: SeatId,
        hand: usize,
        reply: Reply,
        by: Option<&str>,
        rules: &Rules,
    ) -> Event {
        let labels = &rules.house.labels;
        Event::Move {
            seat,
            hand: self.layout.index_at_seat(hand),
            word: labels.ours(reply),
            label: match reply {
                Reply::Call(called) => format!("call {}", self.layout.surroundings.name(called.into())),
                _ => labels.word_at_bet(reply, self.layout.spot_of(hand).bet),
            },
            by: by.map(String::from),
        }
    }

    /// Records that a hand makes its only legal move. That a move was forced tells something of the hand's cards. So
    /// where a card is face down, the other seats are told of the move as if it had been chosen.
    #[inline(always)]
    pub(super) fn tell_forced_move(&mut self, hand: usize, only: Move, rules: &Rules) {
        if self.record.is_some() {
            self.record_forced_move(hand, only, rules);
        }
    }

    #[inline(never)]
    fn record_forced_move(&mut self, hand: usize, only: Move, rules: &Rules) {
        let seat = self.layout.hands[hand].seat;
        let reply = Reply::Move(only);
        let forced =
            (only != Move::Stand).then(|| Event::Forced { seat, label: rules.house.labels.word(reply) });
        let occurrence = if self.layout.hands[hand].down == 0 {
            forced.map(Occurrence::Open)
        } else {
            let to_others = Some(self.event_of_reply(seat, hand, reply, None, rules));
            Some(Occurrence::Secret { holder: seat, to_holder: forced, to_others })
        };
        self.record.get_or_insert_default().extend(occurrence);
    }

    /// Records a card that is dealt to a punter's hand, or else to the dealer. Only the hand's seat is told of a card
    /// that is face down.
    #[inline(always)]
    pub(super) fn tell_card(&mut self, card: Card, hand: Option<usize>, is_down: bool) {
        if self.record.is_some() {
            self.record_card(card, hand, is_down);
        }
    }

    #[inline(never)]
    fn record_card(&mut self, card: Card, hand: Option<usize>, is_down: bool) {
        let seat = hand.map(|hand| self.layout.hands[hand].seat);
        let hand = hand.map(|hand| self.layout.index_at_seat(hand));
        let face_up = Event::Card { seat, hand, card: Some(card.name().to_owned()) };
        let face_down = Event::Card { seat, hand, card: None };
        self.record.get_or_insert_default().push(match seat {
            _ if !is_down => Occurrence::Open(face_up),
            Some(holder) => {
                Occurrence::Secret { holder, to_holder: Some(face_up), to_others: Some(face_down) }
            }
            None => Occurrence::Open(face_down),
        });
    }
}
