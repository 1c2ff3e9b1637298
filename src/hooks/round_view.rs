//! What a game's hook may see of the whole table, and how each of those facts is read.

use std::fmt;

use super::{HandView, Hook};
use crate::table::{Hand, Layout, Money, SeatId, Verdicts, code_of_text};

/// One of the round's hands, by its place in the order of play, or else the hand that the hook is asked about.
pub type WhichHand = Option<u8>;

/// A fact that only the real round can tell. A seat is given by its number at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(strum::EnumDiscriminants))]
#[cfg_attr(test, strum_discriminants(name(TableFactName), derive(strum::EnumIter)))]
pub enum TableFact {
    /// The call looks beyond its own two hands. It has no value, and comes before any other of these.
    Sight,
    /// How many seats play, and the seat at a place in their order.
    Seats,
    SeatAt(u8),
    SeatOf(WhichHand),
    BetOf(WhichHand),
    /// The verdict's number, or 0.
    VerdictOf(WhichHand),
    Name(u8),
    Bankroll(u8),
    PlaceOf(u8),
    /// What a seat holds, if it may not pay on credit and holds less than so many units. Otherwise −1.
    Shortfall(u8, u32),
    /// The player who holds the bank, or −1.
    BankingPlayer,
    Kitty,
    Pot,
    /// How many rounds the banker has dealt.
    Number,
    /// The code of the value that the game remembers under the key of this code, or 0. The key's code is kept as bytes,
    /// so that a fact stays small.
    Recall([u8; 8]),
}

/// As a script would write it.
impl fmt::Display for TableFact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TableFact::Sight => "hand.round",
            TableFact::Seats | TableFact::SeatAt(_) => "round.seats",
            TableFact::SeatOf(_) => "hand.seat",
            TableFact::BetOf(_) => "hand.bet",
            TableFact::VerdictOf(_) => "hand.verdict",
            TableFact::Name(_) => "seat.name",
            TableFact::Bankroll(_) => "seat.bankroll",
            TableFact::PlaceOf(_) => "seat.place",
            TableFact::Shortfall(..) | TableFact::BankingPlayer | TableFact::Kitty => "round.kitty",
            TableFact::Pot => "round.pot",
            TableFact::Number => "round.number",
            TableFact::Recall(_) => "round.recall",
        })
    }
}

/// The hand that a game's hook is asked about. In the real round it comes with the table that it lies on.
#[derive(Clone, Copy)]
pub struct AskedHand<'a> {
    pub view: HandView<'a>,
    /// The layout, and the hand's place in it. A question about the dealer alone has no hand.
    pub place: Option<(&'a Layout, Option<usize>)>,
}

impl<'a> AskedHand<'a> {
    #[inline(always)]
    pub fn at(layout: &'a Layout, hand: usize) -> AskedHand<'a> {
        AskedHand::in_place_of(&layout.hands[hand].hand, layout, hand)
    }

    /// Another hand, as if it lay at this place.
    #[inline(always)]
    pub fn in_place_of(other: &'a Hand, layout: &'a Layout, hand: usize) -> AskedHand<'a> {
        AskedHand { view: other.into(), place: Some((layout, Some(hand))) }
    }

    pub fn none_at(layout: &'a Layout) -> AskedHand<'a> {
        AskedHand { view: HandView::default(), place: Some((layout, None)) }
    }
}

impl<'a, H: Into<HandView<'a>>> From<H> for AskedHand<'a> {
    #[inline(always)]
    fn from(hand: H) -> AskedHand<'a> {
        AskedHand { view: hand.into(), place: None }
    }
}

/// Which face-down cards of the round's hands a hook may see.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vantage {
    None,
    OfSeat(SeatId),
    All,
}

#[derive(Clone, Copy)]
pub struct RoundView<'a> {
    /// It holds more than may be seen.
    pub(super) layout: &'a Layout,
    pub(super) hand: Option<usize>,
    pub(super) hook: Hook,
    /// The verdicts by their numbers, while a script is being called.
    pub verdicts: Option<&'a Verdicts>,
}

impl<'a> RoundView<'a> {
    /// A hook that offers a seat a choice sees what that seat sees. One that stands for the banker's choice sees what
    /// the banker sees. Only a hook that judges sees every card.
    pub(super) fn sight(&self) -> Vantage {
        match self.hook {
            Hook::Opening | Hook::Showdown | Hook::BankPasses | Hook::AfterRound => Vantage::All,
            Hook::Stakes | Hook::Offers | Hook::Outright | Hook::Moves => {
                self.hand.map_or(Vantage::None, |hand| Vantage::OfSeat(self.layout.hands[hand].seat))
            }
            _ => Vantage::None,
        }
    }

    pub fn name(&self, seat: SeatId) -> &'a str {
        self.layout.surroundings.name(seat)
    }

    pub fn memory(&self) -> &'a crate::table::GameMemory {
        &self.layout.surroundings.memory
    }

    fn bankroll(&self, seat: u8) -> Money {
        let around = &self.layout.surroundings;
        let is_over = matches!(self.hook, Hook::BankPasses | Hook::AfterRound);
        let bankrolls = if is_over { &around.bankrolls_after } else { &around.bankrolls };
        bankrolls.get(usize::from(seat)).copied().unwrap_or_default()
    }

    /// A hand or a seat that is not there reads as −1.
    pub fn read(&self, fact: TableFact) -> i64 {
        let layout = self.layout;
        let around = &self.layout.surroundings;
        let hand = |which: WhichHand| layout.hands.get(which.map(usize::from).or(self.hand)?);
        let number = |number: Option<usize>| number.map_or(-1, |number| number as i64);
        match fact {
            TableFact::Sight => 0,
            TableFact::Seats => layout.seats_in_play().count() as i64,
            TableFact::SeatAt(place) => number(layout.seats_in_play().nth(place.into())),
            TableFact::SeatOf(which) => number(hand(which).map(|hand| layout.spots[hand.spot].seat)),
            TableFact::BetOf(which) => hand(which).map_or(-1, |hand| layout.spots[hand.spot].bet.into()),
            TableFact::VerdictOf(which) => {
                hand(which).and_then(|hand| hand.verdict).map_or(0, |id| id.0.get().into())
            }
            TableFact::Name(seat) => code_of_text(around.name(seat.into())).cast_signed(),
            TableFact::Bankroll(seat) => self.bankroll(seat).as_fact(),
            TableFact::PlaceOf(seat) => layout.place_of(seat.into()) as i64,
            TableFact::Shortfall(seat, units) => {
                let held = self.bankroll(seat).max(Money::ZERO);
                if !layout.limits.is_empty() && held < Money::whole(units.into()) {
                    held.as_fact()
                } else {
                    -1
                }
            }
            TableFact::BankingPlayer => number(around.banking_player),
            TableFact::Kitty => around.kitty.unwrap_or_default().as_fact(),
            TableFact::Pot => layout.pot_after().unwrap_or_default().as_fact(),
            TableFact::Number => layout.number.into(),
            TableFact::Recall(key) => around
                .memory
                .recall(u64::from_ne_bytes(key))
                .map_or(0, |reminder| reminder.value_code().cast_signed()),
        }
    }
}
