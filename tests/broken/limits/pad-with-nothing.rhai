fn opening(hand, dealer) {
    let text = "a";
    text.pad(10, "");
}
