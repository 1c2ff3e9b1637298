fn decide(hand, table) {
    SPLIT
}
