//! A strategy: lets the dealer bust from a weak card, and otherwise draws to 17.

fn decide(hand, table) {
    let dealer_is_weak = table.upcard in 2..=6;
    let enough = if hand.soft { 18 } else if dealer_is_weak { 12 } else { 17 };
    if hand.total < enough { [HIT, STAND] } else { [STAND, HIT] }
}
