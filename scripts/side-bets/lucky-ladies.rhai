//! The first two cards make 20. Two queens of hearts pay most, above all against a dealer's natural.

const SETTLES = "deal";
const NEEDS = ["player", "player", "hole", "hole"];

// What each kind of 20 pays.
const PAYS = #{ any: "4:1", suited: "9:1", identical: "19:1", queens: "125:1", queens_and_natural: "1000:1" };

fn settle(hand, dealer) {
    if hand.total != 20 { return; }

    if !hand.suited {
        win("any 20", PAYS.any)
    } else if hand.cards[0] != hand.cards[1] {
        win("suited 20", PAYS.suited)
    } else if hand.cards[0] != Card("QH") {
        win("identical 20", PAYS.identical)
    } else if dealer.natural {
        win("queens of hearts against a natural", PAYS.queens_and_natural)
    } else {
        win("queens of hearts", PAYS.queens)
    }
}
