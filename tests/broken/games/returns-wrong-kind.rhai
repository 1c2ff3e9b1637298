fn dealer_hits(hand, dealer) {
    17
}
