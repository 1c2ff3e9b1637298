const EXTENDS = "blackjack";

fn may_double(hand, dealer) {
    true
}
