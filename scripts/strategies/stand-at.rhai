//! Hits below a fixed total, where the game allows.

// The lowest total to stand on.
const AT = 17;

fn decide(hand, table) {
    if hand.total < AT { [HIT, STAND] } else { [STAND, HIT] }
}
