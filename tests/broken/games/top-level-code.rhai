let limit = 17;

fn dealer_hits(hand, dealer) {
    dealer.total < 17
}
