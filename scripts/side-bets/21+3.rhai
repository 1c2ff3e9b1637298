//! The two cards and the upcard make a flush, a straight or three of a kind.

const SETTLES = "deal";
const NEEDS = ["player", "player", "up"];

// What each of them pays.
const PAYS = #{ flush: "9:1", straight: "9:1", three_of_a_kind: "9:1", straight_flush: "9:1" };

// An ace is high or low.
const _ORDER = "A 2 3 4 5 6 7 8 9 10 J Q K A".split();

fn settle(hand, dealer) {
    let cards = [hand.cards[0], hand.cards[1], dealer.cards[0]];
    let alike = cards.all(|card| card.rank == cards[0].rank);
    let straight = is_straight(cards);
    let flush = cards.all(|card| card.suit == cards[0].suit);

    if straight && flush {
        win("straight flush", PAYS.straight_flush)
    } else if alike {
        win("three of a kind", PAYS.three_of_a_kind)
    } else if straight {
        win("straight", PAYS.straight)
    } else if flush {
        win("flush", PAYS.flush)
    }
}

fn is_straight(cards) {
    let first = cards[0].rank;
    let second = cards[1].rank;
    for low in 0..12 {
        let run = _ORDER.extract(low, 3);
        if first != second && first in run && second in run {
            if cards[2].rank in run.filter(|rank| rank != first && rank != second) { return true; }
        }
    }
    false
}
