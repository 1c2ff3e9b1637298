fn decide(hand, table) {
    if table.dealer.cards[1].value > 6 { HIT } else { STAND }
}
