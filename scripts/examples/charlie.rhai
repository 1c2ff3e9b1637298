//! A house rule: blackjack where five cards win at once.
const EXTENDS = "blackjack";

// This many cards without busting win.
const CHARLIE = 5;

fn outright(hand, dealer) {
    if hand.len >= CHARLIE && !hand.busted { win("Charlie") } else { base::outright(hand, dealer) }
}
