fn opening(hand, dealer) {
    let twice = |a, b| a;
    loop { twice = twice.curry(twice, twice); }
}
