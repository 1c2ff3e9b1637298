//! Ochko: the Russian twenty-one, played with 36 cards for the banker's pot.
//! Stake up to the pot on your first card, then hit or stand. An ace is 11, a king 4, a queen 3 and a jack 2,
//! and two aces count 21. A 21 wins at once. The banker draws at will, and wins ties.
//
// This is the form that cardgames.wiki gives under "21". Some houses play a last round once the pot has grown.

const RANKS = "6 7 8 9 10 J Q K A";
const VALUES = #{ A: 11, K: 4, Q: 3, J: 2 };
const DEAL = ["down", "up", "stake"];
const POT = 20;
const PLAYER = "punter";
const LABELS = #{ dealer: "banker" };
const STRATEGY = "best";

// The bank passes when the pot has grown to this many times its first size.
const PASS_AT = 3;
// Left alone, the banker stands on this total.
const BANK_STANDS_ON = 17;

const _PASS_AT = setting_is("PASS_AT", 2..=100);

// No other two cards make as much as two aces.
fn has_21(hand) {
    hand.total == TARGET || hand.len == 2 && hand.total == 2 * VALUES.A
}

// The pot cuts these stakes down to what it holds.
fn stakes(hand, dealer) {
    1..=100
}

fn outright(hand, dealer) {
    if has_21(hand) { win("twenty-one") } else { base::outright(hand, dealer) }
}

fn dealer_hits(hand, dealer) {
    if has_21(dealer) { false } else { at_will(dealer.total < BANK_STANDS_ON) }
}

fn showdown(hand, dealer) {
    if has_21(dealer) {
        lose("banker has twenty-one")
    } else if dealer.busted {
        win("banker busts")
    } else if hand.total > dealer.total {
        win("higher total")
    } else {
        lose(if hand.total == dealer.total { "banker wins ties" } else { "banker is higher" })
    }
}

fn after_round(round) {
    if round.pot >= PASS_AT * POT { [PASS_BANK] } else { [] }
}
