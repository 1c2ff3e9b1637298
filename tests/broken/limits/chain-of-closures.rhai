fn opening(hand, dealer) {
    let last = || 0;
    for link in 0..100_000 {
        let before = last;
        last = || before.call();
    }
    last.call();
}
