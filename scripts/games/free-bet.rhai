//! Free Bet: the house pays for most doubles and splits, but a dealer's 22 pushes.
//! Play as in blackjack. Doubles on hard 9 to 11 are free, and so are splits of all but tens.
const EXTENDS = "blackjack";

const H17 = true;
const RESPLIT_ACES = true;
const STRATEGY = "best";

fn moves(hand, dealer) {
    base::moves(hand, dealer).map(|move| if is_on_the_house(move, hand) { free(move) } else { move })
}

// Doubles on hard 9 to 11, and splits of all but tens.
fn is_on_the_house(move, hand) {
    move == DOUBLE && !hand.soft && hand.total in 9..=11 || move == SPLIT && hand.total != 20
}

fn showdown(hand, dealer) {
    if dealer.total == 22 { push("dealer has 22") } else { base::showdown(hand, dealer) }
}
