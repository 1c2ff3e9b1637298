fn opening(hand, dealer) {
    timestamp();
}
