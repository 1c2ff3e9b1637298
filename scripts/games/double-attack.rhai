//! Double Attack: see the upcard first, and double the bet if you like it. A natural pays even money.
//! There are no 10s in the shoe. Play as in blackjack, but double or surrender at any time.
const EXTENDS = "blackjack";

const DECKS = 8;
const RANKS = "A 2 3 4 5 6 7 8 9 J Q K";
const DEAL = ["up", "stake", "player", "player"] + if HOLE_CARD { ["hole"] } else { [] };
const BLACKJACK_PAYS = "1:1";
const SURRENDER_RULE = "late";
const STRATEGY = "best";

fn stakes(hand, dealer) {
    [1, 2]
}

fn offers(hand, dealer) {
    base::offers(hand, dealer).map(|offer| if offer == INSURE { at_odds(INSURE, "5:2") } else { offer })
}

// A doubled hand may still give up half its stake.
fn moves(hand, dealer) {
    if hand.doubles > 0 { [STAND, SURRENDER] } else { base::moves(hand, dealer) }
}

fn may_double(hand) {
    (DAS || hand.splits == 0) && total_may_double(hand)
}

fn may_surrender(hand) {
    SURRENDER_RULE != "none" && (HIT_SPLIT_ACES || hand.split_from != 11)
}
