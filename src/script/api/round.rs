//! `round` and `seat`: the whole table, as a game's hooks see it.

use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::hand::HandValue;
use super::view::Whose;
use super::{Call, Registry};
use crate::hooks::{Fact, TableFact, WhichHand};
use crate::script::context::RhaiResult;
use crate::table::{Money, Side, VerdictId};
use crate::text::{Error, Result};

#[derive(Clone)]
pub struct RoundValue(pub Rc<Call>);

#[derive(Clone)]
pub struct SeatValue {
    call: Rc<Call>,
    /// The seat's number at the table.
    pub seat: u8,
}

impl SeatValue {
    fn of(call: &Rc<Call>, fact: TableFact) -> SeatValue {
        SeatValue { call: call.clone(), seat: call.read_table(fact) as u8 }
    }

    pub fn name(&self) -> String {
        self.call.read_table(TableFact::Name(self.seat));
        self.call.with_round(|round| round.name(self.seat.into()).to_owned())
    }

    /// The places of its hands in the order of play.
    fn places(&self) -> impl Iterator<Item = u8> {
        let all = (0..=u8::MAX).take(self.call.read(Fact::Others) as usize);
        all.filter(|&place| self.call.read_table(TableFact::SeatOf(Some(place))) == i64::from(self.seat))
    }

    fn hands(&mut self) -> Array {
        self.places()
            .map(|place| Dynamic::from(HandValue::in_play(&self.call, Whose::Other(place))))
            .collect()
    }

    /// Whether it has bet nothing on this round.
    pub fn only_watches(&self) -> bool {
        self.places().all(|place| self.call.read_table(TableFact::BetOf(Some(place))) == 0)
    }
}

/// The call in which a hand is in play, if that call may see the table through this property.
fn call_of<'a>(hand: &'a HandValue, property: &str) -> Result<(&'a Rc<Call>, Whose)> {
    let HandValue::InPlay { call, side, .. } = hand else {
        return Err(Error::new(format!("this hand is not on the table, so it has no `{property}`"))
            .note("ask the hook's own `hand`, or one of `hand.round.hands`"));
    };
    call.look_at_the_table(&format!("reads `hand.{property}`"))?;
    Ok((call, *side))
}

/// The call in which a punter's hand is in play, for a property that the dealer's hand lacks.
fn punters<'a>(hand: &'a HandValue, property: &str) -> Result<(&'a Rc<Call>, WhichHand)> {
    match call_of(hand, property)? {
        (call, Whose::Side(Side::Player)) => Ok((call, None)),
        (call, Whose::Other(place)) => Ok((call, Some(place))),
        _ => Err(Error::new(format!("the dealer's hand has no `{property}`"))
            .note("only a punter's hand has; to pay the banker, name \"bank\"")),
    }
}

fn verdict(hand: &mut HandValue) -> RhaiResult<Dynamic> {
    let (call, which) = punters(hand, "verdict")?;
    let number = call.read_table(TableFact::VerdictOf(which)) as u32;
    let Some(id) = std::num::NonZeroU32::new(number).map(VerdictId) else { return Ok(Dynamic::UNIT) };
    if !id.lasts() {
        call.context.note(Fact::Unnumbered);
    }
    let verdict = call.with_round(|round| round.verdicts.map(|verdicts| verdicts.get(id).clone()));
    Ok(verdict.map_or(Dynamic::UNIT, Dynamic::from))
}

pub fn register(api: &mut Registry) {
    api.add_type::<RoundValue>("Round", |_| "round".to_owned())
        .add_type::<SeatValue>("Seat", SeatValue::name);
    register_hand(api);
    register_round(api);
    register_seat(api);
}

fn register_hand(api: &mut Registry) {
    api.add(
        "hand.seat",
        "In a game: the seat that plays the hand.",
        |hand: &mut HandValue| -> RhaiResult<SeatValue> {
            let (call, which) = punters(hand, "seat")?;
            Ok(SeatValue::of(call, TableFact::SeatOf(which)))
        },
    )
    .add(
        "hand.bet",
        "In a game: the hand's opening bet, in units.",
        |hand: &mut HandValue| -> RhaiResult<i64> {
            let (call, which) = punters(hand, "bet")?;
            Ok(call.read_table(TableFact::BetOf(which)))
        },
    )
    .add("hand.verdict", "In a game: the hand's verdict, or nothing while the hand is undecided.", verdict)
    .add(
        "hand.round",
        "In a game: the round that the hand is in.",
        |hand: &mut HandValue| -> RhaiResult<RoundValue> {
            Ok(RoundValue(call_of(hand, "round")?.0.clone()))
        },
    );
}

fn register_round(api: &mut Registry) {
    api.add("round.hands", "All the punters' hands, in the order of play.", |round: &mut RoundValue| {
        HandValue::others(&round.0)
    })
    .add("round.dealer", "The dealer's hand, as far as the hook may see it.", |round: &mut RoundValue| {
        HandValue::in_play(&round.0, Whose::Side(Side::Dealer))
    })
    .add("round.seats", "The punters' seats that play this round, in order.", |round: &mut RoundValue| {
        let places = 0..round.0.read_table(TableFact::Seats) as u8;
        places
            .map(|place| Dynamic::from(SeatValue::of(&round.0, TableFact::SeatAt(place))))
            .collect::<Array>()
    })
    .add(
        "round.pot",
        "What the pot holds, as a float. In `after_round`, the bets have been paid.",
        |round: &mut RoundValue| Money::units_of_fact(round.0.read_table(TableFact::Pot)),
    )
    .add(
        "round.number",
        "How many rounds this banker has dealt, this one included.",
        |round: &mut RoundValue| round.0.read_table(TableFact::Number),
    );
}

fn register_seat(api: &mut Registry) {
    api.add("seat.name", "The name of the seat's person or bot.", |seat: &mut SeatValue| seat.name())
        .add(
            "seat.bankroll",
            "The seat's money before this round, as a float. In `after_round`, the bets have been paid.",
            |seat: &mut SeatValue| Money::units_of_fact(seat.call.read_table(TableFact::Bankroll(seat.seat))),
        )
        .add("seat.hands", "The seat's hands, in the order of play.", SeatValue::hands)
        .add(
            "seat.place",
            "The seat's place in this round's order of play, from 0.",
            |seat: &mut SeatValue| seat.call.read_table(TableFact::PlaceOf(seat.seat)),
        );
}
