fn showdown(hand, dealer) {
    throw "no \x1b[31mshowdown";
}
