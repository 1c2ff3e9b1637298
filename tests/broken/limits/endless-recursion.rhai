fn opening(hand, dealer) {
    opening(hand, dealer)
}
