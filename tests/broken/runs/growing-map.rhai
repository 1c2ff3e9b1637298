let map = #{};
let key = 0;
let filler = "";
filler.pad(900_000, "x");
loop {
    map[`${key}`] = || filler + key;
    let copy = filler + key;
    map[`of ${key}`] = || copy;
    key += 1;
}
