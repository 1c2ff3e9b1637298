//! My side bet: two cards of one rank.
//
// Play:   vingtun play blackjack --side {file}
// Price:  vingtun solve blackjack --side {file}
// Check:  vingtun check {file}

// "deal" settles on the opening cards, and "end" on the hands as they end.
const SETTLES = "deal";
// The cards that the game must deal for it.
const NEEDS = ["player", "player"];
// What a pair pays.
const PAYS = "11:1";

// Give a verdict, or nothing to lose.
fn settle(hand, dealer) {
    if hand.cards[0].rank == hand.cards[1].rank { win("pair", PAYS) }
}
