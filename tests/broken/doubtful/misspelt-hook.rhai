fn dealer_hit(hand, dealer) {
    dealer.total < 16
}
