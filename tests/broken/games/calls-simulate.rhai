fn dealer_hits(hand, dealer) {
    simulate("blackjack").results[0].ev > 0
}
