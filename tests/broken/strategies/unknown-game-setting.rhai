fn decide(hand, table) {
    if table.setting("H71") { HIT } else { STAND }
}
