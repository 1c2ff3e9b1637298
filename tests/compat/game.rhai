//! A game that uses every hook.
const EXTENDS = "blackjack";

const DECKS = 2;
const VALUES = #{ J: 2 };
const MAX_BET = 8;
const STRATEGY = "strategy.rhai";

// This many cards without busting win.
const CHARLIE = 6;

const _CHARLIE = setting_is("CHARLIE", 3..=9);

fn offers(hand, dealer) {
    if hand.total == 16 { base::offers(hand, dealer) + [SURRENDER] } else { base::offers(hand, dealer) }
}

fn opening(hand, dealer) {
    if hand.count("7") == 2 && dealer.count("7") == 1 { push("sevens") } else { base::opening(hand, dealer) }
}

fn outright(hand, dealer) {
    if hand.len >= CHARLIE && !hand.busted { win("Charlie", "6:5") } else { base::outright(hand, dealer) }
}

fn moves(hand, dealer) {
    base::moves(hand, dealer).map(|move| if move == DOUBLE && hand.total == 9 { free(move) } else { move })
}

fn dealer_hits(hand, dealer) {
    dealer.len < 6 && base::dealer_hits(hand, dealer)
}

fn showdown(hand, dealer) {
    let verdict = base::showdown(hand, dealer);
    if verdict.outcome == "lose" && hand.doubles > 0 && !hand.free { lose(verdict.reason, "3:4") } else { verdict }
}
