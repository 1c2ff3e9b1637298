fn decide(hand, table) {
    switch hand.cards[0].rank { "A" => HIT, 2..=6 => HIT, _ => STAND }
}
