let map = #{};
let key = 0;
let filler = "x";
for doubling in 0..19 {
    filler += filler;
}
loop {
    let copy = filler + key;
    map[`of ${key}`] = || copy;
    key += 1;
}
