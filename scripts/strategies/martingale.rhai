//! Basic strategy, with the bet doubled after each loss.
const EXTENDS = "basic";

// The first bet, and the bet after a win.
const UNIT = 1;

fn bet(table) {
    if table.last_bet == 0 || table.last_net > 0 {
        UNIT
    } else if table.last_net < 0 {
        table.last_bet * 2
    } else {
        table.last_bet
    }
}
