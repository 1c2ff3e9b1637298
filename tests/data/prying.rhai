//! Tries in every new way to show a person a hidden card: by the moves and the offers, and by the banker's calls.
const DEAL = ["down", "hole", "down", "up"];

fn is_odd(hand) {
    let sum = hand.round.dealer.total;
    for other in hand.round.hands {
        sum += other.total + other.count("H") + if other.soft { 1 } else { 0 };
    }
    sum % 2 == 1
}

fn score(hand) {
    if hand.count("S") == 2 { hand.total + 1 }
}

fn offers(hand, dealer) {
    if hand.seat.name == "Cy" && hand.round.hands[0].total > 9 { [INSURE] } else { [] }
}

fn moves(hand, dealer) {
    if hand.doubles > 0 { [] } else if is_odd(hand) { [HIT, STAND, DOUBLE] } else { [HIT, STAND] }
}

fn dealer_hits(hand, dealer) {
    at_will(dealer.total < 15 || dealer.total < 18 && is_odd(hand))
}

fn dealer_calls(hand, dealer) {
    if is_odd(hand) { at_will(false) } else { false }
}

fn decide(hand, table) {
    STAND
}
