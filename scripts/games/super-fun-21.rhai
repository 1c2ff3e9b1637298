//! Super Fun 21: one deck and generous rules, but most naturals pay even money.
//! Play as in blackjack, but double or surrender at any time, and surrender even after a double.
//! Unless doubled, six cards win at once, and 21 in five or more pays 2:1. So does a natural in diamonds.
const EXTENDS = "blackjack";

const DECKS = 1;
const PENETRATION = 0.5;
const H17 = true;
const BLACKJACK_PAYS = "1:1";
const RESPLIT_ACES = true;
const HIT_SPLIT_ACES = true;
const SURRENDER_RULE = "late";
const STRATEGY = "best";

// A natural wins even against a natural.
fn opening(hand, dealer) {
    if !hand.natural {
        base::opening(hand, dealer)
    } else if hand.count("D") == 2 {
        win("blackjack in diamonds", "2:1")
    } else {
        win("blackjack", BLACKJACK_PAYS)
    }
}

fn outright(hand, dealer) {
    if hand.busted || hand.surrendered || hand.doubles > 0 {
        base::outright(hand, dealer)
    } else if hand.len >= 5 && hand.total == TARGET {
        win("21 in five or more cards", "2:1")
    } else if hand.len >= 6 {
        win("six cards")
    }
}

// A doubled hand may be rescued: half its stake is the original bet.
fn moves(hand, dealer) {
    if hand.doubles > 0 { [STAND, SURRENDER] } else { base::moves(hand, dealer) }
}

fn may_double(hand) {
    (DAS || hand.splits == 0) && total_may_double(hand)
}

fn may_surrender(hand) {
    SURRENDER_RULE != "none"
}
