fn moves(hand, dealer) {
    if hand.len > 20 { [DOUBEL] } else { [HIT, STAND] }
}
