//! The first two cards are of one rank. They pay more in one colour, and most in one suit.

const SETTLES = "deal";
const NEEDS = ["player", "player"];

// What each kind of pair pays.
const PAYS = #{ perfect: "25:1", coloured: "12:1", mixed: "6:1" };

fn settle(hand, dealer) {
    let first = hand.cards[0];
    let second = hand.cards[1];
    if first.rank != second.rank { return; }

    if first.suit == second.suit {
        win("perfect pair", PAYS.perfect)
    } else if is_red(first) == is_red(second) {
        win("coloured pair", PAYS.coloured)
    } else {
        win("mixed pair", PAYS.mixed)
    }
}

fn is_red(card) {
    card.suit in ["H", "D"]
}
