const DECKS = 2;
