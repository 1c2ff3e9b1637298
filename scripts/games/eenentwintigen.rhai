//! Eenentwintigen: the Dutch game, with 32 cards and a stake on the first one.
//! Stake, take a second card, and hit or stand to get nearer to 21 than the bank, which draws to 17
//! and wins ties. A king is 3, a queen 2, a jack 1, and an ace 1 or 11.
//
// Houses differ on bonuses, such as for three sevens. This form has none.

const RANKS = "A 7 8 9 10 J Q K";
const VALUES = #{ K: 3, Q: 2, J: 1 };
const DEAL = ["down", "hole", "stake", "down"];
const LABELS = #{ dealer: "bank" };
const STRATEGY = "best";

// The most that may be staked on the first card, in bets.
const MAX_STAKE = 3;

const _MAX_STAKE = setting_is("MAX_STAKE", 1..=100);

fn stakes(hand, dealer) {
    1..=MAX_STAKE
}

fn showdown(hand, dealer) {
    if dealer.busted {
        win("bank busts")
    } else if hand.total > dealer.total {
        win("higher total")
    } else {
        lose(if hand.total == dealer.total { "bank wins ties" } else { "bank is higher" })
    }
}
