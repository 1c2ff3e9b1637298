fn opening(hand, dealer) {
    let text = "xx";
    loop { text.replace("x", text); }
}
