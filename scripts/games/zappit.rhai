//! Zappit: throw in a poor first two cards for two new ones, but a dealer's 22 pushes.
//! Play as in blackjack. An opening hard 15, 16 or 17 may be zapped, once. A 21 made so pays 1:1.
const EXTENDS = "blackjack";

const H17 = true;
const MAX_HANDS = 3;
const STRATEGY = "best";

// Two new cards for the two that were dealt.
const ZAP = action("zap", #{ discard: 2, draw: 2 });

fn outright(hand, dealer) {
    if hand.did(ZAP) && hand.len == 2 && hand.total == TARGET {
        win("21 by a zap")
    } else {
        base::outright(hand, dealer)
    }
}

fn moves(hand, dealer) {
    let moves = base::moves(hand, dealer);
    if may_zap(hand) { moves.push(ZAP); }
    moves
}

fn may_zap(hand) {
    hand.len == 2 && hand.splits == 0 && !hand.soft && hand.total in 15..=17 && !hand.did(ZAP)
}

fn showdown(hand, dealer) {
    if dealer.total == 22 && !hand.natural { push("dealer has 22") } else { base::showdown(hand, dealer) }
}
