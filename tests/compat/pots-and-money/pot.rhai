//! A game with a pot, a raise, a fold, a card bought face down and a stake that rides.
const DEAL = ["down", "hole", "stake", "raise", "down", "hole"];
const POT = 30;
const BUY = action("buy", #{ add: 1, draw: 1, down: true });

fn stakes(hand, dealer) { 0..=2 }
fn dealer_raises(dealer) { at_will(dealer.total >= 10) }
fn moves(hand, dealer) { [HIT, STAND, BUY] }

fn showdown(hand, dealer) {
    if hand.total == dealer.total { ride("tie", 2) } else { base::showdown(hand, dealer) }
}

fn after_round(round) {
    if round.pot >= 2 * POT { [PASS_BANK, SHUFFLE] } else { [] }
}
