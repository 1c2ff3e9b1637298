//! Spanish 21: no 10s in the shoe, but 21 always wins, and some 21s pay a bonus.
//! Play as in blackjack, but double on any number of cards, and surrender even after a double.
//! The bonuses are for 21 in five or more cards, and for 6-7-8 and 7-7-7, unless doubled.
const EXTENDS = "blackjack";

const RANKS = "A 2 3 4 5 6 7 8 9 J Q K";
const RESPLIT_ACES = true;
const HIT_SPLIT_ACES = true;
const SURRENDER_RULE = "late";
const STRATEGY = "best";

// A natural wins even against a natural.
fn opening(hand, dealer) {
    if hand.natural { win("blackjack", BLACKJACK_PAYS) } else { base::opening(hand, dealer) }
}

fn outright(hand, dealer) {
    if hand.total != TARGET {
        base::outright(hand, dealer)
    } else if hand.doubles > 0 {
        win("21")
    } else {
        bonus(hand) ?? win("21")
    }
}

fn bonus(hand) {
    if hand.len >= 7 {
        win("21 in seven or more cards", "3:1")
    } else if hand.len == 6 {
        win("21 in six cards", "2:1")
    } else if hand.len == 5 {
        win("21 in five cards", "3:2")
    } else if hand.count("7") == 3 {
        suit_bonus(hand, "7-7-7")
    } else if hand.count("6") == 1 && hand.count("7") == 1 && hand.count("8") == 1 {
        suit_bonus(hand, "6-7-8")
    }
}

fn suit_bonus(hand, name) {
    if !hand.suited {
        win(name, "3:2")
    } else if hand.count("S") > 0 {
        win(`${name} in spades`, "3:1")
    } else {
        win(`suited ${name}`, "2:1")
    }
}

// A doubled hand may be rescued: half its stake is the original bet.
fn moves(hand, dealer) {
    if hand.doubles > 0 { [STAND, SURRENDER] } else { base::moves(hand, dealer) }
}

// Any number of cards may double.
fn may_double(hand) {
    (DAS || hand.splits == 0) && total_may_double(hand)
}
