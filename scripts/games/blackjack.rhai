//! Casino blackjack: six decks, 3:2, the dealer stands on soft 17.
//! Get nearer to 21 than the dealer, without going over. An ace is 11 or 1. Hit to draw a card,
//! stand, double the bet for one last card, or split a pair into two hands. The dealer draws to 17.

const DECKS = 6;
const PENETRATION = 0.75;
const STRATEGY = "basic";

// The dealer hits soft 17.
const H17 = false;

// What a natural pays.
const BLACKJACK_PAYS = "3:2";

// Which two cards may double: "any", "9-11", "10-11" (hard totals) or "none".
const DOUBLE_ON = "any";

// A hand may double after a split.
const DAS = true;

// How many hands splitting may make.
const MAX_HANDS = 4;

// Split aces may be split again.
const RESPLIT_ACES = false;

// Split aces play like any split hand, and do not stop at one card each.
const HIT_SPLIT_ACES = false;

// Giving up the first two cards for half the bet: "none", "late" (after the peek) or "early".
const SURRENDER_RULE = "none";

// Insurance is offered against an ace.
const INSURANCE = true;

// The dealer has a hole card and peeks. Without one, the second card comes after play,
// and a natural takes doubles and splits too.
const HOLE_CARD = true;

const DEAL = if HOLE_CARD { ["player", "up", "player", "hole"] } else { ["player", "up", "player"] };

const _BLACKJACK_PAYS = setting_is_odds("BLACKJACK_PAYS");
const _DOUBLE_ON = setting_is("DOUBLE_ON", ["any", "9-11", "10-11", "none"]);
const _MAX_HANDS = setting_is("MAX_HANDS", 1..=64);
const _SURRENDER_RULE = setting_is("SURRENDER_RULE", ["none", "late", "early"]);

fn offers(hand, dealer) {
    let offers = [];
    if SURRENDER_RULE == "early" && !hand.natural { offers.push(SURRENDER); }
    if INSURANCE && dealer.len == 1 && dealer.total == 11 { offers.push(INSURE); }
    offers
}

// The peek. With no hole card, a natural waits if the dealer could still match it.
fn opening(hand, dealer) {
    if dealer.len > 1 || dealer.total < 10 { naturals(hand, dealer) }
}

// The verdict if either side has a natural, and otherwise nothing.
fn naturals(hand, dealer) {
    if hand.natural && dealer.natural {
        push("both have blackjack")
    } else if hand.natural {
        win("blackjack", BLACKJACK_PAYS)
    } else if dealer.natural {
        lose("dealer has blackjack")
    }
}

fn moves(hand, dealer) {
    if hand.total >= TARGET || hand.doubles > 0 { return []; }

    let one_card_only = !HIT_SPLIT_ACES && hand.split_from == 11;
    let moves = if one_card_only { [STAND] } else { [HIT, STAND] };
    if !one_card_only && may_double(hand) { moves.push(DOUBLE); }
    if may_split(hand) { moves.push(SPLIT); }
    if may_surrender(hand) { moves.push(SURRENDER); }
    moves
}

fn may_double(hand) {
    hand.len == 2 && (DAS || hand.splits == 0) && total_may_double(hand)
}

fn total_may_double(hand) {
    switch DOUBLE_ON {
        "any" => true,
        "9-11" => !hand.soft && hand.total in 9..=11,
        "10-11" => !hand.soft && hand.total in 10..=11,
        _ => false,
    }
}

fn may_split(hand) {
    hand.pair && hand.splits + 1 < MAX_HANDS && (RESPLIT_ACES || hand.split_from != 11)
}

// A player who could have surrendered early may still do so late.
fn may_surrender(hand) {
    SURRENDER_RULE != "none" && hand.len == 2 && hand.splits == 0
}

fn dealer_hits(hand, dealer) {
    // Against a natural, only the dealer's second card matters.
    if hand.natural { return dealer.len < 2; }

    dealer.total < 17 || H17 && dealer.total == 17 && dealer.soft
}

fn showdown(hand, dealer) {
    naturals(hand, dealer) ?? base::showdown(hand, dealer)
}
