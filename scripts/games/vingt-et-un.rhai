//! Vingt-et-un as it was played in 1911: stake on your first card, and the dealer may then double all stakes.
//! Take a second card, and hit or stand. A natural, 21 in two cards, is paid double to either side, and two
//! naturals cancel. The dealer draws at will, and wins ties.
//
// This follows the Encyclopaedia Britannica of 1911, except in two things. Pairs are not split. And a natural
// takes the bank even in a banker's first round, which that source forbids.

const DEAL = ["down", "hole", "stake", "raise", "down", "hole"];
const PLAYER = "punter";
const STRATEGY = "best";

// The most that may be staked on the first card, in bets.
const MAX_STAKE = 3;
// Left alone, the dealer doubles the stakes on a first card of this value or more. An ace is 11.
const RAISE_FROM = 10;
// Left alone, the dealer stands on this total.
const BANK_STANDS_ON = 17;
// A natural takes the bank. If false, it passes the bank to the next seat, as many houses prefer.
const NATURAL_TAKES_BANK = true;

const _MAX_STAKE = setting_is("MAX_STAKE", 1..=100);

fn stakes(hand, dealer) {
    1..=MAX_STAKE
}

fn dealer_raises(dealer) {
    at_will(dealer.total >= RAISE_FROM)
}

fn opening(hand, dealer) {
    if hand.natural && dealer.natural {
        push("two naturals cancel")
    } else if hand.natural {
        win("natural", "2:1")
    } else if dealer.natural {
        lose("dealer has a natural", "2:1")
    }
}

fn dealer_hits(hand, dealer) {
    if dealer.total < TARGET { at_will(dealer.total < BANK_STANDS_ON) } else { false }
}

fn showdown(hand, dealer) {
    if hand.total == dealer.total { lose("dealer wins ties") } else { base::showdown(hand, dealer) }
}

fn bank_passes(hand, dealer) {
    NATURAL_TAKES_BANK && hand.natural && !dealer.natural
}

fn after_round(round) {
    if !NATURAL_TAKES_BANK && !round.dealer.natural && round.hands.some(|hand| hand.natural) { [PASS_BANK] } else { [] }
}
