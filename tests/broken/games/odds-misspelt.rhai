fn showdown(hand, dealer) {
    win("always", "3/2")
}
