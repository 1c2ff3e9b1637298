let deck = Deck("AS");
deck.draw();
deck.draw();
