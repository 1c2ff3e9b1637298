//! A strategy such as a user might write: no chart, one unit a round.

fn decide(hand, table) {
    let up = table.upcard;
    if hand.pair && (hand.soft || hand.total == 16) {
        [SPLIT, HIT, STAND]
    } else if hand.soft {
        if hand.total >= 18 { STAND } else if up in 5..=6 { [DOUBLE, HIT, STAND] } else { [HIT, STAND] }
    } else if hand.total in 10..=11 && up < hand.total {
        [DOUBLE, HIT]
    } else if hand.total >= 17 || hand.total >= 13 && up <= 6 {
        STAND
    } else {
        HIT
    }
}
