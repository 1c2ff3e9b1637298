fn opening(hand, dealer) {
    let map = #{};
    let key = 0;
    let filler = "";
    filler.pad(90_000, "x");
    loop {
        map[`${key}`] = filler + key;
        key += 1;
    }
}
