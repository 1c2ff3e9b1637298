//! What happens in a round, in order. A hand is named by its seat and its place among that seat's hands.

use crate::cards::Card;
use crate::table::{Reply, SeatId, VerdictId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Card {
        seat: SeatId,
        hand: usize,
        card: Card,
        is_down: bool,
    },
    /// A hole card is not told until it is turned.
    DealerCard(Option<Card>),
    /// A seat's card, or else the dealer's.
    Turned(Option<SeatId>, Card),
    /// By its place in the layout's side stakes.
    SideBetPaid(usize),
    Replied {
        seat: SeatId,
        hand: usize,
        reply: Reply,
    },
    Decided {
        seat: SeatId,
        hand: usize,
        verdict: VerdictId,
    },
}
