//! Quinze: one card each, and the nearer to 15 wins. An ace is 1.
//! Hit or stand; 15 wins at once. Going over does not lose at once. If the dealer goes over too, or on a tie,
//! the stake rides on to the next round, doubled.
//
// This is the form that bennetdictionary.com gives under "Quinze".

const VALUES = #{ A: 1 };
const TARGET = 15;
const DEAL = ["down", "hole"];
const PLAYER = "punter";

// What the stake of a drawn game is multiplied by. 1 lets it ride as it is.
const RIDE_TIMES = 2;
// When vingtun plays the punter, it draws until the total is this or more.
const STAND_AT = 11;
// Left alone, the dealer stands on this total.
const BANK_STANDS_ON = 11;

const _RIDE_TIMES = setting_is("RIDE_TIMES", 1..=100);

fn outright(hand, dealer) {
    if hand.total == TARGET { win("fifteen") }
}

fn dealer_hits(hand, dealer) {
    if dealer.total < TARGET { at_will(dealer.total < BANK_STANDS_ON) } else { false }
}

fn showdown(hand, dealer) {
    if hand.busted && dealer.busted {
        ride("both are over", RIDE_TIMES)
    } else if hand.total == dealer.total {
        ride("tie", RIDE_TIMES)
    } else {
        base::showdown(hand, dealer)
    }
}

// How the punter plays when no one else does.
fn decide(hand, table) {
    if hand.total < STAND_AT { HIT } else { STAND }
}
