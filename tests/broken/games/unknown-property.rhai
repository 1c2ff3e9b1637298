fn dealer_hits(hand, dealer) {
    if hand.len > 20 { dealer.totl < 16 } else { dealer.total < 17 }
}
