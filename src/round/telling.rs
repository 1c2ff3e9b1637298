//! How a round records what happens, where anyone wants to know.

use super::{Ask, Event, Occurrence, Round};
use crate::cards::Card;
use crate::hooks::Rules;
use crate::table::{Move, Reply, SeatId};

impl Round {
    /// Records an event that everyone may be told of.
    #[inline]
    pub fn tell(&mut self, event: impl FnOnce() -> Event) {
        if let Some(record) = &mut self.record {
            record.push(Occurrence::Open(event()));
        }
    }

    /// Records a reply that is about to be taken. `by` is the strategy that chose it, if one did.
    #[inline]
    pub fn tell_reply(&mut self, ask: Ask, reply: Reply, by: Option<&str>, rules: &Rules) {
        if self.record.is_some() {
            let event = self.event_of_reply(ask.seat, ask.hand, reply, by, rules);
            // That an offer was made tells something of the hand's cards.
            let is_secret = reply == Reply::Decline && self.layout.hands[ask.hand].down != 0;
            let occurrence =
                if is_secret { Occurrence::private(ask.seat, event) } else { Occurrence::Open(event) };
            self.record.get_or_insert_default().push(occurrence);
        }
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
    #[inline]
    pub(super) fn tell_forced_move(&mut self, hand: usize, only: Move, rules: &Rules) {
        if self.record.is_none() {
            return;
        }
        let seat = self.layout.spot_of(hand).seat;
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
    #[inline]
    pub(super) fn tell_card(&mut self, card: Card, hand: Option<usize>, is_down: bool) {
        let Some(record) = &mut self.record else { return };
        let seat = hand.map(|hand| self.layout.spot_of(hand).seat);
        let hand = hand.map(|hand| self.layout.index_at_seat(hand));
        let face_up = Event::Card { seat, hand, card: Some(card.to_string()) };
        let face_down = Event::Card { seat, hand, card: None };
        record.push(match seat {
            _ if !is_down => Occurrence::Open(face_up),
            Some(holder) => {
                Occurrence::Secret { holder, to_holder: Some(face_up), to_others: Some(face_down) }
            }
            None => Occurrence::Open(face_down),
        });
    }
}
