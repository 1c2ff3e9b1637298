//! My side bet.
//
// Play:   vingtun play blackjack --side {file}
// Price:  vingtun solve blackjack --side {file}
// Check:  vingtun check {file}

const EXTENDS = "{parent}";

// Give a verdict, or nothing to lose. `base::` asks the side bet that this one extends.
fn settle(hand, dealer) {
    base::settle(hand, dealer)
}
