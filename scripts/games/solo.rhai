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

const EXAMPLES = [
    #{ name: "21 in two cards", cards: "AS KH", net: 1, reason: "Blackjack" },
    #{ name: "21 in three cards", cards: "AS 5H 5C", moves: "hit", net: 1, reason: "21" },
    #{ name: "an ace drops to 1", cards: "AS 5H KC", moves: "hit", legal: "hit stand" },
    #{ name: "a bust loses", cards: "KS 5H 9C", moves: "hit", net: -1 },
    #{ name: "standing ends the hand", cards: "9S 8H", moves: "stand", net: 0 },
];
