fn decide(hand, table) {
    if hand.total < 15 { [HIT, STAND] } else { STAND }
}
