fn moves(hand, dealer) {
    if hand.total < 21 { [HIT, STAND] }
    return [];
}
