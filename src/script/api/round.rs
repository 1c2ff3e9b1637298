//! `round`: a round that is over, as `after_round` sees it.

use std::rc::Rc;

use super::hand::HandValue;
use super::view::Whose;
use super::{Call, Registry};
use crate::hooks::Fact;
use crate::table::{Money, Side};

#[derive(Clone)]
pub struct RoundValue(pub Rc<Call>);

pub fn register(api: &mut Registry) {
    api.add_type::<RoundValue>("Round", |_| "round".to_owned())
        .add(
            "round.hands",
            "All the punters' hands as they ended, in the order of play.",
            |round: &mut RoundValue| HandValue::others(&round.0),
        )
        .add("round.dealer", "The dealer's hand as it ended.", |round: &mut RoundValue| {
            HandValue::in_play(&round.0, Whose::Side(Side::Dealer))
        })
        .add("round.pot", "What the pot holds after the payouts, as a float.", |round: &mut RoundValue| {
            Money::units_of_fact(round.0.read(Fact::Pot))
        })
        .add(
            "round.number",
            "How many rounds this banker has dealt, this one included.",
            |round: &mut RoundValue| round.0.read(Fact::RoundNumber),
        );
}
