//! A free-form script: what each number of decks costs a blackjack player.

for decks in [1, 2, 6] {
    let ev = solve("blackjack", #{ set: #{ DECKS: decks } }).results[0].ev;
    print(`${decks} in the shoe: ${(ev * 100_000).round() / 1000}% for the player`);
}
