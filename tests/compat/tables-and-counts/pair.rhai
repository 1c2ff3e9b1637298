//! Two cards of one rank.
const SETTLES = "deal";
const PAYS = "11:1";

fn settle(hand, dealer) {
    if hand.cards[0].rank == hand.cards[1].rank { win("pair", PAYS) }
}
