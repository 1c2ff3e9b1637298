fn moves(hand, dealer) {
    ["HIT", "STAND"]
}
