//! Sette e Mezzo: the Italian seven and a half, in which the king of diamonds is wild.
//! Stake on your card, then hit or stand. A picture card is a half, and the wild king a half or 1 to 7.
//! The banker wins ties. A 7½ in two cards beats any other, and pays 2:1.
//
// The king of diamonds stands for the king of coins. Houses differ on a pair of sevens; here it busts.
const EXTENDS = "siete-y-media";

const VALUES = #{ A: 1, J: 0.5, Q: 0.5, K: 0.5, KD: [0.5, 1, 2, 3, 4, 5, 6, 7] };

fn showdown(hand, dealer) {
    if hand.natural && !dealer.natural { win("7½ in two cards", "2:1") } else { base::showdown(hand, dealer) }
}

// No other 7½ pays more than even money.
fn winnings(hand, reason) {
    win(reason)
}

// Only a 7½ in two cards takes the bank.
fn bank_passes(hand, dealer) {
    hand.natural && !dealer.natural
}
