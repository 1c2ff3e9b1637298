//! A game that carries a kitty, a memory and the lead from round to round.
const EXTENDS = "blackjack";
const STRATEGY = "basic";

fn after_round(round) {
    for hand in round.hands {
        if hand.busted { round.pay(hand.seat, "kitty", 2, "bust"); }
        if hand.total == 21 { round.pay("kitty", hand.seat, 1, "21"); }
    }
    round.remember("rounds", round.recall("rounds", 0) + 1);
    [PASS_LEAD]
}
