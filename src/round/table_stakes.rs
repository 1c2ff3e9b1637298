//! Table stakes: a hand is offered nothing that its seat cannot pay for, and nothing that the pot cannot cover.

use crate::hooks::Rules;
use crate::table::{Cover, Layout, Money, Moves, Payout, Pot, Side, Stakes};

/// What the pot and the seat's limit both cover for a hand, if there is either.
#[inline(always)]
fn cover(layout: &Layout, hand: usize) -> Option<Cover> {
    if layout.pot.is_none() && layout.limits.is_empty() { None } else { least_cover(layout, hand) }
}

fn least_cover(layout: &Layout, hand: usize) -> Option<Cover> {
    let in_pot = Pot::facing(layout, hand).map(|pot| pot.spare(layout.hands[hand].stake.whole()));
    let of_seat = if layout.limits.is_empty() { None } else { spare_of_seat(layout, hand) };
    let spare = match (in_pot, of_seat) {
        (Some(in_pot), Some(of_seat)) => in_pot.min(of_seat),
        _ => in_pot.or(of_seat)?,
    };
    Some(Cover::of(spare, layout.spot_of(hand).bet))
}

/// What is left of the limit of a hand's seat, beside all that the seat has at stake.
#[inline]
fn spare_of_seat(layout: &Layout, hand: usize) -> Option<Money> {
    let seat = layout.hands[hand].seat;
    let limit = *layout.limits.get(seat)?;
    let on_hands = layout
        .hands_of(seat)
        .map(|(index, each)| Money::of_bets(each.stake.paid.into(), layout.spot_of(index).bet));
    let on_insurance =
        layout.spots_of(seat).filter_map(|spot| Some(spot.insurance?.stake().on_bet(spot.bet)));
    let on_side_bets = layout.side_stakes_of(seat).map(|side| Money::whole(side.stake.into()));
    Some(on_hands.chain(on_insurance).chain(on_side_bets).fold(limit, |left, staked| left - staked))
}

#[inline(always)]
pub fn covered_moves(legal: Moves, layout: &Layout, hand: usize, rules: &Rules) -> Moves {
    if legal.less(Moves::HIT_OR_STAND) == Moves::NONE {
        return legal;
    }
    let Some(cover) = cover(layout, hand) else { return legal };
    let marks = rules.shapes.get(Side::Player, layout.hands[hand].hand.shape()).marks;
    cover.moves(legal, marks, &rules.house)
}

#[inline(always)]
pub fn covered_stakes(legal: Stakes, layout: &Layout, hand: usize) -> Stakes {
    cover(layout, hand).map_or(legal, |cover| cover.stakes(legal))
}

#[inline(always)]
pub fn raised_stake(layout: &Layout, hand: usize) -> u16 {
    Cover::raised_stake(cover(layout, hand), layout.hands[hand].stake.paid)
}

pub fn covers_insurance(layout: &Layout, hand: usize) -> bool {
    let cost =
        Payout::INSURANCE_STAKE.times(layout.hands[hand].stake.paid.into()).on_bet(layout.spot_of(hand).bet);
    cost == Money::ZERO || spare_of_seat(layout, hand).is_none_or(|spare| cost <= spare)
}
