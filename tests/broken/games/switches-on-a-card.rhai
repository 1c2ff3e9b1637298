fn pays(card) {
    switch card { "A" => "2:1", _ => "1:1" }
}

fn opening(hand, dealer) {
    win("at once", pays(hand.cards[0]))
}
