const DECKS = -1;
