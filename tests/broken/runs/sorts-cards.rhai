let cards = Deck().cards;
cards.sort();
