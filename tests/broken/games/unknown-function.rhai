fn showdown(hand, dealer) {
    if hand.len > 20 { loose("too many") } else { base::showdown(hand, dealer) }
}
