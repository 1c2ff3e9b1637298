fn dealer_hits(dealer) {
    dealer.total < 17
}
