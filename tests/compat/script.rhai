//! A free-form script.
const CARDS = 3;

let deck = Deck(2);
deck.shuffle();
let hand = Hand();
while hand.len < CARDS { hand.add(deck.draw()); }
print(`${hand}: ${hand.total} ${hand.soft} ${hand.busted} ${hand.suited}, ${deck.len} left`);

let card = Card("C6");
print(`${card.id} ${card.rank} ${card.suit} ${card.value} ${card_name(0)} ${card_value(0)} ${score([0, 12])}`);
print(deal("vingt-un", #{ strategy: "stand-at", set: #{ AT: 15 }, cards: "CA, D5, H9, HQ, S8" }).net);
print(deal("game.rhai").dealer.cards);
print(simulate("blackjack", #{ strategy: "chart.csv", rounds: 1000, seed: 1 }).results[0].wins);
print(solve("blackjack", #{ set: #{ H17: true }, hand: "10S 6H", dealer: "KD" }).results[0].moves.keys());
