fn opening(hand, dealer) {
    let list = [0];
    loop { list += list; }
}
