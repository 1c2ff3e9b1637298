//! My strategy.
//
// Try:    vingtun sim GAME -s {file}
// Solve:  vingtun solve GAME -s {file}
// Check:  vingtun check {file}

// The lowest total to stand on against a strong card. Change it with --set STAND_FROM=16.
const STAND_FROM = 17;

// Give a move, or a list of moves. The first legal move in a list is made. An ace is 11.
fn decide(hand, table) {
    if !hand.soft && hand.total == 11 {
        [DOUBLE, HIT, STAND]
    } else if hand.total >= STAND_FROM || !hand.soft && hand.total >= 13 && table.upcard <= 6 {
        [STAND, HIT]
    } else {
        [HIT, STAND]
    }
}

// `vingtun check` deals each example at blackjack, and the strategy must make its moves.
const EXAMPLES = [
    #{ name: "13 stands against a 6", cards: "10S 6H 3C 9D", moves: "stand" },
];
