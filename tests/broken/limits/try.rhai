fn opening(hand, dealer) {
    try { throw 1; } catch { }
}
