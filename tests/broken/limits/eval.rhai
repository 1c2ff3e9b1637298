fn opening(hand, dealer) {
    let code = "eval(code)";
    eval(code);
}
