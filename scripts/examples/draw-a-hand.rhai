//! A free-form script: deals from a Deck into a Hand.

// Draw until the hand has this total or more.
const STOP_AT = 17;

let deck = Deck();
deck.shuffle();

let hand = Hand();
while hand.total < STOP_AT {
    hand.add(deck.draw());
    print(`${hand} makes ${hand.total}`);
}
print(if hand.busted { "Bust." } else { `Standing, with ${deck.len} cards left.` });
