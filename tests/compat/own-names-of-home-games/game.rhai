//! A game that has names for its own ends which the home games also use.
const EXTENDS = "blackjack";

fn stakes(hand, dealer) { `${hand.len}:${dealer.len}` }
fn action(name, what) { win(name, what) }
fn at_will(total) { total < 16 }
fn bank_passes(hand, dealer) { hand.total == 20 && dealer.total == 20 }
fn did(hand) { hand.len > 2 }

fn dealer_hits(hand, dealer) { at_will(dealer.total) }

fn showdown(hand, dealer) {
    if bank_passes(hand, dealer) && did(hand) { action("both on 20", stakes(hand, dealer)) } else { base::showdown(hand, dealer) }
}
