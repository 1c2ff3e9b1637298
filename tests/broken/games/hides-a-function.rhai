fn count(hand) {
    hand.len
}
