//! A game that has names for its own ends which a full table also uses.
const EXTENDS = "blackjack";
const LEAVE = 19;

fn swap(first, second, table) { first + second + table }
fn side_bet(name, table) { win(name, table) }
fn at_odds(offer, odds) { `${offer}:${odds}` }

fn settle(hand, dealer) {
    if hand.total == LEAVE && dealer.total == swap(10, 5, 4) { side_bet("both on 19", at_odds(3, 1)) }
}

fn showdown(hand, dealer) { settle(hand, dealer) ?? base::showdown(hand, dealer) }
