fn dealer_hits(hand, dealer) {
    let deck = Deck();
    deck.shuffle();
    false
}
