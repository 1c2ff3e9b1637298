//! A strategy that has names for its own ends which a full table also uses.
const EXTENDS = "basic";
const LEAVE = 3;
const MIN_BET = 2;
const HANDS = 12;

fn swap(first, second, table) { if table.last_net < 0.0 { first } else { second } }
fn side_bet(name, table) { name.len }
fn settle(hand, dealer) { hand.total == HANDS && dealer == 3 }

fn bet(table) { swap(LEAVE, MIN_BET, table) + side_bet("four", table) }
fn decide(hand, table) { if settle(hand, table.upcard) { STAND } else { base::decide(hand, table) } }
