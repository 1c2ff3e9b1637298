fn dealer_hits(hand, dealer) {
    dealer < 17
}
