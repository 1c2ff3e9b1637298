fn dealer_hits(dealer, hand) {
    dealer.total < 17
}
