fn decide(hand, table) {
    if table.upcard == "A" { HIT } else { STAND }
}
