//! Makes any legal move, and takes half of the offers.

fn decide(hand, table) {
    let moves = table.moves;
    moves[(table.random() * moves.len).to_int()]
}

fn accept(offer, hand, table) {
    table.random() < 0.5
}
