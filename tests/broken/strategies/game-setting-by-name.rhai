fn decide(hand, table) {
    if H17 { HIT } else { STAND }
}
