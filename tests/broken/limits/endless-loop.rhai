fn opening(hand, dealer) {
    loop {}
}
