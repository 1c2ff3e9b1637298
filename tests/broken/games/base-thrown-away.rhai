fn outright(hand, dealer) {
    base::outright(hand, dealer);
    if hand.len >= 5 { win("five cards") }
}
