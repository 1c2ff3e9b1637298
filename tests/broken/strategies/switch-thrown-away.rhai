fn decide(hand, table) {
    switch hand.total { 12 => { HIT } }
    STAND
}
