//! Blackjack Switch: two hands that may swap their second cards, but a dealer's 22 pushes.
//! After the peek, switch or keep, and then play each hand as in blackjack. A natural pays 1:1,
//! and 21 made by a switch is no natural.

const EXTENDS = "blackjack";

const HANDS = 2;
const SWITCH = true;
const H17 = true;
const BLACKJACK_PAYS = "1:1";
const STRATEGY = "best";

// Only the dealer's natural ends a hand here, since the player's may be switched away.
fn opening(hand, dealer) {
    if dealer.natural { naturals(hand, dealer) }
}

// A natural that is kept is paid at once, unless the dealer has yet to get a second card.
fn outright(hand, dealer) {
    if hand.natural && HOLE_CARD { naturals(hand, dealer) } else { base::outright(hand, dealer) }
}

fn showdown(hand, dealer) {
    if dealer.total == 22 && !hand.natural { push("dealer has 22") } else { base::showdown(hand, dealer) }
}
