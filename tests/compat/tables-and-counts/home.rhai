//! Ten and a half: pictures are a half, and a joker is wild.
const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K X";
const VALUES = #{ A: 1, J: 0.5, Q: 0.5, K: 0.5, KD: [0.5, 2], X: [0.5, 5, 10] };
const TARGET = 10.5;
const DEAL = ["down", "hole", "stake"];
const LABELS = #{ dealer: "banker", hit: "twist" };
const BURN = 1;
const STRATEGY = "best";
const BUY = action("buy", #{ add: 1, draw: 1 });
const SWAP = action("change", #{ discard: 1, draw: 1, ends: true });

fn stakes(hand, dealer) { 1..=3 }

fn moves(hand, dealer) {
    if hand.total == TARGET { [] } else if hand.len > 1 || hand.did(HIT) { [HIT, STAND] } else { [HIT, STAND, BUY, SWAP] }
}

fn dealer_hits(hand, dealer) { at_will(dealer.total < 7) }

fn showdown(hand, dealer) {
    if dealer.busted || hand.total > dealer.total { win("beats the bank") } else { lose("the bank holds") }
}

fn bank_passes(hand, dealer) { hand.total == TARGET }
