fn dealer_hits(hand, dealer) {
    if dealer.soft { dealer.total < 18 }
    dealer.total < 17
}
