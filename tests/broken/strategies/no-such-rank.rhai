fn decide(hand, table) {
    if hand.cards[0].rank == "T" { STAND } else { HIT }
}
