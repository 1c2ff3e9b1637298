fn opening(hand, dealer) {
    let list = [];
    list.pad(1000, 0);
    list.map(|item| { for step in 0..100_000 {} });
}
