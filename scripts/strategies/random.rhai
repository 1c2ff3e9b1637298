//! Makes any legal move, and takes half of the offers.

fn decide(hand, table) {
    table.pick(table.moves)
}

fn accept(offer, hand, table) {
    table.chance(0.5)
}
