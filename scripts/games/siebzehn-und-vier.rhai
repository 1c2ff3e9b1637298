//! Siebzehn und Vier: 32 cards, low court cards, and a banker who wins ties.
//! Hit or stand to get nearer to 21 than the banker, who draws to 17. An ace is 11, a king 4,
//! a queen 3 and a jack 2. Two aces as the first two cards win at once.

const RANKS = "7 8 9 10 J Q K A";
const VALUES = #{ A: 11, K: 4, Q: 3, J: 2 };
const STRATEGY = "best";

// Two aces as the first two cards win at once, whoever holds them.
// If both do, the banker wins, as in any tie.
fn opening(hand, dealer) {
    if dealer.count("A") == 2 {
        lose("banker has two aces")
    } else if hand.count("A") == 2 {
        win("two aces")
    }
}

fn showdown(hand, dealer) {
    if hand.total == dealer.total { lose("banker wins ties") } else { base::showdown(hand, dealer) }
}
