//! My side bet: two cards of one rank.
//
// Play:   vingtun play blackjack --side {file}
// Solve:  vingtun solve blackjack --side {file}
// Check:  vingtun check {file}

// When the bet is decided: "deal" for the opening cards, or "end" for the finished hands.
const SETTLES = "deal";
// The cards that a game must deal for this bet to be offered.
const NEEDS = ["player", "player"];
// What a pair pays.
const PAYS = "11:1";

// Give `win`, `lose` or `push`. If the function gives none of them, the bet is lost.
fn settle(hand, dealer) {
    if hand.cards[0].rank == hand.cards[1].rank { win("pair", PAYS) }
}
