//! Table stakes: a hand is offered nothing that its seat cannot pay for, and nothing that the pot cannot cover.

use crate::hooks::Rules;
use crate::table::{Layout, Money, Moves, Payout, Side, Stakes};

/// How much more may be put on a hand, if there is a limit.
#[inline]
fn spare(layout: &Layout, hand: usize) -> Option<Money> {
    let on_hands =
        layout.hands.iter().enumerate().map(|(index, each)| units(each.stake.whole(), layout, index));
    let in_pot = layout.pot.map(|pot| on_hands.fold(pot, |left, staked| left - staked));
    in_pot.into_iter().chain(spare_of_seat(layout, hand)).min()
}

/// What is left of the limit of a hand's seat, beside all that the seat has at stake.
#[inline]
fn spare_of_seat(layout: &Layout, hand: usize) -> Option<Money> {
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

/// How many more times its bet may be put on a hand, if there is a limit.
#[inline]
fn spare_bets(layout: &Layout, hand: usize) -> Option<u32> {
    Some(spare(layout, hand)?.times(layout.spot_of(hand).bet))
}

#[inline]
pub fn covered_moves(legal: Moves, layout: &Layout, hand: usize, rules: &Rules) -> Moves {
    let Some(spare) = spare_bets(layout, hand) else { return legal };
    let marks = rules.shapes.get(Side::Player, layout.hands[hand].hand.shape()).marks;
    legal.iter().filter(|&made| rules.house.cost_of(made, legal, marks) > spare).fold(legal, Moves::without)
}

/// A hand that can have none of its legal stakes is staked as high as it can be.
pub fn covered_stakes(legal: Stakes, layout: &Layout, hand: usize) -> Stakes {
    // The bet itself is on the table already.
    spare_bets(layout, hand).map_or(legal, |spare| legal.up_to(spare.saturating_add(1)))
}

/// A hand's stake after the banker's raise: twice what it was, as far as that is covered.
pub fn raised_stake(layout: &Layout, hand: usize) -> u16 {
    let stake = layout.hands[hand].stake.paid;
    stake + spare_bets(layout, hand).map_or(stake, |spare| spare.min(stake.into()) as u16)
}

pub fn covers_insurance(layout: &Layout, hand: usize) -> bool {
    let cost =
        Payout::INSURANCE_STAKE.times(layout.hands[hand].stake.paid.into()).on_bet(layout.spot_of(hand).bet);
    cost == Money::ZERO || spare_of_seat(layout, hand).is_none_or(|spare| cost <= spare)
}
