//! One hand of Twenty-One, with no dealer and no bets.

const DEAL = ["player", "player"];
const BETS = false;

fn outright(hand, dealer) {
    if hand.natural {
        win("Blackjack")
    } else if hand.total == TARGET {
        win(`${TARGET}`)
    } else {
        base::outright(hand, dealer)
    }
}

// There is no one to beat, so standing just ends the hand.
fn showdown(hand, dealer) {
    push(`stood on ${hand.total}`)
}
