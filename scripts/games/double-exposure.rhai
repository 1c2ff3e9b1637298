//! Double Exposure: both dealer cards are face up, but ties lose and a natural pays even money.
//! Play as in blackjack. You may double only on 9 to 11 and on soft 19 and 20, and split once.
const EXTENDS = "blackjack";

const DECKS = 8;
const DEAL = ["player", "up", "player", "up"];
const BLACKJACK_PAYS = "1:1";
const MAX_HANDS = 2;
const INSURANCE = false;
const STRATEGY = "best";

// Which hard totals may double: "any", "9-11", "10-11" or "none".
const DOUBLE_ON = "9-11";

// Soft 19 and 20 may double too.
const DOUBLE_SOFT = true;

fn total_may_double(hand) {
    base::total_may_double(hand) || DOUBLE_SOFT && hand.soft && hand.total in 19..=20
}

// A natural wins even against a natural.
fn naturals(hand, dealer) {
    if hand.natural { win("blackjack", BLACKJACK_PAYS) } else { base::naturals(hand, dealer) }
}

fn showdown(hand, dealer) {
    if hand.total == dealer.total { lose("dealer wins ties") } else { base::showdown(hand, dealer) }
}
