//! Siete y Media: the Spanish game of seven and a half, with 40 cards.
//! Stake on your card, then hit or stand. An ace is 1 and a picture card a half; over 7½ loses.
//! The banker draws at will, and wins ties. A win with exactly 7½ pays 2:1.
//
// Houses differ on the limits, and on which cards may be taken face down. Without COVER, only the first is.

const RANKS = "A 2 3 4 5 6 7 J Q K";
const VALUES = #{ A: 1, J: 0.5, Q: 0.5, K: 0.5 };
const TARGET = 7.5;
const DEAL = ["down", "hole", "stake"];
const LABELS = #{ dealer: "banker" };
const STRATEGY = "best";

// The most that may be staked on the first card, in bets.
const MAX_STAKE = 2;
// Left alone, the banker stands on this total.
const BANK_STANDS_ON = 5.0;

// A punter may turn the hidden card up, and take the next card face down in its place.
const COVER = false;

const _COVER = action("cover", #{ show: true, draw: 1, down: true });
const _MAX_STAKE = setting_is("MAX_STAKE", 1..=100);

fn stakes(hand, dealer) {
    1..=MAX_STAKE
}

fn moves(hand, dealer) {
    let moves = base::moves(hand, dealer);
    if COVER && moves.len > 0 { moves.push(_COVER); }
    moves
}

fn dealer_hits(hand, dealer) {
    if dealer.total < TARGET { at_will(dealer.total < BANK_STANDS_ON) } else { false }
}

fn showdown(hand, dealer) {
    if dealer.busted {
        winnings(hand, "banker busts")
    } else if hand.total > dealer.total {
        winnings(hand, "higher total")
    } else {
        lose(if hand.total == dealer.total { "banker wins ties" } else { "banker is higher" })
    }
}

fn winnings(hand, reason) {
    if hand.total == TARGET { win("seven and a half", "2:1") } else { win(reason) }
}

// A punter who wins with 7½ takes the bank.
fn bank_passes(hand, dealer) {
    hand.total == TARGET && dealer.total != TARGET
}
