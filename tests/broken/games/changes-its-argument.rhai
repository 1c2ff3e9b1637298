fn dealer_hits(hand, dealer) {
    dealer.add(Card("AS"));
    false
}
