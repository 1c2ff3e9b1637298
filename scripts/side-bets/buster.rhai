//! The dealer busts. The more cards that takes, the more it pays.

const SETTLES = "end";
const NEEDS = ["hole"];

// What a bust in three cards pays, then in four, and so on. The last serves for any more.
const PAYS = ["2:1", "2:1", "4:1", "12:1", "50:1", "250:1"];

fn settle(hand, dealer) {
    if !dealer.busted { return; }

    let most = PAYS.len + 2;
    let cards = dealer.len.max(3).min(most);
    win(if cards == most { `bust in ${most} or more cards` } else { `bust in ${cards} cards` }, PAYS[cards - 3])
}
