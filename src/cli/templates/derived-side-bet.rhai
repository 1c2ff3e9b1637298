//! My side bet.
//
// Play:   vingtun play blackjack --side {file}
// Solve:  vingtun solve blackjack --side {file}
// Check:  vingtun check {file}

const EXTENDS = "{parent}";

// Give `win`, `lose` or `push`. If the function gives none of them, the bet is lost.
// `base::` gives the answer of the side bet that this one extends.
fn settle(hand, dealer) {
    base::settle(hand, dealer)
}
