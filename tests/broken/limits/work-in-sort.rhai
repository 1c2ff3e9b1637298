fn opening(hand, dealer) {
    let list = [3, 1, 2];
    list.sort(|a, b| { loop {} });
}
