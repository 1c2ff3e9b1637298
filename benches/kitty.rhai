//! Blackjack in which each bust pays a chip to the kitty, and five cards take the kitty.
const EXTENDS = "blackjack";

fn after_round(round) {
    for hand in round.hands {
        if hand.busted { round.pay(hand.seat, "kitty", 1, "bust"); }
    }
    for hand in round.hands {
        if hand.len >= 5 && !hand.busted { round.pay("kitty", hand.seat, round.kitty, "five cards"); }
    }
}
