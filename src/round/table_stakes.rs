//! Table stakes: where a seat has a limit, it is offered nothing that it cannot pay for.

use crate::hooks::Rules;
use crate::table::{Layout, Money, Move, Moves, Payout, Side, Stakes};

/// What is left of the limit of a hand's seat, beside all that the seat has at stake.
#[inline]
fn spare(layout: &Layout, hand: usize) -> Option<Money> {
    let seat = layout.spot_of(hand).seat;
    let limit = *layout.limits.get(seat)?;
    let on_hands = layout.hands_of(seat).map(|(index, each)| units(each.stake.paid.into(), layout, index));
    let on_insurance =
        layout.spots_of(seat).filter_map(|spot| Some(spot.insurance?.stake().on_bet(spot.bet)));
    let on_side_bets = layout.side_stakes_of(seat).map(|side| Money::whole(side.stake.into()));
    Some(on_hands.chain(on_insurance).chain(on_side_bets).fold(limit, |left, staked| left - staked))
}

/// So many times a hand's bet.
fn units(times: u32, layout: &Layout, hand: usize) -> Money {
    Money::whole(u64::from(times) * u64::from(layout.spot_of(hand).bet))
}

fn is_covered(cost: Money, spare: Money) -> bool {
    cost == Money::ZERO || cost <= spare
}

/// Those of a hand's legal moves that its seat can pay for.
#[inline]
pub fn covered_moves(legal: Moves, layout: &Layout, hand: usize, rules: &Rules) -> Moves {
    let Some(spare) = spare(layout, hand) else { return legal };
    let multiple = rules.shapes.get(Side::Player, layout.hands[hand].hand.shape()).marks.multiple;
    let times_the_bet = |made: Move| match made {
        Move::Double | Move::Split if !legal.is_free(made) => layout.hands[hand].stake.whole(),
        _ => rules.house.actions.of(made).map_or(0, |action| u32::from(action.add) * u32::from(multiple)),
    };
    legal
        .iter()
        .filter(|&made| !is_covered(units(times_the_bet(made), layout, hand), spare))
        .fold(legal, Moves::without)
}

/// Those of a hand's stakes that its seat can pay for. A seat that covers none of them stakes as much as it can.
pub fn covered_stakes(legal: Stakes, layout: &Layout, hand: usize) -> Stakes {
    let Some(spare) = spare(layout, hand) else { return legal };
    // The bet itself is on the table already.
    let covers = |multiple: &u16| is_covered(units(u32::from(*multiple) - 1, layout, hand), spare);
    let most = (1..=Stakes::MAX).rfind(covers);
    Stakes::of(legal.iter().filter(covers).map(i64::from))
        .or(Stakes::of(most.map(i64::from)))
        .unwrap_or(Stakes::ONE)
}

pub fn covers_insurance(layout: &Layout, hand: usize) -> bool {
    let cost =
        Payout::INSURANCE_STAKE.times(layout.hands[hand].stake.paid.into()).on_bet(layout.spot_of(hand).bet);
    spare(layout, hand).is_none_or(|spare| is_covered(cost, spare))
}
