fn decide(hand, table) {
    switch table.upcard { "A" => HIT, _ => STAND }
}
