//! My strategy.
//
// Compare:  vingtun sim GAME -s {file} -s {from}
// Price:    vingtun solve GAME -s {file}
// Check:    vingtun check {file}
const EXTENDS = "{parent}";
{settings}
// Give a move, or a list of which the first legal one is made.
// `base::` asks the strategy that this one extends.
fn decide(hand, table) {
    if hand.total == 16 && !hand.soft && !hand.pair && table.upcard == 10 {
        [STAND, HIT]
    } else {
        base::decide(hand, table)
    }
}
