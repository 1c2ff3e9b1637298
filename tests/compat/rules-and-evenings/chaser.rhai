const GAME = "family.rhai";

fn decide(hand, table) {
    let chases = table.kitty >= 4.0 && hand.len == 4 && table.place == 0;
    if hand.total < 16 || chases { [HIT, STAND] } else { STAND }
}
