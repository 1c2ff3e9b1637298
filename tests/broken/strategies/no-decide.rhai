fn decied(hand, table) {
    STAND
}
