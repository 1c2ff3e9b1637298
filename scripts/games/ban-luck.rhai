//! Ban-luck, or Chinese blackjack: the banker settles with the hands one by one, and draws in between.
//! An ace is 11 or 10 in two cards, 10 or 1 in three, and 1 in more. Two aces pay 3:1, an ace with a ten 2:1, and
//! five cards 2:1, to either side. A dealt 15 may escape. Both sides need 16 to stand. Ties push.
//
// This follows Wikipedia's "Chinese Blackjack", with these departures. Extra cards are dealt face up. Only a punter
// may escape, and that ends only the punter's own hand. Five cards that make 21 get no extra prize. Houses differ on
// a bust hand against a bust banker, and here that is a tie.

const DEAL = ["down", "hole", "down", "hole"];
const VALUES = #{ A: 1 };
const PLAYER = "punter";
const STRATEGY = "learnt";
const LABELS = #{ dealer: "banker", surrender: "escape" };

// Left alone, the banker stands on this total.
const BANK_STANDS_ON = 17;

const _LEAST_TO_STAND = 16;

fn score(hand) {
    let aces = hand.count("A");
    let totals = [];
    for high in 0..=aces {
        if hand.len <= 2 {
            totals.push(hand.total + 9 * aces + high);
        } else if hand.len == 3 {
            totals.push(hand.total + 9 * high);
        }
    }
    if hand.len <= 3 { totals }
}

fn offers(hand, dealer) {
    if hand.total == 15 { [SURRENDER] } else { [] }
}

fn opening(hand, dealer) {
    let names = ["", "", "ban-luck", "ban-ban"];
    let own = opening_prize(hand);
    let bankers = opening_prize(dealer);
    if own > bankers {
        win(names[own], if own == 3 { "3:1" } else { "2:1" })
    } else if own < bankers {
        lose(`banker has ${names[bankers]}`, if bankers == 3 { "3:1" } else { "2:1" })
    } else if own > 0 {
        push(`both have ${names[own]}`)
    }
}

// How many times the bet two cards win at once.
fn opening_prize(hand) {
    if hand.count("A") == 2 { 3 } else if hand.natural { 2 } else { 0 }
}

fn has_five_cards(hand) {
    hand.len >= 5 && !hand.busted
}

// A bust hand stays hidden, in the hope that the banker busts too.
fn outright(hand, dealer) {
    if hand.surrendered { push("escapes") } else if has_five_cards(hand) { win("five cards", "2:1") }
}

fn moves(hand, dealer) {
    if hand.total < _LEAST_TO_STAND { [HIT] } else { base::moves(hand, dealer) }
}

fn dealer_hits(hand, dealer) {
    if dealer.len >= 5 || dealer.total >= TARGET { return false; }

    if dealer.total < _LEAST_TO_STAND { true } else { at_will(dealer.total < BANK_STANDS_ON) }
}

// Before drawing again, the house settles with each hand that has drawn, since that hand may well be bust.
fn dealer_calls(hand, dealer) {
    if dealer.total < _LEAST_TO_STAND { false } else { at_will(dealer.total < BANK_STANDS_ON && hand.len > 2) }
}

fn showdown(hand, dealer) {
    if has_five_cards(dealer) {
        lose("banker has five cards", "2:1")
    } else if hand.busted && dealer.busted {
        push("both are bust")
    } else {
        base::showdown(hand, dealer)
    }
}
