const EXTENDS = "blackjack";

fn dealer_hits(hand, dealer) {
    dealer.cards[5].value < 17
}
