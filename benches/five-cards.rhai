//! Blackjack in which five cards win at once.
const EXTENDS = "blackjack";

fn outright(hand, dealer) {
    if hand.len >= 5 && !hand.busted { win("five cards") } else { base::outright(hand, dealer) }
}
