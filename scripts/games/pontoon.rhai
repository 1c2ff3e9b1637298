//! Pontoon: both dealer cards are hidden and ties lose, but pontoons and five-card tricks pay 2:1.
//! Twist to draw a card, buy one by doubling the stake, or stick on 15 or more. Over 21 loses.
//! A pontoon is an ace and a ten. It beats five cards that have not bust, which beat any total.

const DECKS = 8;
const PENETRATION = 0.75;
const DEAL = ["player", "hole", "player", "hole"];
const LABELS = #{ hit: "twist", stand: "stick", double: "buy" };
const STRATEGY = "best";

// The dealer hits soft 17.
const H17 = true;

// How many hands splitting may make.
const MAX_HANDS = 3;

// The lowest total that may stand with fewer than five cards.
const STAND_FROM = 15;

const _MAX_HANDS = setting_is("MAX_HANDS", 1..=64);

// An ace and a ten-value card, also after a split.
fn is_pontoon(hand) {
    hand.len == 2 && hand.total == TARGET
}

fn is_trick(hand) {
    hand.len == 5 && !hand.busted
}

fn opening(hand, dealer) {
    if is_pontoon(dealer) { lose("dealer has pontoon") }
}

// After the peek, nothing can beat a pontoon.
fn outright(hand, dealer) {
    if is_pontoon(hand) { win("pontoon", "2:1") } else { base::outright(hand, dealer) }
}

fn moves(hand, dealer) {
    if is_trick(hand) || hand.total == TARGET && !hand.soft { return []; }

    let moves = [HIT];
    if hand.total >= STAND_FROM { moves.push(STAND); }
    if hand.doubles == 0 { moves.push(DOUBLE); }
    if hand.pair && hand.splits + 1 < MAX_HANDS { moves.push(SPLIT); }
    moves
}

fn dealer_hits(hand, dealer) {
    dealer.len < 5 && (dealer.total < 17 || H17 && dealer.total == 17 && dealer.soft)
}

// A five-card trick beats any total, and the dealer wins ties.
fn showdown(hand, dealer) {
    if is_trick(dealer) {
        lose("dealer has a five-card trick")
    } else if is_trick(hand) {
        win("five-card trick", "2:1")
    } else if hand.total == dealer.total {
        lose("dealer wins ties")
    } else {
        base::showdown(hand, dealer)
    }
}
