//! One hand of Twenty-One, with no dealer and no bets.
//! Hit to draw a card, or stand. Make 21 without going over. An ace is 11, or 1 where 11 would bust.

const DEAL = ["player", "player"];
const BETS = false;
const STRATEGY = "stand-at";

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
