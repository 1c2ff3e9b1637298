//! A game that sees the table, pays, remembers and scores.
const VALUES = #{ A: 1 };
const STRATEGY = "stand-at";
const YOUNGEST = "Cy";
const OOPS = action("oops", #{ discard: 1, ends: true });
const PEEK = action("peek", #{ reveal: true });

fn score(hand) {
    if hand.len <= 3 && hand.count("A") > 0 { [hand.total, hand.total + 9] }
}

fn outright(hand, dealer) {
    if !hand.busted || hand.round.recall(hand.seat, false) { base::outright(hand, dealer) }
}

fn moves(hand, dealer) {
    if hand.busted { [OOPS, STAND] } else if dealer.len == 1 { [HIT, STAND, PEEK] } else { [HIT, STAND] }
}

fn dealer_calls(hand, dealer) { hand.len >= 5 }

fn showdown(hand, dealer) {
    if hand.total == dealer.total && hand.seat.name == YOUNGEST { win("youngest") } else { base::showdown(hand, dealer) }
}

fn after_round(round) {
    for hand in round.hands {
        if hand.did(OOPS) { round.remember(hand.seat, true); }
        if hand.did(PEEK) { round.pay(hand.seat, "bank", 0.5 * hand.bet, "peek"); }
        if hand.busted { round.pay(hand.seat, "kitty", 2, "bust"); }
        if hand.len >= 5 && !hand.busted { round.pay("kitty", hand.seat, round.kitty, "five cards"); }
    }
    [PASS_LEAD]
}

const EXAMPLES = [
    #{ name: "an ace is 10", cards: "AS KH 9C 8D", moves: "stand", net: 1, reason: "higher total" },
    #{ name: "a bust may be taken back", cards: "KS 9H 9C 9D QS", moves: "hit", legal: "oops stand" },
    #{ name: "the youngest wins a tie", seats: "@Ann @Cy", set: #{ YOUNGEST: "Ann" }, cards: "KS KH KD 8S 8H 8D", moves: "stand stand", net: 1 },
];
