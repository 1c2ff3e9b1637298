const DECKS = 0;
const VALUES = #{ A: 0 };
const RANKS = "A";

fn moves(hand, dealer) {
    [HIT]
}
