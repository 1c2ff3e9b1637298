//! My strategy.
//
// Compare:  vingtun sim GAME -s {file} -s {from}
// Solve:    vingtun solve GAME -s {file}
// Check:    vingtun check {file}
const EXTENDS = "{parent}";
{settings}
// Give a move, or a list of moves. The first legal move in a list is made.
// `base::` gives the answer of the strategy that this one extends.
fn decide(hand, table) {
    if hand.total == 16 && !hand.soft && !hand.pair && table.upcard == 10 {
        [STAND, HIT]
    } else {
        base::decide(hand, table)
    }
}
