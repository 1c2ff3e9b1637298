fn opening(hand, dealer) {
    sleep(100);
}
