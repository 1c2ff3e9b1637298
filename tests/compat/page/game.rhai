//! Blackjack à la maison: five cards win.
const EXTENDS = "blackjack";

fn outright(hand, dealer) {
    if hand.len >= 5 && !hand.busted { win("five cards ♠") } else { base::outright(hand, dealer) }
}
