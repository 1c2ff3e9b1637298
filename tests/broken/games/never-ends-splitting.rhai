const DECKS = 0;

fn moves(hand, dealer) {
    [SPLIT]
}
