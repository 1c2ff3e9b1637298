const DECKS = 0;
const RANKS = "A";

fn moves(hand, dealer) {
    [DOUBLE]
}
