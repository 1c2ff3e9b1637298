fn outright(hand, dealer) {
    if hand.cards[0].rank == 10 { win("ten first") } else { base::outright(hand, dealer) }
}
