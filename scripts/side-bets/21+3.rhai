//! The two cards and the upcard make a flush, a straight or three of a kind.

const SETTLES = "deal";
const NEEDS = ["player", "player", "up"];

// What each of them pays.
const PAYS = #{ flush: "9:1", straight: "9:1", three_of_a_kind: "9:1", straight_flush: "9:1" };

// The order of the ranks. An ace may also follow a king.
const _PLACES = #{ A: 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, J: 11, Q: 12, K: 13, X: 99 };

fn settle(hand, dealer) {
    let upcard = dealer.cards[0];
    let run = run_of(hand.cards[0], hand.cards[1], upcard);
    let flush = upcard.suit != "" && hand.count(upcard.suit) == hand.len;

    if run == "straight" && flush {
        win("straight flush", PAYS.straight_flush)
    } else if run == "three of a kind" {
        win(run, PAYS.three_of_a_kind)
    } else if run == "straight" {
        win(run, PAYS.straight)
    } else if flush {
        win("flush", PAYS.flush)
    }
}

// "straight", "three of a kind" or "".
fn run_of(first, second, third) {
    let places = [_PLACES[first.rank], _PLACES[second.rank]];
    if abs(places[0] - places[1]) in 3..=10 { return ""; }

    places.push(_PLACES[third.rank]);
    places.sort();
    if places[0] == places[2] {
        "three of a kind"
    } else if places == [places[0], places[0] + 1, places[0] + 2] || places == [1, 12, 13] {
        "straight"
    } else {
        ""
    }
}
