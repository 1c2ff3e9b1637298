//! A strategy that has names for its own ends which the home games also use.
const EXTENDS = "basic";

fn stake(hand, table) { if table.last_net > 0.0 { hand } else { 1 } }
fn action(total) { if total == 16 { [STAND] } else { [] } }

fn bet(table) { stake(3, table) }
fn decide(hand, table) { if action(hand.total).len > 0 { action(hand.total) } else { base::decide(hand, table) } }
