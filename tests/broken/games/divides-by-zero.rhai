fn dealer_hits(hand, dealer) {
    17 / hand.splits > 1
}
