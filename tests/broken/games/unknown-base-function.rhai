fn showdown(hand, dealer) {
    base::show_down(hand, dealer)
}
