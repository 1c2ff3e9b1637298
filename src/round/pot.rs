//! Paying a round out of a pot.

use crate::hooks::Rules;
use crate::table::{Layout, Money, Payout, Spot};

/// Notes on each spot what the pot cannot pay it. The losses go into the pot first, and the wins are then paid in
/// the order of play for as long as the pot lasts.
#[inline]
pub fn pay_from_pot(layout: &mut Layout, rules: &Rules) {
    if let Some(pot) = layout.pot
        && layout.spots.iter().map(|spot| spot.payout.on_bet(spot.bet)).sum::<Money>() > pot
    {
        share_out(pot, layout, rules);
    }
}

/// For a pot that cannot pay everyone.
fn share_out(mut pot: Money, layout: &mut Layout, rules: &Rules) {
    let Layout { spots, hands, .. } = layout;
    // A spot that has split may both win and lose.
    let losses = |index: usize, spot: &Spot| {
        let of_hands = hands
            .iter()
            .filter(|each| each.spot == index)
            .filter_map(|each| Some(rules.payout(each.verdict?, each.stake)));
        let parts = of_hands.chain(spot.insurance.map(|insurance| insurance.payout));
        Money::ZERO
            - parts
                .fold(Payout::ZERO, |sum, part| sum + part.min(Payout::ZERO))
                .min(spot.payout)
                .on_bet(spot.bet)
    };
    spots.iter().enumerate().for_each(|(index, spot)| pot += losses(index, spot));
    for (index, spot) in spots.iter_mut().enumerate() {
        let won = spot.payout.on_bet(spot.bet) + losses(index, spot);
        let paid = won.min(pot);
        spot.unpaid = won - paid;
        pot = pot - paid;
    }
}
