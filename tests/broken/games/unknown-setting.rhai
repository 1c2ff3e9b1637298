const LIMIT = 17;

fn dealer_hits(hand, dealer) {
    hand.len > 20 && dealer.total < LIMT
}
