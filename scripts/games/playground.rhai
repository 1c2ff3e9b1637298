//! Twenty-One among friends, with no banker: everyone antes, and the best hand takes the antes.
//! Take two cards face down, and then hit or stand in turn. The best total that is not over 21 wins, and equal
//! hands share. If all are bust, the antes are returned. The lead passes each round.
//
// This is the common playground form, which has no written source. Extra cards are dealt face up, and a bust hand
// stays hidden until the showdown. An ace is 11 or 1, and 21 in two cards is no better than any other 21.

const DEAL = ["down", "down"];
const SEATS = 3;
const STRATEGY = "learnt";

// What each player puts in.
const ANTE = 1;

const MIN_BET = ANTE;
const MAX_BET = ANTE;

// No hand ends before the showdown, since a bust hand gets its ante back if all are bust.
fn outright(hand, dealer) {
}

fn showdown(hand, dealer) {
    // Someone who bets 0 only watches.
    let hands = hand.round.hands.filter(|other| other.bet > 0);
    let best = best_total(hands);
    if hand.bet == 0 { return push("watches"); }
    if best == 0 { return push("all are bust"); }
    if hand.busted { return lose("bust"); }
    if hand.total < best { return lose("beaten"); }

    let winners = hands.filter(|other| other.total == best).len;
    let losers = hands.len - winners;
    if losers == 0 {
        push("no one is beaten")
    } else {
        win(if winners == 1 { "best hand" } else { "equal best hand" }, `${losers}:${winners}`)
    }
}

// The highest total that is not bust, or else 0.
fn best_total(hands) {
    let best = 0;
    for hand in hands {
        if !hand.busted && hand.total > best { best = hand.total; }
    }
    best
}

fn after_round(round) {
    [PASS_LEAD]
}
