fn decide(hand, table) {
    if hand.total < 17 { HIT }
}
