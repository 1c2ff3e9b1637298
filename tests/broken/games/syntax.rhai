fn dealer_hits(hand, dealer) {
    dealer.total < 17 and !hand.busted
}
