fn showdown(hand, dealer) {
    if hand.total > dealer.total { win("higher") }
}
