fn dealer_hits(hand, dealer) {
    let default = 17;
    dealer.total < default
}
