fn stake(hand, table) { if hand.total >= 8 { table.stakes[-1] } else { 1 } }

fn decide(hand, table) {
    if hand.total < 1 { [action("buy"), HIT] } else if hand.total < 6 { HIT } else { STAND }
}
