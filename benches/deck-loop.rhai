//! Plays many rounds with `Deck` and `Hand` alone. Both sides stand on 17.
const N = 1000;

let wins = 0;
for round in 0..N {
    let deck = Deck();
    deck.shuffle();
    let me = Hand();
    let bank = Hand();
    while me.total < 17 { me.add(deck.draw()); }
    while bank.total < 17 { bank.add(deck.draw()); }
    if !me.busted && (bank.busted || me.total > bank.total) { wins += 1; }
}
print(wins);
