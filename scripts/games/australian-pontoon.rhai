//! Australian pontoon: Spanish 21 with no hole card, where a dealer's natural takes only a part of what is staked.
//! There are no 10s in the shoe, but 21 always wins, and some 21s pay a bonus. An ace that you double on counts 1.
//! The dealer hits soft 17.
//
// This follows Wikipedia's "Malaysian Pontoon". It leaves out the jackpot for three suited sevens against a seven.
// Casinos differ on which hands may double, and here any may.
const EXTENDS = "spanish-21";

const DECKS = 8;
const H17 = true;
const HOLE_CARD = false;
const STRATEGY = "learnt";

// What a dealer's natural takes, beside the bets that are bust: "BB+1" is one bet from the box, and "OBBO" is one bet
// from each hand.
const NATURAL_TAKES = "BB+1";

const _NATURAL_TAKES = setting_is("NATURAL_TAKES", ["BB+1", "OBBO"]);

// Of a doubled hand's aces, only one that the double has drawn may count 11.
fn score(hand) {
    if hand.doubles > 0 && hand.soft && hand.cards[-1].rank != "A" { hand.total - 10 }
}

// A surrender waits for the dealer's second card, if that card could make a natural. The rescue of a double does not.
fn outright(hand, dealer) {
    let waits = hand.surrendered && hand.doubles == 0 && dealer.total >= 10;
    if !waits { base::outright(hand, dealer) }
}

fn dealer_hits(hand, dealer) {
    if hand.surrendered { dealer.len < 2 } else { base::dealer_hits(hand, dealer) }
}

fn showdown(hand, dealer) {
    if !dealer.natural {
        if hand.surrendered { lose("surrender", "1:2") } else { base::showdown(hand, dealer) }
    } else if NATURAL_TAKES == "OBBO" || is_first_in_its_box(hand) {
        lose("dealer has blackjack", `1:${hand.stake}`)
    } else {
        push("the box has lost its one bet")
    }
}

// Whether every earlier hand from the same split has been decided already.
fn is_first_in_its_box(hand) {
    if hand.index == 0 { return true; }

    let hands = hand.seat.hands;
    let place = hands.index_of(|other| other.index == hand.index && (HANDS == 1 || other == hand));
    hands.extract(place - hand.index, hand.index).all(|other| other.verdict != ())
}
